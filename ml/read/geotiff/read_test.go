package geotiff

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/grid"
	"ecotone/ml/mltest"
)

// The size of the rasters in testdata.
const testWidth, testHeight = 37, 21

// pattern is the value that testdata/make.py gives a cell.
func pattern(s sampleType, band, x, y int) float64 {
	v := float64((x*x + 7*y + 31*band) % 101)
	switch s.format {
	case formatSigned:
		return v - 50
	case formatFloat:
		return (v - 50) / 4
	}
	return v
}

func open(t testing.TB, path ...string) *stack {
	t.Helper()
	g, err := Open(t.Context(), filepath.Join(path...))
	mltest.OK(t, err)
	t.Cleanup(func() { g.Close() })
	return g.(*stack)
}

func whole(t testing.TB, g grid.Grid, variable int) []float64 {
	t.Helper()
	w := g.Header().Layer(0, 0, 1)
	values := make([]float64, w.Cells())
	mltest.OK(t, g.Read(t.Context(), variable, w, values))
	return values
}

func firstImage(s *stack) *image { return s.layers[0].terms[0].band.image }

func TestAnyWindowOfEveryEncoding(t *testing.T) {
	for _, compression := range []string{"plain", "packbits", "lzw", "deflate", "zstd"} {
		for _, path := range mltest.Must(filepath.Glob("testdata/" + compression + "-*.tif")) {
			t.Run(filepath.Base(path), func(t *testing.T) {
				s := open(t, path)
				if got := fmt.Sprint(s.header.Names(), s.header.Notes); got != "[Band 1 Band 2] []" {
					t.Fatalf("got %s", got)
				}
				sample := firstImage(s).sample
				if isFloat := sample.format == formatFloat; isFloat != strings.Contains(path, "float") {
					t.Fatalf("the samples are %v", sample)
				}
				mltest.Property(t, func(t *rapid.T) {
					s.cache = newCache([]*image{firstImage(s)})
					s.cache.pieceRows = rapid.IntRange(1, 30).Draw(t, "rows of a piece")
					s.cache.mostCursorBytes = rapid.SampledFrom([]int{0, 1, mostCursorBytes}).Draw(t, "room")
					for range 3 {
						checkWindow(t, s, sample)
					}
				})
			})
		}
	}
}

func checkWindow(t *rapid.T, s *stack, sample sampleType) {
	w := grid.Window{
		X:    rapid.IntRange(0, testWidth-1).Draw(t, "x"),
		Y:    rapid.IntRange(0, testHeight-1).Draw(t, "y"),
		Step: rapid.IntRange(1, 20).Draw(t, "step"),
	}
	w.Width = rapid.IntRange(1, divideUp(testWidth-w.X, w.Step)).Draw(t, "width")
	w.Height = rapid.IntRange(1, divideUp(testHeight-w.Y, w.Step)).Draw(t, "height")
	band := rapid.IntRange(0, 1).Draw(t, "band")
	values := make([]float64, w.Cells())
	if err := s.Read(context.Background(), band, w, values); err != nil {
		t.Fatal(err)
	}
	for i, got := range values {
		x, y := w.X+i%w.Width*w.Step, w.Y+i/w.Width*w.Step
		if want := pattern(sample, band, x, y); got != want {
			t.Fatalf("(%d, %d) is %v, not %v", x, y, got, want)
		}
	}
}

func TestSparseTilesScalesAndUnits(t *testing.T) {
	s := open(t, "testdata/sparse-scaled.tif")
	if v := s.header.Variables[0]; v.Name != "Höhe <a&b>" || v.Unit != "m" || !firstImage(s).isSparse(1) {
		t.Errorf("got %+v", v)
	}
	mltest.Near(t, 0, whole(t, s, 0)[14:18], 122.5, 86.5, math.NaN(), math.NaN())
}

func TestMaskedCellsAreMissing(t *testing.T) {
	for _, name := range []string{"masked.tif", "alpha.tif"} {
		s := open(t, "testdata", name)
		if len(s.layers) != 1 {
			t.Errorf("%s has %v", name, s.header.Names())
		}
		mltest.Near(t, 0, whole(t, s, 0)[2:6], math.NaN(), math.NaN(), 16, 25)
	}
}

func TestAFourthBandOfBytesIsNoMask(t *testing.T) {
	s := open(t, "testdata/infrared.tif")
	if len(s.layers) != 4 {
		t.Fatalf("got %v", s.header.Names())
	}
	mltest.Near(t, 0, whole(t, s, 3)[:3], 93, 94, 97)
}

func TestPlaces(t *testing.T) {
	for name, want := range map[string]string{
		"plain-uint8.tif": "true  : 10.25 49.875 to 28.5 44.75 []",
		"point.tif":       "true  : 10.25 49.875 to 28.5 44.75 []",
		"south-up.tif":    "true  : 10.25 50.125 to 28.5 55.25 []",
		"feet.tif":        "false EPSG:2263 US_survey_foot: 980050 199950 to 983700 197900 []",
		"rotated.tif":     "false  : 0.5 20.5 to 37 0 [The raster is rotated, so it is drawn by column and row.]",
	} {
		h := open(t, "testdata", name).header
		got := fmt.Sprintf("%v %s %s: %v %v to %v %v %v", h.Geographic, h.CRS, h.X.Unit,
			h.X.Values[0], h.Y.Values[0], h.X.Edges[testWidth], h.Y.Edges[testHeight], h.Notes)
		if got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestPalettesAndCategoriesAreClasses(t *testing.T) {
	folder := t.TempDir()
	path := mltest.Write(t, folder, "a.tif", mltest.Read("testdata/palette.tif"))
	check := func(want string) {
		t.Helper()
		if got := fmt.Sprint(open(t, path).header.Variables[0].Classes); got != want {
			t.Errorf("got %s", got)
		}
	}
	check("[{1 1 {255 0 0 255}} {2 2 {0 0 0 255}} {3 3 {0 9 200 255}}]")
	mltest.Write(t, folder, "a.tif.aux.xml", `<PAMDataset><PAMRasterBand band="1"><CategoryNames>
		<Category>None</Category><Category>Heath &amp; bog</Category><Category/><Category>Lake</Category>
		</CategoryNames></PAMRasterBand></PAMDataset>`)
	check("[{1 Heath & bog {255 0 0 255}} {3 Lake {0 9 200 255}}]")
}

func TestNoDataAsProgramsWriteIt(t *testing.T) {
	for text, want := range map[string]float64{
		"-3.4e+38": float64(float32(-3.4e38)), "-3.40282e+38": -math.MaxFloat32, "-9999,5": -9999.5,
		"-nan": math.NaN(), "1.#QNAN": math.NaN(),
	} {
		b := &band{plane: plane{image: &image{sample: sampleType{formatFloat, 32}}}}
		mltest.OK(t, b.set("nodata", text))
		mltest.Near(t, 0, []float64{b.noData}, want)
	}
}

func TestEachTileIsDecodedOnce(t *testing.T) {
	for _, pieceRows := range []int{3, 16} {
		s := open(t, "testdata/deflate-float64-predictor3.tif")
		s.cache.pieceRows = pieceRows
		s.cache.mostCursorBytes = mostCursorBytes
		m := firstImage(s)
		var opened atomic.Int32
		m.codec.open = func(r io.Reader) (io.ReadCloser, error) {
			opened.Add(1)
			return openDeflate(r)
		}
		var readers sync.WaitGroup
		for _, w := range s.header.Strips(1) {
			for band := range 2 {
				readers.Go(func() {
					row := make([]float64, w.Cells())
					if err := s.Read(t.Context(), band, w, row); err != nil || row[20] != pattern(m.sample, band, 20, w.Y) {
						t.Errorf("row %d: got %v, %v", w.Y, row[20], err)
					}
				})
			}
		}
		readers.Wait()
		if opened.Load() != 6 {
			t.Errorf("6 tiles were decoded %d times", opened.Load())
		}
		mltest.OK(t, s.Close())
		if len(s.cache.pieces) > 0 {
			t.Errorf("a closed grid holds %d pieces", len(s.cache.pieces))
		}
	}
}

func TestReadingIsCancelled(t *testing.T) {
	s := open(t, "testdata/plain-uint8.tif")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	w := s.header.Layer(0, 0, 1)
	if err := s.Read(ctx, 0, w, make([]float64, w.Cells())); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// referenceRaster is what rasterio read from a file.
type referenceRaster struct {
	Shape    []int
	EPSG     int
	Bounds   []float64
	Valid    int
	Min, Max float64
	Samples  []struct {
		Band, Row, Col int
		Value          *float64
	}
}

func TestReferenceRasters(t *testing.T) {
	folder := mltest.Shared(t, "grids/reference/formats")
	var expected map[string]json.RawMessage
	mltest.OK(t, json.Unmarshal([]byte(mltest.Read(filepath.Join(folder, "expected.json"))), &expected))
	for name, text := range expected {
		if !IsName(name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			var want referenceRaster
			mltest.OK(t, json.Unmarshal(text, &want))
			s := open(t, folder, name)
			h := s.header
			width, height := h.X.Len(), h.Y.Len()
			if got := []int{len(h.Variables), height, width}; !slices.Equal(got, want.Shape) {
				t.Fatalf("its shape is %v", got)
			}
			if h.Geographic != (want.EPSG == epsgWGS84) || !h.Geographic && h.CRS != fmt.Sprint("EPSG:", want.EPSG) {
				t.Errorf("it is in %q", h.CRS)
			}
			mltest.Near(t, 1e-6, []float64{h.X.Edges[0], h.Y.Edges[height], h.X.Edges[width], h.Y.Edges[0]}, want.Bounds...)
			var values []float64
			for band := range h.Variables {
				values = append(values, whole(t, s, band)...)
			}
			for _, cell := range want.Samples {
				value := math.NaN()
				if cell.Value != nil {
					value = *cell.Value
				}
				mltest.Near(t, 1e-4, values[((cell.Band-1)*height+cell.Row)*width+cell.Col:][:1], value)
			}
			values = slices.DeleteFunc(values, math.IsNaN)
			got := []float64{float64(len(values)), slices.Min(values), slices.Max(values)}
			mltest.Near(t, 1e-4, got, float64(want.Valid), want.Min, want.Max)
		})
	}
}
