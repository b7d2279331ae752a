package transform

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

// lopsided returns classes of the given sizes. Each row's target holds its number.
func lopsided(seed uint64, features int, sizes ...int) ml.Dataset {
	var y []int32
	for class, size := range sizes {
		y = append(y, slices.Repeat([]int32{int32(class)}, size)...)
	}
	d := mltest.Blobs(len(y), features, len(sizes), seed)
	d.Y = y
	for row := range y {
		d.Targets = append(d.Targets, ml.Target{Value: float64(row)})
	}
	return d
}

func TestSMOTEFillsClassesBetweenNeighbours(t *testing.T) {
	mltest.Property(t, func(r *rapid.T) {
		sizes := append(rapid.SliceOfN(rapid.IntRange(0, 12), 1, 4).Draw(r, "sizes"), rapid.IntRange(1, 30).Draw(r, "last"))
		d, k := lopsided(rapid.Uint64().Draw(r, "seed"), 3, sizes...), rapid.IntRange(1, 7).Draw(r, "k")
		out := prepare(t, d, ml.Step{Kind: SMOTE, Values: ml.Values{"k": k}}).Output
		for class, count := range out.Counts() {
			if want := min(sizes[class], 1) * slices.Max(sizes); count != want {
				r.Fatalf("class %d has %d rows, want %d", class, count, want)
			}
		}
		for i := d.X.Rows; i < out.X.Rows; i++ {
			base, made := int(out.Targets[i].Value), out.X.Row(i)
			from := func(row int) float64 { return floats.Distance(d.X.Row(base), d.X.Row(row), 2) }
			var near []int // the base, and then its class by distance
			for row, class := range d.Y {
				if class == out.Y[i] {
					near = append(near, row)
				}
			}
			slices.SortFunc(near, func(a, b int) int { return cmp.Compare(from(a), from(b)) })
			between := func(row int) bool {
				return math.Abs(floats.Distance(d.X.Row(base), made, 2)+floats.Distance(made, d.X.Row(row), 2)-from(row)) < 1e-12
			}
			if near[0] != base || !slices.ContainsFunc(near[:min(k+1, len(near))], between) {
				r.Fatalf("row %d does not lie between row %d and a neighbour", i, base)
			}
		}
	})
}

func TestSMOTESpreadsEvenly(t *testing.T) {
	d := lopsided(1, 1, 2, 4002)
	copy(d.X.Data, []float64{0, 1})
	made := prepare(t, d, ml.Step{Kind: SMOTE}).Output.X.Data[d.X.Rows:]
	slices.Sort(made)
	mltest.Near(t, 0.03, []float64{made[400], made[2000], made[3600]}, 0.1, 0.5, 0.9)
}

func TestSMOTERefuses(t *testing.T) {
	refusal := func(d ml.Dataset, columns ...string) error {
		return mltest.Err(ml.Prepare(t.Context(), d, []ml.Step{{Kind: SMOTE, Columns: columns}}, 1))
	}
	mltest.Refused(t, refusal(lopsided(1, 2, 3, 9), "f0"), "smote", "every feature")
	mltest.Refused(t, refusal(lopsided(1, 2, append(slices.Repeat([]int{1}, 9999), 10_000)...)), "smote", "2.0 GB", "10000 classes")
}
