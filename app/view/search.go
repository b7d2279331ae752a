package view

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/evaluate"
	"ecotone/ml/names"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

const lacksSearch study.Lack = "no parameter is searched; type a list, such as 3, 9, 27, in place of one value"

var search = Figure(About{
	Name: "search", Title: "Search", Tab: TrainTab, OfCandidate: true, Offered: searches,
	Help: "Held-out accuracy against each searched parameter, with its spread over the folds.",
}, chooseSearch, drawSearch)

func searches(r recipe.Recipe, _ *study.Sheet) bool {
	candidates, _ := r.Candidates()
	return slices.ContainsFunc(candidates, func(c recipe.Candidate) bool { return len(c.Choices) > 0 })
}

type searchOptions struct {
	candidate
	score string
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
	scores := []string{"Accuracy", "F1"}
	if o.board.ByF1 { // the one that ranks the candidates comes first
		slices.Reverse(scores)
	}
	o.score = form.Choice("score", "Score", scores[0], scores)
	return o, nil
}

func drawSearch(_ context.Context, _ Scene, o searchOptions) (*Drawing, error) {
	if o.Err != nil {
		return nil, o.Err
	}
	f := plots.Figure{Title: "Around " + o.Title()}
	f.Caption = "Scores from " + o.board.Split.How + ". The band is the range over the folds."
	if len(o.Choices) > 1 {
		f.Caption += " The line varies one parameter, and grey dots are the other candidates."
	}
	var ends []float64
	for i := range o.Choices {
		p := searchPanel(o.board, o.score, o.Standing, i)
		f.Panels = append(f.Panels, p)
		ends = append(ends, p.Y.Min, p.Y.Max)
	}
	for i := range f.Panels {
		f.Panels[i].Y.Range = plotter.RangeOf(ends)
		f.Panels[i].Y.Link = "accuracy"
	}
	f.Columns = min(len(f.Panels), 3)
	return &Drawing{Figure: f}, nil
}

// searchPanel varies one choice of a candidate, and keeps its others.
func searchPanel(board *study.Leaderboard, score string, centre study.Standing, varied int) plots.Panel {
	percent := func(s evaluate.Scores) float64 {
		if score == "F1" {
			return 100 * s.F1
		}
		return 100 * s.Accuracy
	}
	var values []string
	var others plotter.Line
	curve := plots.Curve{Color: palette.SeriesColor(0)}
	isUnrelated := func(s study.Standing) bool { return s.Model != centre.Model || s.Err != nil }
	siblings := slices.DeleteFunc(slices.Clone(board.Standings), isUnrelated)
	slices.SortStableFunc(siblings, func(a, b study.Standing) int {
		x, _ := strconv.ParseFloat(fmt.Sprint(a.Choices[varied].Value), 64) // words stay in their order
		y, _ := strconv.ParseFloat(fmt.Sprint(b.Choices[varied].Value), 64)
		return cmp.Compare(x, y)
	})
	for _, s := range siblings {
		sameBefore := slices.Equal(s.Choices[:varied], centre.Choices[:varied])
		sameAfter := slices.Equal(s.Choices[varied+1:], centre.Choices[varied+1:])
		if sameBefore && sameAfter {
			values = append(values, fmt.Sprint(s.Choices[varied].Value))
			var folds []float64
			for _, fold := range s.ByFold(board.Rows.Data.Y, board.Split.Folds) {
				folds = append(folds, percent(fold))
			}
			curve.Y = append(curve.Y, percent(s.Scores))
			curve.Low = append(curve.Low, slices.Min(folds))
			curve.High = append(curve.High, slices.Max(folds))
		}
	}
	for _, s := range siblings {
		if at := slices.Index(values, fmt.Sprint(s.Choices[varied].Value)); at >= 0 {
			others.X = append(others.X, float64(at), math.NaN())
			others.Y = append(others.Y, percent(s.Scores), math.NaN())
		}
	}
	others.Color = palette.Muted
	others.Dots = true
	kind, param := centre.Declared(centre.Choices[varied])
	p := plots.Curves(score+" (%)", names.Of(values, param.WordTitle), curve)
	p.X.Label = kind.Title + ": " + param.InSentence()
	p.Y.Range = plotter.RangeOf(slices.Concat(curve.Low, curve.High, others.Y)).Pad(0.05)
	p.Plotters = slices.Insert(p.Plotters, len(p.Plotters)-1, plot.Plotter(others))
	return p
}
