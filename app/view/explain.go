package view

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/classify/knn"
	"ecotone/ml/classify/tree"
)

// mostExplained is how many lines of reasons an explanation gives.
const mostExplained = 15

// explain says why a model gives a point its class, in the data's own units: by the path through
// its tree, the neighbours that voted, or its probabilities. The point has been through the model's steps.
func explain(ctx context.Context, s *study.Study, m *study.Model, point []float64) (string, error) {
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
		because = "because"
		reasons = spokenTree{Tree: c, model: m, features: m.Names()}.path(point)
	case knn.NeighbourFinder:
		because = "by the votes of"
		reasons = votes(rows, c.Voters(point))
	default:
		because = "with the probabilities"
		if calibration, err := s.Idle().Calibration(ctx, m.Name()); err == nil {
			calibration.Apply(answer.Data)
		}
		reasons = likely(rows, answer.Data)
	}
	if len(reasons) > mostExplained {
		reasons = append(reasons[:mostExplained-1], fmt.Sprintf("and %d more", len(reasons)-mostExplained+1))
	}
	verdict := fmt.Sprintf("%s says %s, %s", m.Candidate.ModelTitle(), rows.Classes[ml.Best(answer.Data)].Name, because)
	return verdict + "\n    " + strings.Join(reasons, "\n    "), nil
}

func (t spokenTree) path(point []float64) []string {
	var steps []string
	for _, at := range t.Path(point) {
		n := &t.Nodes[at]
		if n.IsLeaf() {
			_, share := n.Majority()
			return append(steps, fmt.Sprintf("which holds for %s, %.0f%% of them in this class", words.Count(int(n.Rows), "training row"), 100*share))
		}
		side := " > "
		if point[n.Feature] <= n.Threshold {
			side = " ≤ "
		}
		steps = append(steps, t.features[n.Feature]+side+t.threshold(int(n.Feature), n.Threshold))
	}
	return steps
}

func votes(r *study.Rows, voters []knn.Voter) []string {
	var lines []string
	for _, v := range voters {
		who := "a generated row"
		if row := v.Row; row < len(r.Source) {
			who = fmt.Sprintf("row %d", r.Sheet.FileRow(r.Source[row])+1)
			for j, value := range first(r.Data.X.Row(row), 3) {
				who += fmt.Sprintf(", %s %s", r.Data.Schema[j].Name, valueText(r.Data.Schema[j], value))
			}
		}
		lines = append(lines, fmt.Sprintf("%s, %.0f%%: %s", r.Classes[v.Class].Name, 100*v.Weight, who))
	}
	return lines
}

func likely(r *study.Rows, probabilities []float64) []string {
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

// valueText writes a value of a variable.
func valueText(v ml.Variable, value float64) string {
	switch {
	case math.IsNaN(value):
		return "missing"
	case v.Type == ml.Category:
		return v.Levels[int(value)]
	}
	return words.Number(value)
}
