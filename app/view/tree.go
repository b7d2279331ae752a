package view

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/classify/tree"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

// lacksTree is the error of a study that has no decision tree.
const lacksTree study.Lack = "the study has no decision tree; add one"

// spokenTree is a fitted decision tree that speaks in the data's own units.
type spokenTree struct {
	*tree.Tree
	model    *study.Model
	classes  []study.Class
	features []string
}

func chooseTree(ctx context.Context, form *Form) (string, error) {
	models, err := chooseModelsThat[*tree.Tree](ctx, form, lacksTree)
	if err != nil {
		return "", err
	}
	return form.Choice("model", "Tree", models[0], models), nil
}

func treeNamed(ctx context.Context, s *study.Study, name string) (spokenTree, error) {
	m, err := s.Model(ctx, name)
	if err != nil {
		return spokenTree{}, err
	}
	rows, err := s.Rows(ctx)
	if err != nil {
		return spokenTree{}, err
	}
	fitted, _ := m.Classifier.(*tree.Tree)
	return spokenTree{Tree: fitted, model: m, classes: rows.Classes, features: m.Names()}, nil
}

// threshold writes a threshold on a feature as it was before scaling.
func (t spokenTree) threshold(feature int, value float64) string {
	return strconv.FormatFloat(t.model.Original(feature, value), 'g', 7, 64)
}

var rules = Table(About{
	Name: "rules", Title: "Rules", Tab: TrainTab, Offered: hasModelThat[*tree.Tree],
	Help: "A decision tree as one rule for each leaf, in the data's own units.",
}, chooseTree, listRules)

func listRules(ctx context.Context, scene Scene, model string) (Listing, error) {
	l := Listing{Header: []string{"Class", "Training rows", "In class", "Where"}}
	t, err := treeNamed(ctx, scene.Study, model)
	if err != nil {
		return l, err
	}
	for _, rule := range t.Rules() {
		conditions := make([]string, len(rule.Bounds))
		for i, b := range rule.Bounds {
			name := t.features[b.Feature]
			above, atMost := t.threshold(b.Feature, b.Above), t.threshold(b.Feature, b.AtMost)
			switch {
			case math.IsInf(b.Above, -1):
				conditions[i] = name + " ≤ " + atMost
			case math.IsInf(b.AtMost, 1):
				conditions[i] = name + " > " + above
			default:
				conditions[i] = above + " < " + name + " ≤ " + atMost
			}
		}
		share := fmt.Sprintf("%.0f%%", 100*rule.Share)
		l.Add(t.classes[rule.Class].Name, strconv.Itoa(rule.Rows), share, strings.Join(conditions, "  and  "))
	}
	return l, nil
}

var treeDiagram = Figure(About{
	Name: "tree", Title: "Tree", Tab: TrainTab, Offered: hasModelThat[*tree.Tree],
	Help: "A decision tree as a diagram, with thresholds in the data's own units.",
}, func(ctx context.Context, form *Form) (treeOptions, error) {
	model, err := chooseTree(ctx, form)
	return treeOptions{model: model, branches: form.Whole("branches", "Branches", 10, 2, 100)}, err
}, drawTree)

type treeOptions struct {
	model    string
	branches int
}

func drawTree(ctx context.Context, scene Scene, o treeOptions) (*Drawing, error) {
	t, err := treeNamed(ctx, scene.Study, o.model)
	if err != nil {
		return nil, err
	}
	open := t.Outline(o.branches)
	caption := "Yes goes left. Rows and percentages are of the training data."
	if leaves := (len(t.Nodes) + 1) / 2; len(open)+1 < leaves {
		caption = fmt.Sprintf("The %d main branches of a tree with %d leaves; those marked ▾ divide further. %s",
			len(open)+1, leaves, caption)
	}
	d := Single(t.model.Title(), caption, plots.Diagram(t.branch(0, open)))
	d.Legend = t.keys(open)
	return d, nil
}

// keys returns a key for each class of the leaves that show, if any has a name that a narrow leaf has no room for.
func (t spokenTree) keys(open map[int32]bool) (keys []plots.Key) {
	const shortName = 4 // letters
	shown := make([]bool, len(t.classes))
	for at := range open {
		for _, child := range []int32{t.Nodes[at].Left, t.Nodes[at].Right} {
			class, _ := t.Nodes[child].Majority()
			shown[class] = shown[class] || !open[child]
		}
	}
	for class, c := range t.classes {
		if shown[class] {
			keys = append(keys, plots.Key{Name: c.Name, Color: c.Color})
		}
	}
	if !slices.ContainsFunc(keys, func(k plots.Key) bool { return utf8.RuneCountInString(k.Name) > shortName }) {
		return nil
	}
	return keys
}

func (t spokenTree) branch(at int32, open map[int32]bool) *plotter.Branch {
	n := &t.Nodes[at]
	rows := words.Count(int(n.Rows), "row")
	if open[at] {
		feature := int(n.Feature)
		return &plotter.Branch{
			Lines: []string{t.features[feature], "≤ " + t.threshold(feature, n.Threshold), rows},
			Yes:   t.branch(n.Left, open), No: t.branch(n.Right, open),
		}
	}
	class, share := n.Majority()
	purity := fmt.Sprintf("%.0f%%", 100*share)
	if !n.IsLeaf() {
		purity += " ▾"
	}
	return &plotter.Branch{Lines: []string{t.classes[class].Name, purity, rows}, Color: t.classes[class].Color}
}
