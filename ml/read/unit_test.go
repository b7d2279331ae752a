package read

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// describe spells a table's first column as "value unit<stated unit role".
func describe(t *table.Table) string {
	c := t.Columns[0]
	return fmt.Sprintf("%s %s<%s %v", c.Text(0), c.Unit, c.StatedUnit, table.Guess(t)[0])
}

func TestUnitsInNames(t *testing.T) {
	for _, c := range []struct{ names, value, want string }{
		{"Temp_F|Temp ℉|TempF|Temperature (°F)|sst [degF]|Temperature_Fahrenheit|t090F", "50", "10 °C<°F in-situ temperature"},
		{"Tmax_F|Dew point (°F)|Jan °F|temperature_2m_mean (°F)|T01 (F)", "-40", "-40 °C<°F none"},
		{"Theta_K|Potential temperature (kelvin)", "285.15", "12 °C<kelvin potential temperature"},
		{"Tmin (0.1 °C)|TMAX_tenths|Tavg (tenths of degrees C)|TG [1/10 °C]", "123", "12.3 °C<tenths of °C none"},
		{"t068C|t168C|t068|Temperature_IPTS68_C|CTDTMP (IPTS-68)", "10.0024", "10 °C<°C (IPTS-68) in-situ temperature"},
		{"Depth_ft|Depth (feet)|depSF", "100", "30.48 m<feet depth"},
		{"Bottom depth (km)", "4.2", "4200 m<km bottom depth"},
		{"c0S/m|Conductivity (S/m)|CNDC [mhos/m]|conductivity (S m-1)", "4.2", "42 mS/cm<S/m conductivity"},
		{"c0uS/cm|Cond (µS/cm)", "42000", "42 mS/cm<µS/cm conductivity"},
		{"precipitation_sum (inch)|Rain_in|P01 (in)", "2", "50.8 mm<inches none"},
		{"PRCP (0.1 mm)|PRCP_tenths", "25", "2.5 mm<tenths of mm none"},
		{"Temp anomaly (°F)|ΔT (°F)|temp_range_F|TempStd [degF]|GDD (°F)", "9", "5 °C<°F none"},
		{"SST anomaly (K)|dT [K]", "1.5", "1.5 °C<kelvin none"},
		{"F|K|T_K|T_F|TA_F|Salary (K)|Distance_km|Cloud (tenths)|Sign_in|P_in|T068_x|Tmax_01_C|Temp variance (K2)", "280", "280 < none"},
	} {
		for name := range strings.SplitSeq(c.names, "|") {
			tab := mustRead(t, "\""+name+"\",x\n"+c.value+",1\n", Options{})
			if got := describe(tab); got != c.want || (tab.Columns[0].StatedUnit != "") != (len(tab.Notes) == 1) {
				t.Errorf("%s: got %q with notes %q, want %q", name, got, tab.Notes, c.want)
			}
		}
	}
}

func TestUnitsRowAndOption(t *testing.T) {
	for _, c := range []struct{ text, given, want, note string }{
		{"CTDTMP,x\nIPTS-68,m\n10.0024,1\n", "", "10 °C<°C (IPTS-68) in-situ temperature", `Converted "CTDTMP" from °C (IPTS-68) to °C (ITS-90).`},
		{"t068C,x\ndeg C,m\n10.0024,1\n", "", "10 °C<°C (IPTS-68) in-situ temperature", "IPTS-68"},
		{"t068C,x\nITS-90,m\n10,1\n", "", "10 ITS-90< in-situ temperature", "though its name says °C (IPTS-68)"},
		{"Temp_F,x\ndegC,m\n10,1\n", "", "10 degC< in-situ temperature", "though its name says °F"},
		{"Temp (K),x\n10,1\n", "", "10 < none", "too low"},
		{"Temp_F,Temp\n2,10\n", "", "2 < none", ""},
		{"t068,t067\n2,10\n", "", "2 < in-situ temperature", ""},
		{"Temp_F,x\n10,1\n", "celsius", "10 °C< in-situ temperature", ""},
		{"Temperature,x\ndegC,m\n50,1\n", "degF", "10 °C<°F in-situ temperature", "from °F to °C"},
		{"T_K,S\n283.15,35\n", "kelvin", "10 °C<kelvin in-situ temperature", "from kelvin"},
		{"PRCP,x\n25,1\n", "tenths", "2.5 mm<tenths of mm none", "to mm"},
		{"Temp_F,x\n-999,1\n50,1\n", "", " °C<°F in-situ temperature", "fill value"},
	} {
		var o Options
		if name, _, _ := strings.Cut(c.text, ","); c.given != "" {
			o.Units = map[string]string{strings.ToLower(name): c.given}
		}
		tab := mustRead(t, c.text, o)
		if got := describe(tab); got != c.want || !strings.Contains(strings.Join(tab.Notes, " "), c.note) {
			t.Errorf("%q: got %q with notes %q, want %q", c.text, got, tab.Notes, c.want)
		}
	}
}

func TestUnitsAreChecked(t *testing.T) {
	for _, name := range quantity.Units() {
		if u, ok := quantity.ParseUnit(name); !ok || u.Name != name {
			t.Errorf("%s is read as %v", name, u)
		}
	}
	wantError(t, Options{Units: map[string]string{"Temp": "kelvn"}}.Validate(), `the nearest is "kelvin"`)
	for column, want := range map[string]string{"Tenp": `the nearest is "Temp"`, "Name": "does not hold numbers"} {
		_, err := tryRead("Temp,Name\n1,a\n", Options{Units: map[string]string{column: "°F"}})
		wantError(t, err, want)
	}
}

func TestStreamConvertsInputsOnly(t *testing.T) {
	s, err := OpenStream(t.Context(), tempFile(t, "Temp_F,Depth\n50.0,100\n,10\n"), Options{Units: map[string]string{"Depth": "ft"}})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var out strings.Builder
	var inputs []float64
	err = s.Extend(t.Context(), &out, []int{0, 1}, nil, func(batch *table.Table) ([]*table.Column, error) {
		inputs = slices.Concat(batch.Columns[0].Values, batch.Columns[1].Values)
		return nil, nil
	})
	if err != nil || fmt.Sprint(inputs) != fmt.Sprint([]float64{10, math.NaN(), 30.48, 3.048}) || out.String() != "Temp_F,Depth\n50.0,100\n,10\n" {
		t.Errorf("got %v, %q, %v", inputs, out.String(), err)
	}
}
