package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ecotone/app/study/recipe"
	"ecotone/assets"
	"ecotone/ml/mltest"
)

func example() *Study { return mltest.Must(OpenExample(assets.Examples[0])) }

// small returns the study of a generated file, whose header names a label, two features and a group.
func small(t *testing.T, header string) *Study {
	t.Helper()
	var text strings.Builder
	d := mltest.Blobs(24, 2, 2, 1)
	for i, y := range d.Y {
		fmt.Fprintf(&text, "\n%c,%.2f,%.2f,%d", 'A'+y, 34+d.X.Row(i)[0]/4, 8+d.X.Row(i)[1], 2000+i/4)
	}
	return mltest.Must(Open(mltest.Write(t, t.TempDir(), "small.csv", header+text.String())))
}

const stations = "WaterMass,Salinity,Theta,Station"

func trained(t *testing.T, s *Study) *Study {
	t.Helper()
	if left, err := s.Train(t.Context(), Unlimited, func() {}); left != 0 || err != nil {
		t.Fatalf("training left %v, %v", left, err)
	}
	return s
}

func edited(s *Study, edit func(*recipe.Recipe)) *Study { return s.With(s.Recipe().Edited(edit)) }

// known lists the models and scores that need no more work.
func known(t *testing.T, s *Study) string {
	t.Helper()
	var have []string
	for _, standing := range mltest.Must(s.Idle().Leaderboard(t.Context())).Standings {
		if _, err := s.Idle().Model(t.Context(), standing.Model); err == nil {
			have = append(have, standing.Model)
		}
		if standing.Err == nil {
			have = append(have, standing.Model+"-scores")
		}
	}
	return strings.Join(have, " ")
}

const everything = "knn knn-scores tree tree-scores"

func TestWithKeepsExactlyWhatStillHolds(t *testing.T) {
	s := trained(t, small(t, stations))
	for name, c := range map[string]struct {
		edit func(*recipe.Recipe)
		want string
	}{
		"figure":   {func(r *recipe.Recipe) { r.Set("regions", "samples", false) }, everything},
		"default":  {func(r *recipe.Recipe) { r.Models[0].Params["k"] = 5 }, everything},
		"k":        {func(r *recipe.Recipe) { r.Models[0].Params["k"] = 3 }, "tree tree-scores"},
		"folds":    {func(r *recipe.Recipe) { r.Validation.Folds = 3 }, "knn tree"},
		"seed":     {func(r *recipe.Recipe) { r.Validation.Seed = new(int64(2)) }, ""},
		"step":     {func(r *recipe.Recipe) { r.Steps[0].Kind = "robust" }, ""},
		"columns":  {func(r *recipe.Recipe) { r.Steps[0].Columns = []string{"Theta"} }, ""},
		"features": {func(r *recipe.Recipe) { r.Data.Features = []string{"Theta"} }, ""},
		"label":    {func(r *recipe.Recipe) { r.Data.Label = "Station" }, ""},
	} {
		next := edited(s, c.edit)
		if got := known(t, next); got != c.want || (next.TrainingKey() == s.TrainingKey()) != (got == everything) {
			t.Errorf("%s: kept %q, want %q", name, got, c.want)
		}
	}
}

func TestNothingIsTrainedUnasked(t *testing.T) {
	s := small(t, stations)
	mltest.Must(s.Idle().Train(t.Context(), Unlimited, func() {}))
	if left := mltest.Must(s.Train(t.Context(), 0, func() {})); left <= 0 || known(t, s) != "" {
		t.Errorf("an idle view and an empty budget trained %q, and left %v", known(t, s), left)
	}
}

func TestTheBudgetCountsTheFitOfANewWinner(t *testing.T) {
	with := func(s *Study, k any) *Study { return edited(s, func(r *recipe.Recipe) { r.Models[0].Params["k"] = k }) }
	s := with(trained(t, with(small(t, stations), 1000)), []any{1000, 3})
	mltest.Must(s.Leaderboard(t.Context()))
	if left := mltest.Must(s.Train(t.Context(), 0, func() {})); left <= 0 {
		t.Errorf("an empty budget trained %q", known(t, s))
	}
}

func TestCancelledWorkIsTakenUpAgain(t *testing.T) {
	s := small(t, stations)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := s.Train(ctx, Unlimited, cancel); !errors.Is(err, context.Canceled) || known(t, s) != "knn" {
		t.Errorf("got %v, with %q", err, known(t, s))
	}
	mltest.Holds(t, known(t, trained(t, s)), everything)
}

func TestASearchThatCannotRunDoesNotStopOtherModels(t *testing.T) {
	s := edited(small(t, stations), func(r *recipe.Recipe) {
		r.Models[0].Params["k"], r.Validation = []any{1, 3}, recipe.Validation{Folds: 100, Shuffle: true}
	})
	mltest.Refused(t, mltest.Err(s.Models(t.Context(), s.Recipe().ModelNames())), "100 folds need")
	mltest.OK(t, mltest.Err(s.Idle().Model(t.Context(), "tree")))
}

func TestTheSafestSplitIsChosen(t *testing.T) {
	for want, s := range map[string]*Study{
		"whole stations": small(t, stations), "whole years": small(t, "WaterMass,Salinity,Theta,Year"),
		"shuffled rows": small(t, "WaterMass,Salinity,Theta,Other"), "whole 10° blocks": example(),
		"6 folds given by Station": edited(small(t, stations), func(r *recipe.Recipe) { r.Validation.FoldColumn = "station" }),
	} {
		mltest.Holds(t, mltest.Must(s.Split(t.Context())).How, want)
	}
}

func TestRowsSayWhatWasLeftOutOrMerged(t *testing.T) {
	s := mltest.Must(Open(mltest.Write(t, t.TempDir(), "a.csv", "Class,a,b\nx,1,2\nx,2,\nx,2,1\nX,3,4\n,4,5\ny,5,7\n")))
	rows := mltest.Must(s.Rows(t.Context()))
	mltest.Holds(t, strings.Join(rows.Notes, " "), "1 row with a missing feature", "1 row with no label", "X as x")
	if !slices.Equal(rows.Source, []int{0, 2, 3, 5}) || !slices.Equal(rows.Data.Y, []int32{0, 0, 0, 1}) {
		t.Errorf("kept rows %v as %v", rows.Source, rows.Data.Y)
	}
}

func TestRulesAreInTheDatasUnits(t *testing.T) {
	s := mltest.Must(Open(mltest.Write(t, t.TempDir(), "a.csv", "Class,S\nx,34\nx,35\ny,36\ny,38\n")))
	mltest.Holds(t, fmt.Sprint(mltest.Must(s.Tree(t.Context(), "")).Rules().Rows), "[x 2 100% S ≤ 35.5] [y 2 100% S > 35.5]")
}
