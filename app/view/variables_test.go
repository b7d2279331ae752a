package view

import (
	"testing"

	"ecotone/ml"
)

func TestAConcentrationIsTitledWithTheUnitInItsName(t *testing.T) {
	for _, c := range []struct{ name, unit, want string }{
		{"Oxygen_umol_kg", "", "Oxygen (µmol kg⁻¹)"},
		{"Chl_a_mg_m3", "", "Chl a (mg m⁻³)"},
		{"Cu_ug_L", "", "Cu (µg L⁻¹)"},
		{"Ca_Mg_L", "", "Ca_Mg_L"},
		{"Oxygen_umol_kg_flag", "", "Oxygen_umol_kg_flag"},
		{"Oxygen_umol_kg", "ml/l", "Oxygen_umol_kg (ml/l)"},
	} {
		if got := Title(ml.Variable{Name: c.name, Unit: c.unit}); got != c.want {
			t.Errorf("%s is titled %q, want %q", c.name, got, c.want)
		}
	}
}
