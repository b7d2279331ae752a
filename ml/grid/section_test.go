package grid

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/earth"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

func spaced(first, step float64, n int) Axis {
	values := make([]float64, n)
	for i := range values {
		values[i] = first + step*float64(i)
	}
	return Axis{Values: values, Edges: EdgesOf(values)}
}

// warmth is a smooth field on the globe.
func warmth(at earth.Place, depth, day float64) float64 {
	return 10*at.Vector().X + 5*at.Vector().Y + 3*at.Vector().Z - depth/100 + day
}

func onIsland(at earth.Place) bool {
	return at.Distance(earth.Place{Latitude: 10, Longitude: 150}) < 600
}

// sea fills a geometry with warmth, at three depths and two times. It has an island, and is shallow south of 20°S.
func sea(g Geometry) func(context.Context) (Grid, error) {
	g.Depth, g.Time = spaced(200, -100, 3), spaced(0, 7, 2)
	m := &Memory{Head: Header{Name: "sea.nc", Geometry: g}, Values: make([][]float32, 1)}
	m.Head.Variables = []Variable{{Name: "T", Layered: true, Holds: quantity.Quantity{Role: quantity.Temperature}}}
	for _, day := range g.Time.Values {
		for _, depth := range g.Depth.Values {
			for i := range g.X.Len() * g.Y.Len() {
				at := earth.Place{Latitude: g.Y.Values[i/g.X.Len()], Longitude: g.X.Values[i%g.X.Len()]}
				if !g.Geographic {
					at = g.placeIn(g.Layer(0, 0, 1), i)
				}
				value := warmth(at, depth, day)
				if onIsland(at) || at.Latitude < -20 && depth > 100 {
					value = math.NaN()
				}
				m.Values[0] = append(m.Values[0], float32(value))
			}
		}
	}
	return func(context.Context) (Grid, error) { return m, nil }
}

// turned is a Pacific grid whose rows run at an angle to the parallels.
func turned() Geometry {
	g := Geometry{X: spaced(0, 1, 150), Y: spaced(0, 1, 130)}
	for y := range 130 {
		for x := range 150 {
			g.Latitude = append(g.Latitude, -75+float64(y)+0.2*float64(x))
			g.Longitude = append(g.Longitude, earth.WrapLongitude(125+float64(x)-0.2*float64(y)))
		}
	}
	return g
}

func noSea(earth.Place) float64 { return math.NaN() }

func valuesOf(t *table.Table, name string) []float64 {
	return t.Columns[slices.Index(t.Names(), name)].Values
}

func TestASectionHasTheFieldAlongItsTrack(t *testing.T) {
	track := earth.Track{{Latitude: 10, Longitude: 135}, {Latitude: 10, Longitude: 165}, {Latitude: -35, Longitude: -150}}
	for name, g := range map[string]Geometry{
		"-180 to 180":          {Geographic: true, X: spaced(-179.5, 1, 360), Y: spaced(-89.5, 1, 180)},
		"0 to 360, descending": {Geographic: true, X: spaced(0, 1, 360), Y: spaced(89.5, -1, 180)},
		"curvilinear":          turned(),
	} {
		t.Run(name, func(t *testing.T) {
			v, err := NewVolume(t.Context(), sea(g), 1)
			if err != nil {
				t.Fatal(err)
			}
			section, err := v.Section(t.Context(), track, noSea)
			if err != nil {
				t.Fatal(err)
			}
			checkSection(t, section)
			v.held = nil
			again, err := v.Section(t.Context(), track, noSea)
			same := func(a, b float64) bool { return a == b || math.IsNaN(a+b) }
			if err != nil || !slices.EqualFunc(valuesOf(again, "T"), valuesOf(section, "T"), same) {
				t.Errorf("a volume that is not held gives another section, or %v", err)
			}
		})
	}
}

func checkSection(t *testing.T, section *table.Table) {
	depths, floors, dry := valuesOf(section, "Depth"), valuesOf(section, "Bottom depth"), 0
	for row, got := range valuesOf(section, "T") {
		at := earth.Place{Latitude: valuesOf(section, "Latitude")[row], Longitude: valuesOf(section, "Longitude")[row]}
		fromIsland, tolerance := at.Distance(earth.Place{Latitude: 10, Longitude: 150}), 0.004
		if fromIsland < 800 || math.Abs(at.Latitude+20) < 2 { // some of the four cells are missing
			tolerance = 0.15
		}
		switch want := warmth(at, depths[row], 7); {
		case math.IsNaN(got) && fromIsland < 700 && floors[row] == 0:
			dry++
		case fromIsland < 500 || !(math.Abs(got-want) < tolerance):
			t.Fatalf("at %v and %v m it has %v, not %v", at, depths[row], got, want)
		case at.Latitude < -21 && (depths[row] > 100 || floors[row] != 150):
			t.Fatalf("at %v it has water at %v m, and a floor at %v m", at, depths[row], floors[row])
		}
	}
	if dry < 9 || dry > 14 {
		t.Errorf("%d stations are on an island 1,200 km wide", dry)
	}
}

func TestARegionStartsFromItsLongestWaterAndRefusesALineElsewhere(t *testing.T) {
	v, err := NewVolume(t.Context(), sea(Geometry{Geographic: true, X: spaced(148, 1, 5), Y: spaced(0, 1, 40)}), 0)
	if err != nil {
		t.Fatal(err)
	}
	track, err := v.UsualTrack()
	if err != nil || track[0].Latitude != 16 || track[len(track)-1].Latitude != 39 {
		t.Errorf("the usual track is %v, %v", track, err)
	}
	if _, err = v.Section(t.Context(), atlantic, noSea); err == nil || !strings.Contains(err.Error(), "no water") {
		t.Errorf("a line off the grid gives %v", err)
	}
	if _, err = NewVolume(t.Context(), v.open, 2); err == nil || !strings.Contains(err.Error(), "no time step 3") {
		t.Errorf("a step past the last gives %v", err)
	}
}
