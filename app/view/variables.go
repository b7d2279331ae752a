package view

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/quantity"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

// exchangeCodes spells out the tracers of a WHP-Exchange file.
var exchangeCodes = map[string]string{
	"OXYGEN": "Oxygen", "CTDOXY": "CTD oxygen", "SILCAT": "Silicate", "PHSPHT": "Phosphate",
	"NITRAT": "Nitrate", "NITRIT": "Nitrite", "NO2+NO3": "Nitrate + nitrite",
	"TCARBN": "Dissolved inorganic carbon", "ALKALI": "Total alkalinity",
}

// concentration matches a name that ends in the unit of a concentration, such as Oxygen_umol_kg or Chl_mg_m3.
var concentration = regexp.MustCompile(`^(.+)_([pnuµm]mol|[nuµm]g|m[lL])_(kg|g|[lL]|m3)$`)

// inPrint writes the parts of such a unit as a journal does.
var inPrint = strings.NewReplacer("u", "µ", "m3⁻¹", "m⁻³")

// Title returns a variable as an axis shows it: what it measures and its unit, or else its name.
func Title(v ml.Variable) string {
	if v.IsMeasured() {
		return v.Title()
	}
	if words, coded := exchangeCodes[v.Name]; coded && v.Unit == "UMOL/KG" {
		return words + " (µmol kg⁻¹)"
	}
	if parts := concentration.FindStringSubmatch(v.Name); parts != nil && v.Unit == "" {
		substance, unit := strings.ReplaceAll(parts[1], "_", " "), parts[2]+" "+parts[3]+"⁻¹"
		return substance + " (" + inPrint.Replace(unit) + ")"
	}
	if v.Unit != "" && !strings.Contains(v.Name, v.Unit) {
		return v.Name + " (" + v.Unit + ")"
	}
	return v.Name
}

// groupTitle returns what a group of columns holds, and that with its unit, as an axis shows it.
func groupTitle(g study.Group, schema ml.Schema) (title, withUnit string) {
	title, unit := g.Name, schema[schema.Index(g.Columns[0])].Unit
	if g.Holds != "" {
		measure, _, _ := strings.Cut(string(g.Holds), " in ")
		title = "Monthly " + measure
		unit = cmp.Or(unit, g.Holds.Unit())
	}
	if unit == "" {
		return title, title
	}
	return title, title + " (" + unit + ")"
}

// InWords names a variable by what it measures, if that is known.
func InWords(v ml.Variable) string {
	if v.IsMeasured() {
		return v.String()
	}
	return Title(v)
}

// XAxis returns the axis across a diagram, for some values of a variable.
func XAxis(v ml.Variable, values []float64) plots.Axis {
	a := plots.Axis{Label: Title(v), Range: plotter.RangeOf(values).Pad(0.05), Link: "x"}
	least := math.Inf(1)
	for _, value := range values {
		if value > 0 && value < least {
			least = value
		}
	}
	if !math.IsInf(least, 1) {
		a.LeastPositive = least
	}
	return a
}

// YAxis is XAxis for the axis up a diagram, or down it for a depth.
func YAxis(v ml.Variable, values []float64) plots.Axis {
	a := XAxis(v, values)
	a.Link = "y"
	a.Invert = v.Role == quantity.Depth
	return a
}
