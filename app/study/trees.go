package study

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"ecotone/ml/classify/tree"
)

// LacksTree is the error of a study that has no decision tree.
const LacksTree Lack = "the study has no decision tree; add one"

// Tree is a fitted decision tree that speaks in the data's own units.
type Tree struct {
	*tree.Tree
	Model *Model
	Rows  *Rows
	names []string
}

// TreeNames returns the names of the models that are decision trees.
func (s *Study) TreeNames() []string { return ModelsThat[*tree.Tree](s) }

// Tree returns the named decision tree, or the first for an empty name.
func (s *Study) Tree(ctx context.Context, name string) (*Tree, error) {
	if names := s.TreeNames(); len(names) == 0 {
		return nil, LacksTree
	} else if name == "" {
		name = names[0]
	}
	model, err := s.Model(ctx, name)
	if err != nil {
		return nil, err
	}
	fitted, ok := model.Classifier.(*tree.Tree)
	if !ok {
		return nil, fmt.Errorf("%s is not a decision tree", name)
	}
	rows, err := s.Rows(ctx)
	return &Tree{Tree: fitted, Model: model, Rows: rows, names: model.Names()}, err
}

// Feature returns the name of a feature that the tree asks about.
func (t *Tree) Feature(feature int) string { return t.names[feature] }

// Threshold writes a threshold on a feature as it was before scaling.
func (t *Tree) Threshold(feature int, threshold float64) string {
	return strconv.FormatFloat(t.Model.Original(feature, threshold), 'g', 7, 64)
}

// Rules returns a line for each leaf.
func (t *Tree) Rules() Listing {
	l := Listing{Header: []string{"Class", "Training rows", "In class", "Where"}}
	for _, rule := range t.Tree.Rules() {
		conditions := make([]string, len(rule.Bounds))
		for i, b := range rule.Bounds {
			name, above, atMost := t.Feature(b.Feature), t.Threshold(b.Feature, b.Above), t.Threshold(b.Feature, b.AtMost)
			switch {
			case math.IsInf(b.Above, -1):
				conditions[i] = name + " ≤ " + atMost
			case math.IsInf(b.AtMost, 1):
				conditions[i] = name + " > " + above
			default:
				conditions[i] = above + " < " + name + " ≤ " + atMost
			}
		}
		l.Rows = append(l.Rows, []string{
			t.Rows.Classes[rule.Class].Name, strconv.Itoa(rule.Rows), fmt.Sprintf("%.0f%%", 100*rule.Share), strings.Join(conditions, "  and  "),
		})
	}
	return l
}
