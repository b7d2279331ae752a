package study

import (
	"archive/zip"
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"ecotone/app/study/recipe"
	"ecotone/ml/mltest"
)

func saved(t *testing.T, s *Study) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "s"+Extension)
	mltest.OK(t, s.Save(t.Context(), path))
	return path
}

// results returns the scores and each model's answers, without training.
func results(t *testing.T, s *Study) []any {
	t.Helper()
	board := mltest.Must(s.Idle().Leaderboard(t.Context()))
	all := []any{board.Listing(), board.Split.How, board.Rows.Classes, board.Rows.Features}
	for _, m := range mltest.Must(s.Idle().Models(t.Context(), s.Recipe().ModelNames())) {
		all = append(all, m.Title(), mltest.Must(m.Probabilities(t.Context(), board.Rows.Data.X)))
	}
	return all
}

func TestASavedStudyNeedsNoFilesAndNoTraining(t *testing.T) {
	s := trained(t, edited(small(t, stations), func(r *recipe.Recipe) { r.Models[0].Params["k"] = []any{3, 1, 500} }))
	path := saved(t, s)
	mltest.OK(t, os.Remove(s.Inputs()[0]))
	opened := mltest.Must(Open(path))
	for _, again := range []*Study{opened, mltest.Must(Open(saved(t, opened)))} {
		if got, want := results(t, again), results(t, s); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	back := edited(opened, func(r *recipe.Recipe) { r.Data.Decimal = "comma" }).With(opened.Recipe())
	mltest.OK(t, mltest.Err(back.Rows(t.Context())))
}

func TestASavedStudyKeepsItsSection(t *testing.T) {
	s := example()
	want, got := mltest.Must(s.SectionSheet(t.Context())), mltest.Must(mltest.Must(Open(saved(t, s))).SectionSheet(t.Context()))
	if !reflect.DeepEqual(got.Listing(), want.Listing()) {
		t.Errorf("got %v, want %v", got.Listing(), want.Listing())
	}
}

func TestADamagedStudyIsRefusedOrUnharmed(t *testing.T) {
	s, folder := trained(t, small(t, stations)), t.TempDir()
	whole, want := mltest.Read(saved(t, s)), results(t, s)
	path := mltest.Write(t, folder, "cut"+Extension, whole)
	for size := len(whole) - 1; size >= 0; size-- {
		mltest.OK(t, os.Truncate(path, int64(size)))
		mltest.Refused(t, mltest.Err(Open(path)), "cut.ecotone is truncated")
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 400 {
		damaged := []byte(whole)
		damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
		if opened, err := Open(mltest.Write(t, folder, "bad"+Extension, string(damaged))); err != nil {
			mltest.Refused(t, err, "damaged")
		} else if !reflect.DeepEqual(results(t, opened), want) {
			t.Fatal("a damaged study opens with other results")
		}
	}
}

func TestANewerFormatAsksForAnUpdate(t *testing.T) {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	mltest.Must(mltest.Must(archive.Create(manifestMember)).Write([]byte(`{"application": "ecotone", "format": 99}`)))
	mltest.OK(t, archive.Close())
	mltest.Refused(t, mltest.Err(Open(mltest.Write(t, t.TempDir(), "new"+Extension, file.String()))), "newer Ecotone")
}

func TestACancelledSaveLeavesTheOldFile(t *testing.T) {
	s, path := trained(t, small(t, stations)), mltest.Write(t, t.TempDir(), "s"+Extension, "old")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	mltest.Refused(t, s.Save(ctx, path), "canceled")
	mltest.Holds(t, mltest.Read(path), "old")
}
