package study

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ecotone/app/study/recipe"
	"ecotone/assets"
	"ecotone/ml/mltest"
	"ecotone/ml/names"
)

func fromText(t *testing.T, text string) *Study {
	t.Helper()
	return mltest.Must(Open(mltest.Write(t, t.TempDir(), "table.csv", text)))
}

func TestRunsOfColumnsAreGroups(t *testing.T) {
	for header, want := range map[string]string{
		"Lat,T01,T02,T03,P01,P02,P03,x":                      "T01..T03 P01..P03",
		"x,t_jan,t_feb,t_mar,rain Jan,rain Feb,rain March,y": "t_jan..t_mar rain Jan..rain March",
		"a1,a2,b3,b4,c1,c3,c5,d":                             "",
		"wc2.1_9,wc2.1_10,wc2.1_11,x,y,z,u,v":                "wc2.1_9..wc2.1_11",
	} {
		sheet := mltest.Must(fromText(t, header+"\n1,2,3,4,5,6,7,8\n2,1,4,3,6,5,8,7\n").Sheet(t.Context()))
		if got := strings.Join(names.Of(sheet.Groups, func(g Group) string { return g.Name }), " "); got != want {
			t.Errorf("%s has the groups %q, want %q", header, got, want)
		}
	}
}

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
		fmt.Fprintf(&text, "\n%d%s%s", row, strings.Repeat(fmt.Sprintf(",%d", c.tenths+row), 12), strings.Repeat(fmt.Sprintf(",%d", c.rain+row%4), 12))
		if labelled {
			text.WriteString("," + c.code)
		}
	}
	return text.String()
}

func monthGroups(r *recipe.Recipe) {
	r.Data.Groups = []recipe.Group{
		{Name: "Heat", Columns: []string{"2..13"}, Holds: recipe.Tenths}, {Name: "Rain", Columns: []string{"14..25"}, Holds: recipe.Precipitation},
	}
}

func TestOwnGroupsAreTransformedAsOneAndGiveTheRulesBaseline(t *testing.T) {
	s := edited(fromText(t, numberedFile(true)), func(r *recipe.Recipe) {
		monthGroups(r)
		r.Steps = []recipe.Entry{{Kind: "pca", Columns: []string{"Rain"}, Params: map[string]any{"components": 1}}}
	})
	if got := mltest.Must(s.Prepared(t.Context())).Output.Names; len(got) != 13 || got[0] != "2" || got[12] != "PC1" {
		t.Errorf("the index must be no feature, and Rain must become one component: %v", got)
	}
	board := mltest.Must(s.Leaderboard(t.Context()))
	if rules := board.Baselines[1]; rules.Model != "Köppen rules" || rules.Accuracy != 1 {
		t.Errorf("%s scores %v", rules.Model, rules.Accuracy)
	}
	mltest.Holds(t, board.Verdict(), `No model beats the baseline "Köppen rules"`)
	mltest.Holds(t, board.Rows.Classes[1].LongName, "desert")
}

func TestTheRulesLabelAnUnlabelledTableAndSurviveSaving(t *testing.T) {
	s := edited(fromText(t, numberedFile(false)), func(r *recipe.Recipe) { r.LabelBy(recipe.ByKoppen) })
	mltest.Refused(t, mltest.Err(s.Rows(t.Context())), "twelve monthly")
	s = trained(t, edited(s, monthGroups))
	reopened := mltest.Must(Open(saved(t, s)))
	if got := mltest.Must(reopened.Rows(t.Context())).ClassNames(); !slices.Equal(got, []string{"Af", "BWh", "EF"}) || known(t, reopened) != everything {
		t.Errorf("classes %v, with %q", got, known(t, reopened))
	}
}

func TestShuffledScoresStandBesideTheHonestOnes(t *testing.T) {
	s := trained(t, edited(example(), func(r *recipe.Recipe) { r.Validation.AlsoShuffled = true }))
	want := mltest.Must(edited(example(), func(r *recipe.Recipe) { r.Validation.Shuffle = true }).Leaderboard(t.Context()))
	board := mltest.Must(mltest.Must(Open(saved(t, s))).Idle().Leaderboard(t.Context()))
	mltest.Holds(t, board.Split.How, "10° blocks")
	if got := board.Standings[0]; !board.Complete() || got.Shuffled.Accuracy != want.Standings[0].Accuracy || got.Shuffled.Accuracy == got.Accuracy {
		t.Errorf("blocks give %v and shuffled rows %v; the second should be %v", got.Accuracy, got.Shuffled, want.Standings[0].Accuracy)
	}
}

func TestHeldOutProbabilitiesAreThoseOfThePredictions(t *testing.T) {
	s := trained(t, edited(example(), func(r *recipe.Recipe) { r.Models[0].Params["k"] = []any{1, 7} }))
	held := mltest.Must(s.Idle().HeldOut(t.Context(), "knn"))
	for row, probabilities := range slices.Collect(slices.Chunk(held.Probabilities, 9)) {
		if best := slices.Index(probabilities, slices.Max(probabilities)); int32(best) != held.Predicted[row] {
			t.Fatalf("row %d is predicted as %d from %v", row, held.Predicted[row], probabilities)
		}
	}
}

func TestCompareAllTriesEachFamilyOnceAndAChoiceSticks(t *testing.T) {
	s := small(t, stations)
	rows := mltest.Must(s.Rows(t.Context()))
	once := edited(s, rows.CompareAll)
	s = edited(once, rows.CompareAll)
	if !slices.Equal(once.Recipe().ModelNames(), s.Recipe().ModelNames()) {
		t.Errorf("comparing twice gives %v", s.Recipe().ModelNames())
	}
	board := mltest.Must(s.Leaderboard(t.Context()))
	for _, standing := range board.Standings {
		mltest.OK(t, standing.Err)
	}
	last := board.Standings[board.Order()[len(board.Standings)-1]]
	if got := mltest.Must(edited(s, func(r *recipe.Recipe) { r.Adopt(last.Candidate) }).Model(t.Context(), "")); got.Name() != last.Model {
		t.Errorf("%s answers in place of the adopted %s", got.Name(), last.Model)
	}
}

func TestOneBadCandidateFailsAloneAndAnEndlessSearchIsRefused(t *testing.T) {
	board := mltest.Must(edited(example(), func(r *recipe.Recipe) {
		r.Steps = append(r.Steps, recipe.Entry{Kind: "pca", Params: map[string]any{"components": []any{2, 3}}})
	}).Leaderboard(t.Context()))
	mltest.OK(t, board.Standings[0].Err)
	mltest.Refused(t, board.Standings[1].Err, "components")

	endless := edited(example(), func(r *recipe.Recipe) {
		r.Validation.Folds, r.Validation.Shuffle = 500, true
		r.Models = []recipe.Entry{{Kind: "mlp", Name: "mlp", Params: map[string]any{"epochs": 10_000, "layers": 4, "units": []any{1000, 1001, 1002}}}}
	})
	mltest.Refused(t, mltest.Err(endless.Leaderboard(t.Context())), "too long to finish")
}

func TestThePublishedPipelineOnTheRealTable(t *testing.T) {
	s := edited(mltest.Must(OpenExample(assets.Examples[1])), func(r *recipe.Recipe) {
		r.Data.File, r.Models, r.Validation.AlsoShuffled = mltest.Shared(t, "climate/reference/koppen.csv.gz"), r.Models[:1], true
	})
	board := mltest.Must(s.Leaderboard(t.Context()))
	// scikit-learn gives 90.98% in shuffled folds, and about 78% in blocks. The rules give 81.7%.
	mltest.Near(t, 0.003, []float64{board.Standings[0].Shuffled.Accuracy, board.Baselines[1].Accuracy}, 0.9098, 0.817)
	mltest.Near(t, 0.015, []float64{board.Standings[0].Accuracy}, 0.78)
}

func TestASampleKeepsEveryClassAndItsOwnRows(t *testing.T) {
	rows := mltest.Must(edited(example(), func(r *recipe.Recipe) { r.Data.Sample = 180 }).Rows(t.Context()))
	if !slices.Equal(rows.Data.Counts(), slices.Repeat([]int{20}, 9)) {
		t.Errorf("the classes have %v rows", rows.Data.Counts())
	}
	for row, source := range rows.Source {
		if got := rows.Sheet.Columns[0].Text(source); got != rows.Classes[rows.Data.Y[row]].Label {
			t.Fatalf("row %d is labelled %s in the sheet", row, got)
		}
	}
}
