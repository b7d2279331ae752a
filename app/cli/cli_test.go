package cli

import (
	"encoding/json"
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ecotone/ml/mltest"
)

var update = flag.Bool("update", false, "rewrite docs/reference.md")

func run(line string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = Program{Version: "1.2.3", Stdout: &out, Stderr: &errs}.Run(strings.Fields(line))
	return status, out.String(), errs.String()
}

func succeed(t *testing.T, line string) string {
	t.Helper()
	status, stdout, stderr := run(line)
	if status != 0 {
		t.Fatalf("%s: status %d: %s", line, status, stderr)
	}
	return stdout
}

// inExample moves to a folder that holds the example and its study.
func inExample(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	succeed(t, "example water-masses .")
	mltest.Holds(t, succeed(t, "train recipe.toml -o a.ecotone"), "knn (k = 5)\ntree (depth = 10)\n")
}

const samples = "[data]\nfile = 'atlantic-samples.csv'\n"

func TestCommandsPrint(t *testing.T) {
	inExample(t)
	for line, want := range map[string]string{
		"--version": "ecotone 1.2.3", "--licenses": "The Ecotone authors", "--help": "Try:", "help predict": "ecotone predict atlantic.ecotone", "example": "water-masses",
		"inspect atlantic-samples.csv": "potential temperature", "inspect a.ecotone": "720 rows",
		"inspect woce-a03-bottles.csv --role Theta_C=conservative_temperature": "conservative temperature",
		"evaluate atlantic-samples.csv":                                        "10° blocks held out", "evaluate a.ecotone": "baseline: most common class",
		"table a.ecotone rules": "Salinity_PSU ≤ 3", "table recipe.toml per-class --set candidate=tree": "Subtropical",
	} {
		mltest.Holds(t, succeed(t, line), want)
	}
}

func TestCommandsWrite(t *testing.T) {
	inExample(t)
	for line, want := range map[string]string{
		"transform recipe.toml":                                  "WaterMass,Salinity_PSU,Theta_C\nSTUW,",
		"predict a.ecotone atlantic-samples.csv --model tree":    "Depth_m,Predicted,Confidence,Unfamiliar\nSTUW,Subtropical Surface Water,35.821,26.862,6.5,-31.5,30,STUW,0.9",
		"predict a.ecotone atlantic-samples.csv --probabilities": "Confidence,Unfamiliar,P_AABW,P_AAIW,",
		"table a.ecotone leaderboard":                            "Model,Accuracy,",
	} {
		succeed(t, line+" -o out.csv")
		mltest.Holds(t, mltest.Read("out.csv"), want)
	}
	succeed(t, "report a.ecotone --title Atlantic -o a.html")
	mltest.Holds(t, mltest.Read("a.html"), "<h1>Atlantic</h1>", "Ecotone 1.2.3")
	succeed(t, "plot a.ecotone --figure transect --set models=knn --x-range -60,30 --size 640x480 -o t.png")
	if size := mltest.Must(png.DecodeConfig(strings.NewReader(mltest.Read("t.png")))); size.Width != 640 || size.Height != 480 {
		t.Errorf("got %+v", size)
	}
	mltest.Holds(t, succeed(t, "plot recipe.toml --size 400x300 --format svg -o all"), "regions.svg", "transect.svg")
	mltest.Holds(t, mltest.Read("all/regions.svg"), "AAIW")
}

func TestOpenHandsTheFileToTheWindow(t *testing.T) {
	path, opened := mltest.Write(t, t.TempDir(), "a.csv", ""), ""
	p := Program{Stdout: t.Output(), Stderr: t.Output(), Window: func(file string) error { opened = file; return nil }}
	if status := p.Run([]string{path}); status != 0 || opened != path {
		t.Errorf("opened %q with status %d", opened, status)
	}
}

func TestInspectJSON(t *testing.T) {
	t.Chdir(t.TempDir())
	mltest.Write(t, ".", "a.csv", "Salinity_PSU,WaterMass,Date\n34,AABW,1990-01-01\n,AABW,1991-05-15\n36,MOW,1990-02-01\n")
	mltest.Holds(t, succeed(t, "inspect a.csv --json"), `{"rows":3,"columns":[`,
		`{"name":"Salinity_PSU","type":"number","role":"salinity","kind":"practical","missing":1,"min":34,"max":36,"mean":35}`,
		`{"name":"WaterMass","type":"text","role":"label","missing":0,"levels":{"AABW":2,"MOW":1}}`,
		`{"name":"Date","type":"date","role":"date","missing":0,"min":"1990-01-01","max":"1991-05-15"}`)
}

func TestEvaluateJSON(t *testing.T) {
	inExample(t)
	mltest.Write(t, ".", "r.toml", samples+"[[model]]\nkind = 'knn'\nk = [500, 5, 9000]")
	var got struct {
		Rows, Best         int
		Classes            []string
		Results, Baselines []map[string]any
	}
	mltest.OK(t, json.Unmarshal([]byte(succeed(t, "evaluate r.toml --json")), &got))
	if got.Rows != 720 || got.Best != 1 || len(got.Classes) != 9 || len(got.Results) != 3 || len(got.Baselines) == 0 {
		t.Fatalf("got %+v", got)
	}
	mltest.Holds(t, fmt.Sprint(got.Results[1]), "model:knn", "params:map[knn.k:5]", "[accuracy:0.9", "adjusted_rand:0.",
		"precision:0.9", "recall:0.9", "f1:0.9", "fold_accuracy:[", "confusion:[[")
	mltest.Holds(t, fmt.Sprint(got.Results[2]["error"]), "k is 9000")
}

func TestBadInputNamesTheCauseAndLeavesNoFile(t *testing.T) {
	inExample(t)
	const knn = "[[model]]\nkind = 'knn'\n"
	for name, content := range map[string]string{
		"empty.csv": "", "binary.csv": strings.Repeat("\x7fELF\x00\x01\x02\x00\x00\xff", 50), "one.csv": "Class,a\nx,1\nx,2\n",
		"text.csv": "Class,a\nx,p\ny,q\nx,r\n", "flat.csv": "Class,a,b\nx,1,7\ny,2,7\n", "huge.csv": "Class,a\nx,1\ny,-1e200\n",
		"stray.csv":     "Salinity,Theta\n" + strings.Repeat("35,4\n", 50_000) + "35,oops\n",
		"fresh.csv":     "Latitude,Depth_m,Theta_C\n0,0,9\n0,90,8\n1,0,9\n1,90,8\n",
		"k.toml":        samples + knn + "k = 9000",
		"flat.toml":     "[data]\nfile = 'flat.csv'\nfeatures = ['b']\n" + knn,
		"column.toml":   samples + "label = 'Watermas'\n" + knn,
		"step.toml":     samples + knn + "[[model.step]]\nkind = 'standard'\ncolumns = ['Thta']",
		"section.toml":  samples + knn + "[transect]\nfile = 'fresh.csv'",
		"short.ecotone": mltest.Read("a.ecotone")[:2000],
	} {
		mltest.Write(t, ".", name, content)
	}
	before := len(mltest.Must(filepath.Glob("*")))
	for line, want := range map[string]string{
		"train empty.csv -o o.ecotone":                            "empty.csv: the file is empty",
		"train binary.csv -o o.ecotone":                           "binary file",
		"train one.csv -o o.ecotone":                              "one class only",
		"train text.csv -o o.ecotone":                             `many different values: a. In line 2, column "a"`,
		"train huge.csv -o o.ecotone":                             "-1e+200 in data row 2",
		"train k.toml -o o.ecotone":                               "k.toml, line 3: knn: k is 9000, but there are only 720",
		"evaluate k.toml":                                         "k.toml, line 3: knn: k is 9000",
		"transform flat.toml -o o.csv":                            "no column can serve as a feature. Left out of the features as constant: b.",
		"evaluate column.toml":                                    `line 3: unknown column "Watermas"; the nearest is "WaterMass"`,
		"evaluate step.toml":                                      `line 7: standard: unknown feature "Thta"`,
		"plot section.toml -o figures":                            "fresh.csv: the model needs practical salinity",
		"predict short.ecotone fresh.csv -o o.csv":                "short.ecotone is truncated",
		"predict a.ecotone stray.csv -o o.csv":                    `line 50002, column "Theta"`,
		"predict a.ecotone stray.csv -o stray.csv":                "one of the input files",
		"predict a.ecotone stray.csv -o o.csv --model tre":        `nearest is "tree"`,
		"predict stray.csv a.ecotone -o o.csv":                    "name the study first",
		"transform recipe.toml -o o.xlsx":                         "should end in .csv",
		"train recipe.toml -o o.zip":                              "must end in .ecotone",
		"plot a.ecotone --figure rules -o o.png":                  "use ecotone table",
		"plot a.ecotone --figure regions -o o.jpg":                ".png, .svg or .pdf",
		"plot a.ecotone --figure regions -o o.png --size 9x":      "1600x1200",
		"plot a.ecotone --figure regions -o o.png --set sample=1": `nearest is "samples"`,
		"evalute recipe.toml":                                     `nearest is "evaluate"`,
		"absent.csv":                                              "absent.csv",
		"recipe.toml":                                             "no window",
	} {
		status, stdout, stderr := run(line)
		mltest.Holds(t, stderr, want)
		if files := mltest.Must(filepath.Glob("*")); status == 0 || stdout != "" || len(files) != before {
			t.Fatalf("%s: status %d, output %q, files %v", line, status, stdout, files)
		}
	}
}

func TestReferencePageIsCurrent(t *testing.T) {
	const page = "../../docs/reference.md"
	want := succeed(t, "reference")
	if *update {
		mltest.OK(t, os.WriteFile(page, []byte(want), 0o666))
	}
	if mltest.Read(page) != want {
		t.Error("docs/reference.md is out of date; run go test ./app/cli -update")
	}
}
