package plotter_test

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/mltest"
	"ecotone/plots/plottest"
)

// examples has the example of each plotter, under the name of the picture that it saves.
var examples = map[string]func(){
	"band":         ExampleBand,
	"bar":          ExampleBar,
	"box":          ExampleBox,
	"cells":        ExampleCells,
	"coastline":    ExampleCoastline,
	"isolines":     ExampleIsolines,
	"stationnames": ExampleStationNames,
	"contours":     ExampleContours,
	"fade":         ExampleFade,
	"field":        ExampleField,
	"floor":        ExampleFloor,
	"function":     ExampleFunction,
	"graticule":    ExampleGraticule,
	"grid":         ExampleGrid,
	"gridcells":    ExampleGridCells,
	"guide":        ExampleGuide,
	"hatch":        ExampleHatch,
	"land":         ExampleLand,
	"layers":       ExampleLayers,
	"line":         ExampleLine,
	"outline":      ExampleOutline,
	"points":       ExamplePoints,
	"regions":      ExampleRegions,
	"route":        ExampleRoute,
	"stations":     ExampleStations,
	"tree":         ExampleTree,
	"veil":         ExampleVeil,
}

func TestExamplesDrawTheirGoldenImages(t *testing.T) {
	testdata := mltest.Must(filepath.Abs("testdata"))
	for name, example := range examples {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			example()
			plottest.Golden(t, plottest.Read(t, name+".png"), filepath.Join(testdata, name+".png"))
		})
	}
}

func TestEveryPlotterHasAnExample(t *testing.T) {
	method := regexp.MustCompile(`(?m)^func \((?:\w+ )?\*?([A-Z]\w*)\) Plot\(`)
	var plotters []string
	for _, file := range mltest.Must(filepath.Glob("*.go")) {
		for _, m := range method.FindAllStringSubmatch(mltest.Read(file), -1) {
			plotters = append(plotters, strings.ToLower(m[1]))
		}
	}
	slices.Sort(plotters)
	if shown := slices.Sorted(maps.Keys(examples)); !slices.Equal(shown, plotters) {
		t.Errorf("the plotters are\n%v\nbut the examples\n%v", plotters, shown)
	}
}
