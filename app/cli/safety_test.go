package cli

import (
	"fmt"
	"os"
	"testing"

	"ecotone/app/studytest"
	"ecotone/ml/mltest"
)

func TestAnOutputCannotJoinOrReplaceTheFilesOfAnInputFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	mltest.OK(t, os.Mkdir("casts", 0o777))
	cast := studytest.Lines("Class,a,b", 20, func(i int) string { return fmt.Sprintf("%c,%d,%d", 'x'+i%2, i*7%11, i*5%13) })
	mltest.Write(t, "casts", "a.csv", cast)
	mltest.Write(t, "casts", "b.csv", cast)
	mltest.Write(t, ".", "one.csv", cast)
	for _, line := range []string{
		"table casts leaderboard -o casts/b.csv", "transform casts -o casts/../casts/new.csv", "predict one.csv casts -o casts/new.csv",
	} {
		status, _, stderr := run(line)
		mltest.Holds(t, stderr, "input files")
		if files := mltest.Must(os.ReadDir("casts")); status == 0 || len(files) != 2 || mltest.Read("casts/b.csv") != cast {
			t.Errorf("%s: status %d, with %v", line, status, files)
		}
	}
	succeed(t, "train casts -o casts/study.ecotone") // which is not read as a cast
}

func TestAnOutputThatCannotBeWrittenIsRefusedBeforeAnyWork(t *testing.T) {
	inExample(t)
	mltest.Write(t, ".", "days.toml", samples+"[[model]]\nkind = 'mlp'\nunits = 2000\nepochs = 100000")
	for _, line := range []string{
		"train days.toml -o nofolder/s.ecotone", "table days.toml leaderboard -o nofolder/s.csv", "report days.toml -o nofolder/s.html",
		"plot days.toml --figure regions -o nofolder/s.png", "predict days.toml atlantic-samples.csv -o nofolder/s.csv",
		"plot days.toml -o days.toml/figures",
	} {
		_, _, stderr := run(line)
		mltest.Holds(t, stderr, "cannot write")
	}
}
