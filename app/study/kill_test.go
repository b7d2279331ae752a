package study

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"ecotone/app/study/recipe"
	"ecotone/ml/mltest"
)

const keepSavingKey = "ECOTONE_TEST_KEEP_SAVING"

// TestMain lets the test binary be the process that TestKillsWhileSaving kills.
func TestMain(m *testing.M) {
	path := os.Getenv(keepSavingKey)
	if path == "" {
		os.Exit(m.Run())
	}
	s := mltest.Must(Open(path))
	fmt.Println("saving")
	for {
		if err := s.Save(context.Background(), path); err != nil {
			panic(err)
		}
	}
}

func TestKillsWhileSaving(t *testing.T) {
	path := saved(t, trained(t, example()))
	want, random := results(t, mltest.Must(Open(path))), rand.New(rand.NewPCG(1, 0))
	for kill := range 200 {
		saver := exec.Command(os.Args[0])
		saver.Env = append(os.Environ(), keepSavingKey+"="+path)
		out := mltest.Must(saver.StdoutPipe())
		mltest.OK(t, saver.Start())
		mltest.Must(bufio.NewReader(out).ReadString('\n'))
		time.Sleep(time.Duration(random.IntN(8000)) * time.Microsecond)
		mltest.OK(t, saver.Process.Kill())
		_ = saver.Wait() // it reports the kill
		if s, err := Open(path); err != nil || kill%40 == 0 && !reflect.DeepEqual(results(t, s), want) {
			t.Fatalf("after kill %d the study opens with %v, or with other results", kill, err)
		}
	}
	if interrupted, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*.part")); len(interrupted) == 0 {
		t.Error("no kill came in mid-write, so nothing was tested")
	}
}

func TestAnExportedRecipeGivesTheSameNumbers(t *testing.T) {
	text := "Class,Temp_F,Salinity,Station\n"
	for i := range 40 {
		text += fmt.Sprintf("%c,%d,%g,%d\n", 'a'+i%2, 40+i%2*9+i%11, 34+float64(i%7)/7, i/4)
	}
	fromFile := edited(fromText(t, text), func(r *recipe.Recipe) {
		r.Data.ClassOrder = []string{"b"}
		r.Models[0].Params["k"], r.Classes = []any{1, 3}, []recipe.ClassStyle{{Label: "b", Name: "Bee"}}
	})
	for name, s := range map[string]*Study{"file": fromFile, "saved": mltest.Must(Open(saved(t, fromFile))), "built-in": example()} {
		path := filepath.Join(t.TempDir(), "again.toml")
		mltest.OK(t, s.WriteRecipe(t.Context(), path))
		want, got := mltest.Must(s.Leaderboard(t.Context())), mltest.Must(mltest.Must(Open(path)).Leaderboard(t.Context()))
		if !reflect.DeepEqual(got.Listing(), want.Listing()) || !slices.Equal(got.Rows.Data.X.Data, want.Rows.Data.X.Data) {
			t.Errorf("%s: the recipe gives\n%v\nand the study\n%v", name, got.Listing(), want.Listing())
		}
	}
	if got := mltest.Must(fromFile.Rows(t.Context())); !slices.Equal(got.ClassNames(), []string{"Bee", "a"}) || got.Data.Y[0] != 1 {
		t.Errorf("the listed class should come first, with its rows: %v, %v", got.ClassNames(), got.Data.Y[:2])
	}
}
