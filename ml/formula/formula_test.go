package formula_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/formula"
	"ecotone/ml/mltest"
	"ecotone/ml/table"
)

var nan = math.NaN()

// bottles has a gap in each column. Its dates are 20 April 2002 at noon, 21 April 2002 and 1 March 2004.
var bottles = &table.Table{Rows: 4, Columns: []*table.Column{
	{Name: "x", Type: table.Number, Values: []float64{1, 4, nan, -9}},
	{Name: "Depth [m]", Type: table.Number, Values: []float64{0, 500, 1000, nan}},
	{Name: "Cruise", Type: table.Text, Codes: []int32{0, 1, 0, -1}, Levels: []string{"A03", "P16"}},
	{Name: "Date", Type: table.Date, Values: []float64{11797.5, 11798, nan, 12478}},
	{Name: "Cast", Type: table.Number, Values: []float64{1, nan, 2, 3}, Strays: []table.Stray{{Row: 1, Word: "1b"}},
		Flaw: "line 3 holds 1b"},
}}

func compute(t testing.TB, text string) (*table.Column, error) {
	t.Helper()
	f, err := formula.Parse(text)
	if err != nil {
		return nil, err
	}
	return f.Column(t.Context(), bottles)
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"x / 2 + 1":                    "1.5|3||-3.5",
		"1 / 2":                        "0.5|0.5|0.5|0.5",
		"-x ^ 2":                       "-1|-16||-81",
		"X % 360":                      "1|4||351",
		"x ^ 0":                        "1|1||1",
		"sqrt(x)":                      "1|2||",
		"x / `Depth [m]`":              "|0.008||",
		"max(x, 2, 3) + log10(100)":    "5|6||5",
		"x ?? `Depth [m]`":             "1|4|1000|-9",
		`Cruise ?? "none"`:             "A03|P16|A03|none",
		`x > 2 ? "high" : Cruise`:      "A03|high||",
		"0 < x <= 4":                   "true|true||false",
		"x != 4":                       "true|false||true",
		"x not in [1, -9]":             "false|true||false",
		`x == "4"`:                     "false|true||false",
		"missing(x) or x > 2":          "false|true|true|false",
		"x > 0 and `Depth [m]` < 600":  "true|true|false|false",
		"x < 0 or `Depth [m]` < 600":   "true|true||true",
		`Cruise in ["P16", "I08"]`:     "false|true|false|",
		`Cruise startsWith "A"`:        "true|false|true|",
		`Cast == "1b"`:                 "false|true|false|false",
		`Date <= "2002-04-20"`:         "true|false||false",
		`Date < "2002-04-20 11:00"`:    "false|false||false",
		`Date in ["2002-04-20"]`:       "true|false||false",
		`Date - "2002-04-20"`:          "0.5|1||681",
		"year(Date) + dayofyear(Date)": "2112|2113||2065",
		"month(Date + 11) * day(Date)": "100|105||3",
		"inside(x, `Depth [m]`, [[0, -1], [9, -1], [0, 99]])": "true|false|false|false",
	} {
		column, err := compute(t, text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		var cells []string
		for row := range bottles.Rows {
			cells = append(cells, column.Text(row))
		}
		if got := strings.Join(cells, "|"); got != want {
			t.Errorf("%s gives %s, not %s", text, got, want)
		}
	}
}

func TestErrorsPointAtThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"x > 1 and Cruse == 2":  `11 (x > 1 and ▸Cruse == 2): unknown column "Cruse"; the nearest is "Cruise"`,
		`"θé" == Cruise + 1`:    `character 9 ("θé" == ▸Cruise + 1): this is text`,
		"Depth > 1":             "which is written `Depth [m]`",
		"x = 1":                 "(x ▸= 1): write ==",
		"x > 1 AND x < 2":       "small letters",
		"(x + ":                 "ends too soon",
		"Depth [m] > 3":         "backquotes",
		"Cruise == 3":           "▸3): this is a number, where text is needed",
		"Date > 2002-04-20":     `one is written "2002-04-20"`,
		`Date > "04/05/2002"`:   `one is written "2002-04-20"`,
		"Cast > 1":              "line 3 holds 1b",
		"not x > 1":             "not (x > 5)",
		"log(x)":                `unknown function "log"; the nearest is "log10"`,
		"max(x)":                "two or more",
		"x in 1..1000000000":    "in needs a list",
		"x in [x]":              "a list holds",
		"x in [[1]]":            "a list belongs after in",
		`repeat("a", 1e9)`:      "unknown function",
		"map([1], # + 1)":       "unknown function",
		"let y = 1; y":          "only columns, values",
		"$env":                  "unknown column",
		`Cruise matches "(a+)"`: "no operator matches",
		"inside(x, x, [1, 2])":  "three or more corners",

		strings.Repeat("-", 150) + "x":                                  "nested over 100",
		strings.Repeat("1 < (", 40) + "x" + strings.Repeat(") < 2", 40): "over 1000 terms",
	} {
		_, err := compute(t, text)
		if _, placed := errors.AsType[*formula.Error](err); !placed || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	mltest.Refused(t, mltest.Err(formula.Parse(strings.Repeat("(", formula.MaxLength+1))), "over the limit")
}

func TestHoldsCountsTheUndecided(t *testing.T) {
	holds, undecided, err := mltest.Must(formula.Parse("x > 2")).Holds(t.Context(), bottles)
	if err != nil || !slices.Equal(holds, []bool{false, true, false, false}) || undecided != 1 {
		t.Errorf("got %v, %d undecided, %v", holds, undecided, err)
	}
	_, _, err = mltest.Must(formula.Parse("x")).Holds(t.Context(), bottles)
	mltest.Refused(t, err, "a condition is needed")
}

func TestAndKeepsTheMeaningOfEachSide(t *testing.T) {
	if got := formula.And("a or b", "c and d"); got != "(a or b) and c and d" {
		t.Error(got)
	}
}

func TestAnyNameAndTextCanBeWritten(t *testing.T) {
	awkward := rapid.SampledFrom([]string{"in", "true", "a`b", "`", "a b", "1", "not", "a//b", `a\b"`})
	mltest.Property(t, func(r *rapid.T) {
		text := rapid.OneOf(rapid.StringN(1, 12, -1), awkward)
		c := &table.Column{Name: text.Draw(r, "name"), Type: table.Text, Codes: []int32{0}}
		c.Levels = []string{text.Draw(r, "cell")}
		written := formula.Name(c.Name) + " == " + formula.Literal(c, c.Levels[0])
		f, err := formula.Parse(written)
		if err != nil {
			r.Fatalf("%q: %v", written, err)
		}
		holds, _, err := f.Holds(t.Context(), &table.Table{Rows: 1, Columns: []*table.Column{c}})
		if err != nil || !holds[0] {
			r.Fatalf("%q: %v, %v", written, holds, err)
		}
	})
}

func TestNoTextPanics(t *testing.T) {
	tokens := strings.Fields("x Cruise Date Cast `x` 'a' '2002-04-20' 1 - + % ( ) [ ] , ? : ?? in not and < == " +
		"contains min( year( missing( inside( true | . if { } else")
	mltest.Property(t, func(r *rapid.T) {
		for range 200 {
			text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(tokens), 1, 7).Draw(r, "tokens"), " ")
			if _, err := compute(t, text); err != nil && strings.Contains(err.Error(), "internal error") {
				r.Fatalf("%s: %v", text, err)
			}
		}
	})
}
