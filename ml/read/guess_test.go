package read

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/table"
)

func guessed(t *table.Table) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprintf("%q", table.Guess(t)), `[]"`), `" "`, ",")
}

func TestGuessFromValues(t *testing.T) {
	for text, want := range map[string]string{
		"Temperature,Lat\n285,120\n":                                       "none,none",
		"Temperature,Pressure\ndegF,psi\n50,10\n":                          "in-situ temperature,none",
		"SALNTY,CTDSAL,sal11\n35,35,35\n":                                  "none,practical salinity,practical salinity",
		"t190C,t090C,c0S/m,pr\n4,4,3,9\n":                                  "none,in-situ temperature,conductivity,pressure",
		"TEMP_ADJUSTED,TEMP,pr,Conductivity\n,4,2,3\n":                     "none,in-situ temperature,none,none",
		"Cruise,Station,Type\nA,1,B\nA,2,C\n":                              "identifier,station,identifier",
		"T,S\n4,35\n":                                                      "in-situ temperature,practical salinity",
		",x,Class\n0,1.5,a\n1,2.5,a\n":                                     "identifier,none,label",
		"Lat,Latitude,When\n1,1,2024-01-31\n":                              "latitude,none,date",
		"full,k,x\nAlpha,a,1\nBeta,b,2\nAlpha,a,3\nBeta,b,4\n":             "long name,label,none",
		"Label,full\n1,Alpha\n2,Beta\n1,Beta\n":                            "label,none",
		"Station,Cast,Kind,Air mass\n1,1,x,a\n1,2,y,b\n2,1,x,b\n2,2,y,a\n": "station,identifier,none,label",
		"Label,full\na,Alpha\nb,Beta\nb,Gamma\n":                           "label,none",
		"potemp090C\n4\n":                                                  "potential temperature",
		"Name,Days\na,1.5\nb,2\n":                                          "none,none",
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

// The tables are invented, with the columns of the data sets above.
func TestGuessWholeTables(t *testing.T) {
	for text, want := range map[string]string{
		"WaterMass,Name,Salinity_PSU,Theta_C,Latitude,Longitude,Depth_m\nA,Alpha,35,4,1,2,900\nB,Beta,34,2,3,4,80\n": "" +
			"label,long name,practical salinity,potential temperature,latitude,longitude,depth",
		"Station,Pressure_dbar,Depth_m,Temperature_C,Theta_C,Salinity_PSU,Salinity_Flag,Oxygen,BottomDepth_m\n1,9,9,4,4,35,2,250,4000\n": "" +
			"station,pressure,depth,in-situ temperature,potential temperature,practical salinity,identifier,none,bottom depth",
		"Latitude,Longitude,Cls,T01,T02,P01,P02\n1,2,Af,25,26,200,210\n60,2,ET,-9,-8,20,21\n": "" +
			"latitude,longitude,label,none,none,none,none",
	} {
		if got := guessed(mustRead(t, text, Options{})); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
