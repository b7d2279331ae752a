package figuretest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"ecotone/app/cli"
	"ecotone/ml/mltest"
)

// study is a recipe on the data of a built-in example.
type study struct {
	name, example, recipe string
	only                  []string // the figures to draw; nil for all

	write, draw sync.Once
	figures     string // the folder that has each figure in each format
}

// waters has 80 samples of each of nine water masses, and a section along 25°W.
var waters = &study{name: "waters", example: "water-masses", recipe: `
step = [{kind = "standard"}]
model = [{kind = "knn", k = [1, 5, 25]}, {kind = "tree", depth = 10}, {kind = "mlp", epochs = 8, units = 8}]
validation = {block_degrees = 10}

[data]
file = "atlantic-samples.csv"
label = "WaterMass"
features = ["Salinity_PSU", "Theta_C"]

[transect]
file = "section-atlantic-25w.csv"

[mixing]
tracers = ["Theta_C", "Salinity_PSU"]
source = [
	{name = "NADW", values = {Salinity_PSU = 34.9, Theta_C = 3}},
	{name = "AAIW", values = {Salinity_PSU = 34.1, Theta_C = 4}},
	{name = "STUW", values = {Salinity_PSU = 36.8, Theta_C = 24}},
]

[figure.pairs]
columns = ["Salinity_PSU", "Theta_C", "Depth_m"]
color = "Latitude"

[figure.histograms]
columns = ["Salinity_PSU", "Theta_C"]

[figure.regions]
models = ["knn", "tree"]

[figure.transect]
models = ["knn"]

[figure.sheet]
figures = ["map", "scatter", "transect"]
`}

// clusters is a table with no labels of its own.
var clusters = &study{name: "clusters", example: "water-masses", recipe: `
[data]
file = "section-atlantic-36n.csv"
features = ["Salinity_PSU", "Theta_C"]

[labels]
by = "clusters"
count = 3
`}

// layers is a cruise that is labelled by density, and then painted in one place.
var layers = &study{name: "layers", example: "a03", recipe: `
[data]
file = "woce-a03-bottles.csv"

[transect]
file = "woce-a03-bottles.csv"

[labels]
by = "rules"
rule = [
	{name = "Upper", where = "Sigma0 < 27.2"},
	{name = "Deep", where = "Sigma0 >= 27.2"},
	{name = "MW", along = "longitude", outline = [[-30, 700], [-8, 700], [-8, 1500], [-30, 1500]]},
]
`}

// climates has twelve months of temperature and of precipitation, on a grid.
var climates = &study{name: "climates", example: "climates", recipe: `
step = [{kind = "standard"}, {kind = "pca", components = 10}]
model = [{kind = "lda"}]
validation = {block_degrees = 10}

[data]
file = "koppen-1991-2020.csv.gz"
label = "Cls"
where = "Lat - floor(Lat) < 0.5 and Lon - floor(Lon) < 0.5"   # one cell in four, for speed
features = ["T*", "P*"]

[figure.place]
row = 744
`}

// blossom has 75 years of a yearly event.
var blossom = &study{name: "blossom", example: "blossom", recipe: `
model = [{kind = "thermal-time"}]

[data]
file = "washington-weather.csv.gz"

[windows]
events = "washington-bloom.csv"
from = "02-01"
report_on = ["03-01", "03-15", "03-25"]
`}

// scratch is a folder that lasts for all the tests.
var scratch string

func TestMain(m *testing.M) {
	scratch = mltest.Must(os.MkdirTemp("", "figuretest"))
	defer os.RemoveAll(scratch)
	m.Run()
}

// path returns that of the study's recipe. The first call writes it, beside its data.
func (s *study) path(t *testing.T) string {
	t.Helper()
	folder := filepath.Join(scratch, s.name)
	s.write.Do(func() {
		run(t, "example", s.example, folder)
		mltest.Write(t, folder, "figures.toml", s.recipe)
	})
	return filepath.Join(folder, "figures.toml")
}

// file returns the path of one of the study's figures. The first call draws them all.
func (s *study) file(t *testing.T, name string) string {
	t.Helper()
	s.draw.Do(func() {
		recipe := s.path(t)
		s.figures = filepath.Join(filepath.Dir(recipe), "figures")
		for _, format := range []string{"png", "svg", "pdf"} {
			plot := []string{"plot", recipe, "--size", "800x600", "--dpi", "100"}
			if s.only == nil {
				run(t, append(plot, "-o", s.figures, "--format", format)...)
			}
			for _, name := range s.only {
				mltest.OK(t, os.MkdirAll(s.figures, 0o777))
				run(t, append(plot, "--figure", name, "-o", filepath.Join(s.figures, name+"."+format))...)
			}
		}
	})
	return filepath.Join(s.figures, name)
}

// run carries out a command, and returns what it prints. A plot has its notes printed on it, for the checks to read.
func run(t *testing.T, args ...string) string {
	t.Helper()
	if args[0] == "plot" {
		args = append(args, "--notes")
	}
	return runAsGiven(t, args...)
}

func runAsGiven(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := (cli.Program{Stdout: &stdout, Stderr: &stderr}).Run(args); status != 0 {
		t.Fatalf("ecotone %s: %s", strings.Join(args, " "), &stderr)
	}
	return stdout.String()
}
