package read

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/table"
)

// The fixtures are invented. The profiles are adjusted, in real time, and withdrawn.
const (
	argoCDL = `netcdf a { dimensions: N_PROF = 3; N_LEVELS = 2; variables:
int CYCLE_NUMBER(N_PROF); double JULD(N_PROF), LATITUDE(N_PROF); char POSITION_QC(N_PROF);
float PRES(N_PROF, N_LEVELS), PSAL(N_PROF, N_LEVELS), PSAL_ADJUSTED(N_PROF, N_LEVELS); PSAL_ADJUSTED:_FillValue = 99999.f;
char PSAL_QC(N_PROF, N_LEVELS), PSAL_ADJUSTED_QC(N_PROF, N_LEVELS);
data: CYCLE_NUMBER = 1, 2, 3; JULD = 0, 1, 365; LATITUDE = 5, 6, 7; POSITION_QC = "114"; PRES = 1, 2, 1, 2, 1, 2;
PSAL = 35.1, 35.2, 34.1, 34.2, 33.1, 33.2; PSAL_QC = "11", "14", "11";
PSAL_ADJUSTED = 35.3, 35.4, _, _, _, _; PSAL_ADJUSTED_QC = "11", "  ", "44"; }`
	gridCDL = `netcdf g { dimensions: time = UNLIMITED; z = 2; y = 2; x = 3; variables:
float z(z); z:units = "m"; z:positive = "up"; float y(y); y:units = "degrees_north"; float x(x); x:units = "degrees_east";
short t(time, z, y, x); t:scale_factor = 0.1f; t:add_offset = 10.f; t:_FillValue = -1s; t:standard_name = "sea_water_potential_temperature";
float floor(x, y);
data: z = 0, -100; y = 10, 20; x = 330, 340, 350; floor = 1, 2, 3, 4, 5, 6;
t = 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, _, 12; }`
)

// generate returns a NetCDF file of some kind, which Unidata's ncgen makes from CDL.
func generate(t testing.TB, kind, cdl string) string {
	t.Helper()
	if _, err := exec.LookPath("ncgen"); err != nil {
		t.Skip("ncgen is not installed")
	}
	path := filepath.Join(t.TempDir(), "t.nc")
	if out, err := exec.CommandContext(t.Context(), "ncgen", "-k", kind, "-o", path, tempFile(t, cdl)).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	// Under an emulator, ncgen is there but its library is for another processor.
	file, err := cdf.Open(path)
	if errors.Is(err, cdf.ErrNoLibrary) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	file.Close()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestArgo(t *testing.T) {
	file := generate(t, "classic", argoCDL)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if _, err := tryRead(file, Options{}); err != nil {
				t.Error(err)
			}
		})
	}
	readers.Wait()
	tab := mustRead(t, file, Options{})
	wantColumns(t, tab, "PSAL_ADJUSTED=35.3|35.4|34.1|||", "LATITUDE=5|5|6|6||", "Station=1|1|2|2|3|3",
		"JULD=1950-01-01|1950-01-01|1950-01-02|1950-01-02|1951-01-01|1951-01-01")
	if i := slices.Index(table.Guess(tab), quantity.Quantity{Role: quantity.Salinity, Kind: quantity.Practical}); i < 0 || tab.Columns[i].Name != "PSAL_ADJUSTED" {
		t.Errorf("got the roles %v", table.Guess(tab))
	}
}

func TestGridSlices(t *testing.T) {
	for _, kind := range []string{"classic", "64-bit offset", "64-bit data", "netCDF-4"} {
		file := generate(t, kind, gridCDL)
		wantColumns(t, mustRead(t, file, Options{Slice: "longitude=-21, time=2"}),
			"y=10|10|20", "x=-20|-20|-20", "z=0|100|0", "t=10.2|10.8|10.5", "floor=3|3|4")
		wantColumns(t, mustRead(t, gzipped(t, file), Options{Slice: "lat=10,time=2"}),
			"x=-30|-30|-20|-20|-10|-10", "t=10.1|10.7|10.2|10.8|10.3|10.9", "floor=1|1|3|3|5|5")
		for slice, want := range map[string]string{
			"":                       "unpack it, or choose a line through it with the option slice",
			"latitude=50":            "outside the grid, whose latitude runs from 10 to 20",
			"latitude=10":            "2 steps of time",
			"lat=10, time=1, deep=1": `names "deep"`,
		} {
			_, err := tryRead(file, Options{Slice: slice})
			wantError(t, err, want)
		}
		_, err := tryRead(file[:len(file)-6], Options{Slice: "lat=10,time=2"})
		wantError(t, err, "truncated")
	}
}

func TestSliceIsValidated(t *testing.T) {
	for _, slice := range []string{"25W", "latitude=91", "longitude=NaN", "time=1", "lat=1,lat=2", "lat=1,time=0"} {
		wantError(t, Options{Slice: slice}.Validate(), "slice is")
	}
}

func TestNetCDFLimit(t *testing.T) {
	huge := strings.Replace(strings.Split(argoCDL, "data:")[0], "N_LEVELS = 2", "N_LEVELS = 100000000", 1) + "}"
	_, err := tryRead(generate(t, "netCDF-4", huge), Options{})
	wantError(t, err, "over the limit")
}

func FuzzNetCDF(f *testing.F) {
	fuzzFormat(f, generate(f, "classic", argoCDL), generate(f, "classic", gridCDL))
}

func TestStandardNamesGiveRoles(t *testing.T) {
	for name, want := range map[string]string{
		"sea_water_temperature": "in-situ temperature",
		"sea_water_salinity":    "practical salinity",
		"sea_water_pressure":    "pressure",
	} {
		file := generate(t, "classic", strings.Replace(gridCDL, "sea_water_potential_temperature", name, 1))
		got := guessed(mustRead(t, file, Options{Slice: "lat=10,time=2"}))
		if got != "latitude,longitude,depth,"+want+",none" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestProfilesOpenAsOneTable(t *testing.T) {
	file := generate(t, "classic", argoCDL)
	both := zipped(t, "a.nc", file, "b.nc", file)
	wantColumns(t, mustRead(t, both, Options{}),
		"PSAL_ADJUSTED=35.3|35.4|34.1||||35.3|35.4|34.1|||", "Station=1|1|2|2|3|3|1|1|2|2|3|3",
		"Station_2=a:1|a:1|a:2|a:2|a:3|a:3|b:1|b:1|b:2|b:2|b:3|b:3")
	got, err := echo(t, both, 0)
	if want := "\n1,1950-01-01T00:00:00Z,5,1,1,1,35.1,35.3,1,1,a.nc,a:1,1\n"; err != nil || !strings.Contains(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
