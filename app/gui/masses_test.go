package gui

import (
	"slices"
	"testing"

	"ecotone/app/domain/ocean"
	"ecotone/app/view"
	"ecotone/ml/mltest"
	"ecotone/ml/shape"
)

func TestMassesAreDefinedByDensityPaintedAndMixed(t *testing.T) {
	u := newUser(t)
	u.tap("Unlabelled cruise")
	u.goTo(view.RegionsTab)
	u.tap("Density or rules…")
	u.fill("Density", "27.2 heavy")
	u.tap("Make layers")
	u.sees(`"heavy" is not a number`)
	u.fill("Density", "27.2")
	u.tap("Make layers")
	u.tap("Label")

	u.goTo(ocean.Tab)
	u.tap("Paint")
	u.picture()
	u.dragThrough(shape.Box(shape.Point{-20, 800}, shape.Point{-8.6, 1500})...)
	classes := []string{"σ0 < 27.2", "σ0 ≥ 27.2", "Class 3"}
	if got := u.doc.Facts().Rows.ClassNames(); !slices.Equal(got, classes) {
		t.Fatalf("got %q, want %q", got, classes)
	}

	u.tap("Mixing")
	u.tap("Set up mixing…")
	u.tap("Apply")
	u.tap("Mixing polygon")
	u.picture()
	places := func() (all []float64) {
		for _, source := range mltest.Must(ocean.WatersOf(t.Context(), u.doc.Study())).Sources {
			all = append(all, source.Values...)
		}
		return all
	}
	before := places()
	u.dragThrough(shape.Point{before[5], before[4]}, shape.Point{36.6, 11}, shape.Point{36.7, 12})
	mltest.Near(t, 0.05, places(), append(before[:4:4], 12, 36.7)...)
	u.doc.Undo()
	mltest.Near(t, 0, places(), before...)
}
