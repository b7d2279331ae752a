package view

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/shape"
	"ecotone/plots"
)

const candidateOption = "candidate"

// candidate is one row of the leaderboard.
type candidate struct {
	board *study.Leaderboard
	study.Standing
}

// chooseCandidate asks for a candidate, or for a model, which stands for its best one.
func chooseCandidate(ctx context.Context, form *Form) (candidate, error) {
	board, err := form.Leaderboard(ctx)
	if err != nil {
		return candidate{}, err
	}
	r := form.Study.Recipe()
	choices, titles := []string{TheBest}, []string{TheBest}
	for _, s := range board.Standings {
		if len(s.Choices) > 0 && !slices.Contains(choices, s.Model) {
			choices = append(choices, s.Model)
			titles = append(titles, s.ModelTitle())
		}
		choices = append(choices, s.String())
		titles = append(titles, s.Title())
	}
	usual := cmp.Or(modelIn(r, form.settings), TheBest) // for a candidate that is no longer searched
	name := form.Choice(candidateOption, "Model", usual, choices)
	form.Titled(titles)
	order := board.Order()
	isNamed := func(i int) bool { return board.Standings[i].String() == name || board.Standings[i].Model == name }
	return candidate{board: board, Standing: board.Standings[order[max(slices.IndexFunc(order, isNamed), 0)]]}, nil
}

// Follows reports whether an option of the kind is one that ShowCandidate sets.
func (k *Kind) Follows(o Option) bool {
	return k.OfCandidate && o.Name == candidateOption || k.OfModel && o.Name == "model"
}

// ShowCandidate makes every kind that is of one candidate, or of one model, show this one. With no choices it stands
// for the best of its model, and with no model for the best of all.
func (c *Catalog) ShowCandidate(r *recipe.Recipe, shown recipe.Candidate) {
	var name, model any
	if shown.Model != "" {
		name, model = shown.String(), shown.Model
	}
	for _, k := range c.Kinds {
		if k.OfCandidate {
			r.Set(k.Name, candidateOption, name)
		} else if k.OfModel {
			r.Set(k.Name, "model", model)
		}
	}
}

// ShownCandidate returns the name of the candidate that ShowCandidate last gave, or "".
func ShownCandidate(r recipe.Recipe) string {
	name, _ := r.Figures[confusionName][candidateOption].(string)
	return name
}

// ShownModel returns the name of the model of the ShownCandidate, or "" if the recipe has no such model.
func ShownModel(r recipe.Recipe) string { return modelIn(r, r.Figures[confusionName]) }

// modelIn returns the model of the candidate that a figure's settings name, or "".
func modelIn(r recipe.Recipe, settings recipe.Settings) (model string) {
	shown, _ := settings[candidateOption].(string)
	for _, name := range r.ModelNames() {
		if (shown == name || strings.HasPrefix(shown, name+" (")) && len(name) > len(model) {
			model = name
		}
	}
	return model
}

const confusionName = "confusion"

var confusion = Figure(About{
	Name: confusionName, Title: "Confusion", Tab: TrainTab, OfCandidate: true,
	Help: "Which classes are taken for which, in held-out rows.",
}, chooseConfusion, drawConfusion)

type confusionOptions struct {
	candidate
	shares bool
}

func chooseConfusion(ctx context.Context, form *Form) (confusionOptions, error) {
	c, err := chooseCandidate(ctx, form)
	return confusionOptions{candidate: c, shares: form.Switch("shares", "As a share of each true class", false)}, err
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
	Name: "per-class", Title: "All scores", Tab: TrainTab, OfCandidate: true,
	Help: "Held-out precision, recall and F1 of each class.",
}, chooseCandidate, listPerClass)

func listPerClass(_ context.Context, _ Scene, c candidate) (Listing, error) {
	l := Listing{Header: []string{"Class", "Rows", "Predicted", "Precision", "Recall", "F1"}}
	if c.Err != nil {
		return l, c.Err
	}
	for i, s := range c.Confusion.PerClass() {
		class := c.board.Rows.Classes[i]
		l.Add(class.Name, strconv.Itoa(s.Rows), strconv.Itoa(s.Predicted), score(s.Precision), score(s.Recall), score(s.F1))
	}
	l.addLongNames(c.board.Rows.Classes)
	return l, nil
}
