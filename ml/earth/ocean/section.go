// Package ocean turns hydrographic casts into sections.
package ocean

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"ecotone/ml/earth"
	"ecotone/ml/stats"
)

// Samples is a section in long form: columns of equal length, NaN where missing.
type Samples struct {
	Latitude, Longitude []float64 // degrees; one of them may be nil
	Station             []int32   // optional; negative where missing
	Depth               []float64 // metres, positive down
	Bottom              []float64 // optional depth of the sea floor
	Variables           [][]float64
}

func (s Samples) place(row int) (p earth.Place) {
	if s.Latitude != nil {
		p.Latitude = s.Latitude[row]
	}
	if s.Longitude != nil {
		p.Longitude = s.Longitude[row]
	}
	return p
}

// Section gives the value of each variable anywhere in the plane of a track.
//
// Values are interpolated linearly, down each cast and then between casts. A
// gap more than three times the local spacing is not bridged: there, and at the
// edges, a sample stands for water up to half that spacing away.
type Section struct {
	along    Along
	track    line
	stations []station
	deepest  float64
	casts    []cast
	depth    []float64 // of each sample
}

type station struct {
	place    earth.Place
	floor    float64 // NaN if unknown
	profiles []profile
}

// profile is one variable down one cast.
type profile struct {
	line
	values []float64
}

// NewSection arranges samples into a section.
func NewSection(s Samples, along Along) (*Section, error) {
	switch {
	case s.Latitude != nil && s.Longitude != nil:
	case along == Distance:
		return nil, errors.New("distance along the track needs both latitude and longitude")
	case along == Automatic && s.Latitude != nil:
		along = Latitude
	case along == Automatic:
		along = Longitude
	}
	casts := gather(s)
	if len(casts) < 2 {
		return nil, errors.New("a section needs at least two stations with a position and a depth")
	}
	along, err := arrange(casts, along)
	if err != nil {
		return nil, err
	}
	section := &Section{along: along, casts: casts, depth: s.Depth, stations: make([]station, len(casts))}
	positions, gaps, profiled := make([]float64, len(casts)), []float64(nil), false
	for i, c := range casts {
		slices.SortStableFunc(c.rows, func(a, b int) int { return cmp.Compare(s.Depth[a], s.Depth[b]) })
		top, last := s.Depth[c.rows[0]], s.Depth[c.rows[len(c.rows)-1]]
		measured := s.deepestValue(c.rows)
		floor := floorOf(s, c.rows, measured)
		section.stations[i] = station{place: c.Place, floor: floor}
		if section.deepest = max(section.deepest, measured); floor > section.deepest {
			section.deepest = floor
		}
		if positions[i], profiled = c.x, profiled || last > top; i > 0 && c.x > positions[i-1] {
			gaps = append(gaps, c.x-positions[i-1])
		}
	}
	if !profiled {
		return nil, errors.New("every position has one depth only; a station column would group the samples into casts")
	}
	spacing := stats.Median(gaps)
	section.track = newLine(positions, func(float64) float64 { return spacing })
	for _, variable := range s.Variables {
		section.AddVariable(variable)
	}
	return section, nil
}

// deepestValue returns the greatest depth at which the rows hold a value, or 0.
// A grid goes on beneath the floor, with rows that hold none.
func (s Samples) deepestValue(rows []int) (depth float64) {
	for _, row := range rows {
		if len(s.Variables) == 0 || slices.ContainsFunc(s.Variables, func(v []float64) bool { return !math.IsNaN(v[row]) }) {
			depth = max(depth, s.Depth[row])
		}
	}
	return depth
}

// floorOf returns a cast's bottom depth, which is never above its last sample.
func floorOf(s Samples, rows []int, last float64) float64 {
	if s.Bottom == nil {
		return math.NaN()
	}
	reported := make([]float64, len(rows))
	for i, row := range rows {
		reported[i] = s.Bottom[row]
	}
	return max(stats.Median(reported), last)
}

// AddVariable adds a column of the samples, and returns its index. It must not be called while the section is being read.
func (s *Section) AddVariable(variable []float64) int {
	casts, depth := s.casts, s.depth
	depths, values := make([][]float64, len(casts)), make([][]float64, len(casts))
	for i, c := range casts {
		repeats := 0.0
		for _, row := range c.rows {
			switch n := len(depths[i]); {
			case math.IsNaN(variable[row]):
			case n > 0 && depths[i][n-1] == depth[row]: // bottles closed together are averaged
				repeats++
				values[i][n-1] += (variable[row] - values[i][n-1]) / repeats
			default:
				depths[i], values[i], repeats = append(depths[i], depth[row]), append(values[i], variable[row]), 1
			}
		}
	}
	usual := usualSpacing(depths)
	for i := range casts {
		s.stations[i].profiles = append(s.stations[i].profiles, profile{line: newLine(depths[i], usual), values: values[i]})
	}
	return len(s.stations[0].profiles) - 1
}

// Along returns the section's horizontal axis, which is never Automatic.
func (s *Section) Along() Along { return s.along }

// Stations returns where the casts lie on the horizontal axis, in ascending order.
func (s *Section) Stations() []float64 { return slices.Clone(s.track.at) }

// Samples returns the position and depth of each row of the samples, NaN for one that has no place in the section.
func (s *Section) Samples() (xs, depths []float64) {
	xs = slices.Repeat([]float64{math.NaN()}, len(s.depth))
	for _, c := range s.casts {
		for _, row := range c.rows {
			xs[row] = c.x
		}
	}
	return xs, s.depth
}

// Cast returns the rows of the samples at the station nearest to x, from the top down.
func (s *Section) Cast(x float64) []int {
	return slices.MinFunc(s.casts, func(a, b cast) int { return cmp.Compare(math.Abs(a.x-x), math.Abs(b.x-x)) }).rows
}

// Track returns the place of each station. Longitudes run on past the date line.
func (s *Section) Track() []earth.Place {
	places := make([]earth.Place, len(s.stations))
	for i, st := range s.stations {
		places[i] = st.place
	}
	return places
}

// HasFloor reports whether the depth of the sea floor is known anywhere.
func (s *Section) HasFloor() bool {
	return slices.ContainsFunc(s.stations, func(st station) bool { return !math.IsNaN(st.floor) })
}

// Extent returns the ends of the horizontal axis, and the greatest depth of a sample or of the floor.
func (s *Section) Extent() (from, to, deepest float64) {
	n := len(s.stations)
	return s.track.at[0] - s.track.reach[0], s.track.at[n-1] + s.track.reach[n], s.deepest
}

// Column is the water at one point of the track.
type Column struct {
	Floor  float64 // the depth of the sea floor, or NaN if unknown
	a, b   *station
	weight float64 // of b
}

// Column returns the water at x on the horizontal axis.
func (s *Section) Column(x float64) Column {
	a, b, weight, ok := s.track.locate(x)
	if !ok {
		return Column{Floor: math.NaN()}
	}
	c := Column{a: &s.stations[a], b: &s.stations[b], weight: weight}
	c.Floor = blend(c.a.floor, c.b.floor, weight)
	return c
}

// At returns a variable's value at a depth: NaN in the air, in the floor, and where no sample reaches.
func (c Column) At(variable int, depth float64) float64 {
	if c.a == nil || depth < 0 || depth > c.Floor {
		return math.NaN()
	}
	return blend(c.a.profiles[variable].value(depth), c.b.profiles[variable].value(depth), c.weight)
}

func (p *profile) value(depth float64) float64 {
	a, b, weight, ok := p.locate(depth)
	if !ok {
		return math.NaN()
	}
	return blend(p.values[a], p.values[b], weight)
}

// blend interpolates from a to b. If one is missing, the other reaches half way.
func blend(a, b, weight float64) float64 {
	switch v := a + weight*(b-a); {
	case !math.IsNaN(v):
		return v
	case weight <= 0.5:
		return a
	}
	return b
}
