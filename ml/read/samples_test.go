package read

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/table"
)

// cast declares the attributes of the variables that the invented geometries share.
const cast = `y:units = "degrees_north"; x:units = "degrees_east"; t:units = "days since 2020-01-01";
z:units = "m"; z:positive = "down"; z:axis = "Z"; w:standard_name = "sea_water_temperature"; w:units = "degC";
w:coordinates = "t y x z";`

// geometries hold the same three samples of two casts, in the layouts of the CF conventions, appendix H.
var geometries = map[string]string{
	"points": `dimensions: n = 3; variables: float y(n), x(n), t(n), z(n), w(n); int station(n);` + cast + `
data: station = 1, 1, 2; y = 10, 10, 20; x = 5, 5, 6; t = 0, 0, 1; z = 0, 50, 0; w = 18, 12, 17;`,
	"orthogonal profiles": `dimensions: p = 2; z = 2; variables: float y(p), x(p), t(p), z(z), w(p, z);` + cast + `
data: y = 10, 20; x = 5, 6; t = 0, 1; z = 0, 50; w = 18, 12, 17, _;`,
	"levels first": `dimensions: p = 2; z = 2; variables: float y(p), x(p), t(p), z(z), w(z, p);` + cast + `
data: y = 10, 20; x = 5, 6; t = 0, 1; z = 0, 50; w = 18, 17, 12, _;`,
	"incomplete profiles, beside a spectrum": `dimensions: p = 2; k = 2; band = 9; s = 4;
variables: char id(p, s); id:cf_role = "profile_id"; float y(p), x(p), t(p), z(p, k), w(p, k), light(p, k, band);` +
		cast + `data: id = "1", "2"; y = 10, 20; x = 5, 6; t = 0, 1; z = 0, 50, 0, _; w = 18, 12, 17, _;`,
	"contiguous profiles": `dimensions: p = 3; n = 4; variables: int id(p), size(p); id:cf_role = "profile_id";
size:sample_dimension = "n"; float y(p), x(p), t(p), z(n), w(n);` + cast + `
data: id = 1, 9, 2; size = 2, _, 1; y = 10, 0, 20; x = 5, 0, 6; t = 0, 0, 1; z = 0, 50, 0, 7; w = 18, 12, 17, 7;`,
	"indexed time series": `dimensions: s = 2; n = UNLIMITED; variables: string id(s); id:cf_role = "timeseries_id";
int owner(n); owner:instance_dimension = "s"; float y(s), x(s), t(n), z(n), w(n);` + cast + `
data: id = "2", "1"; owner = 1, 1, _, 0; y = 20, 10; x = 6, 5; t = 0, 0, 5, 1; z = 0, 50, 7, 0; w = 18, 12, 7, 17;`,
	"ragged time series of profiles": `dimensions: s = 2; p = 2; n = 3; variables: int id(s), owner(p), size(p);
id:cf_role = "timeseries_id"; owner:instance_dimension = "s"; size:sample_dimension = "n";
float y(s), x(s), t(p), z(n), w(n);` + cast + `
data: id = 2, 1; owner = 1, 0; size = 2, 1; y = 20, 10; x = 6, 5; t = 0, 1; z = 0, 50, 0; w = 18, 12, 17;`,
	"orthogonal time series of profiles": `dimensions: t = 2; z = 2; s = 2;
variables: float y(s), x(s), t(t), z(z), w(t, z, s);` + cast + `
data: y = 10, 20; x = 5, 6; t = 0, 1; z = 0, 50; w = 18, _, 12, _, _, 17, _, _;`,
	"profiles along a track": `dimensions: track = 1; p = 2; k = 2; variables: int track(track);
track:cf_role = "trajectory_id"; float y(track, p), x(track, p), t(track, p), z(track, p, k),
w(track, p, k);` + cast + `
data: track = 7; y = 10, 20; x = 5, 6; t = 0, 1; z = 0, 50, 0, _; w = 18, 12, 17, _;`,
	"a ragged array for each variable": `dimensions: p = 2; nz = 3; nw = 3; no = 1; variables: int a(p), b(p), c(p);
a:sample_dimension = "no"; b:sample_dimension = "nz"; c:sample_dimension = "nw";
float y(p), x(p), t(p), o(no), w(nw), z(nz);` + cast + `
data: a = 0, 1; b = 2, 1; c = 2, 1; y = 10, 20; x = 5, 6; t = 0, 1; z = 0, 50, 0; w = 18, 12, 17; o = 200;`,
	"positions on their own dimensions": `dimensions: TIME = 2; DEPTH = 2; LATITUDE = 2; LONGITUDE = 2;
variables: float y(LATITUDE), x(LONGITUDE), t(TIME), z(TIME, DEPTH), w(TIME, DEPTH);` + cast + `
data: y = 10, 20; x = 5, 6; t = 0, 1; z = 0, 50, 0, _; w = 18, 12, 17, _;`,
}

func netCDF(t testing.TB, kind, body string) string {
	return generate(t, kind, "netcdf f { "+body+" }")
}

func wantRoles(t *testing.T, tab *table.Table, roles ...string) {
	t.Helper()
	for _, want := range roles {
		role, cells, _ := strings.Cut(want, "=")
		if got := roleCells(tab, role); got != cells {
			t.Errorf("got %s, want %s, in\n%s", got, want, show(tab))
		}
	}
}

func TestSamplingGeometries(t *testing.T) {
	for name, body := range geometries {
		t.Run(name, func(t *testing.T) {
			wantRoles(t, mustRead(t, netCDF(t, "netCDF-4", body), Options{}),
				"latitude=10|10|20", "longitude=5|5|6", "date=2020-01-01|2020-01-01|2020-01-02", "depth=0|50|0",
				"in-situ temperature=18|12|17", "station=1|1|2")
		})
	}
	tab := mustRead(t, netCDF(t, "classic", geometries["a ragged array for each variable"]), Options{})
	wantColumns(t, tab, "o=||200")
}

func TestSingleFeatures(t *testing.T) {
	for _, declared := range []string{
		`dimensions: z = 2; variables: float y, x, t, z(z), w(z);`,
		`dimensions: t = 1; z = 2; y = 1; x = 1; variables: float y(y), x(x), t(t), z(z), w(t, z, y, x);`,
	} {
		file := netCDF(t, "classic", declared+cast+`data: y = 10; x = 5; t = 0; z = 0, 50; w = 18, 12;`)
		wantRoles(t, mustRead(t, file, Options{}),
			"latitude=10|10", "date=2020-01-01|2020-01-01", "depth=0|50", "in-situ temperature=18|12")
	}
}

func TestLevelsAreMatchedByDepth(t *testing.T) {
	file := netCDF(t, "classic", `dimensions: t = 1; z = 3; depth = 2; variables: float y, x, t(t), z(z), w(t, z),
depth(depth), s(t, depth); depth:units = "m";`+cast+`data: z = 1, 20, 50; depth = 1, 50; w = 9, 8, 7; s = 34, 35;`)
	wantColumns(t, mustRead(t, file, Options{}), "w=9|8|7", "s=34||35")
}

func TestHostileRaggedArrays(t *testing.T) {
	contiguous, indexed := geometries["contiguous profiles"], geometries["indexed time series"]
	declared, _, _ := strings.Cut(contiguous, "data:")
	for _, c := range []struct{ body, want string }{
		{strings.Replace(contiguous, "size = 2,", "size = 2000000000,", 1), "counts in size do not fit"},
		{strings.Replace(contiguous, "size = 2,", "size = -2,", 1), "counts in size do not fit"},
		{strings.Replace(contiguous, "size = 2,", "size = 4,", 1), "counts in size do not fit"},
		{strings.Replace(indexed, "owner = 1,", "owner = 2,", 1), "owner has the index 2"},
		{strings.Replace(indexed, "owner = 1,", "owner = -5,", 1), "owner has the index -5"},
		{strings.Replace(declared, "n = 4", "n = 2000000000", 1), "over the limit"},
		{strings.Replace(declared, "p = 3", "p = 2000000000", 1), "over the limit"},
	} {
		_, err := tryRead(netCDF(t, "netCDF-4", c.body), Options{})
		wantError(t, err, c.want)
	}
}

// series returns a file of one variable v along four times.
func series(t *testing.T, declared, data string) string {
	return netCDF(t, "netCDF-4", `dimensions: t = 4; variables: double t(t); t:units = "days since 2020-01-01";`+
		declared+` data: t = 0, 1, 2, 3; `+data)
}

func TestMissingAndPackedValues(t *testing.T) {
	for _, c := range []struct{ declared, data, want string }{
		{`uint v(t);`, `1, _, 3, 4`, "1||3|4"},
		{`int64 v(t);`, `1, _, 3, 4`, "1||3|4"},
		{`uint64 v(t);`, `1, _, 3, 4`, "1||3|4"},
		{`ubyte v(t);`, `1, 255, 3, 4`, "1|255|3|4"},
		{`float v(t); v:missing_value = 0.1, 2.;`, `0.1, 2, 3, 4`, "||3|4"},
		{`float v(t); v:valid_min = 0.1; v:valid_max = 0.3;`, `0, 0.1, 0.3, 4`, "|0.1|0.3|"},
		{`short v(t); v:scale_factor = 0.5; v:valid_range = 2s, 6s;`, `1, 2, 6, 7`, "|1|3|"},
		{`short v(t); v:scale_factor = -0.5; v:valid_max = 6s;`, `1, 2, 6, 7`, "-0.5|-1|-3|"},
		{`short v(t); v:scale_factor = 0.1f; v:valid_range = 2.f, 6.f;`, `19, 20, 60, 61`, "|2|6|"},
		{`byte v(t); v:_Unsigned = "true"; v:_FillValue = -1b; v:valid_max = -6b;`, `1, -1, -6, -5`, "1||250|"},
		{`float v(t); v:standard_name = "sea_water_pressure"; v:valid_min = 0.f;`, `-0.4, -9, 3, 4`, "-0.4||3|4"},
	} {
		t.Run(c.declared, func(t *testing.T) {
			tab := mustRead(t, series(t, c.declared, "v = "+c.data+";"), Options{})
			wantColumns(t, tab, "v="+c.want)
			if strings.Contains(c.declared, "valid_") {
				wantNote(t, tab, "outside the valid range")
			}
		})
	}
}

func TestStatedFlags(t *testing.T) {
	const ancillary = `v:ancillary_variables = "q";`
	for _, c := range []struct{ declared, data, want string }{
		{ancillary + `byte q(t); q:flag_values = 1b, 2b, 3b, 4b;
q:flag_meanings = "bad_data not_evaluated good no_spike";`, `q = 1, 2, 3, 4`, "|2|3|4"},
		{ancillary + `byte q(t); q:flag_values = 49b, 50b, 51b, 65b;
q:flag_meanings = "good_value probably_good_value probably_bad_value value_phenomenon_uncertain";`,
			`q = 49, 50, 51, 65`, "1|2||"},
		{ancillary + `char q(t); q:flag_values = "1, 2, 5, 7";
q:flag_meanings = "not_calibrated acceptable_measurement not_reported despiked";`, `q = "1257"`, "1|2||4"},
		{ancillary + `byte q(t); q:flag_masks = 1b, 2b; q:flag_meanings = "low_battery sensor_failure";`,
			`q = 0, 1, 2, 3`, "1|2||"},
		{ancillary + `byte q(t); q:flag_values = 0b, 1b, 2b; q:flag_meanings = "accepted inversion gradient";`,
			`q = 0, 1, 2, 0`, "1|||4"},
		{ancillary + `byte q(t); q:standard_name = "aggregate_quality_flag";`, `q = 1, 2, 3, 4`, "1|2||"},
		{ancillary + `byte q(t);`, `q = 1, 2, 3, 4`, "1|2|3|4"},
		{`byte v_QC(t);`, `v_QC = 1, 2, 3, 4`, "1|2||"},
		{`byte v_flag(t); v_flag:flag_values = 0b, 1b; v_flag:flag_meanings = "good suspect";`,
			`v_flag = 0, 1, 0, 0`, "1||3|4"},
	} {
		t.Run(c.data, func(t *testing.T) {
			file := series(t, "float v(t);"+c.declared, "v = 1, 2, 3, 4;"+c.data+";")
			wantColumns(t, mustRead(t, file, Options{}), "v="+c.want)
			wantColumns(t, mustRead(t, file, Options{KeepFlagged: true}), "v=1|2|3|4")
		})
	}
}

func TestGridAxesAreKnownByAttributes(t *testing.T) {
	for vertical, want := range map[string]string{
		`k:units = "dbar";`:                                            "pressure=500|900",
		`k:units = "centimeters"; k:positive = "down";`:                "depth=5|9",
		`k:units = "m"; k:axis = "Z";`:                                 "depth=500|900",
		`k:units = "kPa"; k:standard_name = "sea_water_pressure";`:     "pressure=50|90",
		`k:units = "m"; k:standard_name = "depth"; k:positive = "up";`: "depth=500|900",
	} {
		file := netCDF(t, "classic", `dimensions: k = 2; j = 1; i = 2; variables: float k(k), j(j), i(i), v(k, j, i);
j:units = "degreeN"; i:standard_name = "longitude";`+vertical+`data: k = 500, 900; j = 10; i = 5, 6; v = 1, 2, 3, 4;`)
		wantRoles(t, mustRead(t, file, Options{Slice: "longitude=6"}), "latitude=10|10", "longitude=6|6", want)
	}
}

// argoProfile returns a file of one level whose raw salinity is 35, and whose raw oxygen is 200.
func argoProfile(t testing.TB, mode, adjusted, flag string) string {
	return netCDF(t, "classic", fmt.Sprintf(`dimensions: N_PROF = 1; N_LEVELS = 1; N_PARAM = 2; STRING4 = 4; variables:
double JULD(N_PROF); char DATA_MODE(N_PROF), PSAL_QC(N_PROF, N_LEVELS), PSAL_ADJUSTED_QC(N_PROF, N_LEVELS),
STATION_PARAMETERS(N_PROF, N_PARAM, STRING4), PARAMETER_DATA_MODE(N_PROF, N_PARAM);
float PRES(N_PROF, N_LEVELS), PSAL(N_PROF, N_LEVELS), PSAL_ADJUSTED(N_PROF, N_LEVELS),
DOXY(N_PROF, N_LEVELS), DOXY_ADJUSTED(N_PROF, N_LEVELS); PRES:valid_min = 0.f;
data: JULD = 0; DATA_MODE = "D"; STATION_PARAMETERS = "DOXY", "PSAL"; PARAMETER_DATA_MODE = "D%s"; PRES = -0.3;
PSAL = 35; PSAL_QC = "1"; PSAL_ADJUSTED = %s; PSAL_ADJUSTED_QC = "%s"; DOXY = 200;`, mode, adjusted, flag))
}

func TestArgoFollowsDataMode(t *testing.T) {
	realTime, delayed := argoProfile(t, "R", "_", " "), argoProfile(t, "D", "35.5", "1")
	withdrawn, unflagged := argoProfile(t, "D", "_", "4"), argoProfile(t, " ", "_", " ")
	wantRoles(t, mustRead(t, realTime, Options{}), "practical salinity=35", "pressure=-0.3")
	for _, file := range []string{withdrawn, unflagged} {
		if got := roleCells(mustRead(t, file, Options{KeepFlagged: true}), "practical salinity"); got == "35" {
			t.Error("the withdrawn salinity is used")
		}
	}
	tab := mustRead(t, zipped(t, "a.nc", realTime, "b.nc", withdrawn, "c.nc", delayed, "d.nc", realTime), Options{})
	wantRoles(t, tab, "practical salinity=35||35.5|35")
	wantColumns(t, tab, "DOXY_ADJUSTED=|||")
}

// The expected figures were read with netCDF4, as the data's SOURCES.md says.
func TestRealNetCDFInstruments(t *testing.T) {
	const dir = "../../../shared/data/ocean/reference/instruments"
	type reading struct {
		Valid     int
		Min, Max  float64
		Strictest *reading
	}
	var expected map[string]struct {
		Rows                                   int
		Temperature, Salinity, Pressure, Depth *reading
		OneRow                                 map[string]float64 `json:"one_row"`
	}
	readExpected(t, dir, &expected)
	for name, want := range expected {
		if filepath.Ext(name) != ".nc" {
			continue
		}
		tab, err := File(t.Context(), filepath.Join(dir, name), Options{})
		if errors.Is(err, cdf.ErrNoLibrary) {
			t.Skip(err)
		}
		if err != nil || tab.Rows != want.Rows {
			t.Fatalf("%s: got %v, or not %d rows", name, err, want.Rows)
		}
		roles := strings.Split(strings.NewReplacer("in-situ ", "", "practical ", "").Replace(guessed(tab)), ",")
		withRole := func(role string) *table.Column {
			if !slices.Contains(roles, role) {
				t.Fatalf("%s: no %s", name, role)
			}
			return tab.Columns[slices.Index(roles, role)]
		}
		for role, full := range map[string]*reading{
			"temperature": want.Temperature, "salinity": want.Salinity, "pressure": want.Pressure, "depth": want.Depth,
		} {
			if full == nil {
				continue
			}
			least := cmp.Or(full.Strictest, full)
			got := withRole(role).Summary()
			between := func(x, a, b float64) bool { return x > min(a, b)-1e-4 && x < max(a, b)+1e-4 }
			if !between(float64(tab.Rows-got.Missing), float64(least.Valid), float64(full.Valid)) ||
				!between(got.Min, least.Min, full.Min) || !between(got.Max, least.Max, full.Max) {
				t.Errorf("%s, %s: got %+v, want from %+v to %+v", name, role, got, least, full)
			}
		}
		matches := make([]int, tab.Rows)
		for role, value := range want.OneRow {
			for row, got := range withRole(role).Values {
				if math.Abs(got-value) < 1e-4 {
					matches[row]++
				}
			}
		}
		if slices.Max(matches) != len(want.OneRow) {
			t.Errorf("%s: no row has %v", name, want.OneRow)
		}
	}
}

func FuzzNetCDFSamples(f *testing.F) {
	var seeds []string
	for _, name := range slices.Sorted(maps.Keys(geometries)) {
		if !strings.Contains(geometries[name], "string ") { // the classic kind has no strings
			seeds = append(seeds, netCDF(f, "classic", geometries[name]))
		}
	}
	fuzzFormat(f, append(seeds, argoProfile(f, "R", "_", " "))...)
}
