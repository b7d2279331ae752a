package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ecotone/ml"
	"ecotone/ml/classify/knn"
	"ecotone/ml/classify/tree"
)

// mostExplained is how many lines of reasons an explanation gives.
const mostExplained = 15

// Explain says why a model gives a point its class, in the data's own units: by the path through
// its tree, the neighbours that voted, or its probabilities. The point has been through the model's steps.
func (s *Study) Explain(ctx context.Context, m *Model, point []float64) (string, error) {
	rows, err := s.Rows(ctx)
	if err != nil {
		return "", err
	}
	answer := ml.NewMatrix(1, m.Classes)
	m.Classifier.Probabilities(answer, ml.Matrix{Rows: 1, Cols: len(point), Data: point})
	var because string
	var reasons []string
	switch c := m.Classifier.(type) {
	case *tree.Tree:
		because, reasons = "because", (&Tree{Tree: c, Model: m, Rows: rows, names: m.Names()}).path(point)
	case knn.NeighbourFinder:
		because, reasons = "by the votes of", rows.voters(c.Voters(point))
	default:
		because = "with the probabilities"
		if calibration, err := s.Idle().Calibration(ctx, m.Name()); err == nil {
			calibration.Apply(answer.Data)
		}
		reasons = rows.likely(answer.Data)
	}
	if len(reasons) > mostExplained {
		reasons = append(reasons[:mostExplained-1], fmt.Sprintf("and %d more", len(reasons)-mostExplained+1))
	}
	return fmt.Sprintf("%s says %s, %s\n    %s", m.Name(), rows.Classes[ml.Best(answer.Data)].Name, because, strings.Join(reasons, "\n    ")), nil
}

func (t *Tree) path(point []float64) []string {
	var steps []string
	for _, at := range t.Path(point) {
		n := &t.Nodes[at]
		if n.IsLeaf() {
			_, share := n.Majority()
			return append(steps, fmt.Sprintf("which holds for %s, %.0f%% of them in this class", Count(int(n.Rows), "training row"), 100*share))
		}
		side := " > "
		if point[n.Feature] <= n.Threshold {
			side = " ≤ "
		}
		steps = append(steps, t.Feature(int(n.Feature))+side+t.Threshold(int(n.Feature), n.Threshold))
	}
	return steps
}

func (r *Rows) voters(voters []knn.Voter) []string {
	var lines []string
	for _, v := range voters {
		who := "a generated row"
		if row := v.Row; row < len(r.Source) {
			who = fmt.Sprintf("row %d", r.Source[row]+1)
			for j, value := range r.Data.X.Row(row)[:min(len(r.Features), 3)] {
				who += fmt.Sprintf(", %s %s", r.Features[j].Name, Number(value))
			}
		}
		lines = append(lines, fmt.Sprintf("%s, %.0f%%: %s", r.Classes[v.Class].Name, 100*v.Weight, who))
	}
	return lines
}

func (r *Rows) likely(probabilities []float64) []string {
	var classes []int
	for class, p := range probabilities {
		if p >= 0.005 {
			classes = append(classes, class)
		}
	}
	slices.SortStableFunc(classes, func(a, b int) int { return cmp.Compare(probabilities[b], probabilities[a]) })
	lines := make([]string, len(classes))
	for i, class := range classes {
		lines[i] = fmt.Sprintf("%s %.1f%%", r.Classes[class].Name, 100*probabilities[class])
	}
	return lines
}
