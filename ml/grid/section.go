package grid

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/ml/earth"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// A section has a station for each cell that it crosses, but about this many at least, and at most.
const fewestStations, mostStations = 100, 500

// SeaFloor gives the depth of the sea at a place, or NaN on land.
type SeaFloor func(earth.Place) float64

// station is a place of a track that is on the grid.
type station struct {
	earth.Place
	stencil
	number int         // from 1, along the track
	values [][]float64 // by variable, and then by level
}

// Section returns the water along a track as the table of a cruise: a row for each level with a value, at stations
// that are evenly spaced along each leg. Values are interpolated between the four cells around a station.
//
// A station with no water has one empty row, with the depth of seaFloor, or a floor of 0 on land.
func (v *Volume) Section(ctx context.Context, track earth.Track, seaFloor SeaFloor) (*table.Table, error) {
	length := track.Length()
	step := min(max(v.cellSize(), length/mostStations), length/fewestStations)
	places := track.Places(step)
	stations, err := v.sample(ctx, places)
	if err != nil {
		return nil, err
	}
	t, wet := v.tableOf(stations, seaFloor)
	if wet < 2 {
		return nil, fmt.Errorf("%s has no water along this track, whose corners are each [longitude, latitude]", v.Name)
	}
	t.Notes = append(t.Notes, fmt.Sprintf("The grid is interpolated at %s, about %.3g km apart.",
		phrase.Count(len(stations), "station"), step))
	if off := len(places) - len(stations); off > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("The track is off the grid for about %.0f km.", float64(off)*step))
	}
	t.Notes = append(t.Notes, v.Notes...)
	return t, nil
}

// sample returns a station for each place that is on the grid.
func (v *Volume) sample(ctx context.Context, places []earth.Place) ([]station, error) {
	var stations []station
	var cells []Cell
	for i, at := range places {
		around, on := v.stencilAt(at, v.locator)
		if !on {
			continue
		}
		stations = append(stations, station{Place: at, stencil: around, number: i + 1})
		for level := range v.Depth.Len() {
			for _, c := range around {
				cells = append(cells, Cell{X: int32(c.x), Y: int32(c.y), Depth: int32(level), Time: int32(v.Step)})
			}
		}
	}
	picked, err := v.pick(ctx, cells)
	if err != nil {
		return nil, err
	}
	for j, values := range picked {
		for i := range stations {
			st := &stations[i]
			profile := make([]float64, v.Depth.Len())
			for level := range profile {
				profile[level] = values[0] // codes are never interpolated
				if v.Variables[j].Classes == nil {
					profile[level] = rounded(st.blend(values))
				}
				values = values[len(st.stencil):]
			}
			st.values = append(st.values, profile)
		}
	}
	return stations, nil
}

// rounded drops the digits beyond those of a float32, which mean nothing.
func rounded(v float64) float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return math.NaN()
	}
	unit := math.Pow10(6 - int(math.Floor(math.Log10(max(math.Abs(v), 1e-30)))))
	return math.Round(v*unit) / unit
}

// tableOf returns the rows of some stations, and how many of those have water.
func (v *Volume) tableOf(stations []station, seaFloor SeaFloor) (t *table.Table, wet int) {
	column := func(name, unit string, role quantity.Role) *table.Column {
		return &table.Column{Name: name, Type: table.Number, Unit: unit, Holds: quantity.Quantity{Role: role}}
	}
	number := column("Station", "", quantity.Station)
	latitude := column("Latitude", "", quantity.Latitude)
	longitude := column("Longitude", "", quantity.Longitude)
	depth := column("Depth", "m", quantity.Depth)
	bottom := column("Bottom depth", "m", quantity.BottomDepth)
	values := make([][]float64, len(v.Variables))
	for _, st := range stations {
		levels := v.wetLevels(st)
		floor := v.floorOf(st, levels)
		if levels != nil {
			wet++
		} else if floor = seaFloor(st.Place); math.IsNaN(floor) {
			floor = 0
		}
		add := func(metres float64, level int) {
			number.Values = append(number.Values, float64(st.number))
			latitude.Values = append(latitude.Values, st.Latitude)
			longitude.Values = append(longitude.Values, wrapped(st.Longitude))
			depth.Values = append(depth.Values, metres)
			bottom.Values = append(bottom.Values, floor)
			for j := range values {
				values[j] = append(values[j], st.values[j][level])
			}
		}
		for _, level := range levels {
			add(v.Depth.Values[level], level)
		}
		if levels == nil {
			add(0, 0)
		}
	}
	t = &table.Table{Name: v.Name, Rows: len(depth.Values), Format: table.Format{Name: v.Format}}
	t.Columns = []*table.Column{number, latitude, longitude, depth, bottom}
	if v.Time.Values != nil {
		date := column("Date", "", quantity.Date)
		date.Type = table.Date
		date.Values = slices.Repeat(v.Time.Values[v.Step:v.Step+1], t.Rows)
		t.Columns = append(t.Columns, date)
	}
	for j, variable := range v.Variables {
		if j != v.floor && !slices.Contains(t.Names(), variable.Name) {
			t.Columns = append(t.Columns, variable.column(values[j]))
		}
	}
	return t, wet
}

// wetLevels returns the levels at which a station has water, from the top down.
func (v *Volume) wetLevels(st station) (levels []int) {
	for level, value := range st.values[v.water()] {
		if !math.IsNaN(value) {
			levels = append(levels, level)
		}
	}
	if v.Depth.Values[0] > v.Depth.Values[1] {
		slices.Reverse(levels)
	}
	return levels
}

// floorOf returns the depth of the floor beneath a station's water: the grid's own, or else the foot of its last cell.
// It is NaN if the water goes on to the grid's deepest level, and so perhaps beyond.
func (v *Volume) floorOf(st station, levels []int) float64 {
	if levels == nil {
		return math.NaN()
	}
	if v.floor >= 0 {
		return st.values[v.floor][0]
	}
	last := levels[len(levels)-1]
	if v.Depth.Values[last] == slices.Max(v.Depth.Values) {
		return math.NaN()
	}
	return max(v.Depth.Edges[last], v.Depth.Edges[last+1])
}
