// Package catalog lists every kind of step and model, and stores fitted pipelines of them.
package catalog

import (
	"ecotone/ml"
	"ecotone/ml/classify/boosting"
	"ecotone/ml/classify/gaussian"
	"ecotone/ml/classify/knn"
	"ecotone/ml/classify/network"
	"ecotone/ml/classify/svm"
	"ecotone/ml/classify/tree"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/names"
	"ecotone/ml/transform"
)

// Steps lists the kinds of step, in the order that menus show them.
var Steps = []*ml.StepKind{
	transform.Standard,
	transform.MinMax,
	transform.Robust,
	transform.YeoJohnson,
	transform.PCA,
	transform.LDA,
	transform.Summary,
	transform.SMOTE,
}

// Models lists the kinds of model, in the order that menus show them.
var Models = []*ml.ModelKind{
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
	phenology.ThermalTime,
}

// Step returns the named kind of step.
func Step(name string) (*ml.StepKind, error) {
	return names.Pick("kind of step", name, Steps, func(k *ml.StepKind) string { return k.Name })
}

// Model returns the named kind of model.
func Model(name string) (*ml.ModelKind, error) {
	return names.Pick("kind of model", name, Models, func(k *ml.ModelKind) string { return k.Name })
}
