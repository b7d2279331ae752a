package archive_test

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"ecotone/app/archive"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
)

const keepSavingKey = "ECOTONE_TEST_KEEP_SAVING"

// TestMain lets the test binary be the process that TestKillsWhileSaving kills.
func TestMain(m *testing.M) {
	path := os.Getenv(keepSavingKey)
	if path == "" {
		os.Exit(m.Run())
	}
	s := mltest.Must(studytest.Open(path))
	fmt.Println("saving")
	for {
		if err := archive.Save(context.Background(), s, path); err != nil {
			panic(err)
		}
	}
}

func TestKillsWhileSaving(t *testing.T) {
	path := studytest.Saved(t, studytest.Trained(t, studytest.Waters()))
	want, random := results(t, mltest.Must(studytest.Open(path))), rand.New(rand.NewPCG(1, 0))
	for kill := range 200 {
		saver := exec.Command(os.Args[0])
		saver.Env = append(os.Environ(), keepSavingKey+"="+path)
		out := mltest.Must(saver.StdoutPipe())
		mltest.OK(t, saver.Start())
		mltest.Must(bufio.NewReader(out).ReadString('\n'))
		time.Sleep(time.Duration(random.IntN(8000)) * time.Microsecond)
		mltest.OK(t, saver.Process.Kill())
		_ = saver.Wait() // it reports the kill
		if s, err := studytest.Open(path); err != nil || kill%40 == 0 && !reflect.DeepEqual(results(t, s), want) {
			t.Fatalf("after kill %d the study opens with %v, or with other results", kill, err)
		}
	}
	if interrupted, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*.part")); len(interrupted) == 0 {
		t.Error("no kill came in mid-write, so nothing was tested")
	}
}
