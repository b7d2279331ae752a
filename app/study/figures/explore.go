package figures

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"ecotone/app/study"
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

var beforeAfter = &Kind{
	Name: "before-after", Title: "Density", Tab: TransformTab,
	Help:    "The density and the cumulative distribution of a feature or a group, before the steps and after them.",
	Needs:   []Need{needRows, needSteps},
	Options: func(_ context.Context, in *Input) []Option { return stageOptions(in, true) },
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		both, caption := stages(in)
		sorted, err := samples(ctx, both[0].pooled(), both[1].pooled())
		if err != nil {
			return nil, err
		}
		panels := make([]plots.Panel, 4)
		for i, s := range both {
			panels[i], panels[2+i] = plots.Distribution(s.label, sorted[i], palette.SeriesColor(i))
			panels[i].Title = s.title
		}
		return &plots.Figure{Caption: caption, Columns: 2, Panels: panels, Legend: plots.QuantileKeys()}, nil
	},
}

var boxes = &Kind{
	Name: "boxes", Title: "Boxes", Tab: TransformTab,
	Help:    "A box plot of each column, before the steps and after them.",
	Needs:   []Need{needRows, needSteps},
	Options: func(_ context.Context, in *Input) []Option { return stageOptions(in, false) },
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		both, caption := stages(in)
		f := &plots.Figure{Caption: caption + " Whiskers reach 1.5 interquartile ranges, and dashes the extremes.", Columns: 2}
		for i, s := range both {
			sorted, err := samples(ctx, s.columns...)
			if err != nil {
				return nil, err
			}
			summaries := make([]stats.Box, len(sorted))
			for j, sample := range sorted {
				summaries[j] = sample.Box()
			}
			f.Panels = append(f.Panels, plots.Boxes(s.label, s.names, summaries, palette.SeriesColor(i)))
			f.Panels[i].Title = s.title
		}
		return f, nil
	},
}

// commonClasses returns an option to pick classes, whose default is the most common few.
func commonClasses(in *Input, few int) Option {
	counts := in.Rows.Data.Counts()
	least := slices.Sorted(slices.Values(counts))[max(0, len(counts)-few)]
	o := someOf("classes", "Classes", 0, in.Rows.ClassNames())
	var chosen []string
	for class, n := range counts {
		if n >= least && len(chosen) < few {
			chosen = append(chosen, o.Choices[class])
		}
	}
	o.Value = chosen
	return o
}

// ofClass returns the values in the rows of one class.
func ofClass(values []float64, classes []int32, class int) []float64 {
	var own []float64
	for row, c := range classes {
		if int(c) == class {
			own = append(own, values[row])
		}
	}
	return own
}

var curves = &Kind{
	Name: "curves", Title: "Curves", Tab: TransformTab,
	Help:  "Each class's mean and standard deviation through a group's columns, such as its months, before the steps and after them.",
	Needs: []Need{needRows, needSteps},
	Options: func(_ context.Context, in *Input) []Option {
		return append(stageOptions(in, false), commonClasses(in, 5))
	},
	Draw: func(_ context.Context, in *Input) (*plots.Figure, error) {
		chosen := value[[]string](in, "classes")
		if len(chosen) == 0 {
			return nil, errors.New("choose at least one class to show")
		}
		both, caption := stages(in)
		f := &plots.Figure{Caption: "Mean ± one standard deviation. " + caption, Columns: 2}
		f.Legend = slices.DeleteFunc(classKeys(in.Rows), func(k plots.Key) bool { return !slices.Contains(chosen, k.Name) })
		for i, s := range both {
			var lines []plots.Curve
			for _, key := range f.Legend {
				c := plots.Curve{Color: key.Color}
				for _, column := range s.columns {
					mean, deviation := stat.PopMeanStdDev(ofClass(column, in.Rows.Data.Y, slices.Index(in.Rows.ClassNames(), key.Name)), nil)
					c.Y, c.Low, c.High = append(c.Y, mean), append(c.Low, mean-deviation), append(c.High, mean+deviation)
				}
				lines = append(lines, c)
			}
			f.Panels = append(f.Panels, plots.Curves(s.label, s.names, lines...))
			f.Panels[i].Title = s.title
		}
		return f, nil
	},
}

var summary = &Kind{
	Name: "statistics", Title: "Statistics", Tab: TransformTab,
	Help:    "The mean, deviation, deciles and 99th percentile of columns, before the steps and after them.",
	Needs:   []Need{needRows, needSteps},
	Options: func(_ context.Context, in *Input) []Option { return stageOptions(in, false) },
	List: func(ctx context.Context, in *Input) (study.Listing, error) {
		both, _ := stages(in)
		l := study.Listing{Header: []string{"Statistic"}}
		var columns [][]float64
		if value[string](in, "columns") != allFeatures {
			l.Header, columns = append(l.Header, "All before", "All after"), [][]float64{both[0].pooled(), both[1].pooled()}
		}
		for j := range max(len(both[0].names), len(both[1].names)) {
			for i, s := range both {
				if j < len(s.names) {
					l.Header, columns = append(l.Header, s.names[j]+[]string{" before", " after"}[i]), append(columns, s.columns[j])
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
				row = append(row, study.Number(of(s)))
			}
			l.Rows = append(l.Rows, row)
		}
		add("count", func(s stats.Sample) float64 { return float64(len(s)) })
		add("mean", func(s stats.Sample) float64 { return math.Round(stat.Mean(s, nil)*1e12) / 1e12 })
		add("deviation", func(s stats.Sample) float64 { return stat.StdDev(s, nil) })
		for _, percent := range []float64{0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 99, 100} {
			name := cmp.Or(map[float64]string{0: "min", 100: "max"}[percent], fmt.Sprintf("%gth percentile", percent))
			add(name, func(s stats.Sample) float64 { return s.Quantile(percent / 100) })
		}
		return l, nil
	},
}

// LacksPower is the error of a study with no power transform among its shared steps.
const LacksPower study.Lack = "no step is a power transform; add one"

var lambdas = &Kind{
	Name: "lambda", Title: "λ", Tab: TransformTab,
	Help:  "The λ that each Yeo-Johnson step found for each column.",
	Needs: []Need{needRows, needSteps},
	List: func(_ context.Context, in *Input) (study.Listing, error) {
		l, inputs := study.Listing{Header: []string{"Step", "Column", "λ"}}, in.Rows.Data.Names
		for i, s := range in.Prepared.Steps {
			if p, ok := s.Transformer.(*transform.Power); ok {
				for k, j := range p.Columns {
					l.Rows = append(l.Rows, []string{stepNames(in)[i], inputs[j], fmt.Sprintf("%.4f", p.Lambdas[k])})
				}
			}
			inputs = s.Names(inputs)
		}
		if l.Rows == nil {
			return l, LacksPower
		}
		return l, nil
	},
}
