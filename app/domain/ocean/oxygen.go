package ocean

import (
	"cmp"
	"errors"
	"regexp"
	"slices"

	"ecotone/ml"
	"ecotone/ml/earth/seawater"
	"ecotone/ml/quantity"
)

// oxygenName matches the name of a column of dissolved oxygen. The rest of the name may be its unit.
var oxygenName = regexp.MustCompile(
	`(?i)^(?:dissolved[ _])?(?:oxygen|ctdoxy|doxy|dox[12]|oxy|o2|do|sbeox0|sbox0)(?:_adjusted)?(.*)$`)

// oxygenUnits has the units of dissolved oxygen, each with its size in µmol/kg or in µmol/l.
var oxygenUnits = []struct {
	spelling *regexp.Regexp
	size     float64
	perLitre bool
}{
	{regexp.MustCompile(`(?i)^[ _(\[]*([uµμ]mol|micromoles?|mm)[ _/.]*(per )?kg`), 1, false},
	{regexp.MustCompile(`(?i)^[ _(\[]*(([uµμ]mol|micromoles?|mm)[ _/.]*l|mmol[ _/.]*m)`), 1, true},
	{regexp.MustCompile(`(?i)^[ _(\[]*ml[ _/.]*l`), 44.6596, true},
	{regexp.MustCompile(`(?i)^[ _(\[]*mg[ _/.]*l`), 1000 / 31.9988, true},
}

// findOxygen returns the first column of dissolved oxygen in a known unit, or -1, and that unit among oxygenUnits.
func findOxygen(schema ml.Schema) (column, unit int) {
	for j, v := range schema {
		match := oxygenName.FindStringSubmatch(v.Name)
		if match == nil || v.Role != quantity.None {
			continue
		}
		for k, u := range oxygenUnits {
			if u.spelling.MatchString(cmp.Or(v.Unit, match[1])) {
				return j, k
			}
		}
	}
	return -1, 0
}

// oxygenUseFormula plans apparent oxygen utilisation: the solubility of oxygen, less what was measured.
func oxygenUseFormula(have ml.Schema) (ml.Formula, error) {
	column, k := findOxygen(have)
	if column < 0 {
		return ml.Formula{}, errors.New("apparent oxygen utilisation needs a column of oxygen whose unit is stated " +
			"as µmol/kg, µmol/l, ml/l or mg/l, such as Oxygen_umol_kg")
	}
	salinity, err := derive(have, practical)
	if err != nil {
		return salinity, err
	}
	temperature, err := derive(have, potential)
	if err != nil {
		return temperature, err
	}
	unit, inputs := oxygenUnits[k], []int{column}
	for _, j := range slices.Concat(salinity.Inputs, temperature.Inputs) {
		if !slices.Contains(inputs, j) {
			inputs = append(inputs, j)
		}
	}
	apply := func(columns [][]float64) []float64 {
		evaluate := func(f ml.Formula) []float64 {
			arguments := make([][]float64, len(f.Inputs))
			for i, j := range f.Inputs {
				arguments[i] = columns[slices.Index(inputs, j)]
			}
			return f.Apply(arguments)
		}
		salinities, temperatures := evaluate(salinity), evaluate(temperature)
		used := make([]float64, len(salinities))
		for row, sp := range salinities {
			pt, oxygen := temperatures[row], columns[0][row]*unit.size
			if unit.perLitre {
				sr := seawater.ReferenceSalinity(sp)
				oxygen /= 1 + seawater.Sigma(sr, seawater.ConservativeFromPotential(sr, pt), 0)/1000
			}
			used[row] = seawater.OxygenSolubility(sp, pt) - oxygen
		}
		return used
	}
	return ml.Formula{Inputs: inputs, Note: "computed from oxygen, salinity and temperature", Apply: apply}, nil
}
