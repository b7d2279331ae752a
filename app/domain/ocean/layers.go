package ocean

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/ml"
	"ecotone/ml/earth/seawater"
	"ecotone/ml/quantity"
)

// Layers returns a rule for the water between each two bounds of a density, and for that beyond the first and the last.
func Layers(density quantity.Kind, bounds []float64) ([]recipe.Rule, error) {
	if len(bounds) == 0 || !ml.Finite(bounds) {
		return nil, errors.New("type the densities that divide the layers, as in 27.0 27.7")
	}
	bounds = slices.Compact(slices.Sorted(slices.Values(bounds)))
	column := seawater.ColumnName(quantity.Quantity{Role: quantity.Density, Kind: density})
	symbol := strings.Replace(string(density), "sigma", "σ", 1)
	rules := []recipe.Rule{{
		Name: fmt.Sprintf("%s < %g", symbol, bounds[0]), Where: fmt.Sprintf("%s < %g", column, bounds[0]),
	}}
	for i, top := range bounds {
		rule := recipe.Rule{Name: fmt.Sprintf("%s ≥ %g", symbol, top), Where: fmt.Sprintf("%s >= %g", column, top)}
		if i+1 < len(bounds) {
			rule.Name = fmt.Sprintf("%s %g–%g", symbol, top, bounds[i+1])
			rule.Where += fmt.Sprintf(" and %s < %g", column, bounds[i+1])
		}
		rules = append(rules, rule)
	}
	return rules, nil
}
