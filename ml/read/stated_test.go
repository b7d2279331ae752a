package read

import (
	"fmt"
	"testing"

	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/column"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// readField reads one number under a field, as if a reader had presented it.
func readField(t *testing.T, field format.Field, cell string) string {
	t.Helper()
	row := format.Row{Line: 1, Cells: [][]byte{[]byte(cell)}}
	sample := format.Sample{Rows: []format.Row{row}}
	sample.Style.Decimal = '.'
	f := &file{columns: []column.Plan{column.NewPlan(field, 0, sample)}}
	if err := f.planUnits(nil); err != nil {
		t.Fatal(err)
	}
	drafts := []column.Draft{{Plan: f.columns[0]}}
	drafts[0].Reset(1)
	column.AddRow(drafts, &row, 0)
	c, err := drafts[0].Finish(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%.6g %s", c.Values[0], table.Guess(&table.Table{Rows: 1, Columns: []*table.Column{c}})[0])
}

func TestWhatAFileStatesBeatsItsNames(t *testing.T) {
	type stated = quantity.Stated
	for _, c := range []struct {
		name, unit string
		stated     stated
		cell, want string
	}{
		{"v1", "Pa", stated{StandardName: "sea_water_pressure"}, "5000", "0.5 pressure"},
		{"v1", "kelvin", stated{StandardName: "sea_water_conservative_temperature"}, "275.15", "2 conservative temperature"},
		{"v1", "1e-3", stated{StandardName: "sea_water_salinity"}, "35", "35 practical salinity"},
		{"v1", "g kg-1", stated{StandardName: "sea_water_salinity"}, "35", "35 absolute salinity"},
		{"v1", "mg/l", stated{StandardName: "sea_water_salinity"}, "35", "35 none"},
		{"v1", "mS m-1", stated{StandardName: "sea_water_electrical_conductivity"}, "4200", "42 conductivity"},
		{"v1", "counts", stated{StandardName: "sea_water_temperature"}, "20", "20 none"},
		{"v1", "degrees_north", stated{StandardName: "latitude"}, "333611", "333611 none"},
		{"temp", "K", stated{StandardName: "air_temperature"}, "293.15", "20 none"},
		{"temp", "K", stated{StandardName: "sea_water_temperature standard_error"}, "0.5", "0.5 none"},
		{"pres", "hPa", stated{StandardName: "air_pressure", Positive: "down"}, "500", "500 none"},
		{"temp", "degC", stated{StandardName: "Temperature"}, "2", "2 in-situ temperature"},

		{"Pres_Z", "dbar", stated{Code: "SDN:P01::PRESPR01"}, "10", "10 pressure"},
		{"P_sal_CTD_calib", "Dmnless", stated{Code: "PSALCC01"}, "36.1", "36.1 practical salinity"},
		{"Temp", "degC", stated{Code: "SDN:P01::CTMPZZ01"}, "20", "20 none"},

		{"temp", "Celsius", stated{LongName: "potential temperature"}, "2", "2 potential temperature"},
		{"temp", "degC", stated{LongName: "Potential temperature referred to 0 dbar"}, "2", "2 potential temperature"},
		{"temp", "K", stated{LongName: "bias-corrected temperature"}, "275.15", "2 in-situ temperature"},
		{"lat", "degrees_north", stated{LongName: "latitude of the ice grid"}, "80", "80 latitude"},
		{"theta", "degC", stated{LongName: "Temperature"}, "2", "2 potential temperature"},
		{"temp", "degC", stated{LongName: "Air temperature"}, "2", "2 none"},
		{"ptemp", "deg C", stated{LongName: "Pressure Temperature"}, "24", "24 none"},
		{"x1", "deg F", stated{LongName: "Temperature Difference, 2 - 1"}, "0.018", "0.01 none"},
		{"T2-T190F", "ITS-90, deg F", stated{}, "0.018", "0.01 none"},
		{"prDE", "", stated{LongName: "Pressure, Digiquartz"}, "2900.754", "2000 pressure"},

		{"z_t", "centimeters", stated{Positive: "down"}, "500", "5 depth"},
		{"z", "m", stated{Positive: "up"}, "-200", "200 depth"},
		{"depth", "m", stated{Positive: "up"}, "200", "200 depth"},
		{"height", "m", stated{Positive: "up"}, "2", "2 none"},
		{"lev", "dbar", stated{Positive: "down"}, "10", "10 pressure"},
		{"Depth_cm", "", stated{}, "50", "0.5 depth"},
		{"Depth", "millimetres", stated{}, "50", "0.05 depth"},
		{"Depth", "s", stated{}, "50", "50 none"},
	} {
		if got := readField(t, format.Field{Name: c.name, Unit: c.unit, Stated: c.stated}, c.cell); got != c.want {
			t.Errorf("%s in %s, %+v: got %s, want %s", c.name, c.unit, c.stated, got, c.want)
		}
	}
}
