package figuretest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/mltest"
	"ecotone/plots"
	"ecotone/plots/plottest"
)

// printSizes are one column and two, with the height left to the figure and with a set one.
var printSizes = []recipe.Print{
	{Width: 85}, {Width: 175}, {Width: 85, Height: 80}, {Width: 175, Height: 120},
}

// Each figure is drawn for every study that it applies to, so a new one needs nothing here.
func TestNoTextIsClippedOrOverlapsInPrint(t *testing.T) {
	studies := map[string]*study{}
	for _, f := range figures {
		studies[f.study.name] = f.study
	}
	for _, name := range slices.Sorted(maps.Keys(studies)) {
		s, _, err := domain.Open(studies[name].path(t))
		mltest.OK(t, err)
		isFigure := func(v view.View) bool { return v.Kind.IsFigure }
		for _, b := range mltest.Must(domain.Views.BuildAll(t.Context(), s, isFigure)) {
			t.Run(name+"/"+b.View.Name, func(t *testing.T) {
				mltest.OK(t, b.Err)
				for _, size := range printSizes {
					checkPrint(t, b.Figure, size)
				}
			})
		}
	}
}

func checkPrint(t *testing.T, f *plots.Figure, size recipe.Print) {
	t.Helper()
	size.DPI = 100
	o := mltest.Must(size.Options())
	page := new(plottest.Page)
	mltest.OK(t, f.Draw(t.Context(), page, o))
	faults := page.Faults(mltest.Must(f.Sized(o)).Size())
	for _, text := range page.Texts {
		if strings.Contains(text.Words, ".csv") || strings.Contains(text.Words, ".nc") {
			faults = append(faults, fmt.Sprintf("%q names a file", text.Words))
		}
	}
	if faults != nil {
		t.Errorf("at %g × %g mm: %s", size.Width, size.Height, strings.Join(faults, "; "))
	}
}
