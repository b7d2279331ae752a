package netcdf

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"ecotone/ml/grid"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// sliceReader makes a row of each depth at each point along a line of a grid.
type sliceReader struct {
	*gridFile
	content arrays
	window  grid.Window
	steps   map[string]int // the chosen one of each dimension that is no axis
}

func readSlice(ctx context.Context, f *cdf.File, p *plane, option string) (*format.Content, error) {
	slice, err := parseSlice(option)
	switch {
	case err != nil:
		return nil, err
	case slice == nil:
		return nil, errors.New("this is a grid, which opens whole only from a file of its own that is not packed; " +
			`unpack it, or choose a line through it with the option slice, such as "longitude=-25.5"`)
	case !p.isGeographic():
		return nil, errors.New("a slice follows an axis of latitude or longitude, and this grid has none; " +
			"leave out slice to open it whole")
	}
	g, err := newGridFile(f, p)
	if err != nil {
		return nil, err
	}
	r := &sliceReader{gridFile: g, window: g.header.Layer(0, 0, 1), steps: map[string]int{}}
	r.content.Name = g.header.Format
	r.content.Notes = g.skippedNotes()
	if err := r.chooseLine(slice); err != nil {
		return nil, err
	}
	if err := r.chooseSteps(slice); err != nil {
		return nil, err
	}
	if err := r.addCoordinates(); err != nil {
		return nil, err
	}
	present, err := r.addVariables(ctx)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(present, true) {
		return nil, fmt.Errorf("the slice %q has no values; it may lie on land", option)
	}
	r.content.noteInvalid(f)
	r.content.findFlags(f, format.FlagScheme{})
	return r.content.rows(len(present), func(row int) bool { return present[row] }), nil
}

// chooseLine narrows the window to the latitude or the longitude that a slice names, and takes that from the slice.
func (r *sliceReader) chooseLine(slice map[string]float64) error {
	narrow := func(role string, a grid.Axis, start, count *int) error {
		degrees, ok := slice[role]
		if !ok {
			return nil
		}
		delete(slice, role)
		*count = 1
		if *start, ok = nearestLine(a.Values, degrees); !ok {
			return fmt.Errorf("the slice at %s %v is outside the grid, whose %[1]s runs from %.6[3]g to %.6[4]g",
				role, degrees, slices.Min(a.Values), slices.Max(a.Values))
		}
		const note = "The slice follows the grid at %s %.6g. Points with no values, such as land, are skipped."
		r.content.Notes = append(r.content.Notes, fmt.Sprintf(note, role, math.Remainder(a.Values[*start], 360)))
		return nil
	}
	return errors.Join(
		narrow("latitude", r.header.Y, &r.window.Y, &r.window.Height),
		narrow("longitude", r.header.X, &r.window.X, &r.window.Width))
}

// nearestLine returns the grid line that is nearest to a place, unless that is over a cell away.
func nearestLine(lines []float64, degrees float64) (best int, ok bool) {
	distance := func(i int, to float64) float64 { return math.Abs(math.Remainder(lines[i]-to, 360)) }
	for i := range lines {
		if distance(i, degrees) < distance(best, degrees) {
			best = i
		}
	}
	cell := max(distance(max(0, best-1), lines[best]), distance(min(len(lines)-1, best+1), lines[best]), 0.01)
	return best, distance(best, degrees) <= cell
}

// chooseSteps takes the step of time, and of any other dimension of the largest variable, from the rest of a slice.
func (r *sliceReader) chooseSteps(slice map[string]float64) error {
	largest := slices.MaxFunc(r.fields, func(a, b field) int { return len(a.Dims) - len(b.Dims) })
	for _, d := range largest.Dims {
		if d == r.y || d == r.x || runsAlong(r.depth, d) {
			continue
		}
		key := strings.ToLower(d.Name)
		step, ok := slice[key]
		if !ok && d.Len > 1 || step > float64(d.Len) {
			return fmt.Errorf(`the grid has %s of %s; choose one, from 1, by adding ", %s=1" to slice`,
				phrase.Count(d.Len, "step"), d.Name, key)
		}
		delete(slice, key)
		r.steps[d.Name] = max(0, int(step)-1)
		if runsAlong(r.time, d) {
			r.window.Time = r.steps[d.Name]
		}
	}
	if len(slice) > 0 {
		return fmt.Errorf("slice names %q, but the grid has no such steps to choose from",
			slices.Sorted(maps.Keys(slice))[0])
	}
	return nil
}

// addCoordinates adds the columns of the axes, under the file's names and with longitude from −180 to 180.
func (r *sliceReader) addCoordinates() error {
	h, w := &r.header, r.window
	levels := h.Depth.Len()
	r.content.addValues(coordinateField(r.latitude, quantity.Latitude), table.Number, func(row int) float64 {
		return h.Y.Values[w.Y+row/levels/w.Width]
	})
	r.content.addNumbers(coordinateField(r.longitude, quantity.Longitude), r.longitude, func(row int) float64 {
		return math.Remainder(h.X.Values[w.X+row/levels%w.Width], 360)
	})
	if r.depth == nil {
		return nil
	}
	stored, err := r.depth.Numbers() // a pressure stays one
	r.content.addNumbers(coordinateField(r.depth, quantity.Depth), r.depth, func(row int) float64 {
		return stored[row%levels]
	})
	return err
}

// addVariables reads the variables, and returns which rows have a value of one that is not the same at every depth.
func (r *sliceReader) addVariables(ctx context.Context) (present []bool, err error) {
	w, levels := r.window, r.header.Depth.Len()
	points := w.Cells()
	for i, f := range r.fields {
		if !r.isChosen(f) {
			continue
		}
		if err := f.Reserve(float64(points) * float64(levels)); err != nil {
			return nil, err
		}
		values := make([]float64, points*levels)
		for w.Depth = range levels {
			if err := r.Read(ctx, i, w, values[w.Depth*points:][:points]); err != nil {
				return nil, err
			}
		}
		value := func(row int) float64 { return values[row%levels*points+row/levels] }
		r.content.addNumbers(variableField(f.Variable), f.Variable, value)
		if present == nil {
			present = make([]bool, len(values))
		}
		if r.header.Variables[i].Layered {
			for row := range present {
				present[row] = present[row] || !math.IsNaN(value(row))
			}
		}
	}
	return present, nil
}

// isChosen reports whether a field is at the slice's steps.
func (r *sliceReader) isChosen(f field) bool {
	for name, step := range f.steps {
		if chosen, ok := r.steps[name]; !ok || chosen != step {
			return false
		}
	}
	return true
}
