package geotiff

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ecotone/ml/mltest"
)

// series is twelve files. Each has base plus its month's number in both its cells.
type series struct {
	name  string // with %02d or %d for the month, or %.3s
	base  int
	float bool
	unit  string
}

func (s series) write(t *testing.T, folder string) {
	for month := time.January; month <= time.December; month++ {
		v := s.base + int(month)
		format, cells := formatSigned, integers(typeShort, v, v)
		if s.float {
			format, cells = formatFloat, doubles(float64(v), float64(v))
		}
		unit := text(`<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">` + s.unit + `</Item></GDALMetadata>`)
		name := fmt.Sprintf(s.name, month) + ".tif"
		mltest.OK(t, os.MkdirAll(filepath.Join(folder, filepath.Dir(name)), 0o777))
		mltest.Write(t, folder, name, encodeCells(format, cells, directory{tagMetadata: unit}))
	}
}

// october returns the values of T10 and P10, as far as a grid has them.
func october(t *testing.T, s *stack) string {
	var found []string
	for _, name := range []string{"T10", "P10"} {
		if i := slices.Index(s.header.Names(), name); i >= 0 {
			found = append(found, fmt.Sprintf("%.5g %s", whole(t, s, i)[0], s.header.Variables[i].Unit))
		}
	}
	return strings.Join(found, ", ")
}

func TestMonthsAreKnownByName(t *testing.T) {
	for _, c := range []struct {
		files      []series
		want, note string
	}{
		{[]series{
			{name: "wc2.1_10m_tavg_%02d", float: true}, {name: "wc2.1_10m_prec_%02d", base: 50},
			{name: "wc2.1_10m_tmin_%02d", base: -5}, {name: "wc2.1_10m_tmax_%02d", base: 9}, {name: "wc2.1_10m_bio_%d"},
		}, "10 °C, 60 mm", "wc2.1_10m_tavg_01 to wc2.1_10m_tavg_12"},
		{[]series{{name: "wc2.1_2.5m_tmax_%02d"}, {name: "temp_anomaly_%d"}, {name: "min_rain_%d"}}, "", ""},
		{[]series{{name: "tmin_%d"}, {name: "Max temp %s", base: 6}}, "13 °C", "the mean of 2 sets"},
		{[]series{{name: "tmean%d", base: 250}, {name: "prec%d"}}, "26 °C, 10 mm", "in tenths of °C to judge by the values"},
		{[]series{{name: "temperature/%.3s"}, {name: "rain/%.3s", base: 1}}, "10 °C, 11 mm", ""},
		{[]series{{name: "2010/T%02d"}, {name: "2011/T%02d", base: 4}}, "12 °C", "the mean of 2 sets"},
		{[]series{{name: "T%02d", base: 280, float: true}}, "16.85 °C", "kelvin"},
		{[]series{{name: "CHELSA_temp10_%02d_1979-2013_V1.2_land", base: -200}}, "-19 °C", ""},
		{[]series{
			{name: "CHELSA_tas_%02d_1981-2010_V.2.1", base: 2800}, {name: "CHELSA_pr_%02d_1981-2010_V.2.1", base: 500},
		}, "7.85 °C, 51 mm", "tenths of a mm as is usual for CHELSA 2"},
		{[]series{
			{name: "CHELSA_pr_%02d_2010_V.2.1", base: 4990}, {name: "CHELSA_pr_%02d_2011_V.2.1", base: 6990},
		}, "60 mm", "hundredths"},
		{[]series{{name: "ppt_1999%02d", unit: "inches"}, {name: "tas_%d", base: 40, unit: "degF"}}, "10 °C, 254 mm", ""},
		{[]series{{name: "pr_%d", unit: "mm/day"}}, "310 mm", "as the file states"},
		{[]series{{name: "pr_%d", unit: "kg m-2 month-1"}}, "10 mm", ""},
		{[]series{{name: "pr_%d", unit: "%"}}, "", `their unit is "%"`},
		{[]series{{name: "tavg_%d", base: 70}}, "", "values up to 77 leave it in doubt"},
		{[]series{{name: "now_tavg_%d"}, {name: "ssp585_tavg_%d"}}, "", "neither was taken"},
		{[]series{{name: "tas_%d_1981-2010"}, {name: "tas_%d_2041-2070"}}, "", "neither was taken"},
	} {
		folder := t.TempDir()
		for _, files := range c.files {
			files.write(t, folder)
		}
		s := open(t, folder)
		if got := october(t, s); got != c.want {
			t.Errorf("%v: got %q, want %q; %q", c.files, got, c.want, s.header.Notes)
		}
		mltest.Holds(t, strings.Join(s.header.Notes, " "), c.note)
	}
}

func TestAMissingMonthIsNamed(t *testing.T) {
	folder := t.TempDir()
	series{name: "tavg_%d"}.write(t, folder)
	mltest.OK(t, os.Remove(filepath.Join(folder, "tavg_7.tif")))
	s := open(t, folder)
	mltest.Holds(t, strings.Join(s.header.Notes, " "), "no layer of temperature for July")
	if names := s.header.Names(); slices.Contains(names, "T07") || october(t, s) != "10 °C" {
		t.Errorf("got %v", names)
	}
}

func TestMonthsOfOneFile(t *testing.T) {
	folder := mltest.Shared(t, "grids/reference/formats")
	layers := open(t, folder, "worldclim-iberia")
	want := whole(t, layers, slices.Index(layers.header.Names(), "T07"))
	for _, name := range []string{"iberia-tavg-int16-scaled-tiled.tif", "iberia-tavg-float-predictor3-bigtiff.tif"} {
		s := open(t, folder, name)
		mltest.Near(t, 0.0051, whole(t, s, slices.Index(s.header.Names(), "T07")), want...)
	}
}
