// Package labels is the domain of a person's own labels, made by polygons on a diagram or by clustering.
package labels

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml/names"
	"ecotone/plots/palette"
)

// Figure is the name of the diagram on which the labels are made.
const Figure = "labels"

// What a study can lack for labels of a person's own.
const (
	LacksDiagram  study.Lack = `the study is not labelled by polygons or clusters; set by under [labels]`
	LacksClusters study.Lack = `the study is not labelled by clusters; set by = "clusters" under [labels]`
	LacksClasses  study.Lack = "the labels have fewer than two classes; draw more polygons, or name the clusters apart"
)

// Domain is what a person's own labels add to a study.
var Domain = view.Domain{
	Domain: study.Domain{
		Name: "labels",
		Labellers: []study.Labeller{
			{Name: recipe.ByPolygons, Column: "Polygon", How: "polygons", Divide: byPolygons, Names: partNames, TooFew: LacksClasses},
			{Name: recipe.ByClusters, Column: "Cluster", How: "clustering", Divide: byClusters, Names: partNames, TooFew: LacksClasses},
			rulesLabeller,
		},
		Amend: clearMovedNames,
	},
	Figures:      []*view.Kind{diagram, bic},
	Before:       view.TransformTab,
	DescribeData: describe,
}

func partNames(l recipe.Labels) (short, long []string) {
	if l.By == recipe.ByPolygons {
		long = names.Of(l.Polygons, func(p recipe.Polygon) string { return p.LongName })
	}
	return l.PartNames(), long
}

func describe(s *study.Study, _ *study.Rows) []string {
	l := s.Recipe().Labels
	if !l.OnDiagram() && l.By != recipe.ByRules {
		return nil
	}
	sentences := []string{fmt.Sprintf("The labels were assigned by %s, "+
		"so the scores measure agreement with that assignment and not with independent labels.", l.By)}
	if l.By == recipe.ByPolygons && l.Credit != "" {
		sentences = append(sentences, "The polygons are credited as follows: "+strings.TrimSuffix(l.Credit, ".")+".")
	}
	if l.By == recipe.ByRules {
		sentences = append(sentences, describeRules(l.ClassRules))
	}
	return sentences
}

// Labelling is how polygons or clusters divide all the rows of the sheet.
type Labelling struct {
	Diagram
	Parts []Part
	Of    []int32 // each row's part, or ml.NoClass
}

// Part is a polygon or a cluster. Those of one name have one colour.
type Part struct {
	study.Class
	Rows int
}

// Of returns a study's polygons or clusters, even while they are too few to train on.
func Of(ctx context.Context, s *study.Study) (*Labelling, error) {
	r := s.Recipe()
	if !r.Labels.OnDiagram() {
		return nil, LacksDiagram
	}
	sheet, err := s.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	l := new(Labelling)
	if l.Parts, l.Of, err = Parts(ctx, s); err != nil {
		return nil, err
	}
	if l.Diagram, err = diagramOf(sheet, r.Labels.X, r.Labels.Y); err != nil {
		return nil, r.Locate(err)
	}
	return l, nil
}

// Parts returns the polygons, clusters or rules that label a study, and each row's part or ml.NoClass.
func Parts(ctx context.Context, s *study.Study) (parts []Part, of []int32, err error) {
	r := s.Recipe()
	partition, err := study.Get(ctx, s, s.Domains().Labeller(r.Labels.By).Divide(s))
	if err != nil {
		return nil, nil, err
	}
	short, long := partNames(r.Labels)
	parts = make([]Part, len(short))
	for _, part := range partition.Of {
		if part >= 0 {
			parts[part].Rows++
		}
	}
	rows, _ := s.Rows(ctx) // nil while there is at most one class
	for i := range parts {
		parts[i].Class = classOf(short[i], parts[i].Rows, rows, r.Data.KeepCase)
		if long != nil {
			parts[i].LongName = long[i]
		}
	}
	return parts, partition.Of, ctx.Err()
}

// classOf returns the class of a part with so many rows, or a stand-in if it has none.
func classOf(name string, size int, rows *study.Rows, keepCase bool) study.Class {
	standIn := study.Class{Label: name, Name: name, Color: palette.Muted}
	if rows == nil {
		if size > 0 {
			standIn.Color = palette.ClassColors(2)[0]
		}
		return standIn
	}
	matches := func(c study.Class) bool { return c.Label == name || !keepCase && strings.EqualFold(c.Label, name) }
	if i := slices.IndexFunc(rows.Classes, matches); i >= 0 {
		return rows.Classes[i]
	}
	return standIn
}
