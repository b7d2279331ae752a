package knn

import (
	"math"
	"slices"
	"testing"

	"ecotone/ml"
	"ecotone/ml/internal/nearest"
	"ecotone/ml/mltest"
)

func TestVoters(t *testing.T) {
	d := ml.Dataset{X: ml.Matrix{Rows: 3, Cols: 1, Data: []float64{9, 3, -1}}, Y: []int32{0, 1, 0}, Classes: 2}
	var m NeighbourFinder = mltest.Must(fit(t.Context(), d, vote{K: 2, ByDistance: true}))
	for _, c := range []struct {
		point []float64
		want  []Voter
	}{
		{[]float64{0}, []Voter{{Row: 2, Class: 0, Distance: 1, Weight: 0.75}, {Row: 1, Class: 1, Distance: 3, Weight: 0.25}}},
		{[]float64{3}, []Voter{{Row: 1, Class: 1, Weight: 1}, {Row: 2, Class: 0, Distance: 4}}},
		{[]float64{math.NaN()}, nil},
		{[]float64{0, 0}, nil},
	} {
		if got := m.Voters(c.point); !slices.Equal(got, c.want) {
			t.Errorf("at %v got %v, want %v", c.point, got, c.want)
		}
	}
}

func TestAnOverflowingDistanceStillVotes(t *testing.T) {
	m, dst := mltest.Must(fit(t.Context(), mltest.Blobs(2, 1, 2, 1), vote{K: 2, ByDistance: true})), ml.NewMatrix(1, 2)
	m.Probabilities(dst, ml.Matrix{Rows: 1, Cols: 1, Data: []float64{1e200}})
	mltest.Near(t, 0, dst.Data, 0.5, 0.5)
}

func TestUnanimousCellsChangeNoVote(t *testing.T) {
	for features := 1; features <= 3; features++ {
		d, x := mltest.Blobs(2000, features, 4, 1), mltest.Blobs(20_000, features, 4, 2).X
		m := mltest.Must(fit(t.Context(), d, vote{K: 2 * features, ByDistance: features == 2}))
		got, want := ml.NewMatrix(x.Rows, 4), ml.NewMatrix(x.Rows, 4)
		m.Probabilities(got, x)
		spared := 0
		for i := range x.Rows {
			if v := m.cells.Verdict(x.Row(i), func([]float64, float64) int32 { return nearest.Mixed }); v < nearest.Unsettled {
				spared++
			}
			for _, v := range m.Voters(x.Row(i)) {
				want.Row(i)[v.Class] += v.Weight
			}
		}
		if mltest.Near(t, 1e-12, got.Data, want.Data...); spared == 0 {
			t.Errorf("%d features: no cell is unanimous", features)
		}
	}
}
