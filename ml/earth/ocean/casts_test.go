package ocean

import (
	"reflect"
	"slices"
	"testing"

	"ecotone/ml/earth"
	"ecotone/ml/mltest"
)

// steps returns n values from a first, a step apart.
func steps(first, step float64, n int) (values []float64) {
	for i := range n {
		values = append(values, first+step*float64(i))
	}
	return values
}

func TestOnlyTheDowncastIsKept(t *testing.T) {
	deck, soak, descent := steps(0, 0, 40), steps(10, 0, 200), steps(1, 0.5, 199)
	for name, c := range map[string]struct {
		depths      []float64
		first, kept int // rows
	}{
		"raised after its soak": {slices.Concat(deck, soak, steps(9, -1, 8), descent, steps(99, -1, 99)), 248, 199},
		"lowered from its soak": {slices.Concat(deck, soak, steps(10.5, 0.5, 180)), 239, 181},
		"a swell and a spike":   {slices.Concat(descent[:100], []float64{50, 49.8, 6000}, descent[100:]), 0, 199},
		"already binned":        {steps(0, 1, 100), 0, 100},
		"an upcast alone":       {steps(100, -1, 100), 0, 100},
		"bottles, deep first":   {steps(3000, -50, 60), 0, 60},
	} {
		survey := Gather(casts([]float64{0}, c.depths...).Samples)
		rows := survey.Casts[0].Rows
		if slices.Min(rows) != c.first || len(rows) != c.kept || survey.Scans != len(c.depths)-c.kept {
			t.Errorf("%s: kept %d rows from %d, and counted %d", name, len(rows), slices.Min(rows), survey.Scans)
		}
	}
}

func TestScansAreBinned(t *testing.T) {
	s := casts([]float64{0}, steps(0.625, 0.25, 800)...)
	depths, values := Gather(s.Samples).Casts[0].Profile(s.Depth, s.values)
	mltest.Near(t, 1e-12, []float64{float64(len(depths)), depths[0], depths[99], values[99]}, 200, 1, 100, 0.1)
}

func TestOneStrayPositionMakesNoStation(t *testing.T) {
	for _, named := range []bool{true, false} {
		for stray := 4; stray < 8; stray++ {
			s := casts([]float64{-40, -40.1, -40.2, -40.3, -40.4, -40.5}, 0, 10, 20, 30)
			for row := 0; named && row < len(s.Depth); row++ {
				s.Station = append(s.Station, int32(row/4))
			}
			s.Longitude[stray] = 40.1
			survey := Gather(s.Samples)
			if len(survey.Casts) != 6 || !slices.Equal(append(survey.Mended, survey.Astray...), []int{stray}) {
				t.Errorf("named %v, row %d: %+v", named, stray, survey)
			}
		}
	}
}

func TestRowsWithNoPosition(t *testing.T) {
	s := casts([]float64{0, 1}, 0, 10, 20)
	s.Station = []int32{0, 0, 0, 1, 1, 1}
	s.Latitude = []float64{0, nan, nan, nan, nan, nan}
	survey := Gather(s.Samples)
	if len(survey.Casts) != 1 || len(survey.Casts[0].Rows) != 3 || !slices.Equal(survey.Unplaced, []int{3}) {
		t.Errorf("got %+v", survey)
	}
}

// sail returns n casts of a cruise, from a place and a step of latitude and longitude apart.
func sail(cruise int32, day, latitude, longitude, north, east float64, n int) (track []Cast) {
	for i := range n {
		place := earth.Place{Latitude: latitude + north*float64(i), Longitude: longitude + east*float64(i)}
		track = append(track, Cast{Place: place, Cruise: cruise, Time: day + float64(i)/4})
	}
	return track
}

func sizes(groups [][]Cast) (n []int) {
	for _, g := range groups {
		n = append(n, len(g))
	}
	return n
}

func TestOccupations(t *testing.T) {
	line := sail(0, 0, 30, -40, 0.5, 0, 10)
	for name, c := range map[string]struct {
		next []Cast
		want []int
	}{
		"continued":                {sail(1, 400, 35, -40, 0.5, 0, 6), []int{16}},
		"continued from a station": {sail(1, 400, 34.5, -40, 0.5, 0, 6), []int{16}},
		"crossed":                  {sail(1, 400, 32, -42, 0, 0.5, 9), []int{19}},
		"repeated between":         {sail(1, 400, 33.25, -40.02, -0.5, 0, 6), []int{10, 6}},
		"repeated under one name":  {sail(0, 400, 30, -40, 0.5, 0, 10), []int{10, 10}},
	} {
		if got := sizes(mltest.Must(Occupations(slices.Concat(line, c.next)))); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestLegs(t *testing.T) {
	line := sail(0, 0, 30, -40, 0, 0.5, 10)
	for name, c := range map[string]struct {
		next []Cast
		want []int
	}{
		"a wide gap in a line":  {sail(0, 5, 30, -30, 0, 0.5, 6), []int{16}},
		"from the other end":    {sail(0, 5, 30, -32.5, 0, -0.5, 6), []int{16}},
		"a slight bend":         {sail(0, 5, 30.2, -35, 0.2, 0.5, 6), []int{16}},
		"a parallel line":       {sail(0, 5, 33, -40, 0, 0.5, 6), []int{10, 6}},
		"a corner":              {sail(0, 5, 30.5, -35.5, 0.5, 0, 8), []int{10, 9}},
		"back along the line":   {sail(0, 5, 30, -36, 0, -0.5, 8), []int{10, 9}},
		"one cast far from all": {sail(0, 5, 36, -40, 0, 0, 1), []int{10}},
	} {
		if got := sizes(Legs(slices.Concat(line, c.next))); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAGridCoversAnAreaAndALongLineDoesNot(t *testing.T) {
	var grid []Cast
	for row := range 40 {
		grid = append(grid, sail(0, 0, float64(row), -40, 0, 1, 40)...)
	}
	if !CoverArea(grid) || CoverArea(sail(0, 0, -60, -30, 0.1, 0, 1200)) {
		t.Error("got it the other way round")
	}
}
