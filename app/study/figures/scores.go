package figures

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/ml/names"
	"ecotone/ml/shape"
	"ecotone/plots"
)

// candidateOption chooses one row of the leaderboard.
func candidateOption(in *Input) Option {
	return oneOf("candidate", "Model", slices.Concat([]string{theBest}, names.Of(in.Board.Standings, study.Standing.String))...)
}

// ShowCandidate makes every figure of held-out predictions show the named candidate.
func ShowCandidate(r *recipe.Recipe, candidate string) {
	for _, k := range Select(func(k *Kind) bool { return k.OfCandidate }) {
		r.Set(k.Name, "candidate", candidate)
	}
}

// ShownCandidate returns the name that ShowCandidate or the confusion figure's option last gave, or "".
func ShownCandidate(r recipe.Recipe) string {
	name, _ := r.Figures[confusion.Name]["candidate"].(string)
	return name
}

// chosenStanding returns the row of the leaderboard that candidateOption chose.
func chosenStanding(in *Input) (study.Standing, error) {
	name := value[string](in, "candidate")
	i := slices.IndexFunc(in.Board.Standings, func(s study.Standing) bool { return s.String() == name })
	if i < 0 {
		i = in.Board.Order()[0]
	}
	return in.Board.Standings[i], in.Board.Standings[i].Err
}

var leaderboard = &Kind{
	Name: "leaderboard", Title: "Leaderboard",
	Help:  "Every candidate's held-out scores, best first.",
	Needs: []Need{needScores},
	List:  func(_ context.Context, in *Input) (study.Listing, error) { return in.Board.Listing(), nil },
}

var confusion = &Kind{
	Name: "confusion", Title: "Scores and confusion", Tab: TrainTab, OfCandidate: true,
	Help:  "Which classes are taken for which, in held-out rows.",
	Needs: []Need{needScores},
	Options: func(_ context.Context, in *Input) []Option {
		return []Option{candidateOption(in), {Name: "shares", Label: "Row shares", Value: false}}
	},
	Draw: func(_ context.Context, in *Input) (*plots.Figure, error) {
		s, err := chosenStanding(in)
		if err != nil {
			return nil, err
		}
		in.Rows = in.Board.Rows
		in.Hands.Click = func(_ context.Context, _ int, at shape.Point) (Reaction, error) {
			truth, predicted := int32(math.Round(at[1])), int32(math.Round(at[0]))
			return in.selecting(where(len(s.Predicted), func(row int) bool { return in.Rows.Data.Y[row] == truth && s.Predicted[row] == predicted }), nil), nil
		}
		return &plots.Figure{
			Title:   s.String(),
			Caption: fmt.Sprintf("Accuracy %.1f%% in %s. Shading is the percentage of each true class.", 100*s.Accuracy, in.Board.Split.How),
			Panels:  []plots.Panel{plots.Confusion(in.Board.Rows.ClassNames(), s.Confusion, value[bool](in, "shares"))},
		}, nil
	},
}

var perClass = &Kind{
	Name: "per-class", Title: "Per class", Tab: TrainTab, OfCandidate: true,
	Help:    "Held-out precision, recall and F1 of each class.",
	Needs:   []Need{needScores},
	Options: func(_ context.Context, in *Input) []Option { return []Option{candidateOption(in)} },
	List: func(_ context.Context, in *Input) (study.Listing, error) {
		s, err := chosenStanding(in)
		if err != nil {
			return study.Listing{}, err
		}
		return in.Board.PerClass(s), nil
	},
}
