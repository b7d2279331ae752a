package read

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// withReader adds a reader to the list for the length of a test.
func withReader(t *testing.T, r format.Reader) {
	listed := readers
	readers = append(slices.Clip(readers), r)
	t.Cleanup(func() { readers = listed })
}

// openToy reads "TOY", and then a depth in feet and a class on each line.
func openToy(in *format.Input) (*format.Content, error) {
	lines := in.Lines()
	_, err := lines.Next()
	return &format.Content{
		Name:   "Toy",
		Fields: []format.Field{{Name: "Depth", Unit: "ft"}, {Name: "Class"}},
		Next: func() ([]string, int, error) {
			line, err := lines.NextData("#")
			return strings.Fields(line), lines.Line, err
		},
	}, err
}

func TestAReaderOfText(t *testing.T) {
	withReader(t, format.Reader{Matches: format.StartsWith("TOY"), Open: openToy})
	const toy = "TOY\n100 a\n# a remark\n-999 b\n"
	for _, text := range []string{toy, gzipped(t, toy), zipped(t, "a.txt", toy)} {
		wantColumns(t, mustRead(t, text, Options{}), "Depth=30.48|", "Class=a|b")
	}
	_, err := tryRead(toy+"5\n", Options{})
	wantError(t, err, "t.csv: line 5: the row has 1 cell")
}

// openBinary gives three batches of a temperature in kelvin, its flag, a time and a class.
func openBinary(*format.Input) (*format.Content, error) {
	batches := 0
	return &format.Content{
		Name:   "Binary",
		Fields: []format.Field{{Name: "Temp", Unit: "K"}, {Name: "Flag"}, {Name: "When"}, {Name: "Class"}},
		Flags:  []format.FlagRule{{Value: 0, Flag: 1, Scheme: format.BadFlags("toy", "4")}},
		Batch: func() (*table.Table, error) {
			batches++
			if batches > 3 {
				return nil, io.EOF
			}
			return &table.Table{Rows: 2, Columns: []*table.Column{
				{Type: table.Number, Values: []float64{273.15 + float64(batches), -999}},
				{Type: table.Number, Values: []float64{float64(2 * batches), 1}},
				{Type: table.Date, Values: []float64{float64(batches), math.NaN()}},
				{Type: table.Text, Codes: []int32{-1, 0}, Levels: []string{fmt.Sprint("c", batches)}},
			}}, nil
		},
	}, nil
}

func TestAReaderOfBatches(t *testing.T) {
	withReader(t, format.Reader{Matches: format.StartsWith("BIN"), Open: openBinary})
	for _, text := range []string{"BIN", zipped(t, "a.dat", "BIN")} {
		wantColumns(t, mustRead(t, text, Options{}),
			"Temp=1||||3|", "When=1970-01-02||1970-01-03||1970-01-04|", "Class=|c1||c2||c3")
		got, err := echo(t, text, 0)
		want := "Temp,Flag,When,Class,Echo\n274.15,2,1970-01-02T00:00:00Z,,1\n-999,1,,c1,\n275.15,4,1970-01-03T00:00:00Z,,\n"
		if err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestOwnOutputIsNotReadBack(t *testing.T) {
	const (
		cast        = "T,S\n1.5,35\n"
		predictions = "T,S,Predicted,Confidence,Unfamiliar\n2.5,34,a,0.9,no\n"
		scores      = "Model,Accuracy,Precision,Recall,F1\ntree,0.9,0.9,0.9,0.9\n"
	)
	tab := mustRead(t, zipped(t, "a.csv", cast, "b.csv", predictions, "c.csv", scores, ".ecotone-1.part", cast), Options{})
	if got := show(tab); got != "T:number=1.5\nS:number=35" {
		t.Errorf("got\n%s", got)
	}
	wantNote(t, tab, `Skipped 2 files that Ecotone wrote, such as "b.csv"`)
	wantColumns(t, mustRead(t, zipped(t, "a.csv", predictions, "b.csv", predictions), Options{}), "Predicted=a|a")
}
