package mixing

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"ecotone/ml/mltest"
)

var (
	nan     = math.NaN()
	tracers = []Tracer{{"θ", 4, 0}, {"S", 4, 0}, {"O2", 1, 0}, {"Si", 0.5, 0}}
	sources = []Source{
		{Name: "A", Values: []float64{18, 36.5, 210, 2}},
		{Name: "B", Values: []float64{11.5, 36.4, 175, 9}},
		{Name: "C", Values: []float64{3.3, 34.9, 275, 12}},
		{Name: "D", Values: []float64{1.5, 34.83, 255, 55}},
	}
)

// solveOne returns a sample's fractions, and then its residual.
func solveOne(t *testing.T, m *Model, sample []float64) (solved []float64) {
	t.Helper()
	r := mltest.Must(m.Solve(t.Context(), Samples{Columns: slices.Collect(slices.Chunk(sample, 1))}))
	return append(slices.Concat(r.Fractions...), r.Residual...)
}

// The values are from scipy 1.18's SLSQP, given the objective and the constraints of the package's comment.
func TestAgreesWithScipy(t *testing.T) {
	for _, c := range [][2][]float64{
		{{8, 35.6, 220, 15}, {0.159118, 0.321572, 0.310952, 0.208359, 0.039377}},
		{{25, 36.9, 200, 1}, {1.000000, 0.000000, 0.000000, 0.000000, 0.704814}},
		{{5, 34.4, 140, 30}, {0.037540, 0.000000, 0.035858, 0.926602, 0.636493}},
		{{12, 36.9, 150, 5}, {0.114799, 0.885201, 0.000000, 0.000000, 0.387147}},
		{{2.5, 34.9, 265, nan}, {0.000000, 0.018253, 0.484903, 0.496844, 0.010176}},
	} {
		mltest.Near(t, 2e-6, solveOne(t, mltest.Must(New(tracers, sources)), c[0]), c[1]...)
	}
}

func TestMixturesGiveBackTheirFractionsAndOtherWaterItsNearest(t *testing.T) {
	mltest.Property(t, func(rt *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 1))
		n := 2 + random.IntN(6)
		tracers, sources, want := make([]Tracer, n-1+random.IntN(3)), make([]Source, n), make([]float64, n)
		for j := range tracers {
			tracers[j].Weight = math.Exp(random.NormFloat64())
		}
		mixed, other := make([]float64, len(tracers)), make([]float64, len(tracers))
		for i := range sources {
			for j := range tracers {
				sources[i].Values, other[j] = append(sources[i].Values, 35+random.NormFloat64()), 35+2*random.NormFloat64()
			}
			want[i] = random.Float64() * float64(random.IntN(3))
		}
		want[0] += 0.01
		floats.Scale(1/floats.Sum(want), want)
		for i, s := range sources {
			floats.AddScaled(mixed, want[i], s.Values)
		}
		m, err := New(tracers, sources)
		if err != nil {
			rt.Skip(err)
		}
		mltest.Near(t, 1e-8, solveOne(t, m, mixed), append(want, 0)...)

		// At the optimum of a convex problem, no move toward a corner helps.
		f, all := solveOne(t, m, other)[:n], m.usable(other).members()
		corners, _ := m.terms(set(1<<n-1).members(), all)
		x := m.appendScaled(nil, other, all)
		misfit := floats.ScaleTo(make([]float64, len(x)), -1, x)
		for i, corner := range corners {
			floats.AddScaled(misfit, f[i], corner)
		}
		for _, corner := range corners {
			if slope := floats.Dot(misfit, corner) - floats.Dot(misfit, x) - floats.Dot(misfit, misfit); slope < -1e-7 || slices.Min(f) < 0 || math.Abs(floats.Sum(f)-1) > 1e-12 {
				rt.Fatalf("%v is not the best mixture: slope %g", f, slope)
			}
		}
	})
}

func TestSamplesThatLackTracersAreCounted(t *testing.T) {
	r := mltest.Must(mltest.Must(New(tracers, sources)).Solve(t.Context(), Samples{
		Columns: [][]float64{{nan, 8, 8, 8}, {nan, 35, 35, 35}, {nan, 200, 200, nan}, {nan, 9, nan, 1e30}},
	}))
	if r.Partial != 1 || r.Unsolved != 2 || !math.IsNaN(r.Fractions[0][3]) || math.IsNaN(r.Residual[2]) {
		t.Errorf("got %+v", r)
	}
}

func TestRefusesWhatCannotBeResolved(t *testing.T) {
	for phrase, values := range map[string][][]float64{
		"at least two sources":              {{1, 2}},
		"4 sources need at least 3 tracers": {{0, 0}, {0, 1}, {1, 0}, {1, 1}},
		"S does not count":                  {{0, 35}, {1, 35}, {2, 35}},
		"cannot tell 0, 1, 2 apart":         {{0, 34}, {5, 35.0001}, {10, 36}},
		"cannot tell 0, 2 apart":            {{0, 34, 1}, {5, 37, 2}, {0, 34, 1}, {9, 30, 7}},
		"1 needs a measured value":          {{0, 34}, {nan, 35}},
	} {
		var sources []Source
		for i, v := range values {
			sources = append(sources, Source{Name: fmt.Sprint(i), Values: v})
		}
		mltest.Refused(t, mltest.Err(New(tracers[:len(values[0])], sources)), phrase)
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, n := range []int{1000, 100_000} {
		columns := make([][]float64, len(tracers))
		for i := range n * len(columns) {
			j := i % len(columns)
			columns[j] = append(columns[j], sources[i%3].Values[j]+math.Sin(float64(i)))
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				mltest.Must(mltest.Must(New(tracers, sources)).Solve(b.Context(), Samples{Columns: columns}))
			}
		})
	}
}
