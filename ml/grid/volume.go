package grid

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"ecotone/ml/earth"
	"ecotone/ml/quantity"
)

// Volume is one step of time of a grid with depths, from which sections are cut. It is safe for concurrent use.
type Volume struct {
	*Header
	Step int // of time, from 0
	// Chart is a thinned layer, for a map, and Floors is the depth of the water in each of its cells, or NaN.
	Chart  Window
	Floors []float64

	open    func(context.Context) (Grid, error)
	locator *Locator    // nil for a Geographic grid
	held    [][]float32 // by variable, all its layers; nil if the grid is too large
	floor   int         // the variable that is the depth of the sea floor, or -1
}

var errNoVolume = errors.New("a track needs a grid of latitudes, longitudes and depths")

const (
	mostHeld      = 64 << 20 // values; a larger volume is read again for each section
	mostChartSide = 720      // cells
)

// checkVolume says what a grid lacks for sections to be cut from it.
func (h *Header) checkVolume() error {
	switch {
	case !h.Geographic && h.Latitude == nil:
		return fmt.Errorf("%w, and this one is not placed on the globe", errNoVolume)
	case h.X.Len() < 2 || h.Y.Len() < 2:
		return fmt.Errorf("%w, and this one is a single line already", errNoVolume)
	case h.Depth.Len() < 2:
		return fmt.Errorf("%w, and this one has a single level", errNoVolume)
	}
	return nil
}

// NewVolume reads a step of time of the grid that open gives. No file stays open.
func NewVolume(ctx context.Context, open func(context.Context) (Grid, error), step int) (*Volume, error) {
	g, err := open(ctx)
	if err != nil {
		return nil, err
	}
	defer g.Close() //nolint:errcheck // nothing was written
	h := g.Header()
	if err := h.checkVolume(); err != nil {
		return nil, fmt.Errorf("%s: %w", h.Name, err)
	}
	if step >= h.Time.Len() {
		return nil, fmt.Errorf("%s has no time step %d; its last is %d", h.Name, step+1, h.Time.Len())
	}
	v := &Volume{Header: h, Step: step, open: open}
	v.floor = slices.IndexFunc(h.Variables, func(v Variable) bool { return v.Holds.Role == quantity.BottomDepth })
	if !h.Geographic {
		v.locator = h.NewLocator(h.Layer(0, 0, 1))
	}
	if h.Cells()/h.Time.Len()*len(h.Variables) <= mostHeld {
		if err := v.hold(ctx, g); err != nil {
			return nil, err
		}
	}
	return v, v.chart(ctx, g)
}

func (v *Volume) hold(ctx context.Context, g Grid) error {
	layer := make([]float64, v.X.Len()*v.Y.Len())
	for variable := range v.Variables {
		values := make([]float32, 0, len(layer)*v.Depth.Len())
		for level := range v.Depth.Len() {
			if err := g.Read(ctx, variable, v.Layer(v.Step, level, 1), layer); err != nil {
				return err
			}
			for _, value := range layer {
				values = append(values, float32(value))
			}
		}
		v.held = append(v.held, values)
	}
	return nil
}

// chart takes the grid's own floor where there is water, and otherwise its deepest level with a value.
func (v *Volume) chart(ctx context.Context, g Grid) error {
	v.Chart = v.Layer(v.Step, 0, (max(v.X.Len(), v.Y.Len())-1)/mostChartSide+1)
	v.Floors = slices.Repeat([]float64{math.NaN()}, v.Chart.Cells())
	layer, w := make([]float64, v.Chart.Cells()), v.Chart
	for w.Depth = range v.Depth.Len() {
		if err := g.Read(ctx, v.water(), w, layer); err != nil {
			return err
		}
		for i, value := range layer {
			if depth := v.Depth.Values[w.Depth]; !math.IsNaN(value) && !(v.Floors[i] > depth) {
				v.Floors[i] = depth
			}
		}
	}
	if v.floor < 0 {
		return nil
	}
	err := g.Read(ctx, v.floor, v.Chart, layer)
	for i, floor := range layer {
		if floor > v.Floors[i] {
			v.Floors[i] = floor
		}
	}
	return err
}

// water returns the variable whose values tell water from land: the temperature, or else the first with depths.
func (v *Volume) water() int {
	isTemperature := func(v Variable) bool { return v.Layered && v.Holds.Role == quantity.Temperature }
	if i := slices.IndexFunc(v.Variables, isTemperature); i >= 0 {
		return i
	}
	return max(slices.IndexFunc(v.Variables, func(v Variable) bool { return v.Layered }), 0)
}

// cellSize returns the usual side of a cell in kilometres.
func (v *Volume) cellSize() float64 {
	if v.locator != nil {
		return v.locator.cellSize * radiansPerDegree * earth.Radius
	}
	return min(v.X.width(v.X.Len()/2), v.Y.width(v.Y.Len()/2)) * radiansPerDegree * earth.Radius
}

// pick returns each variable's values in some cells.
func (v *Volume) pick(ctx context.Context, cells []Cell) ([][]float64, error) {
	values := make([][]float64, len(v.Variables))
	if v.held != nil {
		for j, held := range v.held {
			values[j] = make([]float64, len(cells))
			for i, c := range cells {
				values[j][i] = float64(held[(int(c.Depth)*v.Y.Len()+int(c.Y))*v.X.Len()+int(c.X)])
			}
		}
		return values, nil
	}
	g, err := v.open(ctx)
	if err != nil {
		return nil, err
	}
	defer g.Close() //nolint:errcheck // nothing was written
	if h := g.Header(); h.Cells() != v.Cells() || h.X.Len() != v.X.Len() || len(h.Variables) != len(v.Variables) {
		return nil, fmt.Errorf("%s has changed since it was opened; open it again", v.Name)
	}
	all := make([]int, len(v.Variables))
	for j := range all {
		all[j] = j
	}
	return pickValues(ctx, g, cells, all)
}

// atlantic is the line along 25.5°W, from Antarctica to Iceland.
var atlantic = earth.Track{{Latitude: -74.5, Longitude: -25.5}, {Latitude: 63.5, Longitude: -25.5}}

// UsualTrack returns a line to start from: the length of the Atlantic if the grid has that, and otherwise a long
// stretch of water along one of its columns, away from its edges.
func (v *Volume) UsualTrack() (earth.Track, error) {
	w := v.Chart
	isWater := func(share float64) bool {
		s, on := v.stencilAt(atlantic[0].Toward(atlantic[1], share), v.locator)
		return on && !math.IsNaN(v.Floors[w.Index(Cell{X: int32(s[0].x), Y: int32(s[0].y)})])
	}
	if isWater(0.15) && isWater(0.5) && isWater(0.9) {
		return atlantic, nil
	}
	var longest earth.Track
	best := 0.0
	for x := range w.Width {
		centrality := 1 - math.Abs((float64(x)+0.5)/float64(w.Width)-0.5)
		first := 0
		for y := range w.Height + 1 {
			if y < w.Height && !math.IsNaN(v.Floors[y*w.Width+x]) {
				continue
			}
			if first < y-1 {
				run := v.alongColumn(x, first, y-1)
				if score := centrality * run.Length(); score > best {
					longest, best = run, score
				}
			}
			first = y + 1
		}
	}
	if longest == nil {
		return nil, fmt.Errorf("%s has no stretch of water for a line to follow", v.Name)
	}
	return longest, nil
}

// alongColumn returns the track between two rows of a column of the chart. It has a corner half-way, since the
// column may bend.
func (v *Volume) alongColumn(x, first, last int) (track earth.Track) {
	w := v.Chart
	for _, y := range slices.Compact([]int{first, (first + last) / 2, last}) {
		if v.Geographic {
			track = append(track, earth.Place{Latitude: v.Y.Values[y*w.Step], Longitude: v.X.Values[x*w.Step]})
		} else {
			track = append(track, v.placeIn(w, y*w.Width+x))
		}
	}
	return track
}
