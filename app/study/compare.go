package study

import (
	"slices"

	"ecotone/app/recipe"
	"ecotone/ml"
	"ecotone/ml/names"
)

// Groups returns the sheet's groups whose columns are all features.
func (r *Rows) Groups() []Group {
	features := r.Data.Schema.Places()
	return slices.DeleteFunc(slices.Clone(r.Sheet.Groups), func(g Group) bool {
		return !features.HasAll(g.Columns)
	})
}

// scalingSteps returns steps that suit any model: a power transform that each
// group shares, which keeps the shape of its curve, and standardising for the rest.
func (r *Rows) scalingSteps() []recipe.Entry {
	var steps []recipe.Entry
	features := r.Data.Schema.Names()
	rest := take(features, r.Data.Schema.OfType(ml.Number))
	for _, g := range r.Groups() {
		columns := Abbreviate(g.Columns, features, []Group{g})
		shared := map[string]any{"shared": true}
		steps = append(steps, recipe.Entry{Kind: "yeo-johnson", Columns: columns, Params: shared})
		rest = slices.DeleteFunc(rest, names.PlacesOf(g.Columns).Has)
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
		{Kind: "forest", Steps: rotated, Params: params{"split": "random", "features": max(2, 2*r.Data.X.Cols/5+1)}},
		{Kind: "boosting", Params: params{"rounds": 60}},
		{Kind: "mlp", Steps: scaled, Params: params{"layers": 2, "epochs": epochs}},
		{Kind: "svm", Steps: scaled, Params: params{"c": 10.0}},
	}
	for _, d := range r.Sheet.domains.list {
		if d.CompareAll != nil {
			models = append(models, d.CompareAll(r)...)
		}
	}
	for _, m := range models {
		to.ReplaceModel(recipe.ComparedPrefix+m.Kind, m)
	}
}
