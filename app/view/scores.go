package view

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/names"
	"ecotone/ml/shape"
	"ecotone/plots"
)

const candidateOption = "candidate"

// candidate is one row of the leaderboard.
type candidate struct {
	board *study.Leaderboard
	study.Standing
}

func chooseCandidate(ctx context.Context, form *Form) (candidate, error) {
	board, err := form.Leaderboard(ctx)
	if err != nil {
		return candidate{}, err
	}
	all := names.Of(board.Standings, study.Standing.String)
	i := slices.Index(all, form.Choice(candidateOption, "Model", TheBest, append([]string{TheBest}, all...)))
	form.Titled(append([]string{TheBest}, names.Of(board.Standings, study.Standing.Title)...))
	if i < 0 {
		i = board.Order()[0]
	}
	return candidate{board: board, Standing: board.Standings[i]}, nil
}

// ShowCandidate makes every kind of figure of held-out predictions show the named candidate.
func (c *Catalog) ShowCandidate(r *recipe.Recipe, name string) {
	for _, k := range c.Kinds {
		if k.OfCandidate {
			r.Set(k.Name, candidateOption, name)
		}
	}
}

// ShownCandidate returns the name that ShowCandidate or the confusion figure's option last gave, or "".
func ShownCandidate(r recipe.Recipe) string {
	name, _ := r.Figures[confusion.Name][candidateOption].(string)
	return name
}

var confusion = Figure(About{
	Name: "confusion", Title: "Scores and confusion", Tab: TrainTab, OfCandidate: true,
	Help: "Which classes are taken for which, in held-out rows.",
}, chooseConfusion, drawConfusion)

type confusionOptions struct {
	candidate
	shares bool
}

func chooseConfusion(ctx context.Context, form *Form) (confusionOptions, error) {
	c, err := chooseCandidate(ctx, form)
	return confusionOptions{candidate: c, shares: form.Switch("shares", "Row shares", false)}, err
}

func drawConfusion(_ context.Context, _ Scene, o confusionOptions) (*Drawing, error) {
	if o.Err != nil {
		return nil, o.Err
	}
	rows := o.board.Rows
	caption := fmt.Sprintf("Accuracy %.1f%% in %s. Shading is the percentage of each true class.", 100*o.Accuracy, o.board.Split.How)
	d := Single(o.Title(), caption, plots.Confusion(rows.ClassNames(), o.Confusion, o.shares))
	d.Click = func(_ context.Context, _ int, at shape.Point) (Reaction, error) {
		truth, predicted := int32(math.Round(at[1])), int32(math.Round(at[0]))
		inCell := func(row int) bool { return rows.Data.Y[row] == truth && o.Predicted[row] == predicted }
		return Reaction{Selection: SelectTraining(rows, Where(len(o.Predicted), inCell))}, nil
	}
	return d, nil
}

var perClass = Table(About{
	Name: "per-class", Title: "Per class", Tab: TrainTab, OfCandidate: true,
	Help: "Held-out precision, recall and F1 of each class.",
}, chooseCandidate, listPerClass)

func listPerClass(_ context.Context, _ Scene, c candidate) (Listing, error) {
	l := Listing{Header: []string{"Class", "Rows", "Predicted", "Precision", "Recall", "F1", "Name"}}
	if c.Err != nil {
		return l, c.Err
	}
	for i, s := range c.Confusion.PerClass() {
		class := c.board.Rows.Classes[i]
		l.Add(class.Name, strconv.Itoa(s.Rows), strconv.Itoa(s.Predicted), score(s.Precision), score(s.Recall), score(s.F1), class.LongName)
	}
	return l, nil
}
