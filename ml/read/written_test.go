package read

import (
	"archive/zip"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// The fixtures are invented.
const (
	bottleFile = "* Sea-Bird SBE 9 Data File:\n* NMEA Latitude = 36 45.00 N\n\n# datcnv_scans_per_bottle = 49\n" +
		"    Bottle     Bottle        Date      Sal00       PrDM   CStarAt0Sbeox0Mm/Kg\n" +
		"  Position        S/N        Time\n" +
		"      1         11    Jun 27 2013    33.9171     31.875     8.6035-118.458000 (avg)\n" +
		"                         21:23:18                 0.208     0.0437      1.770 (sdev)\n" +
		"                                                 31.555     8.5231    115.722 (min)\n" +
		"      2         12    Jun 27 2013    33.9134     31.396     8.7104    115.429 (avg)\n" +
		"                         21:23:20                 0.134     0.0733      0.441 (sdev)\n"
	pangaeaTable = "/* DATA DESCRIPTION:\nCitation:\tmade up\n*/\nEvent\tDepth water [m]\tSal\n" +
		"A\t0\t?33.1\nA\t50\t*34\nB\t0\t/3\nB\t50\t35\n"
	partedPositions = "Lat_deg;Lat_min;NS;Lon_deg;Lon_min\n30;10,5;N;-40;15\n0;30;S;-0;45\n;;N;1;0\n"
	odvStart        = "Cruise\tStation\tType\tyyyy-mm-ddThh:mm:ss.sss\t"
)

func TestDatesAndPositionsAsWritten(t *testing.T) {
	for text, want := range map[string][]string{
		"Day\n2020-04-13 00:00:00+09:00\n2021-04-02T00:00-05:00\n": {"Day=2020-04-13|2021-04-02"},
		"Day\n2020-04-13+09:00\n2021-04-02-05:00\n2022-04-01Z\n":   {"Day=2020-04-13|2021-04-02|2022-04-01"},
		"Day\n2020-04-13T07:00+09:00\n2020-04-14T07:00+09:00\n":    {"Day=2020-04-13T07:00:00Z|2020-04-14T07:00:00Z"},
		"Time\n2020-04-13T00:00+09:00\n2020-04-13T01:00+09:00\n":   {"Time=2020-04-12T15:00:00Z|2020-04-12T16:00:00Z"},
		"k\n20200228\n20200229\n-999\n20200301\n":                  {"k=2020-02-28|2020-02-29||2020-03-01"},
		"Date,T\n20200228.0,1.5\n\"20,200,229\",2\n":               {"Date=2020-02-28|2020-02-29"},
		"MESS_DATUM\n2020022823\n":                                 {"MESS_DATUM=2020-02-28T23:00:00Z"},
		"k\n20200228\n20200229\n20200230\n20200301\n":              {"k=20200228|20200229|20200230|20200301"},
		"Sample ID\n20200101\n20200102\n20200103\n":                {"Sample ID=20200101|20200102|20200103"},

		odvStart + "T\nA\t1\tB\t2020\t1\nA\t2\tB\t2020-06\t1\nA\t3\tB\t2020-06-02T10\t1\n": {
			"yyyy-mm-ddThh:mm:ss.sss=2020-01-01|2020-06-01|2020-06-02T10:00:00Z",
		},
		"Latitude;Longitude;T\n30°15,0'N;040 30,0 W;1,5\n-12,5;7,25 E;2,5\n": {"Latitude=30.25|-12.5", "Longitude=-40.5|7.25"},
		"Lat,Lon,T\n30 15.0 N,40 30.0 W,1\n31 15.0 S,41 30.0 E,2\n":          {"Lat=30.25|-31.25", "Lon=-40.5|41.5"},

		partedPositions: {"Latitude=30.175|-0.5|", "Longitude=-40.25|-0.75|1"},
		"LatD,LatM,Lat sec,Lon (°W),T\n30,15,36,40.5,1\n":      {"Latitude=30.26", "Longitude=-40.5"},
		"Latitude,N/S,Longitude,E/W\n30.5,S,40.25,W\n":         {"Latitude_2=-30.5", "Longitude_2=-40.25"},
		"Lat deg,min,Lon deg,min\n30,15 S,40,30 W\n":           {"Latitude=-30.25", "Longitude=-40.5"},
		"Lat,Lat_min,Lat_max\n30.5,30.25,31\n10.25,10,10.75\n": {"Lat=30.5|10.25"},
	} {
		t.Run(text, func(t *testing.T) {
			tab := mustRead(t, text, Options{})
			wantColumns(t, tab, want...)
			if i := slices.Index(table.Guess(tab), quantity.Quantity{Role: quantity.Latitude}); strings.HasPrefix(want[0], "Lat") &&
				(i < 0 || !strings.HasPrefix(want[0], tab.Columns[i].Name+"=")) {
				t.Errorf("the latitude is column %d", i)
			}
		})
	}
}

func TestSeaBirdFiles(t *testing.T) {
	bottles := mustRead(t, bottleFile, Options{})
	wantColumns(t, bottles, "Bottle=1|2", "Bottle S/N=11|12", "Date=2013-06-27T21:23:18Z|2013-06-27T21:23:20Z",
		"Sal00=33.9171|33.9134", "CStarAt0=8.6035|8.7104", "Sbeox0Mm/Kg=-118.458|115.429", "Latitude=36.75|36.75")

	const names, row = "# name 0 = prDM: Pressure, Digiquartz [db]\n# name 1 = sal00: Salinity [PSU]\n", " 1.5 35\n"
	for _, text := range []string{
		"* Sea-Bird SBE 9 Data File:\n" + names + "*END*\n Press Salinity\n" + row,
		"* Sea-Bird SBE19plus Data File:\n*END*\n" + names + "*END*\n" + row,
		"* Sea-Bird SBE19plus Data File:\n" + strings.NewReplacer("# name ", "#name  ", " = ", "=").Replace(names) + "*END*\n" + row,
		names + "*END*\n1.5\t35\n",
	} {
		wantColumns(t, mustRead(t, text, Options{}), "prDM=1.5", "sal00=35")
	}
	typed := mustRead(t, "* Sea-Bird\n** Date: 2019-06-03 08:00:00 UTC\n"+names+"*END*\n"+row, Options{})
	wantColumns(t, typed, "Date=2019-06-03T08:00:00Z")
	_, err := tryRead("* Sea-Bird SBE 9 Data File:\n*END*\n0A1B2C3D4E\n", Options{})
	wantError(t, err, "convert it")
}

func TestODVSaysWhatItsColumnsHold(t *testing.T) {
	series := mustRead(t, odvStart+"time_ISO8601\tT\nA\t1\t*\t2020-01-01\t2020-01-01\t8\n\t\t\t\t2020-04\t9\n", Options{})
	if got := guessed(series); !strings.HasPrefix(got, "identifier,station,identifier,identifier,date") {
		t.Errorf("a time series has %s", got)
	}
	wantColumns(t, series, "time_ISO8601=2020-01-01|2020-04-01")

	mapped := mustRead(t, "//SDN_parameter_mapping\n"+
		"//<subject>SDN:LOCAL:Cal</subject><object>SDN:P01::TEMPCC01</object><units>SDN:P06::UPAA</units>\n"+
		odvStart+"Cal [degC]\nA\t1\t*\t2020-01-01\t8\n", Options{})
	if got := guessed(mapped); !strings.HasSuffix(got, "in-situ temperature") {
		t.Errorf("a P01 code gives %s", got)
	}
}

func TestPANGAEA(t *testing.T) {
	tab := mustRead(t, pangaeaTable, Options{})
	wantColumns(t, tab, "Sal=|34||35")
	wantNote(t, tab, `PANGAEA flags call bad or doubtful are left out: 2 in "Sal"`)
	if got := guessed(tab); got != "station,depth,practical salinity" {
		t.Errorf("got %s", got)
	}
	wantColumns(t, mustRead(t, pangaeaTable, Options{KeepFlagged: true}), "Sal=33.1|34|3|35")
	wantColumns(t, mustRead(t, "k,Sal\nA,35\nB,?33.1\nC,34\n", Options{}), "Sal=35||34")
}

func TestOpenMeteoStepsHaveTheirOwnNames(t *testing.T) {
	const text = "latitude,longitude,elevation,utc_offset_seconds,timezone,timezone_abbreviation\n1,2,3,0,GMT,GMT\n\n" +
		"time,t\n2024-01-01T00:00,1\n2024-01-01T00:15,2\n\ntime,t\n2024-01-01T00:00,3\n2024-01-01T01:00,4\n"
	wantColumns(t, mustRead(t, text, Options{Sheet: "hourly"}), "t=3|4")
	wantColumns(t, mustRead(t, text, Options{Sheet: "minutely_15"}), "t=1|2")
}

func TestSideFilesDoNotSpoilTheRest(t *testing.T) {
	const cast = "Station,Depth,Temp\nA,1,5.5\n"
	for name, side := range map[string]string{
		"stations.csv": lines("Station,Lat,Lon", 50, func(int) string { return "A,1.5,2.5" }),
		"notes.txt":    "Calm seas, no ice.\nThe pump failed, twice, at 3 m.\nEnd\n",
		"empty.csv":    "",
		"logger.dat":   "\x00\x01\x02\x03",
		"cast3.csv":    "Station,Depth,Temp\n",
		"inner.dat":    zipped(t, "a.csv", cast),
	} {
		tab := mustRead(t, zipped(t, name, side, "cast1.csv", cast, "cast2.csv", cast), Options{})
		wantColumns(t, tab, "Temp=5.5|5.5")
		wantNote(t, tab, name)
	}
	if tab := mustRead(t, zipped(t, "a.btl", bottleFile, "a.cnv", cnvCast), Options{}); tab.Rows != 3 {
		t.Errorf("a cast beside its bottles gave %s", outline(tab))
	}
	_, err := tryRead(zipped(t, "cast1.cnv", cnvCast, "cast2.cnv", cnvCast[:200]), Options{})
	wantError(t, err, "cast2.cnv: the file ends within its header")
}

func TestAWorkbookOpensWhateverComesFirst(t *testing.T) {
	book := workbookOf(t, false, "Data", textRow("a", "b")+textRow("x", "y"))
	archive, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	if err != nil {
		t.Fatal(err)
	}
	files := []string{"[trash]/0000.dat", "x"}
	for _, f := range slices.Backward(archive.File) {
		content, err := fs.ReadFile(archive, f.Name)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, f.Name, string(content))
	}
	wantColumns(t, mustRead(t, zipped(t, files...), Options{}), "a=x", "b=y")
}

func FuzzBottles(f *testing.F)   { fuzzFormat(f, bottleFile) }
func FuzzPANGAEA(f *testing.F)   { fuzzFormat(f, pangaeaTable) }
func FuzzPositions(f *testing.F) { fuzzFormat(f, partedPositions, "Lat,Lon\n30 15.0 N,40°30'W\n") }
