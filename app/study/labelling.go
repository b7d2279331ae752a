package study

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/cluster"
	"ecotone/plots/palette"
)

// What a study can lack for labels of a person's own.
const (
	LacksDiagram  Lack = `the study is not labelled by polygons or clusters; set by under [labels]`
	LacksClusters Lack = `the study is not labelled by clusters; set by = "clusters" under [labels]`
	LacksClasses  Lack = "the labels have fewer than two classes; draw more polygons, or name the clusters apart"
)

// Labelling is how polygons or clusters divide all the rows of the sheet.
type Labelling struct {
	Diagram
	Parts []Part
	Of    []int32 // each row's part, or ml.NoClass
}

// Part is a polygon or a cluster. Those of one name have one colour.
type Part struct {
	Class
	Rows int
}

// Labelling returns the polygons or the clusters, even while they are too few to train on.
func (s *Study) Labelling(ctx context.Context) (*Labelling, error) {
	labels := s.recipe.Labels
	if !labels.OnDiagram() {
		return nil, LacksDiagram
	}
	sheet, err := s.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	made, err := s.madeLabels(ctx, sheet)
	if err != nil {
		return nil, err
	}
	l := &Labelling{Of: made.Of}
	if l.Diagram, err = s.diagram(sheet); err != nil {
		return nil, err
	}
	for _, name := range labels.PartNames() {
		l.Parts = append(l.Parts, Part{Class: Class{Label: name}})
	}
	for _, part := range l.Of {
		if part >= 0 {
			l.Parts[part].Rows++
		}
	}
	rows, _ := s.Rows(ctx)
	for i := range l.Parts {
		p := &l.Parts[i]
		if p.Class = p.classIn(rows, s.recipe.Data.KeepCase); labels.By == recipe.ByPolygons {
			p.LongName = labels.Polygons[i].LongName
		}
	}
	return l, ctx.Err()
}

// classIn returns the part's class, or a stand-in if it has none. Rows is nil while there is at most one class.
func (p Part) classIn(rows *Rows, keepCase bool) Class {
	c := Class{Label: p.Label, Name: p.Label, Color: palette.Muted}
	if rows == nil && p.Rows > 0 {
		c.Color = palette.ClassColors(2)[0]
	} else if rows != nil {
		if i := slices.IndexFunc(rows.Classes, func(c Class) bool { return c.Label == p.Label || !keepCase && strings.EqualFold(c.Label, p.Label) }); i >= 0 {
			return rows.Classes[i]
		}
	}
	return c
}

// clusters returns the cluster of each row.
func (s *Study) clusters(ctx context.Context, sheet *Sheet) ([]int32, error) {
	x, err := s.everyRow(sheet)
	if err != nil {
		return nil, err
	}
	method, count := s.recipe.Labels.Clustering()
	c, err := cluster.Fit(ctx, x, method, count, uint64(s.recipe.Labels.Seed))
	if err != nil {
		return nil, s.recipe.Blame("labels.count", sheet.fault(err))
	}
	return c.Assign(ctx, x)
}

// everyRow returns the features of all the sheet's rows, with NaN where one is missing.
func (s *Study) everyRow(sheet *Sheet) (ml.Matrix, error) {
	columns, _, err := s.featureColumns(sheet)
	if err != nil {
		return ml.Matrix{}, err
	}
	feeds, x := make([]feed, len(columns)), ml.NewMatrix(sheet.Rows, len(columns))
	for i, j := range columns {
		feeds[i].columns = []int{j}
		values, err := sheet.values(feeds[i])
		if err != nil {
			return x, err
		}
		for row, v := range values {
			x.Row(row)[i] = v
		}
	}
	return featuresOf(feeds, x.Data, x.Rows), nil
}

// curveLength returns the most clusters that BIC compares.
func (s *Study) curveLength() int { return max(12, s.recipe.Labels.Count) }

func (s *Study) bicKey() string { return fmt.Sprintf("%s bic %d", s.clusteringKey(), s.curveLength()) }

// BIC returns the Bayesian information criterion of 1, 2… clusters by the recipe's method.
func (s *Study) BIC(ctx context.Context) ([]float64, error) {
	labels := s.recipe.Labels
	if labels.By != recipe.ByClusters {
		return nil, LacksClusters
	}
	sheet, err := s.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	return remember(ctx, s.memo, s.bicKey(), func() ([]float64, error) {
		x, err := s.everyRow(sheet)
		if err != nil {
			return nil, err
		}
		method, _ := labels.Clustering()
		return cluster.Curve(ctx, x, method, s.curveLength(), uint64(labels.Seed))
	})
}
