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
	"ecotone/plots/plotter"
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

func TestASearchHasANamedLineForEachModelAndEachOtherValue(t *testing.T) {
	model := func(name, step string, components ...any) recipe.Entry {
		steps := []recipe.Entry{{Kind: step, Params: map[string]any{"components": components}}}
		return recipe.Entry{Kind: "knn", Name: name, Steps: steps, Params: map[string]any{"k": []any{1, 9}}}
	}
	s := hiddenClasses(t, nil).Edited(func(r *recipe.Recipe) {
		r.Models = []recipe.Entry{model("knn", "pca", 4, 1, 2), model("knn 2", "lda", 1, 2)}
	})
	figure := mltest.Must(regions(s, "search").Build(t.Context(), s)).Figure
	var legend []string
	for _, key := range figure.Legend {
		legend = append(legend, fmt.Sprint(key.Name, " ", key.Dashed))
	}
	mltest.Holds(t, fmt.Sprint(legend), "[PCA, k = 1 false PCA, k = 9 false LDA, k = 1 true LDA, k = 9 true]")
	scores := mltest.Must(s.Leaderboard(t.Context())).Standings
	layers := figure.Panels[0].Plotters
	pca, _ := layers[len(layers)-3].(plotter.Line)
	mltest.Near(t, 1e-9, pca.Y, 100*scores[3].Accuracy, 100*scores[5].Accuracy, 100*scores[1].Accuracy)
	lda, _ := layers[len(layers)-1].(plotter.Line)
	mltest.Near(t, 0, lda.X, 0, 1)
}

func TestBoxesHaveADotForEachOutlier(t *testing.T) {
	s := studytest.FromText(t, "Class,Ni\nx,-40.5\nx,2\ny,3\ny,4\nx,5\ny,6\nx,7\ny,13\nx,14\n")
	panel := mltest.Must(regions(s, "boxes").Build(t.Context(), s)).Figure.Panels[0]
	mltest.Near(t, 0, samplesOf(panel).Y, -40.5, 14)
}
