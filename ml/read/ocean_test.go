package read

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// The fixtures are invented.
const (
	whpBottle = "BOTTLE,20240101XYZ\n# a remark, with a \"quote\n" +
		"EXPOCODE,STNNBR,BTLNBR,BTLNBR_FLAG_W,DATE,DEPTH,CTDPRS,CTDSAL,CTDSAL_FLAG_W,DELC14\n,,,,,METERS,DBAR,PSS-78,,/MILLE\n" +
		"X1, 1,1,3,20240131,4000,10,35.1,2,-600\nX1, 1,2,2,20240131,4000,20,25.0,4,-999.0\nX1, 2,1,2,20240201,-999,10,-999,9,5\nEND_DATA\nremarks\n"
	odvSheet = "//<Version>ODV Spreadsheet V4.0</Version>\n//<MissingValueIndicators>-99</MissingValueIndicators>\n" +
		"Cruise\tStation\tType\tmon/day/yr\tLongitude [degrees_east]\tBot. Depth [m]:METAVAR:FLOAT:4\tPRES [decibar=10000 pascals]\tQF\tTEMP [degC]\tQV:SEADATANET\tPSAL\tQV:WOD\tQV:ODV:SAMPLE\n" +
		"A\t1\tC\t03/04/2024\t-99\t500\t1\t0\t10,5\t1\t35\t0\t1\n\t\t\t\t\t\t2\t8\t-99\t9\t36\t1\t1\n" +
		"A\t2\tC\t03/05/2024\t-98\t\t1\t1\t11\t4\t34\t0\t1\n\t\t\t\t\t\t2\t0\t12\t1\t33\t0\t8\n"
	cnvCast = "* Sea-Bird SBE 9 Data File:\r\n* NMEA Latitude = 02 30.00 S\r\n** Longitude: w63 15.0\r\n" +
		"# name 0 = prDM: Pressure, Digiquartz [db]\r\n# name 1 = t068: temperature, IPTS-68 [deg C]\r\n# name 2 = flag: flag\r\n" +
		"# start_time = Aug 24 2011 07:55:20 [NMEA time]\r\n# bad_flag = -9.990e-29\r\n*END*\r\n" +
		"      1.000-1.00024000  0.000e+00\r\n      2.000 -9.990e-29  0.000e+00\r\n      3.000     4.0000 -9.990e-29\r\n"
	erddapRows = "time,latitude,temp,temp_qc,temp_adjusted,temp_adjusted_qc\nUTC,degrees_north,degree_Celsius,,degree_Celsius,\n" +
		"2024-01-31T00:00:00Z,1,10,1,10.1,1\n2024-01-31T00:00:00Z,1,11,1,11.1,4\n"
)

func whpCast(station int, unit string) string {
	return fmt.Sprintf("CTD,20240101XYZ\nNUMBER_HEADERS = 4\nSTNNBR = %d\nLATITUDE = -5.5\nDEPTH = 90\n"+
		"CTDPRS,CTDTMP,CTDTMP_FLAG_I,\nDBAR,%s,,\n1,20,1\n2,19,3\nEND_DATA\n", station, unit)
}

// wantColumns checks columns that are spelt as "name=cell|cell".
func wantColumns(t *testing.T, tab *table.Table, columns ...string) {
	t.Helper()
	for _, want := range columns {
		at := strings.LastIndex(want, "=")
		if got := cellsOf(columnNamed(t, tab, want[:at]), tab.Rows); got != want[at+1:] {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func columnNamed(t *testing.T, tab *table.Table, name string) *table.Column {
	t.Helper()
	i := slices.Index(tab.Names(), name)
	if i < 0 {
		t.Fatalf("no column %q among %q", name, tab.Names())
	}
	return tab.Columns[i]
}

func TestOceanFormats(t *testing.T) {
	for _, c := range []struct {
		text, format, note string
		columns            []string
	}{
		{whpBottle, "WHP-Exchange bottle file", `WOCE flags call bad or doubtful are left out: 1 in "CTDSAL"`,
			[]string{"BTLNBR=1|2|1", "DATE=2024-01-31|2024-01-31|2024-02-01", "CTDSAL=35.1||", "DELC14=-600||5"}},
		{whpCast(7, "ITS-90"), "WHP-Exchange CTD file", "IGOSS", []string{"STNNBR=7|7", "LATITUDE=-5.5|-5.5", "CTDTMP=20|"}},
		{strings.TrimSuffix(whpCast(7, "ITS-90"), "END_DATA\n"), "WHP-Exchange CTD file", "cut short", nil},
		{odvSheet, "ODV spreadsheet", "SeaDataNet", []string{"Station=1|1|2|2", "mon/day/yr=2024-03-04|2024-03-04|2024-03-05|2024-03-05",
			"Longitude [degrees_east]=-99|-99|-98|-98", "Bot. Depth [m]=500|500||", "PRES [decibar=10000 pascals]=1||1|", "TEMP [degC]=10.5|||", "PSAL=35||34|"}},
		{cnvCast, "Sea-Bird .cnv", "Sea-Bird flags", []string{"prDM=1|2|", "t068=-1||", "Latitude=-2.5|-2.5|-2.5", "Longitude=-63.25|-63.25|-63.25"}},
		{erddapRows, "ERDDAP CSV", `"temp_adjusted" is used in place`, []string{"temp=10|11", "temp_adjusted=10.1|"}},
		{"time (UTC),salinity (1),qartod_salinity_primary_flag\n2024-01-31,35,1\n2024-01-31,5,4\n", "ERDDAP CSV", "QARTOD", []string{"salinity (1)=35|"}},
		{"CTDSAL,CTDSAL_FLAG_W\n35,2\n25,4.0\n", "", "WOCE", []string{"CTDSAL=35|"}},
		{"Salinity_PSU,Salinity_Flag\n35,2\n25,4\n", "", "scheme is not known", []string{"Salinity_PSU=35|25"}},
		{"BOTTLE,Salinity,Salinity_QC\n1,35,2\n2,25,4\n", "", "scheme is not known", []string{"Salinity=35|25"}},
	} {
		for _, text := range []string{c.text, gzipped(t, c.text), format.ByteOrderMark + strings.NewReplacer("\r\n", "\r", "\n", "\r").Replace(c.text)} {
			tab := mustRead(t, text, Options{})
			if tab.Format.Name != c.format {
				t.Errorf("got format %q, want %q", tab.Format.Name, c.format)
			}
			wantColumns(t, tab, c.columns...)
			wantNote(t, tab, c.note)
		}
	}
}

func TestFormatsDefineColumns(t *testing.T) {
	bottle := mustRead(t, whpBottle, Options{})
	if role := table.Guess(bottle)[slices.Index(bottle.Names(), "DEPTH")].Role; role != quantity.BottomDepth {
		t.Errorf("DEPTH is %q", role)
	}
	if c := columnNamed(t, mustRead(t, cnvCast, Options{}), "t068"); c.StatedUnit != "°C (IPTS-68)" || c.Flagged != 1 {
		t.Errorf("got unit %q and %d flagged", c.StatedUnit, c.Flagged)
	}
	kept := mustRead(t, whpBottle, Options{KeepFlagged: true})
	wantColumns(t, kept, "CTDSAL=35.1|25|")
	wantNote(t, kept, "kept")
}

func TestOceanErrors(t *testing.T) {
	for want, text := range map[string]string{
		"t.csv: line 6: the row has 9 cells": strings.Replace(whpBottle, "25.0,", "", 1),
		"should hold the units":              strings.Replace(whpCast(1, "C"), "DBAR,C,,\n", "", 1),
		"second set of data":                 whpBottle + whpBottle,
		"ends within its header":             strings.Split(cnvCast, "*END*")[0],
		"not an ASCII .cnv":                  strings.Replace(cnvCast, "*END*", "# file_type = binary\n*END*", 1),
		"line 12: the row has 2 cells":       cnvCast[:len(cnvCast)-13],
		"longer than the limit":              cnvCast + strings.Repeat("1", format.MaxLineBytes+1),
		"once filled out":                    "CTD,1\nNUMBER_HEADERS = 2\nA = " + strings.Repeat("x", 50_000) + "\nP,T\nDBAR,C\n" + strings.Repeat("1,2\n", 2000),
		"zip archive within":                 zipped(t, "a.csv", zipped(t, "b.csv", whpBottle)),
		"no data files":                      zipped(t, "a.pdf", "x"),
		"b.csv: line 3":                      zipped(t, "a.csv", "x,y\n1,2\n", "b.csv", "x,y\n1,2\n3\n4,5\n"),
		"is in IPTS-68, but in ITS-90":       zipped(t, "a.csv", whpCast(1, "ITS-90"), "b.csv", whpCast(2, "IPTS-68")),
		"times its size":                     zipped(t, "a.csv", strings.Repeat("1\n", 17<<20)),
	} {
		_, err := tryRead(text, Options{})
		wantError(t, err, want)
	}
	wantNote(t, mustRead(t, strings.Replace(whpBottle, "-600", "oops", 1), Options{}), `line 5, column "DELC14"`)
}

func TestStreamKeepsFlaggedCellsButHidesTheirValues(t *testing.T) {
	for _, text := range []string{whpCast(7, "ITS-90"), zipped(t, "a.csv", whpCast(7, "ITS-90"))} {
		s, err := OpenStream(t.Context(), tempFile(t, text), Options{})
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		err = s.Extend(t.Context(), &out, []int{4}, []string{"Seen"}, func(batch *table.Table) ([]*table.Column, error) {
			return []*table.Column{{Type: table.Number, Values: slices.Clone(batch.Columns[0].Values)}}, nil
		})
		want := "STNNBR,LATITUDE,DEPTH,CTDPRS,CTDTMP,CTDTMP_FLAG_I,Seen\n7,-5.5,90,1,20,1,20\n7,-5.5,90,2,19,3,\n"
		if err := errors.Join(err, s.Close()); err != nil || out.String() != want {
			t.Errorf("got %q, %v", out.String(), err)
		}
	}
}

// zipped packs files, given as a name and then a content.
func zipped(t testing.TB, files ...string) string {
	t.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		f, err := w.Create(file[0])
		if err == nil {
			_, err = f.Write([]byte(file[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestCastsOpenAsOneTable(t *testing.T) {
	long := lines("T,S", 30_000, func(int) string { return "1.5,35" })
	for _, c := range []struct {
		files, columns []string
		rows           int
	}{
		{[]string{"c10.csv", whpCast(10, "ITS-90"), "c2.csv.gz", gzipped(t, whpCast(2, "ITS-90")), "log.txt", "Calm seas.\n", "._c2.csv", "\x00"},
			[]string{"STNNBR=2|2|10|10", "CTDTMP=20||20|"}, 4},
		{[]string{"a.csv", whpCast(1, "ITS-90"), "b.csv", whpCast(1, "ITS-90")}, []string{"Station=a:1|a:1|b:1|b:1"}, 4},
		{[]string{"a.csv", "T,S\n1.5,35\n", "b.csv", "s;O2\n34,5;200\n"}, []string{"T=1.5|", "S=35|34.5", "O2=|200", "Station=a|b"}, 2},
		{[]string{"a.csv", long, "b.csv", long}, nil, 60_000},
	} {
		dir := t.TempDir()
		for file := range slices.Chunk(c.files, 2) {
			if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		for _, path := range []string{dir, tempFile(t, zipped(t, c.files...))} {
			tab, err := File(t.Context(), path, Options{})
			if err != nil {
				t.Fatal(err)
			}
			wantColumns(t, tab, c.columns...)
			if tab.Rows != c.rows || !slices.Contains(table.Guess(tab), quantity.Quantity{Role: quantity.Station}) {
				t.Errorf("got %d rows, with the roles %v", tab.Rows, table.Guess(tab))
			}
		}
	}
}

// The expected figures come from separate parsers, as the data's SOURCES.md says.
func TestRealOceanFiles(t *testing.T) {
	const dir = "../../../shared/data/ocean/reference/formats"
	type column struct {
		Column   string
		Valid    int
		Min, Max float64
	}
	var expected map[string]struct {
		Rows                            int
		Temperature, Salinity, Pressure *column
		Other                           []*column
	}
	readExpected(t, dir, &expected)
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			all, err := File(t.Context(), filepath.Join(dir, name), Options{KeepFlagged: true})
			if errors.Is(err, cdf.ErrNoLibrary) {
				t.Skip(err)
			}
			good, goodErr := File(t.Context(), filepath.Join(dir, name), Options{})
			if err := errors.Join(err, goodErr); err != nil {
				t.Fatal(err)
			}
			if all.Rows != want.Rows || good.Rows != want.Rows {
				t.Errorf("got %d and %d rows, want %d", all.Rows, good.Rows, want.Rows)
			}
			for _, w := range append(want.Other, want.Temperature, want.Salinity, want.Pressure) {
				if w == nil {
					continue
				}
				s, screened := columnNamed(t, all, w.Column).Summary(), columnNamed(t, good, w.Column)
				size := map[string]float64{"": 1, "°C (IPTS-68)": 1 / 1.00024, "S/m": 10}[screened.StatedUnit]
				near := func(got, want float64) bool { return math.Abs(got-want*size) < 1e-5 }
				if all.Rows-s.Missing != w.Valid || w.Valid > 0 && (!near(s.Min, w.Min) || !near(s.Max, w.Max)) {
					t.Errorf("got %+v, want %+v", s, *w)
				}
				fromBottles := 0 // where the CTD has no salinity at all
				for row, v := range columnNamed(t, all, w.Column).Values {
					if math.IsNaN(v) && w.Column == "CTDSAL" && screened.Values[row] == columnNamed(t, good, "SALNTY").Values[row] {
						fromBottles++
					}
				}
				if screened.Summary().Missing != s.Missing+screened.Flagged-fromBottles {
					t.Errorf("%s: %d flagged values are not all that was left out", w.Column, screened.Flagged)
				}
			}
		})
	}
}

func fuzzFormat(f *testing.F, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tab, err := tryRead(text, Options{})
		if err == nil {
			err = tab.Validate()
		} else if !strings.Contains(err.Error(), "runtime error") {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzWHP(f *testing.F)     { fuzzFormat(f, whpBottle, whpCast(1, "ITS-90")) }
func FuzzODV(f *testing.F)     { fuzzFormat(f, odvSheet) }
func FuzzSeaBird(f *testing.F) { fuzzFormat(f, cnvCast) }
func FuzzERDDAP(f *testing.F)  { fuzzFormat(f, erddapRows) }
func FuzzZip(f *testing.F) {
	fuzzFormat(f, zipped(f, "a.csv", "T,S\n1,2\n", "b.csv", "s;O2\n3,5;4\n"))
}

func TestFormatsGiveRoles(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{
			"* Sea-Bird SBE 9 Data File:\n# name 0 = depSM: Depth [salt water, m]\n" +
				"# name 1 = t090C: Temperature [ITS-90, deg C]\n# name 2 = sal00: Salinity, Practical [PSU]\n" +
				"# name 3 = potemp090C: Potential Temperature [ITS-90, deg C]\n*END*\n 5 10 35 9.9\n",
			"depth,in-situ temperature,practical salinity,potential temperature",
		},
		{
			"Cruise\tStation\tType\tyyyy-mm-ddThh:mm\tLatitude [degrees_north]\tDEPH [m]\nA\t1\tB\t2024-01-31T09:30\t5\t10\t\t\n",
			"identifier,station,identifier,date,latitude,depth",
		},
		{
			"BOTTLE,1\nEXPOCODE,STNNBR,CASTNO,TIME,CTDPRS\n,,,,DBAR\nX1,1,1,0930,10,\nEND_DATA\n",
			"identifier,station,identifier,identifier,pressure",
		},
		{
			"time,temp,temp_adjusted\nUTC,degree_Celsius,degree_Celsius\n2024-01-31,10,NaN\n2024-02-01,11,NaN\n",
			"date,in-situ temperature,identifier",
		},
	} {
		if got := guessed(mustRead(t, c.text, Options{})); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}
