// Package catalog lists kinds of step and model, and stores fitted pipelines of them.
package catalog

import (
	"slices"

	"ecotone/ml"
	"ecotone/ml/classify/boosting"
	"ecotone/ml/classify/gaussian"
	"ecotone/ml/classify/knn"
	"ecotone/ml/classify/network"
	"ecotone/ml/classify/svm"
	"ecotone/ml/classify/tree"
	"ecotone/ml/names"
	"ecotone/ml/transform"
)

// Catalog is the kinds that can be named, in the order that menus show them.
type Catalog struct {
	Steps  []*ml.StepKind
	Models []*ml.ModelKind
}

// Standard holds the kinds that suit any table.
var Standard = Catalog{
	Steps: []*ml.StepKind{
		transform.Standard,
		transform.MinMax,
		transform.Robust,
		transform.YeoJohnson,
		transform.Log,
		transform.CLR,
		transform.PCA,
		transform.LDA,
		transform.Summary,
		transform.SMOTE,
		transform.Fill,
		transform.Encode,
	},
	Models: []*ml.ModelKind{
		gaussian.NearestMean,
		gaussian.LDA,
		gaussian.QDA,
		knn.Kind,
		tree.Kind,
		tree.ForestKind,
		boosting.Kind,
		svm.Kind,
		network.MLP,
		network.LSTM,
	},
}

// With returns a catalog that has these kinds of model too, after c's.
func (c Catalog) With(models ...*ml.ModelKind) Catalog {
	c.Models = slices.Concat(c.Models, models)
	return c
}

// Step returns the named kind of step.
func (c Catalog) Step(name string) (*ml.StepKind, error) {
	return names.Pick("kind of step", name, c.Steps, func(k *ml.StepKind) string { return k.Name })
}

// Model returns the named kind of model.
func (c Catalog) Model(name string) (*ml.ModelKind, error) {
	return names.Pick("kind of model", name, c.Models, func(k *ml.ModelKind) string { return k.Name })
}
