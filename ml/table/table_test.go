package table_test

import (
	"strings"
	"testing"

	"ecotone/ml/mltest"
	"ecotone/ml/table"
)

func TestValidate(t *testing.T) {
	for want, c := range map[string]*table.Column{
		"absent":       nil,
		"unknown type": {Values: []float64{1}},
		"2 cells":      {Type: table.Number, Values: []float64{1, 2}},
		"invalid code": {Type: table.Text, Codes: []int32{0}},
		"invalid row":  {Type: table.Date, Values: []float64{1}, Strays: []table.Stray{{Row: 1}}},
	} {
		mltest.Refused(t, (&table.Table{Rows: 1, Columns: []*table.Column{c}}).Validate(), want)
	}
}

func TestGuessFromNames(t *testing.T) {
	for want, names := range map[string]string{
		"in-situ temperature":      "Temperature_C|Temp (°C)|TEMP|CTDTMP|sea_water_temperature|In-situ temperature|Temperature_IPTS68_C|t090C|TEMP [Celsius degree]|TEMPPR01",
		"potential temperature":    "Theta_C|CTDTPOT|Potential Temperature [deg C]|THETA_C",
		"conservative temperature": "CTDCT|gsw_ctA0|ConservativeTemperature",
		"practical salinity":       "Salinity_PSU|PSAL|salinity (PSS-78)|Practical salinity|sal00|PSAL [P.S.U.]|salinity (1)",
		"absolute salinity":        "CTDSA|Salinity_gkg|sal_g_per_kg|Salinity [g kg-1]|Absolute Salinity|Salinity (g/kg)",
		"depth":                    "Depth_m|Depth (m)|depSM|DEPH [m]|Depth water [m]|ADEPZZ01",
		"pressure":                 "Pressure_dbar|CTDPRS|Pressure (dBar)|prDM|prdM|PRES [decibar=10000 pascals]",
		"sigma0":                   "Sigma0|sigma_theta|sigma-é00|σ0 (kg/m3)",
		"conductivity":             "c0mS/cm|Conductivity (mS/cm)|sea_water_electrical_conductivity (mS cm-1)",
		"bottom depth":             "BottomDepth_m|BOTTOMDEPTH_M|Bot. Depth [m]|Bot. Depth [m]:METAVAR:FLOAT:4",
		"latitude":                 "Lat|Latitude (°N)|latitude [degrees_north]",
		"station":                  "Station|STNNBR|station_id",
		"label":                    "Cls|Water Mass|WATERMASS|Days",
		"identifier":               "Salinity_Flag|Salinity_Source|Fold|Cruise|sample_id|Unnamed: 0|PLATFORM_TYPE|CYCLE_NUMBER|scan",
		"none":                     "T01|P12|Tmean|Tmin|T|S|SA|CT|Pt|ptempC|Salinity (%)|Depth_cm|Temp2019|Temp_F|Temp ℉|Temperature (K)|depth_ft|Pressure_hPa|Air temperature|Latitude (°S)|sigma-t00|c0S/m|Date",
	} {
		for name := range strings.SplitSeq(names, "|") {
			c := &table.Column{Name: name, Type: table.Number, Values: []float64{20}}
			if got := table.Guess(&table.Table{Rows: 1, Columns: []*table.Column{c}})[0].String(); got != want {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		}
	}
}
