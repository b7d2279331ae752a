package cli

import (
	"testing"

	"ecotone/ml/mltest"
)

func TestCommandsRepeatMadeLabelsAndSpareTheFile(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "example a03 .")
	source, bare := mltest.Read("woce-a03-bottles.csv"), mltest.Read("recipe.toml")
	for _, labels := range []string{
		"by = 'clusters'\ncount = 3\nnames = ['Warm', 'Warm', 'Cold']",
		"by = 'polygons'\npolygon = [{name = 'Warm', points = [[30, 8], [40, 8], [36, 40]]}, {name = 'Cold', points = [[30, 8], [40, 8], [35, 0]]}]",
	} {
		mltest.Write(t, ".", "recipe.toml", bare+"[labels]\n"+labels)
		succeed(t, "transform recipe.toml -o first.csv")
		succeed(t, "train recipe.toml -o a.ecotone")
		succeed(t, "transform a.ecotone -o second.csv")
		mltest.Holds(t, mltest.Read("first.csv"), "\nWarm,", "\nCold,")
		if mltest.Read("first.csv") != mltest.Read("second.csv") || mltest.Read("woce-a03-bottles.csv") != source {
			t.Errorf("%s: the labels or the file changed", labels)
		}
	}
}
