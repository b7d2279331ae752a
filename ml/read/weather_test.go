package read

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/japanese"

	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

const (
	ghcnCSV = `"STATION","DATE","PRCP","PRCP_ATTRIBUTES","TMAX","TMAX_ATTRIBUTES"
"XX000000001","2020-01-01","    5","T,,S","   97",",,S"
"XX000000001","2020-01-02","   10",",,S","  -12",",I,S"
`
	ghcnList = "ID,DATE,ELEMENT,DATA_VALUE,M_FLAG,Q_FLAG,S_FLAG,OBS_TIME\nXX000000001,20200102,TMAX,-12,,I,S,\n" +
		"XX000000001,20200101,TMAX,97,,,S,0700\nXX000000001,20200101,PRCP,5,T,,S,\nXX000000001,20200102,PRCP,10,,,S,\n"
	jmaDaily = "ダウンロードした時刻：2024/01/05 10:00:00\r\n\r\n,東京,東京,東京,東京,東京,東京,京都,京都\r\n" +
		"年月日,平均気温(℃),平均気温(℃),平均気温(℃),降水量の合計(mm),降水量の合計(mm),降水量の合計(mm),平均気温(℃),平均気温(℃)\r\n" +
		",,品質情報,均質番号,,現象なし情報,品質情報,,品質情報\r\n2024/1/1,3.5,8,1,0,1,8,2.5,5\r\n2024/1/2,4.5,4,1,7,0,2,1.5,8\r\n"
	jmaSymbols = "ダウンロードした時刻：2024/01/05 10:00:00\n\n,東京,東京\n年月日時,気温(℃),降水量(mm)\n" +
		"2024年1月1日23時,3.5 ),--\n2024年1月1日24時,4.5 ],///\n"
	meteoSwiss = "station_abbr;reference_timestamp;tre200d0\nBAS;01.02.2024 00:00;1.5\nBAS;02.02.2024 00:00;-\n"
	openMeteo  = "location_id,latitude,longitude,elevation,utc_offset_seconds,timezone,timezone_abbreviation\n0,1,2,3,0,GMT,GMT\n1,4,5,6,0,GMT,GMT\n\n" +
		"location_id,time,temperature_2m (°C)\n0,2024-01-01T00:00,1.5\n1,2024-01-01T00:00,2.5\n\n" +
		"location_id,time,temperature_2m_max (°F),sunrise (iso8601)\n0,2024-01-01,50,2024-01-01T07:00\n1,2024-01-01,41,2024-01-01T08:00\n"
)

// dlyLine is January 2020 of an element, from its first days.
func dlyLine(element string, days ...string) string {
	return "XX000000001202001" + element + strings.Join(days, "") + strings.Repeat("-9999   ", 31-len(days)) + "\n"
}

var dlyFile = dlyLine("TMAX", "   97  S", "  -12 IS") + dlyLine("PRCP", "    5T S", "   10  S")

func shiftJIS(t testing.TB, text string) string {
	t.Helper()
	encoded, err := japanese.ShiftJIS.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestWeatherFormats(t *testing.T) {
	ghcn := []string{"DATE=2020-01-01|2020-01-02", "TMAX=9.7|", "PRCP=0.5|1", "PRCP_ATTRIBUTES=T,,S|,,S"}
	jma := []string{"Date=2024-01-01|2024-01-01|2024-01-02|2024-01-02", "Station=東京|京都|東京|京都", "平均気温(℃)=3.5|2.5||1.5", "Precipitation=0|||", "Tmean homogeneity=1||1|"}
	for _, c := range []struct {
		text, format, note string
		columns            []string
	}{
		{ghcnCSV, "GHCN-Daily CSV", `1 in "TMAX"`, ghcn},
		{strings.Replace(ghcnCSV, "TMAX_", "Tmax ", 1), "GHCN-Daily CSV", `1 in "TMAX"`, ghcn},
		{strings.ReplaceAll(ghcnCSV, "2020-01-0", "4383"), "GHCN-Daily CSV", "tenths", ghcn[1:]},
		{ghcnList, "GHCN-Daily CSV", `1 in "TMAX"`, ghcn},
		{strings.SplitN(ghcnList, "\n", 2)[1], "GHCN-Daily CSV", "tenths of °C", ghcn},
		{dlyFile, "GHCN-Daily .dly file", `1 in "TMAX"`, ghcn},
		{strings.ReplaceAll(dlyFile, "   \n", "\r\n"), "GHCN-Daily .dly file", "tenths of mm", ghcn},
		{jmaDaily, "JMA download", `1 in "Precipitation"`, jma},
		{shiftJIS(t, jmaDaily), "JMA download", "JMA flags", jma},
		{shiftJIS(t, strings.SplitN(jmaDaily, "\n", 3)[2]), "JMA download", "JMA flags", jma},
		{shiftJIS(t, jmaSymbols), "JMA download", "Left out 1 value", []string{"Date=2024-01-01T23:00:00Z|2024-01-02", "Air temperature=3.5|", "Precipitation=0|"}},
		{meteoSwiss, "MeteoSwiss CSV", "", []string{"reference_timestamp=2024-02-01|2024-02-02", "tre200d0=1.5|"}},
		{"station;termin;tre200h0\n75;20240201093000;1.5\n", "MeteoSwiss CSV", "", []string{"termin=2024-02-01T09:30:00Z"}},
		{openMeteo, "Open-Meteo CSV", "the hourly one", []string{"station=0|1", "temperature_2m_max (°F)=10|5"}},
	} {
		tab := mustRead(t, c.text, Options{})
		if tab.Format.Name != c.format {
			t.Errorf("read as %q, want %q", tab.Format.Name, c.format)
		}
		wantColumns(t, tab, c.columns...)
		wantNote(t, tab, c.note)
	}
	wantColumns(t, mustRead(t, openMeteo, Options{Sheet: "hourly"}), "temperature_2m (°C)=1.5|2.5")
	wantColumns(t, mustRead(t, dlyFile, Options{KeepFlagged: true}), "TMAX=9.7|-1.2")
}

func TestNOAAUnitsFollowTheEvidence(t *testing.T) {
	order := func(rain, air string) string {
		return fmt.Sprintf("STATION,NAME,DATE,PRCP,TMAX\nUSC00000001,A,2020-01-01,%s,%s\n", rain, air)
	}
	for _, c := range []struct{ rain, air, want, unit, note string }{
		{"0.10", "41", "TMAX=5", "°C", "standard order"},
		{"2.5", "5.0", "TMAX=5", "°C", "metric order"},
		{"25", "250", "TMAX=25", "°C", "tenths"},
		{"", "41", "TMAX=41", quantity.UnstatedUnit, "nothing is converted"},
		{"", "95", "TMAX=95", quantity.UnstatedUnit, "nothing is converted"},
		{"0.10", "41.5", "TMAX=41.5", quantity.UnstatedUnit, "nothing is converted"},
	} {
		tab := mustRead(t, order(c.rain, c.air), Options{})
		wantColumns(t, tab, c.want)
		wantNote(t, tab, c.note)
		if unit := columnNamed(t, tab, "TMAX").Unit; unit != c.unit {
			t.Errorf("%+v: got the unit %q", c, unit)
		}
	}
	wantColumns(t, mustRead(t, order("", "41"), Options{Units: map[string]string{"TMAX": "°F"}}), "TMAX=5")
}

func TestFaultyWeatherFiles(t *testing.T) {
	for text, want := range map[string]string{
		dlyFile[:400]:                               "line 2: the line has",
		dlyFile + dlyLine("TMAX", "   98  S"):       "line 3: XX000000001 has two values of TMAX",
		dlyFile + dlyLine("TMIN", "  1x8  S"):       "not a whole number",
		ghcnList + "XX000000001,20200230,TMAX,1,,,": "line 6",
		jmaDaily + "2024/1/3,1\r\n":                 "line 8",
		openMeteo + openMeteo:                       "second download",
	} {
		_, err := tryRead(text, Options{})
		wantError(t, err, want)
	}
}

// The expected figures come from separate parsers, in each file's own unit and with flagged values.
func TestRealWeatherFiles(t *testing.T) {
	const dir = "../../../shared/data/bloom/reference/formats"
	var expected map[string]struct {
		Rows, Values  int
		First         string `json:"first_date"`
		Last          string `json:"last_date"`
		Flagged       int    `json:"quality_flagged"`
		Column, Unit  string
		Min, Max, Sum float64
	}
	readExpected(t, dir, &expected)
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			read := func(keep bool) *table.Table {
				tab, err := File(t.Context(), filepath.Join(dir, name), Options{KeepFlagged: keep})
				if err != nil {
					t.Fatal(err)
				}
				return tab
			}
			tab := read(true)
			var values []float64
			sum := 0.0
			for _, v := range columnNamed(t, tab, want.Column).Values {
				switch want.Unit {
				case "degF":
					v = v*1.8 + 32
				case "0.1 degC":
					v *= 10
				}
				if !math.IsNaN(v) {
					values, sum = append(values, v), sum+v
				}
			}
			if tab.Rows != want.Rows || len(values) != want.Values ||
				math.Abs(slices.Min(values)-want.Min)+math.Abs(slices.Max(values)-want.Max)+math.Abs(sum-want.Sum) > 1e-4 {
				t.Errorf("got %d rows and %d values that sum to %g, want %+v", tab.Rows, len(values), sum, want)
			}
			if flagged := columnNamed(t, read(false), want.Column).Flagged; want.Flagged > 0 && flagged != want.Flagged {
				t.Errorf("left out %d values, want %d", flagged, want.Flagged)
			}
			if strings.HasPrefix(name, "epa") { // it has days of the year
				return
			}
			dates := tab.Columns[slices.Index(table.Guess(tab), quantity.Quantity{Role: quantity.Date})]
			if first, last := dates.Text(0), dates.Text(tab.Rows-1); first != want.First || last != want.Last {
				t.Errorf("got dates from %s to %s, want %+v", first, last, want)
			}
		})
	}
}

func FuzzGHCN(f *testing.F)      { fuzzFormat(f, dlyFile, ghcnList) }
func FuzzNOAA(f *testing.F)      { fuzzFormat(f, ghcnCSV, meteoSwiss) }
func FuzzJMA(f *testing.F)       { fuzzFormat(f, jmaDaily, shiftJIS(f, jmaDaily), jmaSymbols) }
func FuzzOpenMeteo(f *testing.F) { fuzzFormat(f, openMeteo) }

func TestAYearOfWholeNumbersThatOnlySuitFahrenheit(t *testing.T) {
	order := lines("STATION,NAME,DATE,SNWD,TMAX", 366, func(i int) string {
		day := time.Date(2020, 1, 1+i, 0, 0, 0, 0, time.UTC)
		return fmt.Sprintf("USC00000001,A,%s,2,%d", day.Format(time.DateOnly), 41+9*(i%5))
	})
	tab := mustRead(t, order, Options{})
	wantNote(t, tab, "only suit °F")
	if air, snow := columnNamed(t, tab, "TMAX").Values[1], columnNamed(t, tab, "SNWD").Values[1]; air != 10 || snow != 50.8 {
		t.Errorf("got %v °C and %v mm", air, snow)
	}
}

func TestGHCNRowsAreSortedByStationAndDate(t *testing.T) {
	const list = "XX000000002,20200101,TMAX,30,,,S,\nXX000000001,20200201,TMAX,20,,,S,\nXX000000001,20191231,TMAX,10,,,S,\n"
	wantColumns(t, mustRead(t, list, Options{}), "TMAX=1|2|3")
}
