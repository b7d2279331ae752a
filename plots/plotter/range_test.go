package plotter

import (
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/mltest"
)

func TestAnyPaddedRangeCanBeDrawn(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		first := rapid.Float64().Draw(t, "first")
		second := rapid.OneOf(rapid.Float64(), rapid.Just(first), rapid.Just(first*(1-1e-15))).Draw(t, "second")
		r := RangeOf([]float64{first, second})
		padded := r.Pad(rapid.Float64Range(0, 0.5).Draw(t, "share"))
		holds := padded.Min <= max(r.Min, -1e99) && padded.Max >= min(r.Max, 1e99)
		if !padded.Drawable() || !holds && r.Min < 1e99 && r.Max > -1e99 {
			t.Fatalf("%v became %v", r, padded)
		}
	})
}
