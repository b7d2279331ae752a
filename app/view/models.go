package view

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
)

// mostPanels is how many models a figure shows side by side unless asked for more.
const mostPanels = 4

// TheBest is the choice of whichever model is chosen, or else scores best.
const TheBest = "the best"

var errNoModelShown = errors.New("choose at least one model to show")

// featureModels returns the names of the models that take the features.
func featureModels(s *study.Study) []string {
	return s.Recipe().ModelsOf(func(k *ml.ModelKind) bool { return k.Input == "" })
}

// modelsThat returns the names of the models whose fitted form is a T, such as an ml.Iterative.
func modelsThat[T any](r recipe.Recipe) []string {
	return r.ModelsOf(func(k *ml.ModelKind) bool {
		_, ok := k.Blank().(T)
		return ok
	})
}

func hasModelThat[T any](r recipe.Recipe, _ *study.Sheet) bool { return modelsThat[T](r) != nil }

// Models declares the choice of models to show side by side.
func (f *Form) Models(ctx context.Context) []string { return f.ModelsUpTo(ctx, mostPanels) }

// ModelsUpTo is Models for a figure that starts with at most so many.
func (f *Form) ModelsUpTo(ctx context.Context, most int) []string {
	able := featureModels(f.Study)
	usual := able
	if chosen := f.Study.Recipe().Chosen(); slices.Contains(able, chosen) {
		usual = []string{chosen}
	} else if len(able) > mostPanels {
		usual = []string{f.foremost(ctx, able)}
	}
	return f.Some("models", "Models", first(usual, most), able)
}

// foremost returns the one of some models that the Train tab shows: that which was clicked, or else the best.
func (f *Form) foremost(ctx context.Context, models []string) string {
	if shown := ShownModel(f.Study.Recipe()); slices.Contains(models, shown) {
		return shown
	}
	if f.settings["models"] != nil { // no use waiting for the scores
		return models[0]
	}
	if board, err := f.Leaderboard(ctx); err == nil {
		for _, i := range board.Order() {
			if name := board.Standings[i].Model; slices.Contains(models, name) {
				return name
			}
		}
	}
	return models[0]
}

// Model declares the choice of one model, and returns its name as a study takes it.
func (f *Form) Model() string {
	r := f.Study.Recipe()
	usual := cmp.Or(r.Chosen(), TheBest)
	others := slices.DeleteFunc(r.ModelNames(), func(name string) bool { return name == r.Chosen() })
	if name := f.Choice("model", "Model", usual, append([]string{usual}, others...)); name != TheBest {
		return name
	}
	return ""
}

// RowsAndModels returns the training rows of a study that has a model.
func (f *Form) RowsAndModels(ctx context.Context) (*study.Rows, error) {
	rows, err := f.Study.Rows(ctx)
	if err == nil && len(f.Study.Recipe().Models) == 0 {
		err = study.LacksModel
	}
	return rows, err
}

// ShowChosen forgets which models the figures were set to show, so that they show the chosen one.
func ShowChosen(r *recipe.Recipe) {
	for _, settings := range r.Figures {
		if settings[KindKey] == nil { // a copy was made in order to keep its own
			delete(settings, "model")
			delete(settings, "models")
		}
	}
}
