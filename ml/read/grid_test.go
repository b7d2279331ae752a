package read

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ecotone/ml/grid"
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/netcdf"
	"ecotone/ml/table"
)

// openCDL opens the grid that some CDL describes.
func openCDL(t *testing.T, kind, cdl string, o Options) grid.Grid {
	t.Helper()
	g, err := OpenGrid(t.Context(), tempFile(t, generate(t, kind, cdl)), o)
	mltest.OK(t, err)
	t.Cleanup(func() { mltest.OK(t, g.Close()) })
	return g
}

// wantWindow compares the values of a variable in a window with their spelling, such as "1.5 NaN".
func wantWindow(t *testing.T, g grid.Grid, name string, w grid.Window, want string) {
	t.Helper()
	variable := slices.Index(g.Header().Names(), name)
	if variable < 0 {
		t.Fatalf("%s is not among %v", name, g.Header().Names())
	}
	values := make([]float64, w.Cells())
	mltest.OK(t, g.Read(t.Context(), variable, w, values))
	if got := strings.Trim(fmt.Sprintf("%.5g", values), "[]"); got != want {
		t.Errorf("%s: got %s, want %s", name, got, want)
	}
}

func dates(a grid.Axis) (days []string) {
	for _, v := range a.Values {
		days = append(days, table.Time(v).Format(time.DateOnly))
	}
	return days
}

// oddCDL has its dimensions in an unusual order, longitudes across the date line, and means dated by their ends.
const oddCDL = `netcdf g { dimensions: a = 3; lev = 2; b = 2; when = 2; nv = 2; band = 2; variables:
float lon(a); lon:units = "degrees_east"; float lat(b); lat:units = "degrees_north"; lat:bounds = "edges"; float edges(b, nv);
float lev(lev); lev:units = "cm"; lev:positive = "up"; lev:axis = "Z";
double when(when); when:units = "days since 2000-01-01"; when:calendar = "360_day"; when:bounds = "spans"; double spans(when, nv);
float w(a, lev, b, when); w:units = "K"; w:standard_name = "sea_water_temperature";
short bathymetry(b, a); bathymetry:units = "m"; short light(band, b, a);
byte kind(b, a); kind:flag_values = 1b, 4b; kind:flag_meanings = "shelf deep_sea"; kind:flag_colors = "#ff0000 #0000ff";
data: lon = 170, 180, -170; lat = 20, 10; edges = 30, 12, 12, 0; lev = -500, -10000; when = 30, 60; spans = 0, 30, 30, 60;
w = 274.15, 275.15, 276.15, 277.15, 278.15, 279.15, 280.15, 281.15, 282.15, 283.15, 284.15, 285.15,
 286.15, 287.15, 288.15, 289.15, 290.15, 291.15, 292.15, 293.15, 294.15, 295.15, 296.15, _;
bathymetry = -100, -200, -300, -400, -500, -600; kind = 1, 1, 4, 4, 4, 1; light = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12; }`

func TestGridInAnyOrder(t *testing.T) {
	for _, kind := range []string{"classic", "netCDF-4"} {
		g := openCDL(t, kind, oddCDL, Options{Units: map[string]string{"light_*": "°F"}})
		h := g.Header()
		got := fmt.Sprint(h.X.Values, h.Y.Edges, h.Depth.Values, dates(h.Time), h.Calendar, h.Names())
		if got != "[170 180 190] [30 12 0] [5 100] [2000-01-16 2000-02-16] 360 [w bathymetry light_1 light_2 kind]" {
			t.Errorf("got %s", got)
		}
		wantWindow(t, g, "w", h.Layer(1, 1, 1), "6 14 22 8 16 NaN")
		wantWindow(t, g, "w", h.Layer(0, 1, 2), "5 21")
		wantWindow(t, g, "bathymetry", h.Layer(1, 1, 2), "100 300")
		wantWindow(t, g, "light_2", grid.Window{X: 1, Y: 1, Width: 2, Height: 1, Step: 1}, "-11.667 -11.111")
		water, floor, classes := h.Variables[0], h.Variables[1], h.Variables[4].Classes
		if water.Holds.Kind != quantity.InSitu || water.Unit != "°C" || water.StatedUnit != "kelvin" || !water.Layered {
			t.Errorf("got %+v", water)
		}
		if floor.Holds.Role != quantity.BottomDepth || floor.Layered {
			t.Errorf("got %+v", floor)
		}
		if got := fmt.Sprint(classes); got != "[{1 shelf {255 0 0 255}} {4 deep_sea {0 0 255 255}}]" {
			t.Errorf("got %s", got)
		}
	}
}

func TestTablesAreNotGrids(t *testing.T) {
	for path, o := range map[string]Options{
		tempFile(t, "a,b\n1,2\n"):                    {},
		tempFile(t, generate(t, "classic", argoCDL)): {},
		tempFile(t, generate(t, "classic", gridCDL)): {Slice: "lat=10"},
		t.TempDir(): {},
	} {
		if _, err := OpenGrid(t.Context(), path, o); !errors.Is(err, ErrNotGrid) {
			t.Errorf("got %v", err)
		}
	}
}

func TestBadGridsAreRefused(t *testing.T) {
	huge := strings.Replace(strings.Split(gridCDL, "data:")[0], "x = 3", "x = 100000000", 1) + "}"
	whole := generate(t, "netCDF-4", gridCDL)
	twoDepths := strings.NewReplacer("t(time, z,", "t(time, z, y2,", "y = 2;", "y = 2; y2 = 2;",
		"float floor(x, y);", `float y2(y2); y2:standard_name = "depth";`).Replace(strings.Split(gridCDL, "data:")[0])
	twoDepths = strings.Replace(twoDepths, "UNLIMITED", "1", 1) + "data: z = 0, -1; y2 = 1, 2; y = 1, 2; x = 1, 2, 3; }"
	for file, want := range map[string]string{
		generate(t, "classic", twoDepths):                                           "t has more than one axis of time or of depth",
		generate(t, "netCDF-4", strings.Replace(huge, "UNLIMITED", "2", 1)):         "along one axis, which is over the limit",
		generate(t, "classic", strings.Replace(gridCDL, "330, 340", "345, 340", 1)): "the axis x are not in order",
		generate(t, "classic", strings.Replace(gridCDL, "y = 10,", "y = _,", 1)):    "the axis y has missing values",
		whole[:len(whole)/2]: "damaged or truncated",
	} {
		_, err := OpenGrid(t.Context(), tempFile(t, file), Options{})
		wantError(t, err, want)
	}
}

// referenceGrid is what xarray read from a file.
type referenceGrid struct {
	Variables map[string]struct {
		Dims     []string
		Valid    int
		Min, Max float64
		Samples  []referenceCell
	}
}

type referenceCell struct {
	Index    []int
	Lat, Lon float64
	Time     string
	Depth    *float64
	Value    *float64
}

func TestReferenceNetCDFGrids(t *testing.T) {
	dir := mltest.Shared(t, "grids/reference/formats")
	var expected map[string]referenceGrid
	readExpected(t, dir, &expected)
	for _, path := range mltest.Must(filepath.Glob(filepath.Join(dir, "*.nc"))) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			g, err := netcdf.OpenGrid(t.Context(), path)
			if errors.Is(err, cdf.ErrNoLibrary) {
				t.Skip(err)
			}
			mltest.OK(t, err)
			defer g.Close()
			h := g.Header()
			if len(expected[h.Name].Variables) == 0 {
				t.Fatal("nothing is expected of it")
			}
			for name, want := range expected[h.Name].Variables {
				variable := slices.Index(h.Names(), name)
				var values []float64
				for _, w := range h.Strips(1000) {
					strip := make([]float64, w.Cells())
					mltest.OK(t, g.Read(t.Context(), variable, w, strip))
					values = append(values, strip...)
				}
				for _, cell := range want.Samples {
					checkCell(t, h, values, want.Dims, cell)
				}
				values = slices.DeleteFunc(values, math.IsNaN)
				got := []float64{float64(len(values)), slices.Min(values), slices.Max(values)}
				mltest.Near(t, 1e-6*max(want.Max, -want.Min), got, float64(want.Valid), want.Min, want.Max)
			}
		})
	}
}

func checkCell(t *testing.T, h *grid.Header, values []float64, dims []string, want referenceCell) {
	t.Helper()
	along := func(a grid.Axis) int {
		if i := slices.Index(dims, a.Name); i >= 0 {
			return want.Index[i]
		}
		return 0
	}
	inLayer := along(h.Y)*h.X.Len() + along(h.X)
	got := values[(along(h.Time)*h.Depth.Len()+along(h.Depth))*h.Y.Len()*h.X.Len()+inLayer]
	if want.Value != nil {
		mltest.Near(t, 1e-6*math.Abs(*want.Value), []float64{got}, *want.Value)
	} else if !math.IsNaN(got) {
		t.Errorf("%v is %v, and should be missing", want.Index, got)
	}
	place := []float64{h.Y.Values[along(h.Y)], h.X.Values[along(h.X)]}
	if !h.Geographic {
		place = []float64{h.Latitude[inLayer], h.Longitude[inLayer]}
	}
	mltest.Near(t, 1e-4, place, want.Lat, want.Lon)
	if want.Depth != nil {
		mltest.Near(t, 1e-3, []float64{h.Depth.Values[along(h.Depth)]}, *want.Depth)
	}
	if want.Time == "" {
		return
	}
	if got := table.Time(h.Time.Values[along(h.Time)]).Format("2006-01-02T15:04:05"); got != want.Time {
		t.Errorf("%v is at %s, not %s", want.Index, got, want.Time)
	}
}

func TestGridOpensAsATable(t *testing.T) {
	tenths := strings.NewReplacer("t:add_offset = 10.f;", "", "t = 0,", "t = 89,").Replace(gridCDL)
	packed := mltest.Must(File(t.Context(), tempFile(t, generate(t, "classic", tenths)), Options{}))
	mltest.Near(t, 0, packed.Columns[3].Values[:1], 8.9)

	tab, err := File(t.Context(), tempFile(t, generate(t, "classic", oddCDL)), Options{MissingWords: []string{"n.a.", "-200"}})
	mltest.OK(t, err)
	first := mltest.Must(tab.Take(t.Context(), []int{0, 1, 2, 22}))
	wantColumns(t, first, "Longitude=170|180|-170|180", "Depth=5|5|5|100", "bathymetry=100||300|500",
		"Date=2000-01-16|2000-01-16|2000-01-16|2000-02-16", "kind=shelf|shelf|deep_sea|deep_sea")
	if got := guessed(tab); tab.Rows != 23 || got != "latitude,longitude,depth,date,in-situ temperature,bottom depth,none,none,label" {
		t.Errorf("got %d rows of %s", tab.Rows, got)
	}
}

func FuzzNetCDFGrid(f *testing.F) {
	for _, cdl := range []string{oddCDL, projectedCDL, gridCDL} {
		f.Add([]byte(generate(f, "classic", cdl)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		g, err := OpenGrid(t.Context(), tempFile(t, string(file)), Options{})
		if err != nil {
			return
		}
		if w, err := CreateGrid(filepath.Join(t.TempDir(), "out"), ".nc", g.Header(), nil); err == nil {
			mltest.OK(t, w.Close())
		}
		if tab, err := GridTable(t.Context(), g, Options{}); err == nil {
			mltest.OK(t, tab.Validate())
		}
	})
}

func BenchmarkNetCDFGrid(b *testing.B) {
	path := mltest.Shared(b, "ocean/embeddable/levitus-annual-1deg.nc")
	for b.Loop() {
		g := mltest.Must(OpenGrid(b.Context(), path, Options{}))
		mltest.Must(grid.Load(b.Context(), g))
		mltest.OK(b, g.Close())
	}
}
