package study

import (
	"slices"

	"ecotone/app/study/recipe"
)

// Groups returns the sheet's groups whose columns are all features.
func (r *Rows) Groups() []Group {
	return slices.DeleteFunc(slices.Clone(r.Sheet.Groups), func(g Group) bool {
		return slices.ContainsFunc(g.Columns, func(name string) bool { return !slices.Contains(r.Data.Names, name) })
	})
}

// scalingSteps returns steps that suit any model: a power transform that each
// group shares, which keeps the shape of its curve, and standardising for the rest.
func (r *Rows) scalingSteps() []recipe.Entry {
	var steps []recipe.Entry
	rest := slices.Clone(r.Data.Names)
	for _, g := range r.Groups() {
		steps = append(steps, recipe.Entry{Kind: "yeo-johnson", Columns: Abbreviate(g.Columns, r.Data.Names, []Group{g}), Params: map[string]any{"shared": true}})
		rest = slices.DeleteFunc(rest, func(name string) bool { return slices.Contains(g.Columns, name) })
	}
	switch {
	case steps == nil:
		steps = []recipe.Entry{{Kind: "standard"}}
	case len(rest) > 0:
		steps = append(steps, recipe.Entry{Kind: "standard", Columns: rest})
	}
	return steps
}

// CompareAll adds to a recipe a model of each family, with steps of its own and
// settings that do well on most tables. Those that it added before are replaced.
func (r *Rows) CompareAll(to *recipe.Recipe) {
	type params = map[string]any
	scaled := r.scalingSteps()
	// Trees cut along one feature at a time, so components give them the diagonals.
	rotated := append(slices.Clone(scaled), recipe.Entry{Kind: "pca", Params: params{"keep": true}})
	// Small tables have few batches in a pass, and so need more passes.
	epochs := min(max(2_000_000/r.Data.X.Rows, 10), 500)
	models := []recipe.Entry{
		{Kind: "nearest-mean", Steps: scaled},
		{Kind: "lda", Steps: scaled},
		{Kind: "qda", Steps: scaled},
		{Kind: "knn", Steps: scaled, Params: params{"weights": "distance"}},
		{Kind: "tree"},
		{Kind: "forest", Steps: rotated, Params: params{"split": "random", "features": max(2, 2*len(r.Features)/5+1)}},
		{Kind: "boosting", Params: params{"rounds": 60}},
		{Kind: "mlp", Steps: scaled, Params: params{"layers": 2, "epochs": epochs}},
		{Kind: "svm", Steps: scaled, Params: params{"c": 10.0}},
	}
	if events := r.Sheet.Events; events != nil {
		models = append(models, recipe.Entry{Kind: "thermal-time"}, lstm(events.Channels))
	}
	for _, m := range models {
		replaceModel(to, "all: "+m.Kind, m)
	}
}

// replaceModel adds a model that has only its own steps, in place of any of the same name.
func replaceModel(r *recipe.Recipe, name string, m recipe.Entry) {
	m.Name, m.Alone = name, true
	r.Models = append(slices.DeleteFunc(r.Models, func(old recipe.Entry) bool { return old.Name == name }), m)
}

func lstm(channels int) recipe.Entry {
	return recipe.Entry{Kind: "lstm", Steps: []recipe.Entry{{Kind: "standard"}}, Params: map[string]any{"channels": channels}}
}

// ComparePaper adds to an event study the models of Zheng, Chen and Zhang (2022): an ordinary,
// a weighted and an oversampled SVM, on raw and on summary windows, and an LSTM.
func (r *Rows) ComparePaper(to *recipe.Recipe) {
	to.Windows.Summary = false // a step sums the days up for the models that want that
	channels := max(len(r.Sheet.Events.Options.Columns), 1)
	for _, windows := range []string{"raw", "summary"} {
		steps := []recipe.Entry{{Kind: "standard"}}
		if windows == "summary" {
			steps = slices.Insert(steps, 0, recipe.Entry{Kind: "summary", Params: map[string]any{"channels": channels}})
		}
		replaceModel(to, "ordinary svm, "+windows, recipe.Entry{Kind: "svm", Steps: steps})
		replaceModel(to, "weighted svm, "+windows, recipe.Entry{Kind: "svm", Steps: steps, Params: map[string]any{"class_weight": "balanced"}})
		replaceModel(to, "oversampled svm, "+windows, recipe.Entry{Kind: "svm", Steps: append(slices.Clone(steps), recipe.Entry{Kind: "smote"})})
	}
	replaceModel(to, "lstm, raw", lstm(channels))
}
