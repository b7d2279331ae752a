package earth

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFindGrid(t *testing.T) {
	var sixths, sites []Place
	random := rand.New(rand.NewPCG(1, 0))
	for i := range 3000 {
		// Ten-minute cells written to three decimals, with holes.
		if row, column := i/60, i%60; random.Float64() < 0.9 {
			sixths = append(sixths, Place{math.Round((40+float64(row)/6)*1000) / 1000, math.Round((-3+float64(column)/6)*1000) / 1000})
		}
		sites = append(sites, Place{math.Round(random.Float64()*1000) / 100, math.Round(random.Float64()*1000) / 100})
	}
	g := FindGrid(sixths)
	if g == nil || g.Rows != 50 || g.Columns != 60 {
		t.Fatalf("got %+v, want 50 rows of 60", g)
	}
	for i, p := range sixths {
		if got := g.Place(g.Row(p.Latitude+0.07), g.Column(p.Longitude-0.07)); got != i {
			t.Fatalf("the cell of place %d holds %d", i, got)
		}
	}
	if g.Place(g.Row(39), 0) != -1 || FindGrid(sites) != nil || FindGrid(nil) != nil {
		t.Error("a point off the grid has a place, or scattered sites have a grid")
	}
}
