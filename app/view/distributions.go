package view

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/parallel"
	"ecotone/ml/stats"
	"ecotone/ml/transform"
	"ecotone/plots"
	"ecotone/plots/palette"
)

// samples sorts columns on every core.
func samples(ctx context.Context, columns ...[]float64) ([]stats.Sample, error) {
	sorted := make([]stats.Sample, len(columns))
	return sorted, parallel.For(ctx, len(columns), func(i int) error {
		sorted[i] = stats.NewSample(columns[i])
		return nil
	})
}

var beforeAfter = Figure(About{
	Name: "before-after", Title: "Density", Tab: TransformTab,
	Help: "The density and the cumulative distribution of a feature or a group, before the steps and after them.",
}, func(ctx context.Context, form *Form) (comparison, error) {
	return chooseComparison(ctx, form, true)
}, drawBeforeAfter)

func drawBeforeAfter(ctx context.Context, _ Scene, c comparison) (*Drawing, error) {
	both := c.sides()
	sorted, err := samples(ctx, both[0].pooled(), both[1].pooled())
	if err != nil {
		return nil, err
	}
	panels := make([]plots.Panel, 4)
	for i, s := range both {
		panels[i], panels[2+i] = plots.Distribution(s.label, sorted[i], palette.SeriesColor(i))
		panels[i].Title = s.title
	}
	figure := plots.Figure{Caption: c.caption(c.steps), Columns: 2, Panels: panels, Legend: plots.QuantileKeys()}
	return &Drawing{Figure: figure}, nil
}

// The most columns that a panel has room for.
const (
	mostBoxes       = 100
	mostCurvePoints = 1000
)

var boxes = Figure(About{
	Name: "boxes", Title: "Boxes", Tab: TransformTab,
	Help: "A box plot of each column, before the steps and after them.",
}, chooseGroup, drawBoxes)

func drawBoxes(ctx context.Context, _ Scene, c comparison) (*Drawing, error) {
	caption := c.caption(c.steps) + " Whiskers reach 1.5 interquartile ranges, and dots are the values beyond."
	d := &Drawing{Figure: plots.Figure{Caption: caption, Columns: 2}}
	for i, s := range c.sides() {
		s = s.thinned(mostBoxes)
		sorted, err := samples(ctx, s.columns...)
		if err != nil {
			return nil, err
		}
		panel := plots.Boxes(s.label, s.names, sorted, palette.SeriesColor(i))
		panel.Title = s.title
		d.Panels = append(d.Panels, panel)
	}
	return d, nil
}

// commonClasses declares a choice of classes, whose default is the most common few.
func commonClasses(form *Form, rows *study.Rows, few int) []string {
	counts, all := rows.Data.Counts(), rows.ClassNames()
	least := slices.Sorted(slices.Values(counts))[max(0, len(counts)-few)]
	var usual []string
	for class, n := range counts {
		if n >= least && len(usual) < few {
			usual = append(usual, all[class])
		}
	}
	return form.Some("classes", "Classes", usual, all)
}

// shownClasses is a sentence for the caption of a figure that leaves some classes out, and is otherwise empty.
func shownClasses(rows *study.Rows, shown []string) string {
	if len(shown) == len(rows.Classes) {
		return ""
	}
	return fmt.Sprintf("It shows %d of the %d classes. ", len(shown), len(rows.Classes))
}

// keysOf returns the legend entries of the named classes.
func keysOf(rows *study.Rows, classes []string) []plots.Key {
	return slices.DeleteFunc(ClassKeys(rows), func(k plots.Key) bool { return !slices.Contains(classes, k.Name) })
}

// ofClass returns the known values in the rows of one class.
func ofClass(values []float64, classes []int32, class int) []float64 {
	var own []float64
	for row, c := range classes {
		if int(c) == class && !math.IsNaN(values[row]) {
			own = append(own, values[row])
		}
	}
	return own
}

var curves = Figure(About{
	Name: "curves", Title: "Curves", Tab: TransformTab,
	Help: "The mean and standard deviation of chosen classes through a group's columns, such as its months, " +
		"before the steps and after them.",
}, chooseCurves, drawCurves)

type curvesOptions struct {
	seasons
	classes []string
}

func chooseCurves(ctx context.Context, form *Form) (o curvesOptions, err error) {
	c, err := chooseGroup(ctx, form)
	if err != nil {
		return o, err
	}
	o.classes = commonClasses(form, c.rows, 5)
	o.seasons = chooseSeasons(form, c)
	return o, nil
}

func drawCurves(_ context.Context, _ Scene, o curvesOptions) (*Drawing, error) {
	if len(o.classes) == 0 {
		return nil, errors.New("choose at least one class to show")
	}
	caption := "Mean ± one standard deviation. " + shownClasses(o.rows, o.classes) + o.caption(o.steps)
	d := &Drawing{Figure: plots.Figure{Caption: caption, Columns: 2}}
	d.Legend = keysOf(o.rows, o.classes)
	for _, s := range o.sides() {
		s = s.thinned(mostCurvePoints)
		var lines []plots.Curve
		for _, key := range d.Legend {
			c, class := plots.Curve{Color: key.Color}, slices.Index(o.rows.ClassNames(), key.Name)
			for _, column := range s.columns {
				mean, deviation := stat.PopMeanStdDev(ofClass(column, o.rows.Data.Y, class), nil)
				c.Y = append(c.Y, mean)
				c.Low = append(c.Low, mean-deviation)
				c.High = append(c.High, mean+deviation)
			}
			lines = append(lines, c)
		}
		panel := plots.Curves(s.label, s.names, lines...)
		panel.X.Label = s.across
		panel.Title = s.title
		d.Panels = append(d.Panels, panel)
	}
	return d, nil
}

var statistics = Table(About{
	Name: "statistics", Title: "Statistics", Tab: TransformTab,
	Help: "The mean, deviation, deciles and 99th percentile of columns, before the steps and after them.",
}, chooseGroup, listStatistics)

func listStatistics(ctx context.Context, _ Scene, c comparison) (Listing, error) {
	both := c.sides()
	l := Listing{Header: []string{"Statistic"}}
	var columns [][]float64
	if c.columns != allFeatures {
		l.Header = append(l.Header, "All before", "All after")
		columns = [][]float64{both[0].pooled(), both[1].pooled()}
	}
	for j := range max(len(both[0].names), len(both[1].names)) {
		for _, s := range both {
			if j < len(s.names) {
				l.Header = append(l.Header, s.names[j]+" "+strings.ToLower(s.title))
				columns = append(columns, s.columns[j])
			}
		}
	}
	sorted, err := samples(ctx, columns...)
	if err != nil {
		return l, err
	}
	add := func(name string, of func(stats.Sample) float64) {
		row := []string{name}
		for _, s := range sorted {
			row = append(row, words.Number(of(s)))
		}
		l.Add(row...)
	}
	add("count", func(s stats.Sample) float64 { return float64(len(s)) })
	add("mean", func(s stats.Sample) float64 {
		mean := stat.Mean(s, nil)
		if math.Abs(mean) < 1e-12*(s.Quantile(1)-s.Quantile(0)) { // no more than rounding leaves
			return 0
		}
		return mean
	})
	add("deviation", func(s stats.Sample) float64 { return stat.StdDev(s, nil) })
	add("min", func(s stats.Sample) float64 { return s.Quantile(0) })
	for _, percent := range []float64{10, 20, 30, 40, 50, 60, 70, 80, 90, 99} {
		add(fmt.Sprintf("%gth percentile", percent), func(s stats.Sample) float64 { return s.Quantile(percent / 100) })
	}
	add("max", func(s stats.Sample) float64 { return s.Quantile(1) })
	return l, nil
}

// lacksPower is the error of a study with no power transform among its shared steps.
const lacksPower study.Lack = "no step is a power transform; add one"

func hasPower(r recipe.Recipe, _ *study.Sheet) bool {
	return slices.ContainsFunc(r.Steps, func(step recipe.Entry) bool { return step.Kind == transform.YeoJohnson.Name })
}

var lambdas = Table(About{
	Name: "lambda", Title: "λ", Tab: TransformTab, Offered: hasPower,
	Help: "The λ that each Yeo-Johnson step found for each column.",
}, chooseStepped, listLambdas)

func listLambdas(_ context.Context, _ Scene, s stepped) (Listing, error) {
	l := Listing{Header: []string{"Step", "Column", "λ"}}
	inputs := s.rows.Data.Schema.Names()
	for i, step := range s.prepared.Steps {
		if p, ok := step.Transformer.(*transform.Power); ok {
			for k, j := range p.Columns {
				l.Add(s.stepNames()[i], inputs[j], fmt.Sprintf("%.4f", p.Lambdas[k]))
			}
		}
		inputs = step.Names(inputs)
	}
	if l.Rows == nil {
		return l, lacksPower
	}
	return l, nil
}
