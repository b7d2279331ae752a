package ocean

import (
	"cmp"
	"math"
	"slices"

	"ecotone/ml/earth"
	"ecotone/ml/stats"
)

// Samples says where the rows of a table were sampled: columns of equal length, NaN or negative where missing.
type Samples struct {
	Latitude, Longitude []float64 // degrees; one of them may be nil
	Depth               []float64 // metres, positive down

	// The rest may be nil.
	Bottom                []float64 // the depth of the sea floor
	Time                  []float64 // in days
	Cruise, Station, Cast []int32   // codes, of which only equality matters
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

func (s Samples) time(row int) float64 {
	if s.Time == nil {
		return math.NaN()
	}
	return s.Time[row]
}

func code(codes []int32, row int) int32 {
	if codes == nil {
		return -1
	}
	return max(codes[row], -1)
}

// Cast is the samples of one lowering of an instrument.
type Cast struct {
	earth.Place
	Time            float64 // NaN if unknown
	Cruise, Station int32   // -1 if unknown
	Rows            []int   // those of its profile, from the top down
	// Bin is the height, in metres, over which its scans are averaged. It is 0 for bottles and other single samples.
	Bin float64
}

// Survey is the casts of a table, and what was left out or mended in finding them.
type Survey struct {
	Casts    []Cast // in order of first appearance
	Unplaced []int  // a row of each cast that has no position
	Mended   []int  // rows with a stray position, which were put with the rest of their cast
	Astray   []int  // rows with a stray position and no cast to go to
	Scans    int    // how many rows were left out as no part of a downcast
}

const (
	// stationDrift is how far, in kilometres, a ship may move during one station.
	// Beyond it, the same station name belongs to another cast.
	stationDrift = 30
	// castDuration is the time, in days, after which the same station name belongs to another cast.
	castDuration = 0.99
)

// castKey is what the rows of one cast have in common. The place counts only where there is no station.
type castKey struct {
	cruise, station, cast int32
	place                 earth.Place
}

func (s Samples) key(row int) castKey {
	k := castKey{cruise: code(s.Cruise, row), station: code(s.Station, row), cast: code(s.Cast, row)}
	if place := s.place(row); k.station < 0 && isKnown(place) {
		k.place = place
	}
	return k
}

func isKnown(p earth.Place) bool { return !math.IsNaN(p.Latitude + p.Longitude) }

// Gather groups samples into casts, by cruise and station or else by position, and keeps the downcast of each.
func Gather(s Samples) Survey {
	g := gathering{Samples: s, byKey: map[castKey][]int{}, castOf: slices.Repeat([]int{-1}, len(s.Depth))}
	var unplaced []int
	for row, depth := range s.Depth {
		switch {
		case math.IsNaN(depth):
		case isKnown(s.place(row)):
			g.add(row)
		default:
			unplaced = append(unplaced, row)
		}
	}
	g.placeByStation(unplaced)
	g.mendStrays()
	g.Casts = slices.DeleteFunc(g.Casts, func(c Cast) bool { return len(c.Rows) == 0 })
	for i := range g.Casts {
		c := &g.Casts[i]
		slices.Sort(c.Rows)
		g.Scans += c.keepDowncast(s.Depth)
		slices.SortStableFunc(c.Rows, func(a, b int) int { return cmp.Compare(s.Depth[a], s.Depth[b]) })
	}
	return g.Survey
}

// gathering is a survey in the making.
type gathering struct {
	Samples
	Survey
	byKey  map[castKey][]int // indices into Casts
	castOf []int             // by row; -1 for none
}

// recentCasts is how many of the last casts of one name a row is tried against. A time series has thousands.
const recentCasts = 500

// add puts a row that has a position into its cast.
func (g *gathering) add(row int) {
	key, place, time := g.key(row), g.place(row), g.time(row)
	known := g.byKey[key]
	for _, i := range slices.Backward(known[max(0, len(known)-recentCasts):]) {
		c := &g.Casts[i]
		if math.Abs(c.Time-time) > castDuration {
			continue
		}
		if c.Place == place || c.Distance(place) < stationDrift {
			g.move(row, i)
			return
		}
	}
	g.byKey[key] = append(known, len(g.Casts))
	g.Casts = append(g.Casts, Cast{Place: place, Time: time, Cruise: key.cruise, Station: key.station})
	g.move(row, len(g.Casts)-1)
}

func (g *gathering) move(row, cast int) {
	g.Casts[cast].Rows = append(g.Casts[cast].Rows, row)
	g.castOf[row] = cast
}

// placeByStation gives rows with no position that of their station, if it has just one.
func (g *gathering) placeByStation(rows []int) {
	reported := map[castKey]bool{}
	for _, row := range rows {
		key := g.key(row)
		if known := g.byKey[key]; key.station >= 0 && len(known) == 1 {
			g.move(row, known[0])
		} else if !reported[key] {
			reported[key] = true
			g.Unplaced = append(g.Unplaced, row)
		}
	}
}

// mendStrays undoes each cast that is only one row with a wrong position.
func (g *gathering) mendStrays() {
	var sizes, steps []float64
	for i, c := range g.Casts {
		sizes = append(sizes, float64(len(c.Rows)))
		if i > 0 {
			steps = append(steps, c.Distance(g.Casts[i-1].Place))
		}
	}
	const fewestRows = 3 // of a cast that can vouch for a stray
	if !(stats.Median(sizes) >= fewestRows) {
		return
	}
	farOff := 20 * stats.NewSample(steps).Quantile(0.25)
	for i := range g.Casts {
		c := &g.Casts[i]
		if len(c.Rows) > 1 {
			continue
		}
		row := c.Rows[0]
		if home := g.homeOf(row); home >= 0 && len(g.Casts[home].Rows) >= fewestRows {
			c.Rows = nil
			g.move(row, home)
			g.Mended = append(g.Mended, row)
		} else if c.Station < 0 && g.distanceToNeighbours(i) > max(farOff, stationDrift) {
			c.Rows = nil
			g.Astray = append(g.Astray, row)
		}
	}
}

// homeOf returns the cast that a lone row belongs to by its station, or else by the rows around it, or -1.
func (g *gathering) homeOf(row int) int {
	key := g.key(row)
	if key.station < 0 {
		if row > 0 && row+1 < len(g.castOf) && g.castOf[row-1] == g.castOf[row+1] {
			return g.castOf[row-1]
		}
		return -1
	}
	for _, i := range g.byKey[key] {
		otherDay := math.Abs(g.Casts[i].Time-g.time(row)) > castDuration
		if len(g.Casts[i].Rows) > 1 && !otherDay {
			return i
		}
	}
	return -1
}

// distanceToNeighbours returns how far a cast is from the nearer of those before and after it.
func (g *gathering) distanceToNeighbours(cast int) float64 {
	least := math.Inf(1)
	for _, other := range []int{cast - 1, cast + 1} {
		if other >= 0 && other < len(g.Casts) {
			least = min(least, g.Casts[cast].Distance(g.Casts[other].Place))
		}
	}
	return least
}

// Profile returns a column's values down the cast: the mean of each bin of scans, or of the samples at each depth.
// It passes over rows with no value.
func (c Cast) Profile(depth, column []float64) (depths, values []float64) {
	level := func(row int) float64 {
		if c.Bin > 0 {
			return math.Round(depth[row] / c.Bin)
		}
		return depth[row]
	}
	depths, values = make([]float64, 0, len(c.Rows)), make([]float64, 0, len(c.Rows))
	last, count := math.NaN(), 0.0
	for _, row := range c.Rows {
		switch n := len(depths) - 1; {
		case math.IsNaN(column[row]):
		case level(row) == last:
			count++
			depths[n] += (depth[row] - depths[n]) / count
			values[n] += (column[row] - values[n]) / count
		default:
			depths = append(depths, depth[row])
			values = append(values, column[row])
			last, count = level(row), 1
		}
	}
	return depths, values
}
