package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/plot"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/evaluate"
	"ecotone/ml/names"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

const lacksSearch study.Lack = "no parameter is searched; type a list, such as 3, 9, 27, in place of one value"

// Search is the figure of the scores over a searched parameter.
var Search = Figure(About{
	Name: "search", Title: "Search", Tab: TrainTab, OfCandidate: true, Offered: searches,
	Help: "Held-out scores against a searched parameter, with a line for each model and each value of the others.",
}, chooseSearch, drawSearch)

func searches(r recipe.Recipe, _ *study.Sheet) bool { return r.Searches() }

type searchOptions struct {
	candidate
	across string // the name of a parameter, whichever step or model has it
	score  string
}

func chooseSearch(ctx context.Context, form *Form) (o searchOptions, err error) {
	if o.candidate, err = chooseCandidate(ctx, form); err != nil {
		return o, err
	}
	order := o.board.Order()
	best := slices.IndexFunc(order, func(i int) bool { return len(o.board.Standings[i].Choices) > 0 })
	if best < 0 {
		return o, lacksSearch
	}
	if len(o.Choices) == 0 {
		o.Standing = o.board.Standings[order[best]]
	}
	var params, titles []string
	for _, choice := range o.Choices {
		if _, param := o.Declared(choice); !slices.Contains(params, param.Name) {
			params = append(params, param.Name)
			titles = append(titles, param.Label())
		}
	}
	form.Unless(len(params) == 1, func() {
		o.across = form.Axis("x", "Across", params[0], params)
		form.Titled(titles)
	})
	scores := []string{"Accuracy", "F1"}
	if o.board.ByF1 { // the one that ranks the candidates comes first
		slices.Reverse(scores)
	}
	o.score = form.Choice("score", "Score", scores[0], scores)
	return o, nil
}

// varied returns the index of a candidate's choice that runs across the chart, or -1.
func (o searchOptions) varied(s study.Standing) int {
	return slices.IndexFunc(s.Choices, func(c recipe.Choice) bool { return c.Param == o.across })
}

// value returns the value of that choice.
func (o searchOptions) value(s study.Standing) string {
	return fmt.Sprint(s.Choices[o.varied(s)].Value)
}

func (o searchOptions) percent(s evaluate.Scores) float64 {
	if o.score == "F1" {
		return 100 * s.F1
	}
	return 100 * s.Accuracy
}

func drawSearch(_ context.Context, _ Scene, o searchOptions) (*Drawing, error) {
	if o.Err != nil {
		return nil, o.Err
	}
	lines, all := o.lines()
	caption := "Scores from " + o.board.Split.How + "."
	if all > len(lines) {
		caption += fmt.Sprintf(" Of %d lines, the best %d show.", all, len(lines))
	}
	values := o.values(lines)
	kind, param := o.Declared(o.Choices[o.varied(o.Standing)])
	panel := plots.Panel{
		X:        plots.Categories(param.Label(), names.Of(values, param.WordTitle)),
		Y:        plots.Axis{Label: o.score + " (%)"},
		Plotters: []plot.Plotter{plotter.Grid{}},
	}
	if len(lines) == 1 {
		panel.X.Label = kind.Title + ": " + param.InSentence()
	}
	var heights []float64
	keys := searchKeys(lines)
	for i, line := range lines {
		curve := plotter.Line{Color: keys[i].Color, Dashed: keys[i].Dashed, Dots: true}
		for _, s := range line.standings {
			curve.X = append(curve.X, float64(slices.Index(values, o.value(s))))
			curve.Y = append(curve.Y, o.percent(s.Scores))
		}
		if line.chosen {
			band := o.band(line, curve)
			panel.Plotters = slices.Insert(panel.Plotters, 1, plot.Plotter(band))
			heights = slices.Concat(heights, band.Low, band.High)
		}
		panel.Plotters = append(panel.Plotters, curve)
		heights = append(heights, curve.Y...)
	}
	panel.Y.Range = plotter.RangeOf(heights).Pad(0.05)
	d := Single("Around "+o.Title(), caption, panel)
	d.Note = "The band is the range over the folds."
	if len(lines) > 1 {
		chosen := slices.IndexFunc(lines, func(l searchLine) bool { return l.chosen })
		d.Note = "The band is the range over the folds for " + keys[chosen].Name + "."
		d.Legend = keys
	}
	return d, nil
}

// band returns the range of a line's scores over the folds.
func (o searchOptions) band(line searchLine, curve plotter.Line) plotter.Band {
	band := plotter.Band{X: curve.X, Color: curve.Color}
	for _, s := range line.standings {
		var folds []float64
		for _, fold := range s.ByFold(o.board.Rows.Data.Y, o.board.Split.Folds) {
			folds = append(folds, o.percent(fold))
		}
		band.Low = append(band.Low, slices.Min(folds))
		band.High = append(band.High, slices.Max(folds))
	}
	return band
}

// values returns those that the lines pass through, in order.
func (o searchOptions) values(lines []searchLine) (values []string) {
	for _, line := range lines {
		for _, s := range line.standings {
			if !slices.Contains(values, o.value(s)) {
				values = append(values, o.value(s))
			}
		}
	}
	slices.SortStableFunc(values, compareNumerals)
	return values
}

// compareNumerals orders numbers that are written out. Words count as equal, and so keep their order.
func compareNumerals(a, b string) int {
	x, _ := strconv.ParseFloat(a, 64)
	y, _ := strconv.ParseFloat(b, 64)
	return cmp.Compare(x, y)
}
