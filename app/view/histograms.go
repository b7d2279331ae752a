package view

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"

	"ecotone/app/words"
	"ecotone/ml/formula"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var histograms = Figure(About{
	Name: "histograms", Title: "Histograms", Tab: ExploreTab, Linked: true,
	Help: "How the values of some columns are spread, in each class.",
}, chooseHistograms, drawHistograms)

type histogramOptions struct {
	*Explorer
	columns []string
	color   ColorChoice
	binning
}

// binning is how values are counted.
type binning struct {
	bins   int
	log    bool
	shares bool // of each group, in place of counts
}

const (
	usualBins      = 30
	usualColumns   = 4
	mostHistograms = 24
)

func chooseHistograms(ctx context.Context, form *Form) (o histogramOptions, err error) {
	if o.Explorer, err = Explore(ctx, form.Study, 1); err != nil {
		return o, err
	}
	o.columns = form.Some("columns", "Columns", first(o.Usual, usualColumns), o.Columns)
	o.color = o.chooseGroups(form)
	o.bins = form.Whole("bins", "Bins", usualBins, 2, 200)
	o.log = form.Switch("log", "Logarithmic bins", false)
	o.shares = form.Switch("shares", "Share of each class", false)
	return o, nil
}

func drawHistograms(ctx context.Context, scene Scene, o histogramOptions) (*Drawing, error) {
	if len(o.columns) == 0 || len(o.columns) > mostHistograms {
		return nil, fmt.Errorf("choose from 1 to %d columns", mostHistograms)
	}
	series, err := o.AllSeries(ctx, o.columns...)
	if err != nil {
		return nil, err
	}
	colors, err := o.color.Coloring(ctx, scene.Study)
	if err != nil {
		return nil, err
	}
	d := &Drawing{Figure: plots.Figure{Legend: colors.Keys}}
	d.Columns = int(math.Ceil(math.Sqrt(float64(len(series)))))
	d.Caption = words.Count(o.Sheet.Rows, "row") + "." + colors.Caption()
	if o.log {
		d.Caption += " A logarithmic axis leaves out values of 0 and below."
	}
	for _, s := range series {
		d.Panels = append(d.Panels, o.panel(s, colors, scene.Selection.In(o.Sheet)))
	}
	d.LegendKey = colors.Selecting(o.Sheet)
	d.Outline = func(_ context.Context, panel int, drawn shape.Polygon) (Reaction, error) {
		return o.between(series[panel], drawn), nil
	}
	return d, nil
}

// between selects the rows whose values lie between the left and the right of an outline.
func (e *Explorer) between(s Series, drawn shape.Polygon) Reaction {
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, p := range drawn {
		lo = min(lo, p[0])
		hi = max(hi, p[0])
	}
	axis := s.Across()
	lo = s.rounded(lo, axis)
	hi = s.rounded(hi, axis)
	within := func(row int) bool { return s.Values[row] >= lo && s.Values[row] <= hi }
	selection := Select(e.Sheet, Where(e.Sheet.Rows, within))
	selection.rule = fmt.Sprintf("(%v <= %s <= %v) ?? false", lo, formula.Name(s.Name), hi)
	return Reaction{Selection: selection}
}

// panel returns the outline of each group's histogram, over bars for the picked rows, which may be nil.
func (b binning) panel(s Series, colors *Coloring, picked []bool) plots.Panel {
	p := plots.Panel{X: s.Across(), Y: plots.Axis{Label: "Rows", Whole: !b.shares}}
	if b.shares {
		p.Y.Label = "Share (%)"
	}
	p.X.Log = b.log && CanBeLog(p.X) && p.X.LeastPositive > 0
	edges := b.edges(s.Values, p.X)
	if p.X.Log {
		p.X.Range = plotter.Range{Min: edges[0], Max: edges[len(edges)-1]}
	} else {
		p.X.Range = plotter.RangeOf(edges).Pad(0.02)
	}
	counts, lit := make([][]float64, len(colors.Colors)), make([]float64, len(edges)-1)
	for group := range counts {
		counts[group] = make([]float64, len(lit))
	}
	for row, v := range s.Values {
		bin, group := binOf(edges, v), int32(0)
		if bin < 0 {
			continue
		}
		if colors.Class != nil {
			group = colors.Class[row]
		}
		counts[group][bin]++
		if picked != nil && picked[row] {
			lit[bin]++
		}
	}
	var shades, lines []plot.Plotter
	for group, heights := range counts {
		if floats.Sum(heights) == 0 {
			continue
		}
		line := b.outline(edges, heights)
		line.Color = colors.Colors[group]
		ground := make([]float64, len(line.X))
		shades = append(shades, plotter.Band{X: line.X, Low: ground, High: line.Y, Color: line.Color})
		lines = append(lines, line)
		p.Y.Max = max(p.Y.Max, 1.06*slices.Max(line.Y))
	}
	if floats.Sum(lit) > 0 {
		line := b.outline(edges, lit)
		line.Color = palette.Ink
		line.Width = 2.6
		lines = append(lines, line)
		p.Y.Max = max(p.Y.Max, 1.06*slices.Max(line.Y))
	}
	p.Plotters = slices.Concat([]plot.Plotter{plotter.Grid{}}, shades, lines)
	return p
}

// outline returns the steps of some counts, from the ground and back to it.
func (b binning) outline(edges, counts []float64) plotter.Line {
	if b.shares {
		counts = floats.ScaleTo(make([]float64, len(counts)), 100/floats.Sum(counts), counts)
	}
	from := slices.IndexFunc(counts, func(n float64) bool { return n > 0 })
	to := len(counts)
	for counts[to-1] == 0 {
		to--
	}
	steps := plotter.Stairs(edges[from:], counts[from:to], palette.Ink)
	steps.X = slices.Concat(edges[from:from+1], steps.X, edges[to:to+1])
	steps.Y = slices.Concat([]float64{0}, steps.Y, []float64{0})
	steps.Width = 1.4
	return steps
}

// edges returns those of the bins. Whole numbers get bins of a whole width, so that each spans as many of them.
func (b binning) edges(values []float64, axis plots.Axis) []float64 {
	r := plotter.RangeOf(values)
	if axis.Log {
		const slack = 1 + 1e-9 // for the rounding of the ends
		lo, hi := axis.LeastPositive, max(r.Max, 2*axis.LeastPositive)
		return floats.LogSpan(make([]float64, b.bins+1), lo/slack, hi*slack)
	}
	isFraction := func(v float64) bool { return v != math.Floor(v) && isKnown(v) }
	if r.Span() >= 0 && r.Span() < 1e9 && !slices.ContainsFunc(values, isFraction) {
		width := math.Ceil((r.Span() + 1) / float64(b.bins))
		bins := math.Ceil((r.Span() + 1) / width)
		return floats.Span(make([]float64, int(bins)+1), r.Min-0.5, r.Min-0.5+bins*width)
	}
	r = r.Pad(0)
	edges := floats.Span(make([]float64, b.bins+1), r.Min, r.Max)
	edges[b.bins] = r.Max
	return edges
}

// binOf returns the bin that a value lies in, or -1. The last bin includes its upper edge.
func binOf(edges []float64, v float64) int {
	if !(v >= edges[0] && v <= edges[len(edges)-1]) {
		return -1
	}
	above, onEdge := slices.BinarySearch(edges, v)
	if onEdge {
		return min(above, len(edges)-2)
	}
	return above - 1
}
