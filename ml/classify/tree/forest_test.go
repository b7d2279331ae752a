package tree

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/mltest"
	"ecotone/ml/progress"
)

func forest(t *testing.T, d ml.Dataset, v ml.Values) *Forest {
	t.Helper()
	return mltest.Must(growForest(t.Context(), d, mltest.Must(ForestKind.Resolve(v)), 1))
}

func answers(c ml.Classifier, d ml.Dataset) []float64 {
	p := ml.NewMatrix(d.X.Rows, d.Classes)
	c.Probabilities(p, d.X)
	return p.Data
}

func TestVoterAnswersAsItsTree(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		d := mltest.Blobs(rapid.IntRange(1, 300).Draw(t, "rows"), 3, 4, rapid.Uint64().Draw(t, "seed"))
		p := mltest.Must(newPlan(t.Context(), d, limits{depth: 99, minLeaf: rapid.IntRange(1, 9).Draw(t, "leaf")}))
		p.tries, p.method = 1, rapid.SampledFrom([]method{binned, drawn}).Draw(t, "method")
		tree := newGrower(t.Context(), p, progress.Start(t.Context(), "", 1)).grow(rand.New(rand.NewPCG(1, 2)), p.method == binned)
		f := &Forest{Trees: []Voter{tree.voter(4)}, Shares: tree.Importance(3)}
		if tree.Restore(3, 4) != nil || f.Restore(3, 4) != nil || int(tree.Nodes[0].Rows) != d.X.Rows || !slices.Equal(answers(f, d), answers(tree, d)) {
			t.Fatal("the tree and its voter differ, or do not add up")
		}
		reached := map[int32]int32{}
		for i := range d.X.Rows {
			for _, at := range tree.Path(d.X.Row(i)) {
				reached[at]++
			}
		}
		for at, n := range tree.Nodes {
			if rows := reached[int32(at)]; at > 0 && int(rows) < p.minLeaf || p.method == drawn && rows != n.Rows {
				t.Fatalf("%d rows reach %+v", rows, n)
			}
		}
	})
}

func TestBootstrapDrawsWithReplacement(t *testing.T) {
	// Of two rows, a resample holds only the other one with probability 1/4.
	d := column([]float64{0, 1}, 0, 1)
	mltest.Near(t, 0.03, answers(forest(t, d, ml.Values{"trees": 2000}), d), 0.75, 0.25, 0, 0.25, 0.75, 0)
}

func TestBinsNarrowToAnExactBoundary(t *testing.T) {
	const rows, boundary = 50_000, 31_417
	d := mltest.Blobs(rows, 1, 2, 1)
	for i := range d.Y {
		d.X.Data[i], d.Y[i] = float64(i), int32(min(1, i/boundary))
	}
	for _, minLeaf := range []int{1, 2, 50, 18_000} {
		p := mltest.Must(newPlan(t.Context(), d, limits{depth: 9, minLeaf: minLeaf}))
		p.method = binned
		tree := newGrower(t.Context(), p, progress.Start(t.Context(), "", 1)).grow(nil, false)
		mltest.Near(t, 0, answers(tree, column([]float64{boundary - 0.6, boundary - 0.4}, 0, 0)), 1, 0, 0, 0, 1, 0)
	}
}

func TestOutliersDoNotHideACutFromTheBins(t *testing.T) {
	const rows, site = 50_000, 30_000
	d := mltest.Blobs(rows, 1, 2, 1)
	samples := []sample{newSample(0, 0) + unitWeight} // a node of 100 neighbours, and a spike on each side
	for i := range d.Y {
		if d.X.Data[i], d.Y[i] = float64(i), int32(min(1, i/site)); i >= site-40 && i < site+60 || i == rows-1 {
			samples = append(samples, newSample(i, d.Y[i])+unitWeight)
		}
	}
	p := mltest.Must(newPlan(t.Context(), d, limits{depth: 1, minLeaf: 5}))
	p.method = binned
	g := newGrower(t.Context(), p, progress.Start(t.Context(), "", 1))
	if g.add(samples, g.count(samples, g.classes), 0); g.nodes[0].Threshold != site-0.5 {
		t.Errorf("the node is %+v", g.nodes[0])
	}
}

func TestOneRowAmongManyIsFoundInFewCuts(t *testing.T) {
	d := mltest.Blobs(300_000, 1, 2, 1)
	clear(d.Y)
	d.Y[7] = 1
	for _, v := range forest(t, d, ml.Values{"trees": 4}).Trees {
		if len(v.Forks) > 8 {
			t.Errorf("a tree has %d forks", len(v.Forks))
		}
	}
}

func TestRandomThresholdsAreUniform(t *testing.T) {
	f := forest(t, column([]float64{0, 10}, 0, 1), ml.Values{"trees": 2000, "split": "random"})
	mltest.Near(t, 0.03, answers(f, column([]float64{0, 2, 7}, 0, 0, 0)), 1, 0, 0, 0.8, 0.2, 0, 0.3, 0.7, 0)
}

func TestConstantFeaturesAreNotCountedAsTried(t *testing.T) {
	d := mltest.Blobs(60, 9, 2, 1)
	for i, y := range d.Y {
		clear(d.X.Row(i))
		d.X.Row(i)[4] = float64(y)
	}
	for _, split := range []string{"best", "random"} {
		f := forest(t, d, ml.Values{"features": 1, "split": split})
		mltest.Near(t, 0, answers(f, d)[:4], 1, 0, 0, 1)
		mltest.Near(t, 0, f.Importance(9), 0, 0, 0, 0, 1, 0, 0, 0, 0)
	}
	mltest.Refused(t, ml.Model{Kind: ForestKind, Values: ml.Values{"features": 10}}.Check(d.Shape()), "features is 10", "only 9")
}

func TestRestoreRefusesADamagedForest(t *testing.T) {
	for _, damage := range []func(*Forest){
		func(f *Forest) { f.Shares = nil },
		func(f *Forest) { f.Trees[0].Mixed = nil },
		func(f *Forest) { f.Trees[0].Mixed[0][0].Class = 3 },
		func(f *Forest) { f.Trees[0].Forks[0].Feature = 2 },
		func(f *Forest) { f.Trees[0].Forks[0].Next[1] = 1 },
		func(f *Forest) { f.Trees[0].Forks[0].Threshold = math.NaN() },
	} {
		f := forest(t, mltest.Blobs(90, 2, 3, 1), ml.Values{"trees": 1, "depth": 1})
		mltest.OK(t, f.Restore(2, 3))
		damage(f)
		mltest.Refused(t, f.Restore(2, 3), "do not fit")
	}
}
