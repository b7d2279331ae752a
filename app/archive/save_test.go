package archive_test

import (
	"archive/zip"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"ecotone/app/archive"
	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
)

// results returns the scores and each model's answers, without training.
func results(t *testing.T, s *study.Study) []any {
	t.Helper()
	board := mltest.Must(s.Idle().Leaderboard(t.Context()))
	all := []any{view.Scores(board), board.Split.How, board.Rows.Classes, board.Rows.Data.Schema}
	for _, m := range mltest.Must(s.Idle().Models(t.Context(), s.Recipe().ModelNames())) {
		all = append(all, m.Title(), mltest.Must(m.Probabilities(t.Context(), board.Rows.Data.X)))
	}
	return all
}

func TestASavedStudyNeedsNoFilesAndNoTraining(t *testing.T) {
	search := func(r *recipe.Recipe) { r.Models[0].Params["k"] = []any{3, 1, 500} }
	s := studytest.Trained(t, studytest.Small(t, studytest.Stations).Edited(search))
	path := studytest.Saved(t, s)
	mltest.OK(t, os.Remove(s.Inputs()[0]))
	opened := mltest.Must(studytest.Open(path))
	for _, again := range []*study.Study{opened, studytest.Reopened(t, opened)} {
		if got, want := results(t, again), results(t, s); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	back := opened.Edited(func(r *recipe.Recipe) { r.Data.Decimal = "comma" }).With(opened.Recipe())
	mltest.OK(t, mltest.Err(back.Rows(t.Context())))
}

func TestASavedStudyKeepsItsCodesAndMissingWords(t *testing.T) {
	text := "Class,Region,z\n" + strings.Repeat("01,NA,-100\n010,EU,-2000\n10,NA,-3000\n", 10)
	s := studytest.Trained(t, studytest.FromText(t, text).Edited(func(r *recipe.Recipe) {
		r.Data.MissingWords = []string{}
		r.Data.SetRole("z", quantity.Quantity{Role: quantity.Depth})
		r.Data.Features = []string{"z"}
	}))
	opened := studytest.Reopened(t, s)
	rows := mltest.Must(opened.Rows(t.Context()))
	if got := fmt.Sprint(rows.ClassNames(), rows.Sheet.Columns[1].Levels); got != "[01 010 10] [NA EU]" {
		t.Errorf("got %s", got)
	}
	if opened.Recipe().Data.MissingWords == nil || !reflect.DeepEqual(results(t, opened), results(t, s)) {
		t.Error("the study opens with other options or results")
	}
}

func TestASavedStudyKeepsItsSection(t *testing.T) {
	s := studytest.Waters()
	want := mltest.Must(ocean.SectionSheet(t.Context(), s))
	got := mltest.Must(ocean.SectionSheet(t.Context(), studytest.Reopened(t, s)))
	if !reflect.DeepEqual(view.Columns(got), view.Columns(want)) {
		t.Errorf("got %v, want %v", view.Columns(got), view.Columns(want))
	}
}

func TestADamagedStudyIsRefusedOrUnharmed(t *testing.T) {
	s, folder := studytest.Trained(t, studytest.Small(t, studytest.Stations)), t.TempDir()
	whole, want := mltest.Read(studytest.Saved(t, s)), results(t, s)
	path := mltest.Write(t, folder, "cut"+archive.Extension, whole)
	for size := len(whole) - 1; size >= 0; size-- {
		mltest.OK(t, os.Truncate(path, int64(size)))
		mltest.Refused(t, mltest.Err(studytest.Open(path)), "cut.ecotone is truncated")
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 400 {
		damaged := []byte(whole)
		damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
		path := mltest.Write(t, folder, "bad"+archive.Extension, string(damaged))
		if opened, err := studytest.Open(path); err != nil {
			mltest.Refused(t, err, "damaged")
		} else if !reflect.DeepEqual(results(t, opened), want) {
			t.Fatal("a damaged study opens with other results")
		}
	}
}

func TestANewerFormatAsksForAnUpdate(t *testing.T) {
	var file strings.Builder
	zipped := zip.NewWriter(&file)
	mltest.Must(mltest.Must(zipped.Create("manifest.json")).Write([]byte(`{"application": "ecotone", "format": 99}`)))
	mltest.OK(t, zipped.Close())
	path := mltest.Write(t, t.TempDir(), "new"+archive.Extension, file.String())
	mltest.Refused(t, mltest.Err(studytest.Open(path)), "newer Ecotone")
}

func TestACancelledSaveLeavesTheOldFile(t *testing.T) {
	s := studytest.Trained(t, studytest.Small(t, studytest.Stations))
	path := mltest.Write(t, t.TempDir(), "s"+archive.Extension, "old")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	mltest.Refused(t, archive.Save(ctx, s, path), "canceled")
	mltest.Holds(t, mltest.Read(path), "old")
}
