package read

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"ecotone/ml/table"
)

const shortCast = "Depth,Sal\n5,35.5\n9,35.25\n"

func TestPositionAboveATable(t *testing.T) {
	for _, above := range []string{
		"Latitude [deg S] = 33.5\nLongitude (W) = 72.25",
		"lat_south: 33 30.0\nLongitude (degrees_west): 72 15.0",
		"Latitude (°S): -33.5\nLongitude (°W): 72.25 W",
		"Position: 33 30.0 S 072 15.0 W",
		"GPS position = S33°30', W72°15'",
		"Station,Latitude,Longitude\nA1,-33.5,-72.25\n",
		"Latitude: 33.5\nN/S: S\nLongitude: 72.25\nE/W: W",
		"Lat/Lon: -33.5, -72.25",
		"/north_latitude=-33.5[DEG]\n/south_latitude=-33.5[DEG]\n/east_longitude=-72.25\n/west_longitude=-72.25",
	} {
		wantRoles(t, mustRead(t, above+"\n"+shortCast, Options{}), "latitude=-33.5|-33.5", "longitude=-72.25|-72.25")
	}
	northern := mustRead(t, "Latitude (degrees): 33.5\nLongitude (degs): 72.25\n"+shortCast, Options{})
	wantRoles(t, northern, "latitude=33.5|33.5", "longitude=72.25|72.25")
	for _, unclear := range []string{"Position: 12.5, 40.5", "/north_latitude=40\n/south_latitude=30"} {
		if tab := mustRead(t, unclear+"\n"+shortCast, Options{}); len(tab.Columns) != 2 {
			t.Errorf("%q gave %s", unclear, outline(tab))
		}
	}
}

func TestHemispheresOfColumns(t *testing.T) {
	for _, text := range []string{
		"Lat (°S),Lon (°W)\n33.51,72.25\n",
		"Lat,Lon\ndeg S,degrees_west\n33.51,72.25\n",
		"Longitude (x),Latitude (y)\n-72.25,-33.51\n",
		"Lat deg,Lat min,Lon deg,Lon min,N/S,E/W\n33,30.6,72,15,S,W\n",
		"Lat,Lon,Depth,Lat hemisphere,Lon hemisphere\n33.51,72.25,7,South,West\n",
		"Lat_D,Lat_M,Lat_S,Lon_D,Lon_M,Lon_S\n-33,30,36,-72,15,0\n",
	} {
		wantRoles(t, mustRead(t, text, Options{}), "latitude=-33.51", "longitude=-72.25")
	}
}

func TestFillValueAboveATable(t *testing.T) {
	const rows = "\nDepth,Oxygen\n12,-88.8\n9,200\n"
	for _, above := range []string{"# missing_value = -88.8", "Missing data are coded as -88.8", "NODATA_value: -88.8"} {
		tab := mustRead(t, above+rows, Options{})
		wantColumns(t, tab, "Oxygen=|200")
		wantNote(t, tab, "fill value, such as -88.8")
	}
	wantColumns(t, mustRead(t, "Missing values: 12\nOffset: -88.8"+rows, Options{}), "Depth=12|9", "Oxygen=-88.8|200")
}

func TestDateOrderInAHeading(t *testing.T) {
	wantColumns(t, mustRead(t, "Date (MM/DD/YYYY),v\n03/04/2020,1\n", Options{}), "Date (MM/DD/YYYY)=2020-03-04")
	wantColumns(t, mustRead(t, "Date,T\ndd.mm.yy,degC\n03.04.20,1\n", Options{}), "Date=2020-04-03")
	resaved := mustRead(t, "Date (MM/DD/YYYY),v\n03/04/2020,1\n13/04/2020,1\n", Options{})
	wantColumns(t, resaved, "Date (MM/DD/YYYY)=2020-04-03|2020-04-13")
}

func TestRepeatedHeaderLosesNoRows(t *testing.T) {
	for rows := 1; rows < 8; rows++ {
		part := lines("Depth,Sal", rows, func(i int) string { return fmt.Sprintf("%d,35.5", i) })
		tab := mustRead(t, part+part, Options{})
		if tab.Rows != 2*rows || tab.Columns[0].Flaw != "" {
			t.Errorf("two parts of %d rows gave %s", rows, show(tab))
		}
		wantNote(t, tab, `"Depth,Sal"`)
	}
}

func TestMarkInAQuotedName(t *testing.T) {
	wantColumns(t, mustRead(t, "\"# STN\",\"TG\"\n260,51\n", Options{}), "STN=260")
	wantColumns(t, mustRead(t, "\"# eggs\",\"TG\"\n3,51\n", Options{}), "# eggs=3")
}

func TestIdentifiersMayMixNumbersAndWords(t *testing.T) {
	tab := mustRead(t, "Sample ID,Station,Hf\n185950,01,1\n185951,02,2\nGP05,2b,3\n", Options{})
	wantColumns(t, tab, "Sample ID=185950|185951|GP05", "Station=01|02|2b")
	if tab.Columns[0].Type != table.Text || len(tab.Notes) > 0 {
		t.Errorf("got %s, with the notes %q", show(tab), tab.Notes)
	}
}

func TestNamesFromLoggers(t *testing.T) {
	wantRoles(t, mustRead(t, "#,\"Temp, °F (LGR S/N: 12, SEN S/N: 12)\"\n1,50\n", Options{}), "in-situ temperature=10")
	wantRoles(t, mustRead(t, "t3890C,tv290C,sal00\n15,12,35\n", Options{}), "in-situ temperature=12")
	for _, text := range []string{"PTemp_C,BattV\n8.5,12.5\n", "PtempC,Sal00\n22.5,35\n"} {
		if roles := guessed(mustRead(t, text, Options{})); strings.Contains(roles, "temperature") {
			t.Errorf("%q has the roles %s", text, roles)
		}
	}
}

// FuzzLimitsAndMissingWords checks that a word that is named as missing is so, and that no limit gives an infinity.
func FuzzLimitsAndMissingWords(f *testing.F) {
	for _, cell := range []string{"<0.01", ">100", "bdl", "n.d.", "<LOD", "< 1e-3", "<0,5", "-99", "n.a."} {
		f.Add(cell, "n.a.")
		f.Add(cell, cell)
	}
	f.Fuzz(func(t *testing.T, cell, missing string) {
		text := "Zn;Sal\n1.5;35\n2.5;34\n" + cell + ";" + cell + "\n4;33\n"
		tab, err := tryRead(text, Options{MissingWords: []string{missing}})
		if err != nil {
			if strings.Contains(err.Error(), "runtime error") {
				t.Fatal(err)
			}
			return
		}
		if err := tab.Validate(); err != nil {
			t.Fatal(err)
		}
		zinc := tab.Columns[0]
		for _, v := range zinc.Values {
			if math.IsInf(v, 0) {
				t.Fatalf("%q gave %v", cell, v)
			}
		}
		plain := !strings.ContainsFunc(cell, func(r rune) bool { return r <= '#' || r > '~' || r == ';' })
		if plain && cell == missing && tab.Rows == 4 && zinc.Type == table.Number && !math.IsNaN(zinc.Values[2]) {
			t.Fatalf("the missing word %q gave %v", cell, zinc.Values[2])
		}
	})
}

func TestVerticalAxisInAnyLength(t *testing.T) {
	for unit, want := range map[string]string{"ft": "0|15.24|0", "centimetres": "0|0.5|0", "fathoms": "0|91.44|0"} {
		body := strings.Replace(geometries["levels first"], `z:units = "m"`, `z:units = "`+unit+`"`, 1)
		body = strings.NewReplacer(`z:axis = "Z";`, "", `w:coordinates = "t y x z";`, "").Replace(body)
		wantRoles(t, mustRead(t, netCDF(t, "classic", body), Options{}), "depth="+want, "in-situ temperature=18|12|17")
	}
}

func TestGroupsTellRepeatedNamesApart(t *testing.T) {
	tab := mustRead(t, ",Air,Water,\nDepth,Temperature,Temperature,Salinity\n1,20,10,35\n2,21,9,35\n", Options{})
	wantColumns(t, tab, "Air Temperature=20|21", "Salinity=35|35")
	wantRoles(t, tab, "in-situ temperature=10|9")
}

func TestNullOfWellLogs(t *testing.T) {
	wantColumns(t, mustRead(t, "~A DEPT GR\n100 -999.25\n101 50\n", Options{}), "GR=|50")
}

func TestSettingsOutnumberTheRows(t *testing.T) {
	for _, title := range []string{"", "Logger\n", "Logger export\n"} {
		settings := strings.Repeat("Gain: 1.5\nMode: fast\n", 20)
		wantColumns(t, mustRead(t, title+settings+shortCast, Options{}), "Depth=5|9", "Sal=35.5|35.25")
	}
}

func TestDegreesWestInNetCDF(t *testing.T) {
	body := strings.Replace(geometries["points"], "degrees_east", "degrees_west", 1)
	wantRoles(t, mustRead(t, netCDF(t, "classic", body), Options{}), "latitude=10|10|20", "longitude=-5|-5|-6")
}

func TestPaddedRemarkOnUnitsGivesNone(t *testing.T) {
	tab := mustRead(t, "Units: days from January 1,,\nYear,Peak,Start\n1921,79,70\n1922,97,90\n", Options{})
	if unit := tab.Columns[0].Unit; unit != "" {
		t.Errorf("the years are in %q", unit)
	}
}
