package read

import (
	"context"
	"encoding/csv"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/table"
)

func written(t failer, tab *table.Table) string {
	t.Helper()
	var out strings.Builder
	if err := table.WriteCSV(context.Background(), &out, tab); err != nil {
		t.Fatalf("writing: %v", err)
	}
	return out.String()
}

func TestWriteCSV(t *testing.T) {
	tab := &table.Table{Rows: 3, Columns: []*table.Column{{Name: "@x", Type: table.Number, Values: []float64{-0.1, math.NaN(), 1e-7}}}}
	if got, want := written(t, tab), "'@x\n-0.1\n\"\"\n1e-07\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrittenTablesReadBackEqual(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.Just(math.NaN())).Filter(func(v float64) bool { return !notation.IsFill(v) })
	word := rapid.StringMatching(`[=+@#"é-]?x[a-c,;" \n\t]{0,5}z`)
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.IntRange(1, 30).Draw(t, "rows")
		labels, dates := &table.Column{Name: "=kind", Type: table.Text}, &table.Column{Name: "when", Type: table.Date}
		var levels phrase.Dictionary
		for range rows {
			labels.Codes = append(labels.Codes, levels.Code(word.Draw(t, "word")))
			dates.Values = append(dates.Values, float64(rapid.Int64Range(-4e12, 4e12).Draw(t, "millis"))/86_400_000)
		}
		labels.Levels = levels.Words
		values := &table.Column{Name: "x, m", Type: table.Number, Values: rapid.SliceOfN(number, rows, rows).Draw(t, "x")}
		tab := &table.Table{Rows: rows, Columns: rapid.Permutation([]*table.Column{labels, values, dates}).Draw(t, "columns")}
		if got := show(mustRead(t, written(t, tab), Options{})); got != show(tab) {
			t.Fatalf("got\n%s\nwant\n%s", got, show(tab))
		}
	})
}

// FuzzRead checks that any bytes give an error or a sound table, which is
// written as standard CSV with no formula in it.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		clean, "sep=;\nT;d\n[°C];\n1,5;31.01.2024 1:05 PM\nTotal;3\n", "# c\r\n\"a\"\"\" b\r1 -999\r", "\xff\xfea\x00\n\x001\x00",
		",2,3,Cls\n0,\"1,234.5\",=1,\"x\ny\"\n1,NA,2 Feb 24,-\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tab, err := tryRead(text, Options{})
		if err != nil {
			if strings.Contains(err.Error(), "internal error") {
				t.Fatal(err)
			}
			return
		}
		table.Guess(tab)
		records, err := csv.NewReader(strings.NewReader(written(t, tab))).ReadAll()
		if err != nil || len(records) != tab.Rows+1 {
			t.Fatalf("wrote %d records for %d rows: %v", len(records), tab.Rows, err)
		}
		for _, record := range records {
			for _, cell := range record {
				if cell != "" && notation.StartsFormula(cell[0]) && !notation.IsNumber([]byte(cell)) {
					t.Fatalf("wrote the formula %q", cell)
				}
			}
		}
	})
}
