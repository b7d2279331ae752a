package climate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ecotone/app/domain/climate"
	"ecotone/app/recipe"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
)

// numberedFile is laid out as the published study's: an unnamed index, and months named 2 to 25, in tenths of a degree.
func numberedFile(labelled bool) string {
	var text strings.Builder
	for name := 2; name <= 25; name++ {
		fmt.Fprintf(&text, ",%d", name)
	}
	climates := []struct {
		code         string
		tenths, rain int
	}{{"Af", 260, 200}, {"BWh", 250, 2}, {"EF", -200, 10}}
	if labelled {
		text.WriteString(",Cls")
	}
	for row := range 30 {
		c := climates[row%3]
		heat := strings.Repeat(fmt.Sprintf(",%d", c.tenths+row), 12)
		rain := strings.Repeat(fmt.Sprintf(",%d", c.rain+row%4), 12)
		fmt.Fprintf(&text, "\n%d%s%s", row, heat, rain)
		if labelled {
			text.WriteString("," + c.code)
		}
	}
	return text.String()
}

func monthGroups(r *recipe.Recipe) {
	r.Data.Groups = []recipe.Group{
		{Name: "Heat", Columns: []string{"2..13"}, Holds: recipe.Tenths},
		{Name: "Rain", Columns: []string{"14..25"}, Holds: recipe.Precipitation},
	}
}

func TestOwnGroupsAreTransformedAsOneAndGiveTheRulesBaseline(t *testing.T) {
	s := studytest.FromText(t, numberedFile(true)).Edited(func(r *recipe.Recipe) {
		monthGroups(r)
		r.Steps = []recipe.Entry{{Kind: "pca", Columns: []string{"Rain"}, Params: map[string]any{"components": 1}}}
	})
	got := mltest.Must(s.Prepared(t.Context())).Output.Schema.Names()
	if len(got) != 13 || got[0] != "2" || got[12] != "PC1" {
		t.Errorf("the index must be no feature, and Rain must become one component: %v", got)
	}
	board := mltest.Must(s.Leaderboard(t.Context()))
	if rules := board.Baselines[1]; rules.Model != "Köppen rules" || rules.Accuracy != 1 {
		t.Errorf("%s scores %v", rules.Model, rules.Accuracy)
	}
	mltest.Holds(t, view.Verdict(board), `No model beats the baseline "Köppen rules"`)
	mltest.Holds(t, board.Rows.Classes[1].LongName, "desert")
}

func TestTheRulesLabelAnUnlabelledTableAndSurviveSaving(t *testing.T) {
	s := studytest.FromText(t, numberedFile(false)).Edited(func(r *recipe.Recipe) { r.LabelBy(climate.ByKoppen) })
	mltest.Refused(t, mltest.Err(s.Rows(t.Context())), "twelve monthly")
	s = studytest.Trained(t, s.Edited(monthGroups))
	reopened := studytest.Reopened(t, s)
	classes := mltest.Must(reopened.Rows(t.Context())).ClassNames()
	known := studytest.Known(t, reopened)
	if !slices.Equal(classes, []string{"Af", "BWh", "EF"}) || known != studytest.Everything {
		t.Errorf("classes %v, with %q", classes, known)
	}
}

func TestThePublishedPipelineOnTheRealTable(t *testing.T) {
	s := studytest.Example("climates").Edited(func(r *recipe.Recipe) {
		r.Data.File = mltest.Shared(t, "climate/reference/koppen.csv.gz")
		r.Models = r.Models[:1]
		r.Validation.AlsoShuffled = true
	})
	board := mltest.Must(s.Leaderboard(t.Context()))
	// scikit-learn gives 90.98% in shuffled folds, and about 78% in blocks. The rules give 81.7%.
	mltest.Near(t, 0.003, []float64{board.Standings[0].Shuffled.Accuracy, board.Baselines[1].Accuracy}, 0.9098, 0.817)
	mltest.Near(t, 0.015, []float64{board.Standings[0].Accuracy}, 0.78)
}

func TestThePublishedPipelineOnTheGeneratedWorld(t *testing.T) {
	s := studytest.Example("climates").Edited(func(r *recipe.Recipe) {
		r.Models = r.Models[:1]
		r.Validation.AlsoShuffled = true
	})
	board := mltest.Must(s.Leaderboard(t.Context()))
	// scikit-learn 1.8 gives 92.5% in shuffled folds, and 87.0% in blocks, each with a draw of its own.
	mltest.Near(t, 0.004, []float64{board.Standings[0].Shuffled.Accuracy}, 0.925)
	mltest.Near(t, 0.015, []float64{board.Standings[0].Accuracy}, 0.870)
	mltest.Near(t, 0, []float64{board.Baselines[1].Accuracy}, 1) // the rules made this world's labels
}
