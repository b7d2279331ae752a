package view_test

import (
	"fmt"
	"reflect"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
)

func regions(s *study.Study, name string) view.View {
	return mltest.Must(domain.Views.Figure(s.Recipe(), name))
}

func TestEveryKindIsDeclaredOnce(t *testing.T) {
	seen := map[string]bool{}
	for _, k := range domain.Views.Kinds {
		if k.Title == "" || k.Help == "" || seen[k.Name] {
			t.Errorf("%q needs a name of its own, a title and help", k.Name)
		}
		seen[k.Name] = true
	}
}

func TestASettingThatNoLongerFitsGivesWayButIsReported(t *testing.T) {
	s := studytest.Waters().Edited(func(r *recipe.Recipe) { r.Set("regions", "models", "tre") })
	p := mltest.Must(regions(s, "regions").Prepare(t.Context(), s, nil))
	if got := p.Options[0].Value; !reflect.DeepEqual(got, s.Recipe().ModelNames()) {
		t.Errorf("shows %v", got)
	}
	mltest.Refused(t, p.Check(), `nearest is "tree"`)
	if left := domain.Views.Pruned(t.Context(), s).Recipe().Figures["regions"]; len(left) > 0 {
		t.Errorf("pruning leaves %v", left)
	}
}

func TestACopyHasSettingsOfItsOwn(t *testing.T) {
	s := studytest.Waters()
	s = studytest.Reopened(t, s.Edited(func(r *recipe.Recipe) {
		mltest.OK(t, regions(s, "regions").Copy(r, "deep water"))
		r.Set("deep water", "models", "tree")
		r.Set("deep water", view.YKeys.Log, true)
	}))
	whole := mltest.Must(regions(s, "regions").Build(t.Context(), s)).Figure
	deep := mltest.Must(regions(s, "deep water").Build(t.Context(), s)).Figure
	if len(whole.Panels) != 2 || len(deep.Panels) != 1 || whole.Panels[0].Y.Log {
		t.Errorf("the figure has %d panels, and its copy %d", len(whole.Panels), len(deep.Panels))
	}
	if y := deep.Panels[0].Y; !y.Log || y.Min <= 0 || y.Min > 0.2 {
		t.Errorf("a log axis should start just below the least positive temperature: %+v", y)
	}
}

func TestACopysNameCannotLeaveTheFolderOrHideAnother(t *testing.T) {
	refusals := map[string]string{"../up": "letters, digits", "Map": "is a kind itself", "": "letters, digits"}
	for name, want := range refusals {
		r := studytest.Waters().Recipe().Edited(func(r *recipe.Recipe) { r.Set(name, view.KindKey, "regions") })
		mltest.Refused(t, domain.Views.CheckNames(r), want)
		if got := len(domain.Views.Views(r)); got != len(domain.Views.Kinds) {
			t.Errorf("%q is among the %d views", name, got)
		}
	}
}

func TestRulesAreInTheDatasUnits(t *testing.T) {
	s := studytest.FromText(t, "Class,S\nx,34\nx,35\ny,36\ny,38\n")
	rules := mltest.Must(mltest.Must(domain.Views.Table(s.Recipe(), "rules")).Build(t.Context(), s))
	mltest.Holds(t, fmt.Sprint(rules.Listing.Rows), "[x 2 100% S ≤ 35.5] [y 2 100% S > 35.5]")
}

func TestAPartIsComparedWithItsOwnLogRatio(t *testing.T) {
	s := studytest.Small(t, "Class,Ni,Cu,Station").Edited(func(r *recipe.Recipe) {
		r.Data.Features = []string{"Ni", "Cu"}
		r.Steps = []recipe.Entry{{Kind: "clr"}}
		r.Set("before-after", "columns", "Cu")
	})
	out := mltest.Must(mltest.Must(domain.Views.Figure(s.Recipe(), "before-after")).Build(t.Context(), s))
	mltest.Holds(t, out.Figure.Panels[3].X.Label, "Cu, after the steps")
}
