package read

import (
	"fmt"
	"image/color"
	"math"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"ecotone/ml/grid"
	"ecotone/ml/mltest"
)

var oddClasses = []grid.Class{
	{Code: 0, Name: "deep water", Color: color.NRGBA{R: 1, G: 2, B: 3, A: 255}},
	{Code: 1, Name: "deep_water", Color: color.NRGBA{R: 255, A: 255}},
	{Code: 2, Name: `Köppen "=Af"`, Color: color.NRGBA{G: 255, A: 255}},
	{Code: 200, Name: "黒潮", Color: color.NRGBA{B: 255, A: 255}},
}

// writeNetCDF writes classes and a number on the axes of a grid, and returns the file and its header as Unidata reads it.
func writeNetCDF(t *testing.T, like *grid.Header) (written grid.Grid, cdl string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out")
	w, err := CreateGrid(path, ".NC", like, []grid.Variable{{Name: "Predicted", Classes: oddClasses}, {Name: "P(a/b)"}})
	mltest.OK(t, err)
	for _, strip := range like.Strips(3) {
		mltest.OK(t, w.Write(0, strip, []float64{float64(strip.Depth), 200, math.NaN()}))
		mltest.OK(t, w.Write(1, strip, []float64{math.NaN(), 0.5, float64(10*strip.Time + strip.Y)}))
	}
	mltest.OK(t, w.Close())
	written, err = OpenGrid(t.Context(), path, Options{})
	mltest.OK(t, err)
	t.Cleanup(func() { mltest.OK(t, written.Close()) })
	return written, string(mltest.Must(exec.CommandContext(t.Context(), "ncdump", path).Output()))
}

func TestNetCDFIsWrittenOnTheInputsAxes(t *testing.T) {
	like := *openCDL(t, "netCDF-4", oddCDL, Options{}).Header()
	for _, isNative := range []bool{true, false} {
		if !isNative {
			like.Native = nil
		}
		g, cdl := writeNetCDF(t, &like)
		h := g.Header()
		for _, axes := range [][2]grid.Axis{{h.X, like.X}, {h.Y, like.Y}, {h.Depth, like.Depth}, {h.Time, like.Time}} {
			mltest.Near(t, 1e-9, axes[0].Values, axes[1].Values...)
			mltest.Near(t, 1e-9, axes[0].Edges, axes[1].Edges...)
		}
		wantWindow(t, g, "Predicted", h.Layer(0, 1, 1), "1 200 NaN 1 200 NaN")
		wantWindow(t, g, "P_a_b", h.Layer(1, 0, 1), "NaN 0.5 10 NaN 0.5 11")
		if got := h.Variables[0].Classes; !reflect.DeepEqual(got, oddClasses) {
			t.Errorf("got %v", got)
		}
		mltest.Holds(t, cdl, `flag_meanings = "deep_water_2 deep_water Koppen_Af class_200"`, "_FillValue = -1s")
		if isNative {
			mltest.Holds(t, cdl, "short Predicted(when, lev, b, a)", `when:calendar = "360_day"`, `lev:positive = "up"`,
				"lon = 170, 180, -170", `Predicted:coordinates = "lat lon"`, "float edges(b, nv)")
		}
	}
}

const projectedCDL = `netcdf p { dimensions: y = 2; x = 3; variables:
int x(x); x:units = "km"; int y(y); y:units = "km"; float la(y, x); la:units = "degrees_north";
float lo(y, x); lo:units = "degrees_east"; char map; map:grid_mapping_name = "transverse_mercator";
map:false_easting = 500000.; map:crs_wkt = "PROJCS[\"UTM\",UNIT[\"m\",1,AUTHORITY[\"EPSG\",\"9001\"]],AUTHORITY[\"EPSG\",\"32632\"]]";
float h(y, x); h:grid_mapping = "map";
data: x = 600, 601, 602; y = 5001, 5000; la = 45.15, 45.15, 45.15, 45.14, 45.14, 45.14; lo = 10.1, 10.2, 10.3, 10.1, 10.2, 10.3;
h = 1, 2, 3, 4, 5, 6; }`

func TestProjectionIsKept(t *testing.T) {
	like := *openCDL(t, "classic", projectedCDL, Options{}).Header()
	for _, wantText := range []string{"map:false_easting = 500000.", `crs:srid = "EPSG:32632"`} {
		g, cdl := writeNetCDF(t, &like)
		h := g.Header()
		got := strings.TrimSpace(fmt.Sprintln(h.CRS, h.Geographic, h.X.Unit, h.Y.Edges, h.Latitude[5], h.Longitude[5]))
		if got != "EPSG:32632 false km [5001.5 5000.5 4999.5] 45.14 10.3" {
			t.Errorf("got %s", got)
		}
		mltest.Holds(t, cdl, wantText)
		like.Native = nil
	}
}

func TestFolderOfNetCDFIsOneGrid(t *testing.T) {
	const cdl = `netcdf m { dimensions: month = 12; lat = 1; lon = 2; variables: int month(month); float lat(lat), lon(lon);
float %s(month, lat, lon); %[1]s:units = "%s"; data: month = 7, 8, 9, 10, 11, 12, 1, 2, 3, 4, 5, 6; lat = 5; lon = 1, 2;
%[1]s = %[3]s; }`
	values := func(a, b string) string {
		return strings.Repeat(a+", _, ", 6) + strings.Repeat(b+", _, ", 5) + b + ", _"
	}
	folder := t.TempDir()
	mltest.Write(t, folder, "a.nc", generate(t, "netCDF-4", fmt.Sprintf(cdl, "t2m", "K", values("293.15", "278.15"))))
	mltest.Write(t, folder, "b.nc", generate(t, "classic", fmt.Sprintf(cdl, "pr", "mm d-1", values("1", "3"))))
	g, err := OpenGrid(t.Context(), folder, Options{})
	mltest.OK(t, err)
	defer g.Close()
	months := mltest.Must(grid.Monthly(g, ""))
	for name, want := range map[string]string{"T01": "5 NaN", "T07": "20 NaN", "P02": "84 NaN", "P09": "30 NaN"} {
		wantWindow(t, months, name, months.Header().Layer(0, 0, 1), want)
	}
	mltest.Write(t, folder, "c.nc", generate(t, "classic", gridCDL))
	_, err = OpenGrid(t.Context(), folder, Options{})
	wantError(t, err, "a.nc and c.nc do not align: one has 2 × 1 cells and the other 3 × 2")
}

func TestAMappingSaysWhatPlainAxesAre(t *testing.T) {
	const cdl = `netcdf p { dimensions: y = 1; x = 2; variables: double x(x), y(y); int crs; crs:%s; float h(y, x);
h:grid_mapping = "crs"; data: x = 3, 4; y = 50; h = 1, 2; }`
	for attribute, want := range map[string]string{
		`grid_mapping_name = "latitude_longitude"`: "longitude 3 to 4, latitude 50",
		`epsg_code = "EPSG:3035"`:                  "x 3 to 4 m, y 50 m",
	} {
		if got := openCDL(t, "classic", fmt.Sprintf(cdl, attribute), Options{}).Header().Extent(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
