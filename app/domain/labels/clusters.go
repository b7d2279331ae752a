package labels

import (
	"context"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/cluster"
)

// clustering is all that clusters depend on but their number.
type clustering struct {
	Sheet    stage.Stage[*study.Sheet]
	Features study.FeatureChoice
	Method   cluster.Method
	Seed     uint64
}

func clusteringOf(s *study.Study) clustering {
	l := s.Recipe().Labels
	method, _ := l.Clustering()
	features := s.FeatureChoice()
	features.NumbersOnly = true
	return clustering{Sheet: s.UnlabelledStage(), Features: features, Method: method, Seed: uint64(l.Seed)}
}

// rows returns the sheet, and the features of all its rows, with NaN where one is missing.
func (g clustering) rows(ctx context.Context, c *stage.Cache) (*study.Sheet, ml.Matrix, error) {
	sheet, err := g.Sheet.Get(ctx, c)
	if err != nil {
		return nil, ml.Matrix{}, err
	}
	columns, err := g.Features.Columns(sheet)
	if err != nil {
		return nil, ml.Matrix{}, err
	}
	var plain ml.Schema // with no roles, each is taken as it is
	for _, j := range columns {
		plain = append(plain, ml.Variable{Name: sheet.Columns[j].Name})
	}
	binding, err := sheet.Bind(plain)
	if err != nil {
		return nil, ml.Matrix{}, err
	}
	x, err := sheet.Values(ctx, binding)
	return sheet, x, err
}

// clustersSpec is the cluster of each row of a sheet.
type clustersSpec struct {
	Clustering clustering
	Count      int
}

func byClusters(s *study.Study) stage.Stage[*study.Partition] {
	_, count := s.Recipe().Labels.Clustering()
	return stage.New(clustersSpec{Clustering: clusteringOf(s), Count: count})
}

func (s clustersSpec) Compute(ctx context.Context, c *stage.Cache) (*study.Partition, error) {
	sheet, x, err := s.Clustering.rows(ctx, c)
	if err != nil {
		return nil, err
	}
	fitted, err := cluster.Fit(ctx, x, s.Clustering.Method, s.Count, s.Clustering.Seed)
	if err != nil {
		return nil, recipe.At("labels.count", sheet.Fault(err))
	}
	of, err := fitted.Assign(ctx, x)
	return &study.Partition{Of: of}, err
}

// bicSpec is the Bayesian information criterion of 1 to Most clusters.
type bicSpec struct {
	Clustering clustering
	Most       int
}

func (s bicSpec) Compute(ctx context.Context, c *stage.Cache) ([]float64, error) {
	_, x, err := s.Clustering.rows(ctx, c)
	if err != nil {
		return nil, err
	}
	return cluster.Curve(ctx, x, s.Clustering.Method, s.Most, s.Clustering.Seed)
}

// clearMovedNames drops the names that a person gave to clusters which an edit has replaced with others.
func clearMovedNames(before, after *study.Study) (func(*recipe.Recipe), string) {
	names := after.Recipe().Labels.Names
	kept := len(names) > 0 && slices.Equal(names, before.Recipe().Labels.Names)
	if !kept || stage.KeyOf(clusteringOf(after)) == stage.KeyOf(clusteringOf(before)) {
		return nil, ""
	}
	return func(r *recipe.Recipe) { r.Labels.Names = nil },
		"The clusters are found afresh, so their names are cleared. Undo brings both back."
}
