package transform

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

// analyses has a depth, and three parts with a zero and a negative value among them.
func analyses() ml.Dataset {
	d := mltest.Blobs(3, 4, 2, 1)
	d.Schema = ml.Numbers("Depth", "Si", "Al", "Ni")
	d.X.Data = []float64{
		-1, 52.1, 14.2, 0.8,
		-2, 48, 0, 3.5,
		-3, 71.3, 12.9, -0.01,
	}
	return d
}

var parts = []string{"Si", "Al", "Ni"}

// The values are from NumPy's log10, and its log with SciPy's gmean, with 24, 6.45 and 0.4 for what is not positive.
func TestLogarithmsAgreeWithNumPy(t *testing.T) {
	d := analyses()
	x := ml.Matrix{Rows: 5, Cols: 4, Data: append(slices.Clone(d.X.Data), 7, 60, 0.004, 1, 8, 0, -5, 2)}

	log := prepare(t, d, ml.Step{Kind: Log, Columns: parts})
	mltest.Near(t, 1e-9, log.Apply(x).Data,
		-1, 1.716837723, 1.152288344, -0.096910013,
		-2, 1.681241237, 0.809559715, 0.544068044,
		-3, 1.85308953, 1.11058971, -0.397940009,
		7, 1.77815125, -2.397940009, 0,
		8, 1.380211242, 0.809559715, 0.301029996)
	mltest.Near(t, 1e-9, []float64{log.Original(0, 2), log.Original(1, 2)}, 2, 100)

	clr := prepare(t, d, ml.Step{Kind: CLR, Columns: parts})
	mltest.Near(t, 1e-9, clr.Apply(x).Data,
		-1, 1.825410495, 0.525487511, -2.350898005,
		-2, 1.541852974, -0.465267906, -1.076585068,
		-3, 2.297618692, 0.587949676, -2.885568368,
		7, 4.570050014, -5.045755466, 0.475705452,
		8, 1.26629345, -0.04768025, -1.2186132)
	if got := clr.Names(); !slices.Equal(got, []string{"Depth", "clr(Si)", "clr(Al)", "clr(Ni)"}) {
		t.Errorf("the columns are %v", got)
	}
}

func TestLogRatiosSumToZeroAndIgnoreDilution(t *testing.T) {
	clr := prepare(t, analyses(), ml.Step{Kind: CLR, Columns: parts})
	mltest.Property(t, func(r *rapid.T) {
		row := rapid.SliceOfN(rapid.Float64Range(1e-9, 1e9), 4, 4).Draw(r, "row")
		before := clr.Apply(ml.Matrix{Rows: 1, Cols: 4, Data: row}).Data[1:]
		floats.Scale(rapid.Float64Range(1e-6, 1e6).Draw(r, "dilution"), row)
		after := clr.Apply(ml.Matrix{Rows: 1, Cols: 4, Data: row}).Data[1:]
		if !floats.EqualApprox(before, after, 1e-9) || math.Abs(floats.Sum(after)) > 1e-9 {
			r.Fatalf("%v became %v", before, after)
		}
	})
}

func TestLogarithmsRefuseWhatIsNoAmount(t *testing.T) {
	try := func(d ml.Dataset, steps ...ml.Step) error { return mltest.Err(ml.Prepare(t.Context(), d, steps, 1)) }
	mltest.Refused(t, try(analyses(), ml.Step{Kind: CLR, Columns: parts[:1]}), "two columns")
	for _, kind := range []*ml.StepKind{Log, CLR} {
		d := analyses()
		mltest.Refused(t, try(d, ml.Step{Kind: kind}), "Depth is mostly negative", "yeo-johnson")
		d.X.Row(0)[1] = math.NaN()
		steps := []ml.Step{{Kind: kind, Columns: parts}}
		mltest.Refused(t, try(d, steps...), "fill step")
		mltest.OK(t, try(d, Complete(steps, d.Schema, []string{"Si"})...))
	}
}
