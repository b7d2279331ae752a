package study_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
)

func TestWithKeepsExactlyWhatStillHolds(t *testing.T) {
	s := studytest.Trained(t, studytest.Small(t, studytest.Stations))
	for name, c := range map[string]struct {
		edit func(*recipe.Recipe)
		want string
	}{
		"figure":   {func(r *recipe.Recipe) { r.Set("regions", "samples", false) }, studytest.Everything},
		"default":  {func(r *recipe.Recipe) { r.Models[0].Params["k"] = 5 }, studytest.Everything},
		"k":        {func(r *recipe.Recipe) { r.Models[0].Params["k"] = 3 }, "tree tree-scores"},
		"folds":    {func(r *recipe.Recipe) { r.Validation.Folds = 3 }, "knn tree"},
		"seed":     {func(r *recipe.Recipe) { r.Validation.Seed = new(int64(2)) }, ""},
		"step":     {func(r *recipe.Recipe) { r.Steps[0].Kind = "robust" }, ""},
		"columns":  {func(r *recipe.Recipe) { r.Steps[0].Columns = []string{"Theta"} }, ""},
		"features": {func(r *recipe.Recipe) { r.Data.Features = []string{"Theta"} }, ""},
		"label":    {func(r *recipe.Recipe) { r.Data.Label = "Station" }, ""},
	} {
		next := s.Edited(c.edit)
		if got := studytest.Known(t, next); got != c.want || (next.TrainingKey() == s.TrainingKey()) != (got == studytest.Everything) {
			t.Errorf("%s: kept %q, want %q", name, got, c.want)
		}
	}
}

func TestNothingIsTrainedUnasked(t *testing.T) {
	s := studytest.Small(t, studytest.Stations)
	mltest.Must(s.Idle().Train(t.Context(), study.Unlimited, func() {}))
	if left := mltest.Must(s.Train(t.Context(), 0, func() {})); left <= 0 || studytest.Known(t, s) != "" {
		t.Errorf("an idle view and an empty budget trained %q, and left %v", studytest.Known(t, s), left)
	}
}

func TestTheBudgetCountsTheFitOfANewWinner(t *testing.T) {
	with := func(s *study.Study, k any) *study.Study {
		return s.Edited(func(r *recipe.Recipe) { r.Models[0].Params["k"] = k })
	}
	s := with(studytest.Trained(t, with(studytest.Small(t, studytest.Stations), 1000)), []any{1000, 3})
	mltest.Must(s.Leaderboard(t.Context()))
	if left := mltest.Must(s.Train(t.Context(), 0, func() {})); left <= 0 {
		t.Errorf("an empty budget trained %q", studytest.Known(t, s))
	}
}

func TestCancelledWorkIsTakenUpAgain(t *testing.T) {
	s := studytest.Small(t, studytest.Stations)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := s.Train(ctx, study.Unlimited, cancel); !errors.Is(err, context.Canceled) || studytest.Known(t, s) != "knn" {
		t.Errorf("got %v, with %q", err, studytest.Known(t, s))
	}
	mltest.Holds(t, studytest.Known(t, studytest.Trained(t, s)), studytest.Everything)
}

func TestASearchThatCannotRunDoesNotStopOtherModels(t *testing.T) {
	s := studytest.Small(t, studytest.Stations).Edited(func(r *recipe.Recipe) {
		r.Models[0].Params["k"], r.Validation = []any{1, 3}, recipe.Validation{Folds: 100, Shuffle: true}
	})
	mltest.Refused(t, mltest.Err(s.Models(t.Context(), s.Recipe().ModelNames())), "100 folds need")
	mltest.OK(t, mltest.Err(s.Idle().Model(t.Context(), "tree")))
}

func TestTwinPipelinesKeepTheirProbabilities(t *testing.T) {
	s := studytest.Trained(t, studytest.Waters().Edited(func(r *recipe.Recipe) {
		r.Models = []recipe.Entry{{Kind: "knn", Name: "plain", Params: map[string]any{"k": 50}}, {Kind: "knn", Name: "list", Params: map[string]any{"k": []any{5, 50}}}}
	}))
	mltest.OK(t, mltest.Err(s.Idle().HeldOut(t.Context(), "plain")))
}

func TestRenamingAClassKeepsTheModels(t *testing.T) {
	s := studytest.Trained(t, studytest.Waters()).Edited(func(r *recipe.Recipe) { r.Classes = []recipe.ClassStyle{{Label: "MOW", Name: "Med", Color: "#112233"}} })
	if rows := mltest.Must(s.Rows(t.Context())); studytest.Known(t, s) != studytest.Everything || rows.Classes[4].Name != "Med" || rows.Classes[4].Color.B != 0x33 {
		t.Errorf("it has %q, and the class is %+v", studytest.Known(t, s), rows.Classes[4])
	}
}

func TestShuffledScoresStandBesideTheHonestOnes(t *testing.T) {
	s := studytest.Trained(t, studytest.Waters().Edited(func(r *recipe.Recipe) {
		r.Validation = recipe.Validation{BlockDegrees: 10, AlsoShuffled: true}
	}))
	want := mltest.Must(studytest.Waters().Edited(func(r *recipe.Recipe) { r.Validation.Shuffle = true }).Leaderboard(t.Context()))
	board := mltest.Must(studytest.Reopened(t, s).Idle().Leaderboard(t.Context()))
	mltest.Holds(t, board.Split.How, "10° blocks")
	if got := board.Standings[0]; !board.Complete() || got.Shuffled.Accuracy != want.Standings[0].Accuracy || got.Shuffled.Accuracy == got.Accuracy {
		t.Errorf("blocks give %v and shuffled rows %v; the second should be %v", got.Accuracy, got.Shuffled, want.Standings[0].Accuracy)
	}
}

func TestHeldOutProbabilitiesAreThoseOfThePredictions(t *testing.T) {
	s := studytest.Trained(t, studytest.Waters().Edited(func(r *recipe.Recipe) { r.Models[0].Params["k"] = []any{1, 7} }))
	held := mltest.Must(s.Idle().HeldOut(t.Context(), "knn"))
	for row, probabilities := range slices.Collect(slices.Chunk(held.Probabilities, 9)) {
		if best := slices.Index(probabilities, slices.Max(probabilities)); int32(best) != held.Predicted[row] {
			t.Fatalf("row %d is predicted as %d from %v", row, held.Predicted[row], probabilities)
		}
	}
}

func TestCompareAllTriesEachFamilyOnceAndAChoiceSticks(t *testing.T) {
	s := studytest.Small(t, studytest.Stations)
	rows := mltest.Must(s.Rows(t.Context()))
	once := s.Edited(rows.CompareAll)
	s = once.Edited(rows.CompareAll)
	if !slices.Equal(once.Recipe().ModelNames(), s.Recipe().ModelNames()) {
		t.Errorf("comparing twice gives %v", s.Recipe().ModelNames())
	}
	board := mltest.Must(s.Leaderboard(t.Context()))
	for _, standing := range board.Standings {
		mltest.OK(t, standing.Err)
	}
	last := board.Standings[board.Order()[len(board.Standings)-1]]
	if got := mltest.Must(s.Edited(func(r *recipe.Recipe) { r.Adopt(last.Candidate) }).Model(t.Context(), "")); got.Name() != last.Model {
		t.Errorf("%s answers in place of the adopted %s", got.Name(), last.Model)
	}
}

func TestOneBadCandidateFailsAloneAndAnEndlessSearchIsRefused(t *testing.T) {
	board := mltest.Must(studytest.Waters().Edited(func(r *recipe.Recipe) {
		r.Steps = append(r.Steps, recipe.Entry{Kind: "pca", Params: map[string]any{"components": []any{2, 3}}})
	}).Leaderboard(t.Context()))
	mltest.OK(t, board.Standings[0].Err)
	mltest.Refused(t, board.Standings[1].Err, "components")

	endless := studytest.Waters().Edited(func(r *recipe.Recipe) {
		r.Validation.Folds, r.Validation.Shuffle = 500, true
		r.Models = []recipe.Entry{{Kind: "mlp", Name: "mlp", Params: map[string]any{"epochs": 10_000, "layers": 4, "units": []any{1000, 1001, 1002}}}}
	})
	mltest.Refused(t, mltest.Err(endless.Leaderboard(t.Context())), "too long to finish")
}

func TestAModelTooBigForMemoryIsRefusedUntilThereIsRoom(t *testing.T) {
	machine := *study.MemoryLimit
	defer func() { *study.MemoryLimit = machine }()
	*study.MemoryLimit = func() float64 { return 1000 }
	s := studytest.Trained(t, studytest.Small(t, studytest.Stations))
	mltest.Refused(t, mltest.Err(s.Model(t.Context(), "knn")), "GB of memory", "sample")
	for _, standing := range mltest.Must(s.Idle().Leaderboard(t.Context())).Standings {
		if !errors.Is(standing.Err, study.ErrTooBig) {
			t.Errorf("%s has the error %v", standing, standing.Err)
		}
	}
	*study.MemoryLimit = machine
	mltest.OK(t, mltest.Err(s.HeldOut(t.Context(), "knn")))
}
