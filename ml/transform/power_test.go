package transform

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

func oneColumn(values ...float64) ml.Dataset {
	d := mltest.Blobs(len(values), 1, 2, 0)
	d.X.Data = values
	return d
}

func TestCurveIsThePublishedFormula(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		lambda := float64(rapid.IntRange(-100, 100).Draw(t, "tenths")) / 10
		x := rapid.Float64Range(-1, 1).Draw(t, "x") * math.Pow10(rapid.IntRange(-12, 12).Draw(t, "decade"))
		sign, power := 1.0, lambda
		if x < 0 {
			sign, power = -1, 2-lambda
		}
		want := sign * math.Log1p(math.Abs(x))
		if power != 0 {
			want = sign * math.Expm1(power*math.Abs(want)) / power
		}
		got := []float64{x}
		c := newCurve(lambda, 0)
		c.tabulate()
		c.apply(got, 1, math.Inf(1))
		if !(math.Abs(got[0]-want) <= 1e-12*math.Abs(want)+1e-300) {
			t.Fatalf("got %v, want %v", got[0], want)
		}
	})
}

func TestPowerStandardisesRisesAndInverts(t *testing.T) {
	for name, values := range map[string][]float64{
		"rain":        {0, 1, 3, 20, 180, 1800},
		"both signs":  {-45, -20, -0.5, 0, 18, 27},
		"negative":    {-9000, -300, -20, -3, -1},
		"salinity":    {34.6, 34.61, 34.63, 34.7, 34.9, 36.5}, // ψ itself rounds these to one number
		"years":       {1950, 2003, 2008, 2009, 2010},
		"tiny":        {1e-12, 2e-12, 4e-12, 3e-11},
		"astronomic":  {1e100, 1e150, 1e200, 1e300},
		"two numbers": {0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			p := prepare(t, oneColumn(values...), ml.Step{Kind: YeoJohnson})
			mean, deviation := stat.PopMeanStdDev(p.Output.X.Data, nil)
			mltest.Near(t, 1e-9, []float64{mean, deviation}, 0, 1)
			for i, v := range p.Output.X.Data {
				mltest.Near(t, 1e-9*math.Abs(values[i])+1e-14, []float64{p.Original(0, v)}, values[i])
			}
			wild := p.Apply(oneColumn(-1e308, -1e6, 0, 1e6, 1e308).X).Data
			if !ml.Finite(wild) || !slices.IsSorted(wild) {
				t.Errorf("wild values become %v", wild)
			}
			if missing := p.Apply(oneColumn(math.NaN(), math.Inf(1)).X).Data; ml.Finite(missing[:1]) || ml.Finite(missing[1:]) {
				t.Errorf("missing values become %v", missing)
			}
		})
	}
}

func TestTheBranchesOfACurveMeet(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		c := newCurve(rapid.Float64Range(-30, 30).Draw(t, "lambda"), rapid.Float64Range(-8, 8).Draw(t, "pivot"))
		c.standardise(rapid.Float64Range(-1, 1).Draw(t, "centre"), rapid.Float64Range(0.001, 9).Draw(t, "spread"))
		if above, below := c[0].exact(0), c[1].exact(0); above != below {
			t.Fatalf("0 becomes %v from above, and %v from below", above, below)
		}
	})
}

func TestPowerOfAwkwardColumns(t *testing.T) {
	mltest.Near(t, 1e-12, prepare(t, oneColumn(35.1, 35.1, 35.1), ml.Step{Kind: YeoJohnson}).Output.X.Data, 0, 0, 0)
	mltest.Refused(t, mltest.Err(ml.Prepare(t.Context(), oneColumn(-1e308, 0, 1e308), []ml.Step{{Kind: YeoJohnson}}, 1)), "f0 is too wide")
}

func TestPowerIsTheSameInParts(t *testing.T) {
	few := []float64{0, 0, 1, 3, 20, 180, 1800}
	many := prepare(t, oneColumn(slices.Repeat(few, partValues/3)...), ml.Step{Kind: YeoJohnson})
	mltest.Near(t, 1e-5, many.Output.X.Data[:len(few)], prepare(t, oneColumn(few...), ml.Step{Kind: YeoJohnson}).Output.X.Data...)
}

func TestMinimiseTakesFewSteps(t *testing.T) {
	for _, guesses := range [][]float64{{1, -2, 4}, {-12}, {40, 45, 30}, {-80, 80}} {
		calls := 0
		least := minimise(-50, 50, guesses, func(x float64) float64 {
			calls++
			return math.Log(math.Exp(x) + 2*math.Exp(-x))
		})
		mltest.Near(t, 1e-6, []float64{least}, math.Ln2/2)
		if calls > 22 {
			t.Errorf("took %d steps from %v", calls, guesses)
		}
	}
}
