package tree

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/mltest"
	"ecotone/ml/progress"
)

func column(values []float64, y ...int32) ml.Dataset {
	return ml.Dataset{X: ml.Matrix{Rows: len(y), Cols: 1, Data: values}, Y: y, Schema: ml.Numbers("S"), Classes: 3}
}

func TestExploreFindsScikitLearnsStump(t *testing.T) {
	d := column([]float64{1, 2, 2, 3, 5, 8, 8, 9, 12, 13}, 0, 0, 1, 0, 1, 1, 2, 1, 2, 2)
	// Threshold, the three impurities and the gain of DecisionTreeClassifier(max_depth=1).
	for class, want := range map[int32][]float64{ml.NoClass: {4, 0.66, 0.375, 0.5, 0.21}, 0: {4, 0.42, 0.375, 0, 0.27}} {
		s := mltest.Must(Explore(d, 0, class))
		mltest.Near(t, 1e-12, []float64{s.Threshold(s.Best), s.Parent, s.Left[s.Best], s.Right[s.Best], s.Gain[s.Best]}, want...)
	}
}

func TestBothZerosAreOneValue(t *testing.T) {
	mltest.Refused(t, mltest.Err(Explore(column([]float64{0, math.Copysign(0, -1)}, 0, 1), 0, ml.NoClass)), "S has one value only")
}

func TestRulesDivideTheRowsWithinTheLimits(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		d := mltest.Blobs(rapid.IntRange(10, 400).Draw(t, "rows"), 2, 3, rapid.Uint64().Draw(t, "seed"))
		l := limits{depth: rapid.IntRange(1, 6).Draw(t, "depth"), minLeaf: rapid.IntRange(1, 10).Draw(t, "leaf"), entropy: rapid.Bool().Draw(t, "entropy")}
		tree := mltest.Must(grow(t.Context(), d, l))
		rules := tree.Rules()
		for _, rule := range rules {
			inside := 0
			for row := range slices.Chunk(d.X.Data, 2) {
				if !slices.ContainsFunc(rule.Bounds, func(b Bound) bool { return row[b.Feature] <= b.Above || row[b.Feature] > b.AtMost }) {
					inside++
				}
			}
			if inside != rule.Rows || inside < l.minLeaf {
				t.Fatalf("%+v holds %d rows", rule, inside)
			}
		}
		if len(rules) > 1<<l.depth || len(tree.Outline(4)) != min(3, len(rules)-1) {
			t.Fatalf("got %d leaves, and the outline %v", len(rules), tree.Outline(4))
		}
	})
}

func TestRestoreRefusesNodesThatDoNotAddUp(t *testing.T) {
	for _, damage := range []func(*Node){
		func(n *Node) { n.Counts[0].Rows++ },
		func(n *Node) { n.Threshold = math.NaN() },
		func(n *Node) { n.Right = n.Left },
		func(n *Node) { n.Feature = 1 },
	} {
		tree := mltest.Must(grow(t.Context(), column([]float64{1, 2, 3}, 0, 1, 1), limits{depth: 1, minLeaf: 1}))
		mltest.OK(t, tree.Restore(1, 3))
		damage(&tree.Nodes[0])
		mltest.Refused(t, tree.Restore(1, 3), "do not fit")
	}
}

func TestEveryCutIsTheBestOfAll(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		d := mltest.Blobs(rapid.IntRange(2, 250).Draw(t, "rows"), 2, rapid.IntRange(2, 70).Draw(t, "classes"), 1)
		grain := rapid.SampledFrom([]float64{1, 10, 1e6}).Draw(t, "grain")
		for i, v := range d.X.Data {
			d.X.Data[i] = math.Round(v * grain)
		}
		l := limits{depth: 4, minLeaf: rapid.IntRange(1, 5).Draw(t, "leaf"), entropy: rapid.Bool().Draw(t, "entropy")}
		p := mltest.Must(newPlan(t.Context(), d, l))
		if grain == 1 && !l.entropy && len(p.columns[0].Levels)+len(p.columns[1].Levels) <= leastBins { // each value then has a bin
			p.method = rapid.SampledFrom([]method{exact, binned}).Draw(t, "method")
		}
		tree, members := newGrower(t.Context(), p, progress.Start(t.Context(), "", 1)).grow(nil, false), map[int32][]int{}
		for i := range d.X.Rows {
			for _, at := range tree.Path(d.X.Row(i)) {
				members[at] = append(members[at], i)
			}
		}
		for at, n := range tree.Nodes {
			if n.IsLeaf() {
				continue
			}
			part, least := d.Take(members[int32(at)]), math.Inf(1)
			for i, v := range part.X.Data {
				least = min(least, impurityAfter(part, i%2, v, l))
			}
			if got := impurityAfter(part, int(n.Feature), n.Threshold, l); !(got-least < 1e-6) {
				t.Fatalf("node %d leaves an impurity of %v, not %v", at, got, least)
			}
		}
	})
}

// impurityAfter counts both sides of a cut row by row.
func impurityAfter(d ml.Dataset, feature int, threshold float64, l limits) (sum float64) {
	for _, below := range []bool{true, false} {
		counts, n := make([]int32, d.Classes), Node{}
		for i, y := range d.Y {
			if (d.X.Row(i)[feature] <= threshold) == below {
				counts[y]++
				n.Rows++
			}
		}
		if int(n.Rows) < l.minLeaf {
			return math.Inf(1)
		}
		for _, rows := range slices.DeleteFunc(counts, func(rows int32) bool { return rows == 0 }) {
			n.Counts = append(n.Counts, Count{Rows: rows})
		}
		sum += (&Tree{Entropy: l.entropy}).impurity(&n)
	}
	return sum
}

func TestImportanceAgreesWithScikitLearn(t *testing.T) {
	d := mltest.Blobs(300, 3, 3, 1)
	for i := range d.Y {
		a, b, c := i*37%101, i*53%89, i*29%97
		copy(d.X.Row(i), []float64{float64(a), float64(b), float64(c)})
		d.Y[i] = int32(((a+2*b)/90 + c/71) % 3)
	}
	// feature_importances_ of DecisionTreeClassifier(max_depth=3) in scikit-learn 1.8.
	for entropy, want := range map[bool][]float64{false: {0.2040197109, 0.5181915166, 0.2777887724}, true: {0.172789302, 0.5391112613, 0.2880994367}} {
		mltest.Near(t, 1e-9, mltest.Must(grow(t.Context(), d, limits{depth: 3, minLeaf: 1, entropy: entropy})).Importance(3), want...)
	}
}
