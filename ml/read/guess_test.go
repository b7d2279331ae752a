package read

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

func guessed(t *table.Table) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprintf("%q", table.Guess(t)), `[]"`), `" "`, ",")
}

func TestGuessFromNames(t *testing.T) {
	for want, names := range map[string]string{
		"in-situ temperature":      "Temperature_C|Temp (°C)|TEMP|CTDTMP|sea_water_temperature|In-situ temperature|Temperature_IPTS68_C|t090C|TEMP [Celsius degree]|TEMPPR01",
		"potential temperature":    "Theta_C|CTDTPOT|Potential Temperature [deg C]|THETA_C",
		"conservative temperature": "CT|ConservativeTemperature",
		"practical salinity":       "Salinity_PSU|PSAL|salinity (PSS-78)|Practical salinity|S|sal00|PSAL [P.S.U.]|salinity (1)",
		"absolute salinity":        "SA|Absolute Salinity|Salinity (g/kg)",
		"depth":                    "Depth_m|Depth (m)|depSM|DEPH [m]",
		"pressure":                 "Pressure_dbar|CTDPRS|Pressure (dBar)|prDM|prdM|PRES [decibar=10000 pascals]",
		"sigma0":                   "Sigma0|sigma_theta|sigma-é00|σ0 (kg/m3)",
		"conductivity":             "c0mS/cm|Conductivity (mS/cm)|sea_water_electrical_conductivity (mS cm-1)",
		"bottom depth":             "BottomDepth_m|BOTTOMDEPTH_M|Bot. Depth [m]|Bot. Depth [m]:METAVAR:FLOAT:4",
		"latitude":                 "Lat|Latitude (°N)|latitude [degrees_north]",
		"station":                  "Station|STNNBR|station_id",
		"label":                    "Cls|Water Mass|WATERMASS|Days",
		"identifier":               "Salinity_Flag|Salinity_Source|Fold|Cruise|sample_id|Unnamed: 0|PLATFORM_TYPE|CYCLE_NUMBER|scan",
		"none":                     "T01|P12|Tmean|Tmin|T|Temp_F|Temp ℉|Temperature (K)|depth_ft|Pressure_hPa|Air temperature|Latitude (°S)|sigma-t00|c0S/m|Date",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if got := guessed(&table.Table{Rows: 1, Columns: []*table.Column{{Name: name, Type: table.Number, Values: []float64{20}}}}); got != want {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		}
	}
}

func TestGuessFromValues(t *testing.T) {
	for text, want := range map[string]string{
		"Temperature,Lat\n285,120\n":                           "none,none",
		"Temperature,Pressure\ndegF,psi\n50,10\n":              "in-situ temperature,none",
		"SALNTY,CTDSAL,sal11\n35,35,35\n":                      "none,practical salinity,practical salinity",
		"t190C,t090C,c0S/m,pr\n4,4,3,9\n":                      "none,in-situ temperature,conductivity,pressure",
		"TEMP_ADJUSTED,TEMP,pr,Conductivity\n,4,2,3\n":         "none,in-situ temperature,none,none",
		"Cruise,Station,Type\nA,1,B\nA,2,C\n":                  "identifier,station,identifier",
		"T,S\n4,35\n":                                          "in-situ temperature,practical salinity",
		",x,Class\n0,1.5,a\n1,2.5,a\n":                         "identifier,none,label",
		"Lat,Latitude,When\n1,1,2024-01-31\n":                  "latitude,none,date",
		"full,k,x\nAlpha,a,1\nBeta,b,2\nAlpha,a,3\nBeta,b,4\n": "long name,label,none",
		"Label,full\n1,Alpha\n2,Beta\n1,Beta\n":                "label,none",
		"Name,Days\na,1.5\nb,2\n":                              "none,none",
	} {
		if got := guessed(mustRead(t, text, Options{})); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestRealFiles(t *testing.T) {
	for _, c := range []struct {
		path  string
		rows  int
		roles string
	}{
		{"ocean/embeddable/atlantic-samples.csv", 720, "label,long name,practical salinity,potential temperature,latitude,longitude,depth"},
		{"ocean/embeddable/section-atlantic-25w.csv", 2655, "latitude,longitude,depth,in-situ temperature,potential temperature,practical salinity,bottom depth"},
		{"ocean/embeddable/woce-a03-bottles.csv", 2790, "station,latitude,longitude,pressure,depth,in-situ temperature,potential temperature,practical salinity,identifier,identifier,none,none,none,none,none,bottom depth"},
		{"ocean/reference/AtlanticOceanDatabase_clean.csv", 11245, "latitude,longitude,pressure,potential temperature,practical salinity" + strings.Repeat(",none", 15)},
		{"climate/reference/koppen.csv.gz", 66923, "latitude,longitude,label" + strings.Repeat(",none", 24)},
	} {
		t.Run(filepath.Base(c.path), func(t *testing.T) {
			tab, err := File(t.Context(), filepath.Join("../../../shared/data", c.path), Options{})
			if errors.Is(err, fs.ErrNotExist) {
				t.Skip("the data set is absent")
			} else if err != nil {
				t.Fatal(err)
			}
			tab.Notes = slices.DeleteFunc(tab.Notes, func(note string) bool { return strings.Contains(note, "quality flags") })
			if got := guessed(tab); got != c.roles || tab.Rows != c.rows || len(tab.Notes) > 0 {
				t.Errorf("got %d rows of %s, with notes %q", tab.Rows, got, tab.Notes)
			}
		})
	}
}

func TestQuantityText(t *testing.T) {
	spellings := map[string]quantity.Quantity{
		"Temperature":         {Role: quantity.Temperature, Kind: quantity.InSitu},
		"salinity":            {Role: quantity.Salinity, Kind: quantity.Practical},
		"BOTTOM_DEPTH":        {Role: quantity.BottomDepth},
		"in_situ_temperature": {Role: quantity.Temperature, Kind: quantity.InSitu},
	}
	for _, q := range quantity.All() {
		text, _ := q.MarshalText()
		spellings[string(text)] = q
	}
	var got quantity.Quantity
	for text, want := range spellings {
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	wantError(t, got.UnmarshalText([]byte("lattitude")), `the nearest is "latitude"`)
}
