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

func TestThePublishedPipelineOnTheExample(t *testing.T) {
	s := studytest.Example("climates").Edited(func(r *recipe.Recipe) {
		r.Models = r.Models[:1]
		r.Validation.AlsoShuffled = true
	})
	board := mltest.Must(s.Leaderboard(t.Context()))
	// scikit-learn gives 91.14% in shuffled folds, and 80.8% in blocks of 10°. Beck's rules give 81.3%.
	mltest.Near(t, 0.003, []float64{board.Standings[0].Shuffled.Accuracy, board.Baselines[1].Accuracy}, 0.9114, 0.813)
	mltest.Near(t, 0.015, []float64{board.Standings[0].Accuracy}, 0.808)
}

// Mild winters of −1 °C are C to Kottek, and D to Beck.
func TestTheVersionOfTheRulesDecidesLabelsAndBaselines(t *testing.T) {
	text := studytest.Lines("Cls"+monthNames("T%02d")+monthNames("P%02d"), 20, func(i int) string {
		code, winter := "Dfb", -1.0
		if i%2 == 0 {
			code, winter = "Cfb", 3
		}
		return fmt.Sprintf("%s,%g,5,6,9,13,16,18,18,15,11,8,6%s", code, winter, strings.Repeat(fmt.Sprint(",", 60+i), 12))
	})
	for labels, want := range map[[2]string]string{
		{"", ""}:           "[Cfb Dfb] Köppen rules 0.5 Köppen rules (Beck) 1",
		{"", "kottek"}:     "[Cfb Dfb] Köppen rules 0.5",
		{"koppen", "beck"}: "[Cfb Dfb] Köppen rules (Beck) 1",
	} {
		s := studytest.FromText(t, text).Edited(func(r *recipe.Recipe) {
			r.Labels = recipe.Labels{By: labels[0], Rules: labels[1]}
		})
		board := mltest.Must(studytest.Reopened(t, s).Leaderboard(t.Context()))
		got := fmt.Sprint(board.Rows.ClassNames())
		for _, baseline := range board.Baselines[1:] {
			got += fmt.Sprint(" ", baseline.Model, " ", baseline.Accuracy)
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", labels, got, want)
		}
	}
}

// monthNames returns the end of a header, with a column for each month's number.
func monthNames(format string) (names string) {
	for month := 1; month <= 12; month++ {
		names += "," + fmt.Sprintf(format, month)
	}
	return names
}
