package read

import (
	"errors"
	"fmt"
	"testing"

	"ecotone/ml"
	"ecotone/ml/grid"
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
)

func TestWorldClimBindsToAClimateModel(t *testing.T) {
	g, err := OpenGrid(t.Context(), mltest.Shared(t, "grids/reference/formats/worldclim-iberia"), Options{})
	mltest.OK(t, err)
	defer g.Close()
	var schema ml.Schema
	var all []int
	for month := 1; month <= 12; month++ {
		schema = append(schema,
			ml.Variable{Name: fmt.Sprintf("T%02d", month), Unit: quantity.Celsius},
			ml.Variable{Name: fmt.Sprintf("P%02d", month)})
		all = append(all, 2*month-2, 2*month-1)
	}
	madrid, err := grid.Pick(t.Context(), g, []grid.Cell{{X: 37, Y: 27}}, all)
	mltest.OK(t, err)
	binding, err := schema.Bind(ml.Offer{Table: madrid.Table, Quantities: make([]quantity.Quantity, len(madrid.Columns))})
	mltest.OK(t, err)
	x, err := binding.Matrix(t.Context(), madrid.Table)
	mltest.OK(t, err)
	mltest.Near(t, 1e-4, x.Row(0)[:2], 5.8315, 38) // from rasterio
}

func TestAFolderOfTablesMayHoldARaster(t *testing.T) {
	folder, raster := t.TempDir(), mltest.Read("geotiff/testdata/point.tif")
	mltest.Write(t, folder, "map.tif", raster)
	mltest.Write(t, folder, "cast.csv", "a,b\n1,2\n")
	if _, err := OpenGrid(t.Context(), folder, Options{}); !errors.Is(err, ErrNotGrid) {
		t.Errorf("got %v", err)
	}
	mltest.Write(t, folder, "slope.TIFF", raster)
	g, err := OpenGrid(t.Context(), folder, Options{})
	mltest.OK(t, err)
	defer g.Close()
	if got := fmt.Sprint(g.Header().Names()); got != "[map slope]" {
		t.Errorf("got %s", got)
	}
}

func TestPackedRastersMustBeUnpacked(t *testing.T) {
	raster := mltest.Read("geotiff/testdata/point.tif")
	for _, packed := range []string{gzipped(t, raster), zipped(t, "a.tif", raster, "b.tif", raster)} {
		_, err := tryRead(packed, Options{})
		mltest.Refused(t, err, "GeoTIFF", "unpack it")
	}
}
