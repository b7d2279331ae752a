package mixing

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/mltest"
	"ecotone/ml/shape"
)

var (
	nutrients = []Tracer{{"θ", 4, 0}, {"S", 4, 0}, {"O2", 1, -170}, {"PO4", 1, 1}, {"NO3", 0.5, 16}}
	fresh     = []Source{
		{Name: "A", Values: []float64{18, 36.5, 215, 0.15, 2}},
		{Name: "B", Values: []float64{11.5, 36.4, 190, 0.9, 14}},
		{Name: "C", Values: []float64{3.3, 34.9, 275, 1.15, 17.5}},
	}
)

// Each case is a sample, its fractions and Δ, and its misfits, by nnls of scipy 1.17.1 with mass weighted by 10⁶.
func TestRemineralisationAgreesWithNNLS(t *testing.T) {
	m := mltest.Must(New(nutrients, fresh))
	for _, c := range [][3][]float64{
		{
			{9, 35.6, 150, 1.4, 22},
			{0.307347, 0.138897, 0.553756, 0.566383},
			{0.043043, -0.000101, 1.532144, 0.025689, 0.687895},
		},
		{
			{9, 35.6, 290, 0.5, 8},
			{0.408435, 0.000000, 0.591565, 0.000000},
			{-0.303991, 0.046504, 39.506086, -0.241565, -3.169261},
		},
		{
			{2, 34.8, 240, 1.5, 22},
			{0.000000, 0.000000, 1.000000, 0.236436},
			{-1.300000, -0.100000, 5.194178, 0.113564, 0.717019},
		},
		{
			{20, 36.7, 180, 0.3, 5},
			{1.000000, 0.000000, 0.000000, 0.194565},
			{2.000000, 0.200000, -1.923940, -0.044565, -0.113041},
		},
		{
			{12, 36.6, 170, 1, 15},
			{0.101150, 0.898850, 0.000000, 0.140888},
			{-0.157472, 0.189885, 1.422164, 0.034974, -0.040408},
		},
	} {
		r := mltest.Must(m.Solve(t.Context(), Samples{Columns: slices.Collect(slices.Chunk(c[0], 1))}))
		mltest.Near(t, 2e-6, append(slices.Concat(r.Fractions...), r.Remineralised...), c[1]...)
		mltest.Near(t, 2e-6, slices.Concat(r.Misfits...), c[2]...)
	}
}

func TestAgedMixturesGiveBackTheirFractions(t *testing.T) {
	m := mltest.Must(New(nutrients, fresh))
	mltest.Property(t, func(rt *rapid.T) {
		a, aged := rapid.Float64Range(0, 1).Draw(rt, "a"), rapid.Float64Range(0, 1).Draw(rt, "aged")
		b := rapid.Float64Range(0, 1-a).Draw(rt, "b")
		var samples Samples
		for j, tracer := range nutrients {
			mixed := a*fresh[0].Values[j] + b*fresh[1].Values[j] + (1-a-b)*fresh[2].Values[j]
			samples.Columns = append(samples.Columns, []float64{mixed + aged*tracer.Ratio})
		}
		r := mltest.Must(m.Solve(t.Context(), samples))
		mltest.Near(t, 1e-9, append(slices.Concat(r.Fractions...), r.Remineralised...), a, b, 1-a-b, aged)
	})
}

func TestRemineralisationNeedsATracerOfItsOwn(t *testing.T) {
	sources := []Source{{Name: "young", Values: []float64{270, 1}}, {Name: "old", Values: []float64{100, 2}}}
	mltest.Refused(t, mltest.Err(New(nutrients[2:4], sources)), "cannot tell young, old, remineralisation apart")
	sources = append(sources, Source{Name: "third", Values: []float64{200, 3}})
	mltest.Refused(t, mltest.Err(New(nutrients[2:4], sources)), "3 sources and remineralisation need at least 3")
}

func TestLimitsLetOneTracerResolveThreeSources(t *testing.T) {
	m := mltest.Must(New(tracers[:1], []Source{
		{Name: "top", Values: []float64{20}, Limited: true},
		{Name: "middle", Values: []float64{10}},
		{Name: "bottom", Values: []float64{0}, Limited: true},
	}))
	r := mltest.Must(m.Solve(t.Context(), Samples{
		Columns: [][]float64{{12, 4, 4, 4}},
		Present: [][]bool{{true, false, false, true}, nil, {false, true, false, true}},
	}))
	mltest.Near(t, 1e-12, slices.Concat(r.Fractions...), 0.2, 0, 0, nan, 0.8, 0.4, 1, nan, 0, 0.6, 0, nan)
}

// With f = (x − b)/(a − b), small errors give f a deviation of √(f² σa² + (1−f)² σb²)/|a − b|.
func TestUncertaintyAgreesWithTheLinearPropagationOfErrors(t *testing.T) {
	m := mltest.Must(New(tracers[:1], []Source{
		{Name: "a", Values: []float64{10}, Spread: []float64{0.1}},
		{Name: "b", Values: []float64{0}, Spread: []float64{0.2}},
	}))
	got := mltest.Must(m.Uncertainty(t.Context(), Samples{Columns: [][]float64{{2, 7, 30, nan}}}, 4000))
	for _, deviations := range got {
		mltest.Near(t, 4e-4, deviations, math.Hypot(0.02, 0.16)/10, math.Hypot(0.07, 0.06)/10, 0, nan)
	}
}

func TestCornersFindTheSourcesOfAMixture(t *testing.T) {
	truth := []shape.Point{{36.5, 18}, {36.4, 11}, {34.9, 3}}
	random := rand.New(rand.NewPCG(1, 2))
	classes, samples := make([][]shape.Point, 3), Samples{Columns: make([][]float64, 2)}
	for range 2000 {
		f := []float64{random.ExpFloat64(), random.ExpFloat64(), random.ExpFloat64()}
		var p shape.Point
		for axis := range p {
			p[axis] = (f[0]*truth[0][axis] + f[1]*truth[1][axis] + f[2]*truth[2][axis]) / (f[0] + f[1] + f[2])
			samples.Columns[axis] = append(samples.Columns[axis], p[axis])
		}
		class := slices.Index(f, slices.Max(f))
		classes[class] = append(classes[class], p)
	}
	d := NewDiagram(samples, 3)
	corners := mltest.Must(d.Corners(t.Context(), classes))
	mltest.Near(t, 0, []float64{d.Enclosed(truth)}, 1)
	for i, corner := range corners {
		if d.Distance(corner, truth[i]) > 0.25 || d.Enclosed(corners) < 0.9 {
			t.Errorf("%v is no corner, and %v enclose %g", corner, corners, d.Enclosed(corners))
		}
	}
}

func TestOnlyWaterBeyondACornerSurpassesItsSource(t *testing.T) {
	corners := []shape.Point{{0, 0}, {1, 0}, {0, 1}}
	for p, want := range map[shape.Point]bool{{-1, -1}: true, {2, -0.5}: true, {0.2, 0.2}: false, {1, 1}: false} {
		if Surpasses(p, corners) != want {
			t.Errorf("%v: want %v", p, want)
		}
	}
}
