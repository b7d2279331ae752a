package grid_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"ecotone/ml/grid"
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

func TestTableIsThinnedEvenlyPastItsLimit(t *testing.T) {
	g := numberedCells()
	mltest.Property(t, func(t *rapid.T) {
		limit := rapid.IntRange(3, 2000).Draw(t, "limit")
		var want []float64
		step := 1
		for ; want == nil || len(want) > limit; step *= 2 {
			want = []float64{}
			for n := range g.Head.Cells() {
				if n%7 != 0 && n%36%step == 0 && n/36%18%step == 0 {
					want = append(want, float64(n))
				}
			}
		}
		got := mltest.Must(grid.Table(t.Context(), g, limit))
		if fmt.Sprint(got.Columns[3].Values) != fmt.Sprint(want) || (len(got.Notes) > 0) != (step > 2) {
			t.Fatalf("got %d rows and the notes %q, and want %d", got.Rows, got.Notes, len(want))
		}
	})
}

func TestTableKeepsScarceLabels(t *testing.T) {
	g := numberedCells()
	codes := make([]float32, g.Head.Cells())
	for i := range codes {
		codes[i] = float32(math.NaN())
	}
	codes[1], codes[101] = 9, 4
	classes := []grid.Class{{Code: 1, Name: "unused"}, {Code: 4, Name: "sand"}, {Code: 9, Name: "mud"}}
	g.Head.Variables = append(g.Head.Variables, grid.Variable{Name: "bed", Layered: true, Classes: classes})
	g.Values = append(g.Values, codes)
	got := mltest.Must(grid.Table(t.Context(), g, 100))
	label := got.Columns[4]
	if text := fmt.Sprint(got.Columns[3].Values, label.Levels); text != "[1 101] [mud sand]" || label.Holds.Role != quantity.Label {
		t.Errorf("got %s, which holds %s", text, label.Holds)
	}
	mltest.Holds(t, strings.Join(got.Notes, " "), "those with no bed are left out")
}

func TestPointsTakeTheirCells(t *testing.T) {
	nan := math.NaN()
	columns, cells, err := grid.At(t.Context(), numberedCells(), grid.Points{
		Latitude:  []float64{81, -89, 0.1, nan, 81, 81},
		Longitude: []float64{-1, 371, 25, 0, 1, 11},
		Depth:     []float64{-2, 140, 160, 0, 0, 900},
	})
	mltest.OK(t, err)
	// Cells 35 and 0 are multiples of 7, and so are empty.
	if got := fmt.Sprint(columns[0].Values, cells[0], cells[5] == grid.Nowhere); got != "[NaN 1261 1586 NaN NaN NaN] {35 0 0 0} true" {
		t.Errorf("got %s", got)
	}
	_, _, err = grid.At(t.Context(), numberedCells(), grid.Points{Easting: []float64{1}, Northing: []float64{1}})
	mltest.Refused(t, err, "latitude and longitude")
}

func TestPointsTakeTheMonthOfTheirDate(t *testing.T) {
	for _, first := range []string{"2001-01-01", "2001-01-15", "2001-01-28"} {
		g := series("sst", "", every(first, 6, 1, 0), func(d time.Time) float64 { return float64(d.Month()) })
		g.Head.Geographic = true
		g.Head.Time.Edges = grid.EdgesOf(g.Head.Time.Values)
		p := grid.Points{Latitude: make([]float64, 4), Longitude: make([]float64, 4)}
		for _, date := range []string{"2001-01-01", "2001-03-31", "2001-06-30", "2002-01-01"} {
			p.Date = append(p.Date, table.Days(every(date, 1, 0, 0)[0]))
		}
		columns, _, err := grid.At(t.Context(), g, p)
		mltest.OK(t, err)
		if got := fmt.Sprint(columns[0].Values); got != "[1 3 6 NaN]" {
			t.Errorf("from %s, got %s", first, got)
		}
	}
}
