package geotiff

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"ecotone/ml/grid"
	"ecotone/ml/mltest"
)

var someClasses = []grid.Class{
	{Code: 0, Name: `<b>"Mud" &amp; sand</b>`, Color: color.NRGBA{1, 2, 3, 255}},
	{Code: 1, Name: "Forêt, dense", Color: color.NRGBA{0, 128, 0, 255}},
	{Code: 2, Name: "=1+1", Color: color.NRGBA{255, 255, 255, 255}},
}

func axis(name string, values ...float64) grid.Axis {
	return grid.Axis{Name: name, Values: values, Edges: grid.EdgesOf(values)}
}

// layeredHeader is laid out as a model's NetCDF file is: from the south, and from 0° to 360°.
func layeredHeader() *grid.Header {
	return &grid.Header{Geometry: grid.Geometry{
		X: axis("lon", 0, 90, 180, 270), Y: axis("lat", -45, 45), Depth: axis("depth", 0, 100), Geographic: true,
	}}
}

// code is what writeCodes gives the cell with an index.
func code(classes []grid.Class, cell int) float64 {
	if cell%5 == 4 {
		return math.NaN()
	}
	return float64(classes[cell%len(classes)].Code)
}

func writeCodes(t testing.TB, like *grid.Header, classes []grid.Class) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "classes.tif")
	w, err := Create(path, like, []grid.Variable{{Name: "Confidence"}, {Name: "Predicted", Classes: classes}})
	mltest.OK(t, err)
	cell := 0
	for _, strip := range like.Strips(7 * like.X.Len()) {
		values := make([]float64, strip.Cells())
		mltest.OK(t, w.Write(0, strip, values))
		for i := range values {
			values[i] = code(classes, cell)
			cell++
		}
		mltest.OK(t, w.Write(1, strip, values))
	}
	mltest.OK(t, w.Close())
	return path
}

func TestWritingKeepsGeoreferencingAndClasses(t *testing.T) {
	for _, name := range []string{"point.tif", "rotated.tif", "feet.tif", "south-up.tif", "plain-int16-big-endian.tif"} {
		like := open(t, "testdata", name).Header()
		s := open(t, writeCodes(t, like, someClasses))
		if !reflect.DeepEqual(s.header.Geometry, like.Geometry) {
			t.Errorf("%s has moved", name)
		}
		if v := s.header.Variables[0]; v.Name != "Predicted" || !slices.Equal(v.Classes, someClasses) {
			t.Errorf("got %+v", v)
		}
		mltest.Near(t, 0, whole(t, s, 0)[:6], 0, 1, 2, 0, math.NaN(), 2)
	}
}

func TestAnyOtherGridIsWrittenNorthUpAroundGreenwich(t *testing.T) {
	s := open(t, writeCodes(t, layeredHeader(), someClasses))
	h := s.header
	got := fmt.Sprint(h.Names(), h.X.Values, h.Y.Values)
	if got != "[Predicted 0 m Predicted 100 m] [-180 -90 0 90] [45 -45]" {
		t.Errorf("got %s", got)
	}
	mltest.Near(t, 0, whole(t, s, 0), 0, 1, math.NaN(), 2, 2, 0, 0, 1)
	mltest.Near(t, 0, whole(t, s, 1), math.NaN(), 0, 0, 1, 1, 2, 2, math.NaN())

	for want, longitudes := range map[string][]float64{
		"[-60 -50]": {300, 310}, "[170 180 190]": {170, 180, 190}, "[10 20]": {20, 10}, "[-120 0 120]": {120, 240, 360},
	} {
		like := layeredHeader()
		like.X = axis("lon", longitudes...)
		if got := fmt.Sprint(open(t, writeCodes(t, like, someClasses)).header.X.Values); got != want {
			t.Errorf("%v became %s", longitudes, got)
		}
	}
}

func TestManyStripsAndClasses(t *testing.T) {
	const width, height = 1000, 200
	like := &grid.Header{Geometry: grid.Geometry{
		X: evenAxis("x", 400, 1, width), Y: evenAxis("y", 5000, 1, height), CRS: "EPSG:32632",
	}}
	like.X.Unit, like.Y.Unit = "km", "km"
	var classes []grid.Class
	for code := range 301 {
		classes = append(classes, grid.Class{Code: code, Name: fmt.Sprint("c", code)})
	}
	s := open(t, writeCodes(t, like, classes))
	if h := s.header; h.CRS != like.CRS || h.X.Edges[0] != 400e3 || h.Y.Edges[0] != 5200e3 || firstImage(s).down() < 3 {
		t.Errorf("it starts at %v, %v in %s", h.X.Edges[0], h.Y.Edges[0], h.CRS)
	}
	want := make([]float64, width*height)
	for i := range want {
		want[i] = code(classes, (height-1-i/width)*width+i%width)
	}
	mltest.Near(t, 0, whole(t, s, 0), want...)
}

func TestPastFourGigabytesItIsABigTIFF(t *testing.T) {
	like, path := layeredHeader(), filepath.Join(t.TempDir(), "big.tif")
	w, err := Create(path, like, []grid.Variable{{Classes: someClasses}})
	mltest.OK(t, err)
	for _, strip := range like.Strips(100) {
		mltest.OK(t, w.Write(0, strip, slices.Repeat([]float64{2}, strip.Cells())))
	}
	own := w.(*writer)
	if header, _ := own.encode(1 << 32); string(header[:4]) != "II+\x00" {
		t.Errorf("it starts with %q", header)
	}
	mltest.OK(t, w.Close())

	content := mltest.Must(os.ReadFile(path))
	header, body := own.encodeWords(len(content), 8)
	content = slices.Concat(header, content[len(header):], body)
	r, err := readRaster("big.tif", bytes.NewReader(content), len(content))
	mltest.OK(t, err)
	var s stack
	mltest.OK(t, s.assemble(t.Context(), []*raster{r}))
	mltest.Near(t, 0, whole(t, &s, 1), 2, 2, 2, 2, 2, 2, 2, 2)
}

func TestWhatAGeoTIFFCannotHoldIsRefused(t *testing.T) {
	for want, change := range map[string]func(*grid.Header){
		"not evenly spaced along lat": func(h *grid.Header) { h.Y = axis("lat", 0, 1, 3) },
		"along lat is not known":      func(h *grid.Header) { h.Y = axis("lat", 5) },
		"follow neither":              func(h *grid.Header) { h.Geographic = false },
		"no EPSG code":                func(h *grid.Header) { h.Geographic, h.X.Unit = false, "m" },
		"4000 layers":                 func(h *grid.Header) { h.Time = evenAxis("time", 0, 1, 2000) },
	} {
		like, path := layeredHeader(), filepath.Join(t.TempDir(), "a.tif")
		change(like)
		_, err := Create(path, like, []grid.Variable{{Classes: someClasses}})
		mltest.Refused(t, err, want, "Write a .nc file")
		mltest.Refused(t, mltest.Err(os.Stat(path)))
	}
	w, err := Create(filepath.Join(t.TempDir(), "a.tif"), layeredHeader(), []grid.Variable{{Classes: someClasses}})
	mltest.OK(t, err)
	mltest.Refused(t, w.Close(), "before all its rows")
}
