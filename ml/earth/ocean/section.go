// Package ocean turns hydrographic samples into casts, and casts into sections.
//
// [Gather] finds the casts. [Occupations] and [Legs] divide them into what can be one section, and [NewSection] grids
// that.
package ocean

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"ecotone/ml/earth"
	"ecotone/ml/stats"
)

// Gridding says how casts become a section. Distances along the track are in kilometres, or in days along time.
type Gridding struct {
	Along Along
	// InOrder says that the casts are in the order of their track, however it turns.
	InOrder bool
	// Like, if not nil, is a section over the same track, whose horizontal axis the new one shares.
	Like *Section
	// Bridge is the greatest distance between two casts that is interpolated across. With 0, that is three times the
	// local spacing of the stations, and past a cast that is short or has a hole, eight times their usual spacing or
	// twice the widest gap that is bridged.
	Bridge float64
	// Carry is how many metres the deepest sample may be carried down to the floor. With 0, that is 1.5 times
	// the spacing of the deep samples, and at least 750.
	Carry float64
	// SmoothAlong and SmoothDown are the standard deviations of a Gaussian filter. SmoothDown is in metres.
	SmoothAlong, SmoothDown float64
	// SeaFloor, if not nil, gives the depth of the floor, or NaN, for a station that reports none.
	SeaFloor func(earth.Place) float64
}

// Section gives the value of each variable anywhere in the plane of a track.
//
// Each variable is gridded once, with a column for each station, and is linear between the nodes of that grid.
type Section struct {
	gridding  Gridding // with no default left to choose
	along     Along
	stations  []station
	track     line
	mileage   []float64 // of each station, in the unit of Bridge
	deepest   float64
	estimated int // stations whose floor is from SeaFloor

	depth  []float64 // of each sample
	depths []float64 // of the grid's levels
	grids  []grid    // by variable

	// isopycnal is nil while the vertical axis is depth.
	isopycnal *isopycnalAxis
}

// NewSection arranges casts into a section, to which variables can then be added. Measured says which rows hold any
// value, since a grid goes on beneath the floor with rows that hold none. It may be nil if all do.
func NewSection(s Samples, casts []Cast, measured func(row int) bool, g Gridding) (*Section, error) {
	section := &Section{gridding: g, depth: s.Depth}
	if err := section.arrange(s, casts); err != nil {
		return nil, err
	}
	var profiles [][]float64
	for i := range section.stations {
		st := &section.stations[i]
		rows := st.Rows
		for measured != nil && len(rows) > 0 && !measured(rows[len(rows)-1]) {
			rows = rows[:len(rows)-1]
		}
		depths, _ := Cast{Rows: rows, Bin: st.Bin}.Profile(s.Depth, s.Depth)
		profiles = append(profiles, depths)
		_, deepest := stats.Range(depths)
		st.last = max(deepest, 0)
		st.floor = max(reportedFloor(s.Bottom, st.Rows), st.last)
		section.deepest = max(section.deepest, st.last)
	}
	if !slices.ContainsFunc(profiles, func(depths []float64) bool { return len(depths) > 1 }) {
		return nil, errors.New("every position has one depth only; a station column would group the samples into casts")
	}
	if section.deepest <= 0 {
		return nil, errors.New("no sample is beneath the surface")
	}
	section.layTrack()
	section.estimateFloors()
	section.layLevels(profiles)
	return section, nil
}

// arrange sets the horizontal axis, and the stations along it.
func (s *Section) arrange(samples Samples, casts []Cast) (err error) {
	errFew := errors.New("a section needs at least two stations with a position and a depth")
	if len(casts) < 2 {
		return errFew
	}
	if s.along, err = chooseAlong(samples, casts, s.gridding); err != nil {
		return err
	}
	if s.along == Time {
		s.stations = inTime(casts)
	} else {
		s.stations = stationsOf(casts, s.depth)
	}
	switch {
	case len(s.stations) < 2:
		return errFew
	case s.along == Time:
	case s.gridding.Like != nil:
		arrangeLike(s.stations, s.gridding.Like)
	default:
		s.along, err = arrange(s.stations, s.along, s.gridding.InOrder)
	}
	return err
}

// chooseAlong settles the axis as far as the columns that there are decide it.
func chooseAlong(s Samples, casts []Cast, g Gridding) (Along, error) {
	switch {
	case g.Like != nil:
		return g.Like.along, nil
	case g.Along == Time && s.Time == nil:
		return "", errors.New("a section along time needs a column of dates")
	case g.Along == Automatic && AtOnePlace(casts):
		return Time, nil
	case s.Latitude != nil && s.Longitude != nil:
	case g.Along == Distance:
		return "", errors.New("distance along the track needs both latitude and longitude")
	case g.Along == Automatic && s.Latitude != nil:
		return Latitude, nil
	case g.Along == Automatic:
		return Longitude, nil
	}
	return g.Along, nil
}

// layTrack decides which gaps between stations are bridged.
func (s *Section) layTrack() {
	positions := make([]float64, len(s.stations))
	for i, st := range s.stations {
		positions[i] = st.x
	}
	s.track = evenLine(positions)
	s.mileage = positions
	if s.along != Time {
		s.mileage = mileage(s.stations)
	}
	if s.gridding.Bridge == 0 {
		bridge := 8 * medianGap(s.mileage)
		for i := 1; i < len(positions); i++ {
			if s.track.bridged(i) {
				bridge = max(bridge, 2*(s.mileage[i]-s.mileage[i-1]))
			}
		}
		s.gridding.Bridge = roundUp(bridge)
		return
	}
	for i := 1; i < len(positions); i++ {
		s.track.reach[i] = math.Inf(1)
		if gap := s.mileage[i] - s.mileage[i-1]; gap > s.gridding.Bridge {
			s.track.reach[i] = min(medianGap(positions), (positions[i]-positions[i-1])*s.gridding.Bridge/gap) / 2
		}
	}
}

// roundUp rounds a positive number up to two digits.
func roundUp(v float64) float64 {
	if v <= 0 {
		return 0
	}
	unit := math.Pow(10, math.Floor(math.Log10(v))-1)
	return unit * math.Ceil(v/unit-1e-9)
}

// The size of a grid: its levels, unless there are so many stations that it would have more nodes.
const mostLevels, mostNodes = 500, 2_000_000

// layLevels chooses how deep the section goes, and the depths of the grid.
func (s *Section) layLevels(profiles [][]float64) {
	if s.gridding.Carry == 0 {
		s.gridding.Carry = max(750, roundUp(1.5*usualSpacing(profiles)(0.9*s.deepest)))
	}
	// Casts that keep to the upper ocean are not shown as a strip over a distant floor.
	sampled := s.deepest
	for _, st := range s.stations {
		if st.floor > s.deepest {
			s.deepest = min(st.floor, 1.5*sampled)
		}
	}
	if !slices.ContainsFunc(s.stations, func(st station) bool { return st.floor <= s.deepest }) {
		s.deepest = sampled
	}
	n := min(max(mostNodes/len(s.stations), 20), mostLevels)
	for level := range n + 1 { // they crowd toward the surface, as samples do
		s.depths = append(s.depths, s.deepest*math.Pow(float64(level)/float64(n), 2))
	}
	s.depths = append(s.depths, standardDepths(profiles, n)...) // so that they are kept exactly
	slices.Sort(s.depths)
	s.depths = slices.Compact(s.depths)
}

// standardDepths returns the distinct depths of some profiles, in no order, or nil if there are more than most.
func standardDepths(profiles [][]float64, most int) []float64 {
	distinct := map[float64]bool{}
	for _, depths := range profiles {
		for _, depth := range depths {
			distinct[depth] = true
		}
		if len(distinct) > most {
			return nil
		}
	}
	return slices.Collect(maps.Keys(distinct))
}

// AddVariable adds a column of the samples, and returns its index.
// It must not be called while the section is being read.
func (s *Section) AddVariable(ctx context.Context, column []float64) (int, error) {
	g, err := s.gridOf(ctx, column)
	if err != nil {
		return 0, err
	}
	if s.isopycnal != nil {
		g = s.isopycnal.regrid(g)
	}
	s.grids = append(s.grids, g)
	return len(s.grids) - 1, nil
}

// Along returns the section's horizontal axis, which is never Automatic.
func (s *Section) Along() Along { return s.along }

// Gridding returns how the section was gridded, with the distances that were chosen for it.
func (s *Section) Gridding() Gridding { return s.gridding }

// Stations returns where the stations lie on the horizontal axis, in ascending order.
func (s *Section) Stations() []float64 { return slices.Clone(s.track.at) }

// Casts returns the samples of each station, in the order of Stations. Longitudes run on past the date line.
func (s *Section) Casts() []Cast { return castsOf(s.stations) }

// Samples returns where each row of the samples lies on the two axes. Its x is NaN if it has no place in the section.
func (s *Section) Samples() (xs, ys []float64) {
	xs = slices.Repeat([]float64{math.NaN()}, len(s.depth))
	for _, st := range s.stations {
		for _, row := range st.Rows {
			xs[row] = st.x
		}
	}
	if s.isopycnal != nil {
		return xs, s.isopycnal.samples
	}
	return xs, s.depth
}

// Cast returns the rows of the samples at the station nearest to x, from the top down.
func (s *Section) Cast(x float64) []int {
	nearer := func(a, b station) int { return cmp.Compare(math.Abs(a.x-x), math.Abs(b.x-x)) }
	return slices.MinFunc(s.stations, nearer).Rows
}

// Track returns the place of each station. Longitudes run on past the date line.
func (s *Section) Track() []earth.Place {
	places := make([]earth.Place, len(s.stations))
	for i, st := range s.stations {
		places[i] = st.Place
	}
	return places
}

// HasFloor reports whether the sea floor shows anywhere in the section.
func (s *Section) HasFloor() bool {
	shows := func(st station) bool { return st.floor <= s.deepest }
	return s.isopycnal == nil && slices.ContainsFunc(s.stations, shows)
}

// EstimatedFloors returns how many stations have their floor from the gridding's SeaFloor.
func (s *Section) EstimatedFloors() int { return s.estimated }

// Extent returns the ends of the horizontal axis, and the greatest depth of a sample or of the floor near them.
func (s *Section) Extent() (from, to, deepest float64) {
	n := len(s.stations)
	return s.track.at[0] - s.track.reach[0], s.track.at[n-1] + s.track.reach[n], s.deepest
}

// Nodes returns the lines of the grid, on which contours are traced. Where stations are few, there are lines between
// them too, so that a contour bends as the colours do and comes close to the floor.
func (s *Section) Nodes() (xs, ys []float64) {
	const fewest = 500
	from, to, _ := s.Extent()
	xs = s.Stations()
	for i := 0; i <= fewest && len(s.stations) < fewest; i++ {
		xs = append(xs, from+(to-from)*float64(i)/fewest)
	}
	slices.Sort(xs)
	if s.isopycnal != nil {
		return slices.Compact(xs), s.isopycnal.levels
	}
	return slices.Compact(xs), s.depths
}
