package read

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// outline spells a table's rows, and each column's name, unit and first cell.
func outline(t *table.Table) string {
	parts := []string{fmt.Sprint(t.Rows, " rows")}
	for _, c := range t.Columns {
		name := c.Name
		if c.Unit != "" {
			name += "<" + c.Unit + ">"
		}
		parts = append(parts, name+"="+c.Text(0))
	}
	return strings.Join(parts, "; ")
}

func settingLines(n int) string {
	return lines("[header]", n, func(i int) string { return fmt.Sprintf("key%d=value %d", i, i) })
}

// exports are invented, in the layouts of their makers.
var exports = map[string]struct{ text, want string }{
	"settings above a header": {
		settingLines(400) + "\n[data]\nDate,T\n2021-01-01,5.5\n2021-01-02,6.5\n",
		"2 rows; Date=2021-01-01; T=5.5",
	},
	"settings, no names, and CR CR LF": {
		strings.ReplaceAll(settingLines(30)+"Latitude=43.5\nLongitude=-70.25\n[data]\n\n1451.2,0.1,7\n1457.4,1.1,7\n",
			"\n", "\r\r\n"),
		"2 rows; Column 1=1451.2; Column 2=0.1; Column 3=7; Latitude=43.5; Longitude=-70.25",
	},
	"labelled names below another table": {
		"[Header]\nLatitude=0.0\nLongitude=0.0\nGPSLatitude=48.5\nGPSLongitude=-123.5\n\n[Sensors]\nColumns=Port,Model,Max\n" +
			"1,CT,56\n2,P,499\n\n[Metadata]\nColumns=Date,Cond,Pressure\nUnits=yyyy-mm-dd,mS/cm,dbar\n\n[Data]\n" +
			"2021-06-16,6.1,0.5\n2021-06-16,9.7,1.5\n2021-06-16,9.9,2.5\n",
		"3 rows; Date<yyyy-mm-dd>=2021-06-16; Cond<mS/cm>=6.1; Pressure<dbar>=0.5; Latitude=48.5; Longitude=-123.5",
	},
	"SeaBASS": {
		"/begin_header\n/station=A1\n/start_date=20190603\n/start_time=08:00:00[GMT]\n/fields=depth,Wt,sal\n" +
			"/units=m,degreesC,PSU\n! a remark\n/end_header\n1 20.5 35.1\n2 20.25 35.2\n",
		"2 rows; depth<m>=1; Wt<degreesC>=20.5; sal<PSU>=35.1; Station=A1; Date=2019-06-03T08:00:00Z",
	},
	"starred names, under as many words": {
		"*Lat -63.5\n*Lon -56.25\n*sampling rate: 16 Hz\n*scan# C[S/m] T[degC] P[dbar]\n1 3.1 8.9 2.5\n2 3.2 8.8 4.5\n",
		"2 rows; scan#=1; C[S/m]=3.1; T[degC]=8.9; P[dbar]=2.5; Latitude=-63.5; Longitude=-56.25",
	},
	"commented names above a gap": {
		"BRON: X\nTG = Temperatuur (in 0.1 graden Celsius)\n\n# STN,YYYYMMDD,   TG\n\n  260,20070701,  194\n  260,20070702,  198\n",
		"2 rows; STN=260; YYYYMMDD=2007-07-01; TG<in 0.1 graden Celsius>=194",
	},
	"numbered fields": {
		"// EXPORT\nDate of Launch : 13/09/2010\nTime of Launch : 20:13:44\nLatitude : 19 45.0S\nLongitude : 39 52.5W\n" +
			"Depth Coeff. 1 : 0.0\nDepth Coeff. 2 : 6.4\nField1 : Depth (m)\nField2 : Temperature (°C)\n// Data Fields\n" +
			"0.00\t23.21\n0.65\t23.2\n",
		"2 rows; Depth (m)=0; Temperature (°C)=23.21; Date=2010-09-13T20:13:44Z; Latitude=-19.75; Longitude=-39.875",
	},
	"a list that leaves out the row and the time": {
		"##\tAxis\t0\tTemperature(°C)\tclRed\n##\tSeries\t0\tTemp(°C)\tclRed\n##\tSeries\t1\tDepth(m)\tclBlue\n" +
			"#D\tData:\t2\t14-05-2024 22:00:00\n1\t14-05-2024 22:00:00\t22,5\t0,25\n2\t14-05-2024 22:10:00\t21,25\t0,5\n",
		"2 rows; Row=1; Date=2024-05-14T22:00:00Z; Temp(°C)=22.5; Depth(m)=0.25",
	},
	"channels, after a mark with a number": {
		"#0\tDate-time:\t01.02.2020 10:00:00\n#1\tRecorder:\t9T1\n#11\tChannel 1:\tTemperature(°C)\tTemp(°C)\t3\t1\n" +
			"#12\tChannel 2:\tDepth(m)\tDepth(m)\t2\t2\n#19\tLine color:\t1\t2\t3\t4\n" +
			"1\t13.02.2020 10:00:00\t4.5\t1.5\n2\t13.02.2020 10:10:00\t4.25\t2.5\n",
		"2 rows; Row=1; Date=2020-02-13T10:00:00Z; Temperature(°C)=4.5; Depth(m)=1.5",
	},
	"names apart by hyphens": {
		"Probe Type : T-7\n// Data\nDepth (m) - Temperature (°C) - Sound Velocity (m/s)\n0.7\t23.5\t1530.1\n1.3\t23.25\t1530\n",
		"2 rows; Depth (m)=0.7; Temperature (°C)=23.5; Sound Velocity (m/s)=1530.1",
	},
	"units in names, among spaces": {
		"Cast 4\n\nDepth (m) Temp (deg C) Sal\n1 20.5 35\n2 20.25 35\nEnd of the data here\n",
		"2 rows; Depth (m)=1; Temp (deg C)=20.5; Sal=35",
	},
	"a glossary": {
		"% Station: Joey\n%\n% PRES: Sea Pressure [decibars]\n% TE90: Temperature (1990 scale) [deg C]\n%\n" +
			"PRES,TE90\n2,9.5\n3,9.25\n",
		"2 rows; PRES<decibars>=2; TE90<deg C>=9.5; Station=Joey",
	},
	"a small table above": {
		"From file: a\tInstrument no.:\t595\nSer\tInterval (sec)\tAir pressure\n4\t1\t1019.84\nSer\tMeas\tSal.\tTemp\t\n" +
			"4\t584\t0.02\t8.25\n4\t585\t0.01\t8.125\n",
		"2 rows; Ser=4; Meas=584; Sal.=0.02; Temp=8.25",
	},
	"a row as wide as the data above": {
		"%ITP 9, profile 0: year day longitude(E+) latitude(N+)\n2016 275.9 -145.5 77.75\n%year day pressure(dbar) salinity\n" +
			"2016 275.5 524 34.5\n2016 275.75 526 34.75\n%endofdat\n",
		"2 rows; year=2016; day=275.5; pressure(dbar)=524; salinity=34.5",
	},
	"a longer table of coefficients above": {
		lines("Acquisition 1.83", 8, func(i int) string { return fmt.Sprintf("001 M2 %d N 2.8E+01 0.5", i) }) +
			"\nLines : 3\n;\n; Sets    Press    Temp.    Lat\n;        [dbar ]  [degC ]  [ ° ]\n;\n" +
			"     1     0.25    5.007  5517.4N\n     2     0.50    4.999  5517.4N\n     3     0.75    4.993  5517.4N\n",
		"3 rows; Sets=1; Press<dbar>=0.25; Temp.<degC>=5.007; Lat<°>=55.29",
	},
	"units under some names, and a rule": {
		"Cruise_Number: 7\nInitial_Latitude [deg]: 54.5\nInitial_Longitude [deg]: -56,25\n\n" +
			"    Pres     Temp    Ratio      Sal\n    dbar    deg C               psu\n -------- -------- -------- --------\n" +
			"     2.0      9.5      0.5     31.5\n     3.0      9.2      0.6     31.6\n",
		"2 rows; Pres<dbar>=2; Temp<deg C>=9.5; Ratio=0.5; Sal<psu>=31.5; Latitude=54.5; Longitude=-56.25",
	},
	"one name for a date and a time": {
		"Logger 7\n\nTimestamp Temp Depth\n2020-01-13 10:00:00 4.5 1\n2020-01-13 10:00:01 4.25 2\n",
		"2 rows; Timestamp=2020-01-13; Time of day=10:00:00; Temp=4.5; Depth=1",
	},
	"Campbell's four lines": {
		`"TOA5","Mast","CR1000","1"` + "\n" + `"TIMESTAMP","RECORD","AirTC","RH"` + "\n" + `"TS","RN","Deg C","%"` + "\n" +
			`"","","Avg","Smp"` + "\n" + `"2020-01-01 00:00:00",0,4.5,80` + "\n" + `"2020-01-01 01:00:00",1,"NAN",81` + "\n",
		"2 rows; TIMESTAMP<TS>=2020-01-01; RECORD<RN>=0; AirTC<Deg C>=4.5; RH<%>=80",
	},
	"the USGS's widths": {
		"# Data for one site\n#\nagency_cd\tdatetime\tflow\n5s\t20d\t14n\nUSGS\t2020-01-01\t5.5\nUSGS\t2020-01-02\t6\n",
		"2 rows; agency_cd=USGS; datetime=2020-01-01; flow=5.5",
	},
	"a buoy's two commented lines": {
		"#YY  MM DD  WSPD  ATMP\n#yr  mo dy  m/s   degC\n2020 01 01  5.5   4.5\n2020 01 02  6.5   4.25\n",
		"2 rows; YY<yr>=2020; MM<mo>=01; DD<dy>=01; WSPD<m/s>=5.5; ATMP<degC>=4.5",
	},
	"Orange's types and flags": {
		"x\ty\tkind\ncontinuous\tc\tdiscrete\n\t\tclass\n0.5\t1\ta\n1.5\t2\tb\n", "2 rows; x=0.5; y=1; kind=a",
	},
	"Orange's types, of words": {
		"x\tkind\ndiscrete\tdiscrete\n\tclass\nred\ta\nblue\tb\n", "2 rows; x=red; kind=a",
	},
	"groups above names":   {"Details,Values\nDate,Tmean\n2016-01-01,0.2\n2016-01-02,0.5\n", "2 rows; Date=2016-01-01; Tmean=0.2"},
	"groups above letters": {"Left,Right\nx,y\n1,0.2\n2,0.5\n", "2 rows; x=1; y=0.2"},
	"words in the first row": {
		"Sample,Ni,Cu\nA,lost,lost\nB,1,2\nC,3,4\nD,5,6\n", "4 rows; Sample=A; Ni=lost; Cu=lost",
	},
	"elements that could be units": {"K,S,Na\n1.5,7,3\n2.5,9,4\n", "2 rows; K=1.5; S=7; Na=3"},
	"a hash in the first row":      {"id,v\n#A1,1\nB,2\nC,3\n", "3 rows; id=#A1; v=1"},
	"an open quote above":          {"\"Cast 1\nSize: 3\n\nP,T\n1,5.5\n2,6.5\n", "2 rows; P=1; T=5.5"},
	"a date of export":             {"Date: 2024-01-31\nStation: Kew\n\nx,y\n1,5.5\n2,6.5\n", "2 rows; x=1; y=5.5"},
	"a position above years": {
		"-BEGIN HEADER-\nDate: 2024-01-31\nLat: 35.5 N  Lon: 135.25 E\n-END HEADER-\nYEAR,MO,DY,T2M\n2020,1,1,5.5\n2020,1,2,6\n",
		"2 rows; YEAR=2020; MO=1; DY=1; T2M=5.5; Latitude=35.5; Longitude=135.25",
	},
	"a position above decimal commas": {
		"Latitude;54°30,0'N\nLongitude;10°15,0'E\n\nDepth;Temp\n1,5;4,25\n2,5;4,5\n",
		"2 rows; Depth=1.5; Temp=4.25; Latitude=54.5; Longitude=10.25",
	},
	"a table of channels, and a marker": {
		"*FILE\n    START TIME : UTC 2019/02/06 19:31:12.000\n    ! No Name   Units\n       1 Pressure   decibar\n" +
			"       2 Salinity   PSS-78\n       3 Other   n/a\n    LATITUDE :  48  39.0 N  ! (deg min)\n*END OF HEADER\n" +
			"  1.5 30.5 7\n  2.5 30.25 7\n",
		"2 rows; Pressure=1.5; Salinity=30.5; Other=7; Date=2019-02-06T19:31:12Z; Latitude=48.65",
	},
	"NMEA's positions": {
		"LAT ( ddmm.mm,N):  4304.5,N\nLON (dddmm.mm,E): 07042.0,W\n\nPress,Temp\n1.5,12\n2.5,11\n",
		"2 rows; Press=1.5; Temp=12; Latitude=43.075; Longitude=-70.7",
	},
	"no name for the time": {
		"Logger 6.5\n\n                     Cond   Temp\n2008/06/25 10:00:00  30.5  12.5\n2008/06/25 10:00:01  30.5  12.25\n",
		"2 rows; Date=2008-06-25; Time of day=10:00:00; Cond=30.5; Temp=12.5",
	},
	"coefficients as wide as the data": {
		lines("[Coef]", 8, func(i int) string { return fmt.Sprintf("Ch%d=1,2,3,4,5", i) }) + "[Item]\na,b,c,d,e\n" +
			"1,3,2,4,5\n6,7,8,9,0\n",
		"2 rows; a=1; b=3; c=2; d=4; e=5",
	},
	"remarks to the right": {
		"Name;Number\nLund;534\n\nDay;Air;Grade;;About:\n1961-01-01;1.5;G;;From the archive\n1961-01-02;2.5;G\n1961-01-03;2;Y\n",
		"3 rows; Day=1961-01-01; Air=1.5; Grade=G",
	},
	"a well log": {"~Well\nSTRT.M 1.0 :\n~A DEPT GR\n1.5 50.5\n2.5 51.5\n", "2 rows; DEPT=1.5; GR=50.5"},
	"GSLIB":      {"Title\n3\nEast\nNorth\nGrade\n1.5 50.5 2\n2.5 51.5 3\n", "2 rows; East=1.5; North=50.5; Grade=2"},
	"an upload with no names": {
		"* Sea-Bird SBE37-SM Data File:\n* FileName = a.asc\n*END*\nstart time = 13 Jan 2020 10:00:00\n" +
			"sample interval = 600 seconds\n 4.5, 3.25, 13 Jan 2020, 10:00:00\n 4.75, 3.5, 13 Jan 2020, 10:10:00\n",
		"2 rows; Column 1=4.5; Column 2=3.25; Column 3=2020-01-13; Column 4=10:00:00",
	},
	"PANGAEA, of one event": {
		"/* DATA DESCRIPTION:\nCoverage:\tMEDIAN LATITUDE: 1.0 * MEDIAN LONGITUDE: 2.0\n" +
			"Event(s):\tPS1 * LATITUDE: 79.5 * LONGITUDE: 4.25 * DATE/TIME: 2020-01-13T10:00:00\n*/\n" +
			"Depth water [m]\tSal\n5\t34.5\n10\t34.75\n",
		"2 rows; Depth water [m]=5; Sal=34.5; Date=2020-01-13T10:00:00Z; Latitude=79.5; Longitude=4.25",
	},
}

func TestATableBeneathAnyPreamble(t *testing.T) {
	for name, c := range exports {
		t.Run(name, func(t *testing.T) {
			for _, text := range []string{c.text, strings.ReplaceAll(strings.ReplaceAll(c.text, "\r", ""), "\n", "\r\n")} {
				if got := outline(mustRead(t, text, Options{})); got != c.want {
					t.Fatalf("got  %s\nwant %s", got, c.want)
				}
			}
		})
	}
}

func FuzzPreamble(f *testing.F) {
	var seeds []string
	for _, c := range exports {
		seeds = append(seeds, c.text[max(0, len(c.text)-600):])
	}
	fuzzFormat(f, seeds...)
}

func FuzzPlacedLines(f *testing.F) {
	for _, c := range exports {
		f.Add(c.text[max(0, len(c.text)-600):], int8(2), int8(4))
	}
	f.Fuzz(func(t *testing.T, text string, header, data int8) {
		tab, err := tryRead(text, Options{HeaderLine: int(header), DataLine: int(data)})
		if err == nil && tab.Validate() != nil || err != nil && strings.Contains(err.Error(), "runtime error") {
			t.Fatal(err)
		}
	})
}

func TestRowsAreNeverTakenForAPreamble(t *testing.T) {
	widened := lines("a,b,c", 10, func(int) string { return "1,2,4" }) + strings.Repeat("1,2,4,8\n", 300)
	_, err := tryRead(widened, Options{})
	wantError(t, err, "line 12, column 4")

	lateNumbers := lines("k,a,b", 150, func(i int) string { return fmt.Sprintf("k%d,x%d,y%d", i, i, i) })
	gaps := lines("k,a,b", 20, func(int) string { return "x,,\nx,1,2\n" })
	for text, rows := range map[string]int{lateNumbers + strings.Repeat("k,1,2\n", 300): 450, gaps: 40} {
		if tab := mustRead(t, text, Options{}); tab.Rows != rows || tab.Columns[0].Name != "k" {
			t.Errorf("got %s, want %d rows", outline(tab), rows)
		}
	}
}

func TestOrdinaryTablesKeepTheirHeaderAndRows(t *testing.T) {
	names := []string{"Site", "x", "y", "Depth (m)", "Na", "K", "S", "class", "Notes", "Date", "T", "id", "value", "c"}
	kinds := [][]string{
		{"1.5", "2", "-30.25", "7", "0.125"},
		{"1.5", "", "NA", "<0.1", "4", "12"},
		{"2020-01-13", "2021-02-14"},
		{"red", "Deep Water", "A1", "m", "3 birds", "", "pH=7", "Note: wet"},
		{"a", "b"},
	}
	rapid.Check(t, func(t *rapid.T) {
		header := rapid.SliceOfNDistinct(rapid.SampledFrom(names), 2, 6, rapid.ID).Draw(t, "header")
		separator := rapid.SampledFrom([]string{",", ";", "\t"}).Draw(t, "separator")
		columns := rapid.SliceOfN(rapid.SampledFrom(kinds), len(header), len(header)).Draw(t, "columns")
		columns[rapid.IntRange(0, len(header)-1).Draw(t, "filled")] = rapid.SampledFrom([][]string{kinds[0], kinds[4]}).Draw(t, "kind")
		rows := rapid.IntRange(3, 30).Draw(t, "rows")
		text := lines(strings.Join(header, separator), rows, func(int) string {
			var cells []string
			for _, kind := range columns {
				cells = append(cells, rapid.SampledFrom(kind).Draw(t, "cell"))
			}
			return strings.Join(cells, separator)
		})
		if tab := mustRead(t, text, Options{}); tab.Rows != rows || !slices.Equal(tab.Names(), header) {
			t.Fatalf("%q gave %s", text, outline(tab))
		}
	})
}

func TestPlacingTheHeaderAndTheData(t *testing.T) {
	const soak = "P,T\n0,20\n0,19\n1,5.5\n2,6.5\n"
	for name, c := range map[string]struct {
		text    string
		options Options
		want    string
	}{
		"far above":      {"P T\n" + settingLines(300) + "cast 1 of 2\n3,5.5\n4,6.5\n", Options{HeaderLine: 1}, "2 rows; P T=3; Column 2=5.5"},
		"other marks":    {"# Depth Temp\nnotes\n1,5.5\n2,6.5\n", Options{HeaderLine: 1}, "2 rows; Depth=1; Temp=5.5"},
		"too many names": {"a,b,c\n1,5.5\n2,6.5\n", Options{HeaderLine: 1}, "2 rows; a=1; b=5.5"},
		"CR CR LF":       {"x\r\r\na,b\r\r\n1,5.5\r\r\n", Options{HeaderLine: 2}, "1 rows; a=1; b=5.5"},
		"in a .cnv":      {"* x\n# name 0 = p: P\n*END*\nP T\n1 5.5\n", Options{HeaderLine: 4}, "1 rows; P=1; T=5.5"},
		"data":           {soak, Options{DataLine: 4}, "2 rows; P=1; T=5.5"},
		"both":           {soak, Options{HeaderLine: 1, DataLine: 5}, "1 rows; P=2; T=6.5"},
		"no header":      {soak, Options{HeaderLine: NoHeader, DataLine: 3}, "3 rows; Column 1=0; Column 2=19"},
		"names":          {"1,41\n2,50\n", Options{Names: []string{"", "Temp (°F)"}}, "2 rows; Column 1=1; Temp (°F)<°C>=5"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := outline(mustRead(t, c.text, c.options)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
	if tab := mustRead(t, odvSheet, Options{HeaderLine: 3}); tab.Format.Name != "ODV spreadsheet" {
		t.Errorf("a format's own header line gave %s", tab.Format)
	}
	for want, o := range map[string]Options{
		"names has 3 names, but the file has 2 columns": {Names: []string{"a", "b", "c"}},
		"data_line is 9, but":                           {DataLine: 9},
		"must be below the header":                      {HeaderLine: 2, DataLine: 2},
	} {
		_, err := tryRead(soak, o)
		wantError(t, err, want)
	}
}

func TestUnclearPreambles(t *testing.T) {
	tab := mustRead(t, "Date: 03/04/2020\nLat: 44 30\nLon: 63 15 W\n\nDepth,Temp\n1,5.5\n2,6\n", Options{})
	wantNote(t, tab, `latitude, "44 30", is unclear`)
	wantNote(t, tab, "set date_order")
	if got := outline(tab); got != "2 rows; Depth=1; Temp=5.5; Longitude=-63.25" {
		t.Errorf("got %s", got)
	}
}

func TestAddedColumnsReachEveryBlock(t *testing.T) {
	text := lines("Lat: 5.5\nLon: 6.5\nDepth,Temp", 60_000, func(i int) string { return fmt.Sprint(i, ",4.5") })
	tab := mustRead(t, text, Options{})
	if s := columnNamed(t, tab, "Longitude").Summary(); s.Missing > 0 || s.Min != 6.5 || s.Max != 6.5 {
		t.Errorf("got %+v", s)
	}
}

func TestLook(t *testing.T) {
	look := func(text string) Preview {
		return Look(t.Context(), func() (io.ReadCloser, error) { return os.Open(tempFile(t, text)) }, Options{})
	}
	p := look(gzipped(t, "Lat: 5\nLon: 6\nP,T\ndbar,degC\n1,5.5\n"))
	if p.Err != nil || p.HeaderLine != 3 || p.DataLine != 5 || len(p.Lines) != 5 || !slices.Equal(p.Names, []string{"P", "T"}) {
		t.Errorf("got %+v", p)
	}
	p = look("a,b\n1,2\n3,4,5\n")
	wantError(t, p.Err, "line 3")
	if len(p.Lines) != 3 {
		t.Errorf("got %+v of a file that cannot be read", p)
	}
	if p = look("\x7fELF\x02\x01\x01\x00\x00\x00"); p.Lines != nil || p.Err == nil {
		t.Errorf("got %+v of a binary file", p)
	}
}

// The expected figures come from separate parsers, as the data's SOURCES.md says.
func TestRealInstrumentExports(t *testing.T) {
	const dir = "../../../shared/data/ocean/reference/instruments"
	type column struct {
		Column    string
		Valid     int
		Min, Max  float64
		Strictest *column // any reading from this to the full one is right
	}
	var expected map[string]struct {
		Rows                                   int
		Temperature, Salinity, Pressure, Depth *column
		Conservative                           *column `json:"conservative temperature"`
		Unnamed                                []column
	}
	readExpected(t, dir, &expected)
	for name, want := range expected {
		if strings.HasSuffix(name, ".nc") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			tab, err := File(t.Context(), dir+"/"+name, Options{})
			if err != nil || tab.Rows != want.Rows {
				t.Fatalf("got %v, or not %d rows", err, want.Rows)
			}
			check := func(c *table.Column, w column) {
				s := c.Summary()
				least := cmp.Or(w.Strictest, &w)
				valid := tab.Rows - s.Missing
				beyond := max(s.Min-least.Min, w.Min-s.Min, s.Max-w.Max, least.Max-s.Max)
				if valid > w.Valid || valid < least.Valid || beyond > 1e-5 {
					t.Errorf("%s: got %+v, want %+v", c.Name, s, w)
				}
			}
			for i, w := range want.Unnamed {
				check(tab.Columns[2+i], w)
			}
			for q, w := range map[quantity.Quantity]*column{
				{Role: quantity.Temperature, Kind: quantity.InSitu}:       want.Temperature,
				{Role: quantity.Temperature, Kind: quantity.Conservative}: want.Conservative,
				{Role: quantity.Salinity, Kind: quantity.Practical}:       want.Salinity,
				{Role: quantity.Depth, Kind: quantity.Pressure}:           want.Pressure,
				{Role: quantity.Depth}:                                    want.Depth,
			} {
				i := slices.Index(table.Guess(tab), q)
				switch {
				case w == nil:
				case i < 0 || tab.Columns[i].Name != w.Column:
					t.Errorf("%s is column %d, not %q", q, i, w.Column)
				default:
					check(tab.Columns[i], *w)
				}
			}
		})
	}
}
