package figures

import (
	"context"
	"fmt"

	"ecotone/app/study"
	"ecotone/ml/classify/tree"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

var needTree = needModelsThat[*tree.Tree](study.LacksTree)

func treeOption(in *Input) Option { return oneOf("model", "Tree", in.Study.TreeNames()...) }

var rules = &Kind{
	Name: "rules", Title: "Rules", Tab: TrainTab,
	Help:    "A decision tree as one rule for each leaf, in the data's own units.",
	Needs:   []Need{needRows, needTree},
	Options: func(_ context.Context, in *Input) []Option { return []Option{treeOption(in)} },
	List: func(ctx context.Context, in *Input) (study.Listing, error) {
		t, err := in.Study.Tree(ctx, value[string](in, "model"))
		if err != nil {
			return study.Listing{}, err
		}
		return t.Rules(), nil
	},
}

var treeDiagram = &Kind{
	Name: "tree", Title: "Tree", Tab: TrainTab,
	Help:  "A decision tree as a diagram, with thresholds in the data's own units.",
	Needs: []Need{needRows, needTree},
	Options: func(_ context.Context, in *Input) []Option {
		return []Option{treeOption(in), {Name: "branches", Label: "Branches", Value: 10, Range: plotter.Range{Min: 2, Max: 100}}}
	},
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		t, err := in.Study.Tree(ctx, value[string](in, "model"))
		if err != nil {
			return nil, err
		}
		open := t.Outline(value[int](in, "branches"))
		caption := "Yes goes left. Rows and percentages are of the training data."
		if leaves := (len(t.Nodes) + 1) / 2; len(open)+1 < leaves {
			caption = fmt.Sprintf("The %d main branches of a tree with %d leaves; those marked … divide further. %s", len(open)+1, leaves, caption)
		}
		return &plots.Figure{Title: t.Model.Title(), Caption: caption, Panels: []plots.Panel{plots.Diagram(branch(t, 0, open))}}, nil
	},
}

func branch(t *study.Tree, at int32, open map[int32]bool) *plotter.Branch {
	n := &t.Nodes[at]
	if open[at] {
		feature := int(n.Feature)
		return &plotter.Branch{
			Lines: []string{t.Feature(feature), "≤ " + t.Threshold(feature, n.Threshold), study.Count(int(n.Rows), "row")},
			Yes:   branch(t, n.Left, open), No: branch(t, n.Right, open),
		}
	}
	class, share := n.Majority()
	purity := fmt.Sprintf("%.0f%%", 100*share)
	if !n.IsLeaf() {
		purity += " …"
	}
	return &plotter.Branch{Lines: []string{t.Rows.Classes[class].Name, purity, study.Count(int(n.Rows), "row")}, Color: t.Rows.Classes[class].Color}
}
