package figuretest

import (
	"image"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ecotone/plots/plottest"

	xdraw "golang.org/x/image/draw"
)

// figures has, for each figure, a study that it applies to and a check of what it shows.
var figures = map[string]struct {
	study *study
	check func(*testing.T, *drawing)
}{
	"classes":          {waters, checkClasses},
	"cruise":           {clusters, checkCruise},
	"profiles":         {clusters, checkProfiles},
	"stations":         {clusters, checkStations},
	"scatter":          {waters, checkScatter},
	"histograms":       {waters, checkHistograms},
	"pairs":            {waters, checkPairs},
	"labels":           {clusters, checkLabels},
	"bic":              {clusters, checkBIC},
	"before-after":     {climates, checkBeforeAfter},
	"boxes":            {climates, checkBoxes},
	"months":           {climates, checkMonths},
	"curves":           {climates, checkCurves},
	"scree":            {climates, checkScree},
	"loadings":         {climates, checkLoadings},
	"projections":      {climates, checkProjections},
	"confusion":        {waters, checkConfusion},
	"precision-recall": {waters, checkPrecisionRecall},
	"reliability":      {waters, checkReliability},
	"folds":            {waters, checkFolds},
	"search":           {waters, checkSearch},
	"importance":       {waters, checkImportance},
	"dependence":       {waters, checkDependence},
	"loss":             {waters, checkLoss},
	"tree":             {waters, checkTree},
	"splits":           {waters, checkSplits},
	"regions":          {waters, checkRegions},
	"transect":         {waters, checkTransect},
	"track":            {atlas, checkTrackMap},
	"paint":            {layers, checkPaint},
	"mixing":           {waters, checkMixing},
	"mixing-polygon":   {waters, checkMixingPolygon},
	"map":              {climates, checkMap},
	"place":            {climates, checkPlace},
	"applied":          {world, checkApplied},
	"test":             {world, checkTest},
	"change":           {warming, checkChange},
	"sheet":            {waters, checkSheet},
	"forecast":         {blossom, checkForecast},
	"heat":             {blossom, checkHeat},
	"warmer":           {blossom, checkWarmer},
	"oversampling":     {blossom, checkOversampling},
	"years":            {blossom, checkYears},
}

func TestEveryFigureIsChecked(t *testing.T) {
	_, section, _ := strings.Cut(run(t, "reference"), "\n## Figures\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var listed []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)` \\|").FindAllStringSubmatch(section, -1) {
		listed = append(listed, row[1])
	}
	slices.Sort(listed)
	if checked := slices.Sorted(maps.Keys(figures)); !slices.Equal(checked, listed) {
		t.Errorf("the reference lists\n%v\nbut this package checks\n%v", listed, checked)
	}
}

func TestFigure(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		f := figures[name]
		t.Run(name, func(t *testing.T) {
			t.Run("png", func(t *testing.T) {
				picture := plottest.Read(t, f.study.file(t, name+".png"))
				plottest.Golden(t, halved(picture), filepath.Join("testdata", name+".png"))
			})
			t.Run("svg", func(t *testing.T) { f.check(t, readSVG(t, f.study.file(t, name+".svg"))) })
			t.Run("pdf", func(t *testing.T) {
				got := pdfTexts(t, f.study.file(t, name+".pdf"))
				want := words(readSVG(t, f.study.file(t, name+".svg")).texts)
				if len(got) == 0 || !slices.Equal(got, want) {
					t.Errorf("the PDF says\n%q\nand the SVG\n%q", got, want)
				}
			})
		})
	}
}

// halved returns an image at half its size and with fewer shades, which keeps its file small.
func halved(img image.Image) image.Image {
	half := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size().Div(2)})
	xdraw.BiLinear.Scale(half, half.Rect, img, img.Bounds(), xdraw.Src, nil)
	for i := range half.Pix {
		half.Pix[i] |= 7
	}
	return half
}
