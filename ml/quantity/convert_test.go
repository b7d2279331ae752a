package quantity_test

import (
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
)

// The factors are from NIST Special Publication 811, or follow from the prefixes.
func TestConvert(t *testing.T) {
	for _, c := range []struct {
		value    float64
		from, to string
		want     float64
	}{
		{50, "fahrenheit", "celsius", 10}, {10, "°C", "degF", 50}, {273.15, "K", "°F", 32}, {123, "tenths", "°C", 12.3},
		{25, "tenths", "mm", 2.5}, {9, "°F/km", "K m-1", 0.005}, {4, "degree_Celsius", "ITS-90", 4},
		{1, "ft", "cm", 30.48}, {1500, "µm", "mm", 1.5}, {2, "inches", "m", 0.0508}, {3, "METERS", "kilometres", 0.003},
		{1, "km²", "ha", 100}, {1, "lb", "g", 453.59237}, {2.65, "g/cm3", "kg m^-3", 2650},
		{1013.25, "hPa", "atm", 1}, {1, "db", "kPa", 10}, {1, "psi", "mbar", 68.94757293168}, {1, "GPa", "kbar", 10},
		{90, "min", "hours", 1.5}, {2, "Ma", "kyr", 2000}, {36, "km/h", "metres per second", 10}, {1, "knots", "m s⁻¹", 1852.0 / 3600},
		{1, "wt%", "ppm", 10_000}, {5, "ppm", "ppb", 5000}, {7, "mg kg-1", "ppm", 7}, {3, "ug/g", "wt. %", 3e-4},
		{250, "UMOL/KG", "mmol kg-1", 0.25}, {1, "mM", "μmol/L", 1000}, {1, "mmol m-3", "uM", 1}, {2, "mg/L", "g m-3", 2},
		{4.2, "S/m", "mS/cm", 42}, {1, "dS/m", "µS/cm", 1000}, {1, "kg m-2 s-1", "g/cm2/day", 8640}, {7, "NTU", "NTU", 7},
		{2, "M", "cm", 200}, {42, "ms/cm", "S/M", 4.2}, {5, "degrees Celsius", "deg K", 278.15},
	} {
		convert, err := quantity.Convert(c.from, c.to)
		if err != nil {
			t.Error(err)
		} else if got := convert(c.value); math.Abs(got-c.want) > 1e-12*c.want {
			t.Errorf("%v %s is %v %s, want %v", c.value, c.from, got, c.to, c.want)
		}
	}
}

func TestConvertRefusesByName(t *testing.T) {
	for _, units := range [][2]string{
		{"m", "dbar"}, {"°C", "mm"}, {"mg/L", "ppm"}, {"umol/kg", "umol/L"}, {"wt%", "vol%"}, {"g/kg", "mL/L"},
		{"mM", "mm"}, {"m/m", "mm"}, {"psu", "g/kg"}, {"ppt", "ppm"}, {"NTU", "m"}, {"m", ""}, {"Pa/", "hPa"}, {"MPA", "Pa"},
	} {
		_, err := quantity.Convert(units[0], units[1])
		mltest.Refused(t, err, strconv.Quote(units[0]), strconv.Quote(units[1]))
	}
}

func TestConvertingBackGivesTheValue(t *testing.T) {
	families := [][]string{
		{"°C", "°F", "kelvin", "tenths of °F", "°C (IPTS-68)"},
		{"m", "feet", "fathoms", "inches", "nm", "tenths of mm"},
		{"dbar", "Pa", "µatm", "mmHg"},
		{"wt%", "ppb", "g/t", "‰"},
	}
	mltest.Property(t, func(r *rapid.T) {
		family := rapid.SampledFrom(rapid.SampledFrom(families).Draw(r, "family"))
		from, to := family.Draw(r, "from"), family.Draw(r, "to")
		v := rapid.Float64Range(1, 1000).Draw(r, "value")
		there := mltest.Must(quantity.Convert(from, to))
		back := mltest.Must(quantity.Convert(to, from))
		if got := back(there(v)); math.Abs(got-v) > 1e-6*v {
			r.Fatalf("got %v", got)
		}
	})
}

func TestGuessMonthly(t *testing.T) {
	for _, c := range []struct {
		stem   string
		lo, hi float64
		want   string
	}{
		{"T", -40, 35, "temperature °C"}, {"tavg_", -400, 350, "temperature tenths of °C"}, {"tas", 230, 310, " "},
		{"temp", 10, 95, " "}, {"prec_mm", 0, 900, "precipitation mm"}, {"p", -3, 9, " "}, {"band", 0, 1, " "},
	} {
		if measures, unit := quantity.GuessMonthly(c.stem, "", c.lo, c.hi); string(measures)+" "+unit != c.want {
			t.Errorf("%+v: got %q in %q", c, measures, unit)
		}
	}
}
