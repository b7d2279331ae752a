package read

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/table"
)

// readColumn reads cells, which are separated by bars, as a column with the given name.
func readColumn(t *testing.T, name, cells string, o Options) (*table.Table, *table.Column) {
	t.Helper()
	tab := mustRead(t, "n\t"+name+"\n7\t"+strings.ReplaceAll(cells, "|", "\n7\t")+"\n", o)
	return tab, tab.Columns[1]
}

func TestCells(t *testing.T) {
	for _, c := range []struct {
		name, cells string
		typ         table.Type
		want, note  string
	}{
		{"x", "1|NA|n/a|-||NaN|#DIV/0!|.5|5.", table.Number, "1|||||||0.5|5", `"#DIV/0!"`},
		{"x", "3.5|-999|-9999.0|99999|-99", table.Number, "3.5||||-99", "fill value, such as -999, in 3 cells"},
		{"x", "-400|-999|-2500", table.Number, "-400|-999|-2500", "is kept"},
		{"x", "101325|99999", table.Number, "101325|99999", "is kept"},
		{"x", "None|NA|low", table.Text, "None||low", `"NA"`},
		{"x", "MOW|MOW|MOW|MOW|mow.", table.Text, "MOW|MOW|MOW|MOW|MOW", `read as "MOW"`},
		{"x", "Cfa|CFA", table.Text, "Cfa|CFA", "kept apart"},
		{"x", "\u00e9|e\u0301|a\u00a0b", table.Text, "é|é|a b", ""},
		{"x", "30 m|40 m", table.Text, "30 m|40 m", "units"},
		{"x", "1.2.3|1.2.10|2-1-11", table.Text, "1.2.3|1.2.10|2-1-11", ""},
		{"x", "2024-01-31|2024/2/1|3 Feb 2024|March 4, 2024|05-Apr-99|2024年5月6日", table.Date, "2024-01-31|2024-02-01|2024-02-03|2024-03-04|1999-04-05|2024-05-06", ""},
		{"x", "2024-01-31T06:30:00Z|2024-01-31 1:05 PM|2024-01-31T00:00:01.5+09:00", table.Date, "2024-01-31T06:30:00Z|2024-01-31T13:05:00Z|2024-01-30T15:00:01.5Z", ""},
		{"x", "03/04/2024|31.01.1881", table.Date, "2024-04-03|1881-01-31", "day-first"},
		{"x", "03/04/2024|1/31/24", table.Date, "2024-03-04|2024-01-31", "month-first"},
		{"Date", "20240131|20240229", table.Date, "2024-01-31|2024-02-29", ""},
		{"x", "20240131", table.Number, "20240131", ""},
	} {
		t.Run(c.cells, func(t *testing.T) {
			tab, column := readColumn(t, c.name, c.cells, Options{})
			if got := cellsOf(column, tab.Rows); got != c.want || column.Type != c.typ {
				t.Errorf("got %s %s, want %s %s", column.Type, got, c.typ, c.want)
			}
			if _, err := column.Numbers(); (err != nil) != (c.typ == table.Text) {
				t.Errorf("Numbers gave the error %v", err)
			}
			wantNote(t, tab, c.note)
		})
	}
}

func TestFlawsWaitUntilTheColumnIsUsed(t *testing.T) {
	for cells, want := range map[string]string{
		"1|2|oops|4":                       `line 4, column "x": "oops" is not a number`,
		"1|inf":                            `"inf" is not a number`,
		"1|(2.5)|(3)":                      `line 3, column "x": "(2.5)"`,
		"1|1e999":                          `"1e999"`,
		"1,5|2,25|<0.1":                    `"<0.1" has an unclear decimal mark`,
		"1,234|2,500":                      "set decimal",
		"1,5|2,25|3.125":                   `"3.125" has an unclear decimal mark`,
		"03/04/2024|05/06/2024":            "set date_order",
		"2024-02-28|2023-02-29":            `"2023-02-29" is not a date`,
		"13/01/2024|14/01/2024|01/15/2024": "is not a day-first date",
	} {
		tab, column := readColumn(t, "x", cells, Options{})
		_, err := column.Numbers()
		wantError(t, err, want)
		wantNote(t, tab, want)
	}
	_, column := readColumn(t, "Date", "1899-04-22|468|833", Options{})
	_, err := column.Numbers()
	wantError(t, err, `line 3, column "Date": "468" is not a date`)
	_, column = readColumn(t, "x", "03/04/2024", Options{DateOrder: "month-first"})
	if got := column.Text(0); got != "2024-03-04" {
		t.Errorf("with date_order: got %s", got)
	}
}

func TestTypeComesFromTheWholeColumn(t *testing.T) {
	tab := mustRead(t, lines("words,numbers,dates", 100_000, func(i int) string {
		if i < 30_000 {
			return "1,low,"
		}
		return "b,2.5,31/01/2024"
	}), Options{})
	var got []string
	for _, c := range tab.Columns {
		got = append(got, fmt.Sprint(c.Type, ":", c.Text(0), ":", c.Text(99_999)))
	}
	if want := []string{"text:1:b", "number:low:2.5", "date::2024-01-31"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestCategoriesKeepWordsAmongNumbers(t *testing.T) {
	_, column := readColumn(t, "Station", "2|1|2b||2.0|2b", Options{})
	codes, levels := column.Categories()
	if !slices.Equal(codes, []int32{0, 1, 2, -1, 0, 2}) || !slices.Equal(levels, []string{"2", "1", "2b"}) {
		t.Errorf("got %v of %q", codes, levels)
	}
}

func TestSummary(t *testing.T) {
	for cells, want := range map[string]string{
		"1||5|3":      "{1 1 5 3 []}",
		"a|b||a":      "{1 NaN NaN NaN [2 1]}",
		"NA|NA":       "{2 NaN NaN NaN []}",
		"1e308|1e308": "{0 1e+308 1e+308 1e+308 []}",
	} {
		if _, column := readColumn(t, "x", cells, Options{}); fmt.Sprint(column.Summary()) != want {
			t.Errorf("%s: got %v", cells, column.Summary())
		}
	}
}
