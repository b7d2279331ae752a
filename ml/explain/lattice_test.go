package explain_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/explain"
	"ecotone/ml/mltest"
)

// Rows at one place are of two sorts, three to one. Their plain mean, 5, is like none of them.
func TestANodeIsLikeTheCommonerSortOfItsRows(t *testing.T) {
	d := ml.Dataset{X: ml.FromColumns([]float64{10, 10, 10, -10}), Schema: ml.Numbers("January")}
	l := mltest.Must(explain.NewLattice(t.Context(), d, make([]float64, 4), make([]float64, 4), nil))
	mltest.Near(t, 0.1, l.Nodes.Row(0), 10)
}

func TestNodesStayWithinTheRowsWhateverTheAxes(t *testing.T) {
	const rows = 3
	column := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0, 0.1, 0.3, -7, 1e9, 1e-12}), rows, rows)
	mltest.Property(t, func(r *rapid.T) {
		values := column.Draw(r, "values")
		d := ml.Dataset{X: ml.FromColumns(values), Schema: ml.Numbers("a")}
		l := mltest.Must(explain.NewLattice(t.Context(), d, column.Draw(r, "x"), column.Draw(r, "y"), nil))
		least, most := slices.Min(values), slices.Max(values)
		for _, v := range l.Nodes.Data {
			if within := v >= least-1e-3 && v <= most+1e-3; !within {
				r.Fatalf("a node has %v", v)
			}
		}
	})
}
