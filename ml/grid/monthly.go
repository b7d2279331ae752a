package grid

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"ecotone/ml/internal/phrase"
)

// monthly is a grid with no axis of time, whose variables are means of the steps of another's.
type monthly struct {
	Grid
	header   Header
	months   *calendarMonths
	means    []*mean // by variable
	bandRows int
}

// mean is a weighted mean of layers. Where some are missing, it is that of the rest.
type mean struct {
	terms []term

	mu    sync.Mutex
	bands []*band // the last few that were computed
}

// term is one layer of a mean.
type term struct {
	variable, time int
	weight         float64
	scale, offset  float64 // bring it to the mean's unit
}

// band is some whole rows of a mean. A file's chunks are seldom as small as a window, so each window computed alone
// would inflate them all again.
type band struct {
	depth, top int
	values     []float32
}

const (
	bandBytes = 96 << 20 // for the bands of all variables
	keptBands = 2        // of each, since workers may be on both sides of an edge
)

// Monthly returns a grid with twelve variables for each of g's that varies with time: its means in each month, by
// date, over a period such as "1991-2020", or over all years if that is empty. The mean temperature of the air
// becomes T01 to T12 in °C, and precipitation P01 to P12 in mm a month. Closing the result closes g.
func Monthly(g Grid, period string) (Grid, error) {
	source := g.Header()
	months, err := source.monthsIn(period)
	if err != nil {
		return nil, err
	}
	m := &monthly{Grid: g, header: *source, months: months}
	h := &m.header
	h.Time, h.Calendar, h.Climatology = Axis{}, Gregorian, false
	h.Variables = nil
	h.Notes = slices.Clone(h.Notes)
	m.notePeriod(period)
	if err := m.addVariables(); err != nil {
		return nil, err
	}
	taken := map[string]bool{}
	for i, v := range h.Variables {
		h.Variables[i].Name = phrase.FreeName(v.Name, taken)
	}
	rowBytes := 4 * h.X.Len() * len(h.Variables)
	m.bandRows = h.Y.Len()
	if rowBytes*h.Y.Len() > bandBytes {
		m.bandRows = max(1, bandBytes/keptBands/rowBytes)
	}
	return m, nil
}

func (m *monthly) note(sentence string, values ...any) {
	m.header.Notes = append(m.header.Notes, fmt.Sprintf(sentence, values...))
}

func (m *monthly) notePeriod(chosen string) {
	asked, _ := parsePeriod(chosen) // it has been checked
	switch years := m.months.years; {
	case m.Grid.Header().Climatology:
	case chosen == "":
		m.note("The months are means over all the grid's years, %s; period chooses others.", years)
	case asked != years:
		m.note("The months are means over %s, which is all that the grid has of %s.", years, asked)
	default:
		m.note("The months are means over %s.", years)
	}
	if m.months.partial > 0 {
		m.note("Left out %s that the grid covers only in part.", phrase.Count(m.months.partial, "month"))
	}
}

// addVariables adds the climate, and then the grid's other variables.
func (m *monthly) addVariables() error {
	used, err := m.addClimate()
	if err != nil {
		return err
	}
	for i, v := range m.Grid.Header().Variables {
		switch {
		case slices.Contains(used, i):
		case !v.Layered && !v.Surface:
			v.Layered = m.header.Depth.Len() == 1
			m.add(v, []term{{variable: i, weight: 1, scale: 1}})
		case v.Classes != nil:
			m.note("Skipped %s, since classes cannot be averaged.", v.Name)
		default:
			v.Name += "_"
			m.addYear(v, m.months, []int{i}, func(int, month) (scale, offset float64) { return 1, 0 })
		}
	}
	return nil
}

func (m *monthly) add(v Variable, terms []term) {
	m.header.Variables = append(m.header.Variables, v)
	m.means = append(m.means, &mean{terms: terms})
}

// conversion says how to bring a variable of a grid to another unit in a month.
type conversion func(variable int, in month) (scale, offset float64)

// addYear adds the twelve means of some of the grid's variables, which are numbered after v's name.
// Each year weighs the same.
func (m *monthly) addYear(v Variable, months *calendarMonths, sources []int, convert conversion) {
	stem := v.Name
	v.Surface = false
	for i, years := range months.of {
		var terms []term
		for _, in := range years {
			for _, source := range sources {
				scale, offset := convert(source, in)
				for _, step := range in.steps {
					terms = append(terms, term{source, step, 1 / float64(len(in.steps)), scale, offset})
				}
			}
		}
		v.Name = fmt.Sprintf("%s%02d", stem, i+1)
		m.add(v, terms)
	}
}

func (m *monthly) Header() *Header { return &m.header }

func (m *monthly) Read(ctx context.Context, variable int, w Window, dst []float64) error {
	of, width := m.means[variable], m.header.X.Len()
	if w.Step > 1 && m.bandRows < m.header.Y.Len() { // a glimpse of a large grid is not worth its bands
		return m.compute(ctx, of, w, dst[:w.Cells()])
	}
	for j := range w.Height {
		y := w.Y + j*w.Step
		b, err := m.band(ctx, of, w.Depth, y-y%m.bandRows)
		if err != nil {
			return err
		}
		row := b.values[(y-b.top)*width+w.X:]
		for i := range w.Width {
			dst[j*w.Width+i] = float64(row[i*w.Step])
		}
	}
	return ctx.Err()
}

// band returns the band of a mean that starts at a row, and computes it unless it is kept.
func (m *monthly) band(ctx context.Context, of *mean, depth, top int) (*band, error) {
	of.mu.Lock()
	defer of.mu.Unlock()
	for _, b := range of.bands {
		if b.depth == depth && b.top == top {
			return b, nil
		}
	}
	h := &m.header
	w := Window{Depth: depth, Y: top, Width: h.X.Len(), Height: min(m.bandRows, h.Y.Len()-top), Step: 1}
	values := make([]float64, w.Cells())
	if err := m.compute(ctx, of, w, values); err != nil {
		return nil, err
	}
	b := &band{depth: depth, top: top, values: make([]float32, len(values))}
	for i, v := range values {
		b.values[i] = float32(v)
	}
	if len(of.bands) == keptBands || m.bandRows == h.Y.Len() && len(of.bands) > 0 {
		of.bands = slices.Delete(of.bands, 0, 1)
	}
	of.bands = append(of.bands, b)
	return b, nil
}

// compute fills dst with a mean in a window.
func (m *monthly) compute(ctx context.Context, of *mean, w Window, dst []float64) error {
	if len(of.terms) == 1 {
		t := of.terms[0]
		w.Time = t.time
		err := m.Grid.Read(ctx, t.variable, w, dst)
		for i, v := range dst {
			dst[i] = v*t.scale + t.offset
		}
		return err
	}
	layer, weights := make([]float64, len(dst)), make([]float64, len(dst))
	clear(dst)
	for _, t := range of.terms {
		w.Time = t.time
		if err := m.Grid.Read(ctx, t.variable, w, layer); err != nil {
			return err
		}
		for i, v := range layer {
			if !math.IsNaN(v) {
				dst[i] += t.weight * (v*t.scale + t.offset)
				weights[i] += t.weight
			}
		}
	}
	for i, weight := range weights {
		dst[i] /= weight // 0/0 is NaN
	}
	return nil
}
