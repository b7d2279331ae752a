package figuretest

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/recipe"
	"ecotone/app/studytest"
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
		t.Run(name, func(t *testing.T) { checkEveryPrint(t, studies[name].path(t), printSizes, studies[name].only) })
	}
}

func TestADemonstrationSaysSoInPrint(t *testing.T) {
	path := filepath.Join(t.TempDir(), "leak.svg")
	runAsGiven(t, "plot", blossom.path(t), "--figure", "oversampling", "--size", "85mm", "--dpi", "100", "-o", path)
	readSVG(t, path).says("demonstration of a mistake")
}

func TestLongNamesAreBrokenAndNotClipped(t *testing.T) {
	classes := []string{"Continental flood basalt", "Mid-ocean ridge basalt (enriched)", "Island_arc_tholeiite",
		"Back-arc basin", "Ocean island, shield stage"}
	const header = "Tectonic setting,Titanium dioxide (weight per cent),Zirconium_by_ICPMS_ppm,Strontium isotope ratio"
	table := studytest.Lines(header, 150, func(i int) string {
		c := i % len(classes)
		return fmt.Sprintf("%q,%.2f,%d,%.5f", classes[c], float64(c*9+i*7%23)/10, 120_000+c%3*9000+i*731%9973,
			0.702+float64(c%2*20+i*11%31)/1e4)
	})
	checkEveryPrint(t, mltest.Write(t, t.TempDir(), "generated.csv", table), printSizes[:2], nil)
}

// checkEveryPrint checks all the figures that apply to a study, or only those that are named.
func checkEveryPrint(t *testing.T, path string, sizes []recipe.Print, only []string) {
	s, _, err := domain.Open(path)
	mltest.OK(t, err)
	wanted := func(v view.View) bool { return v.Kind.IsFigure && (only == nil || slices.Contains(only, v.Name)) }
	for _, b := range mltest.Must(domain.Views.BuildAll(t.Context(), s, wanted)) {
		t.Run(b.View.Name, func(t *testing.T) {
			mltest.OK(t, b.Err)
			for _, size := range sizes {
				checkPrint(t, b.Figure, size)
			}
		})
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
