package knn

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

// Whole coordinates on a small grid make many ties.
func TestIndexEqualsBruteForce(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		x := ml.NewMatrix(rapid.IntRange(1, 150).Draw(t, "rows"), rapid.IntRange(1, 4).Draw(t, "dims"))
		coordinate := rapid.Map(rapid.IntRange(-3, 3), func(n int) float64 { return float64(n) })
		x.Data = rapid.SliceOfN(coordinate, len(x.Data), len(x.Data)).Draw(t, "x")
		query, k := rapid.SliceOfN(coordinate, x.Cols, x.Cols).Draw(t, "query"), rapid.IntRange(1, x.Rows).Draw(t, "k")
		want := make([]neighbour, x.Rows)
		for i := range want {
			want[i].row = int32(i)
			for j, v := range x.Row(i) {
				want[i].distance2 += (v - query[j]) * (v - query[j])
			}
		}
		slices.SortStableFunc(want, func(a, b neighbour) int { return cmp.Compare(a.distance2, b.distance2) })
		if got := mltest.Must(newIndex(t.Context(), x)).newSearch(k).nearest(query); !slices.Equal(got, want[:k]) {
			t.Fatalf("got %v, want %v", got, want[:k])
		}
	})
}

func TestAnOverflowingDistanceStillVotes(t *testing.T) {
	m, dst := mltest.Must(fit(t.Context(), mltest.Blobs(2, 1, 2, 1), vote{K: 2, ByDistance: true})), ml.NewMatrix(1, 2)
	m.Probabilities(dst, ml.Matrix{Rows: 1, Cols: 1, Data: []float64{1e200}})
	mltest.Near(t, 0, dst.Data, 0.5, 0.5)
}
