package view_test

import (
	"fmt"
	"strings"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
)

func figureOf(t *testing.T, s *study.Study, name string) *view.Output {
	t.Helper()
	return mltest.Must(mltest.Must(domain.Views.Figure(s.Recipe(), name)).Build(t.Context(), s))
}

func TestALargeSelectionIsExcludedByItsOutline(t *testing.T) {
	s := studytest.FromText(t, studytest.Lines("a (mm),b", 1000, func(i int) string {
		if i%10 == 0 {
			return fmt.Sprintf(",%d", i)
		}
		return fmt.Sprintf("%d,%d", i, i)
	}))
	box := shape.Box(shape.Point{-1, -1}, shape.Point{499.5, 499.5})
	rules := map[string]string{"scatter": "not (inside(`a (mm)`, b, ", "histograms": "not ((-1 <= `a (mm)`"}
	for figure, rule := range rules {
		selection := mltest.Must(figureOf(t, s, figure).Interactions.Outline(t.Context(), 0, box)).Selection
		narrowed := s.Edited(mltest.Must(selection.Narrowing(t.Context(), s, false)))
		// The 50 rows with no value beside the 450 were not selected, and stay.
		where, left := narrowed.Recipe().Data.Where, mltest.Must(narrowed.Sheet(t.Context())).Rows
		if !strings.HasPrefix(where, rule) || left != 550 {
			t.Errorf("%s: %d rows are left by %s", figure, left, where)
		}
	}
}

func TestAnyTableCanBeExplored(t *testing.T) {
	pane := plots.Options{Width: 600, Height: 400, DPI: 96, FontSize: 9.5, Theme: palette.Light}
	for _, text := range []string{
		"a,b\n1,2\n",
		"a,b,Class\n0,-1,x\n0,-2,x\n",
		"a,b,Date\n1e300,1e-300,1990-01-01\n-1e300,,2020-05-01\n",
		"a,b\n1e15,0.5\n1000000000000001,0.5\n",
		"Latitude,Longitude,Depth,Temperature,Salinity\n10,179,5,20,35\n",
		"Latitude,Longitude,Depth,Temperature,Salinity\n10,179,5,20,\n,-179,50,,35\n",
		"Pressure_dbar,Temperature,Station\n1,20,a\n2,19,a\n1,,\n",
	} {
		s := studytest.FromText(t, text).Edited(func(r *recipe.Recipe) {
			r.Set("scatter", "x_log", true)
			r.Set("scatter", "color", "Date")
			r.Set("histograms", "log", len(text)%2 == 0)
		})
		inExplore := func(v view.View) bool { return v.Kind.Tab == view.ExploreTab }
		for _, b := range mltest.Must(domain.Views.BuildAll(t.Context(), s, inExplore)) {
			if b.Err == nil {
				_, b.Err = b.Figure.Render(t.Context(), pane)
			}
			if b.Err != nil {
				t.Errorf("%s of %q: %v", b.View, text, b.Err)
			}
		}
	}
}
