package figures

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml/evaluate"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

const lacksSearch study.Lack = "no parameter is searched; type a list, such as 3, 9, 27, in place of one value"

// scoreOption chooses the score, which is at first the one that ranks the candidates.
func scoreOption(in *Input) Option {
	if in.Board.ByF1 {
		return oneOf("score", "Score", "F1", "Accuracy")
	}
	return oneOf("score", "Score", "Accuracy", "F1")
}

func searchedModels(in *Input) []string {
	var searched []string
	for _, s := range in.Board.Standings {
		if len(s.Choices) > 0 && !slices.Contains(searched, s.Model) {
			searched = append(searched, s.Model)
		}
	}
	return searched
}

var search = &Kind{
	Name: "search", Title: "Search", Tab: TrainTab, OfCandidate: true,
	Help: "Held-out accuracy against each searched parameter, with its spread over the folds.",
	Needs: []Need{needScores, func(_ context.Context, in *Input) error {
		if searchedModels(in) == nil {
			return lacksSearch
		}
		return nil
	}},
	Options: func(_ context.Context, in *Input) []Option { return []Option{candidateOption(in), scoreOption(in)} },
	Draw: func(_ context.Context, in *Input) (*plots.Figure, error) {
		centre, err := chosenStanding(in)
		if order := in.Board.Order(); len(centre.Choices) == 0 { // the best that has a search
			centre = in.Board.Standings[order[slices.IndexFunc(order, func(i int) bool { return len(in.Board.Standings[i].Choices) > 0 })]]
			err = centre.Err
		}
		if err != nil {
			return nil, err
		}
		f := &plots.Figure{
			Title: "Around " + centre.String(), Caption: "Scores from " + in.Board.Split.How + ".",
		}
		f.Caption += " The band is the range over the folds."
		if len(centre.Choices) > 1 {
			f.Caption += " The line varies one parameter, and grey dots are the other candidates."
		}
		var ends []float64
		for i := range centre.Choices {
			p := searchPanel(in.Board, value[string](in, "score"), centre, i)
			f.Panels, ends = append(f.Panels, p), append(ends, p.Y.Min, p.Y.Max)
		}
		for i := range f.Panels {
			f.Panels[i].Y.Range, f.Panels[i].Y.Link = plotter.RangeOf(ends), "accuracy"
		}
		f.Columns = min(len(f.Panels), 3)
		return f, nil
	},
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
	siblings := slices.DeleteFunc(slices.Clone(board.Standings), func(s study.Standing) bool { return s.Model != centre.Model || s.Err != nil })
	slices.SortStableFunc(siblings, func(a, b study.Standing) int {
		x, _ := strconv.ParseFloat(fmt.Sprint(a.Choices[varied].Value), 64) // words stay in their order
		y, _ := strconv.ParseFloat(fmt.Sprint(b.Choices[varied].Value), 64)
		return cmp.Compare(x, y)
	})
	for _, s := range siblings {
		if slices.Equal(s.Choices[:varied], centre.Choices[:varied]) && slices.Equal(s.Choices[varied+1:], centre.Choices[varied+1:]) {
			values = append(values, fmt.Sprint(s.Choices[varied].Value))
			var folds []float64
			for _, fold := range s.ByFold(board.Rows.Data.Y, board.Split.Folds) {
				folds = append(folds, percent(fold))
			}
			curve.Y, curve.Low, curve.High = append(curve.Y, percent(s.Scores)), append(curve.Low, slices.Min(folds)), append(curve.High, slices.Max(folds))
		}
	}
	for _, s := range siblings {
		if at := slices.Index(values, fmt.Sprint(s.Choices[varied].Value)); at >= 0 {
			others.X, others.Y = append(others.X, float64(at), math.NaN()), append(others.Y, percent(s.Scores), math.NaN())
		}
	}
	others.Color, others.Dots = palette.Muted, true
	p := plots.Curves(score+" (%)", values, curve)
	p.X.Label, p.Y.Range = centre.Choices[varied].Key, plotter.RangeOf(slices.Concat(curve.Low, curve.High, others.Y)).Pad(0.05)
	p.Plotters = slices.Insert(p.Plotters, len(p.Plotters)-1, plot.Plotter(others))
	return p
}
