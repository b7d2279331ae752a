package figures

import (
	"math"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml/earth/seawater"
	"ecotone/ml/quantity"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

const noDensity = "none"

// densities are the choices of isopycnal, in the order of densityOption.
var densities = []struct {
	name string
	kind quantity.Kind
}{{"σ0", quantity.Sigma0}, {"σ2", quantity.Sigma2}, {"σ4", quantity.Sigma4}}

func densityOption() Option {
	return oneOf("isopycnals", "Isopycnals", "sigma0", "sigma2", "sigma4", noDensity)
}

// chosenDensity returns the quantity of the isopycnals option and its legend entry, if it asks for any.
func chosenDensity(in *Input) (quantity.Quantity, plots.Key, bool) {
	i := slices.Index(densityOption().Choices, value[string](in, "isopycnals"))
	if i < 0 || i >= len(densities) {
		return quantity.Quantity{}, plots.Key{}, false
	}
	d := densities[i]
	return quantity.Quantity{Role: quantity.Density, Kind: d.kind}, plots.Key{Name: d.name + " (kg m⁻³)", Line: true, Color: palette.Muted}, true
}

// isTS reports whether two axes make a temperature–salinity diagram.
func isTS(x, y study.Feature) bool {
	return x.Role == quantity.Salinity && y.Role == quantity.Temperature
}

// seawaterMarks returns the isopycnals and the freezing line of a temperature–salinity diagram, with legend entries for those that
// pass near the given temperatures.
func seawaterMarks(in *Input, x, y study.Feature, temperatures []float64) (marks []plot.Plotter, keys []plots.Key) {
	density, key, wanted := chosenDensity(in)
	if !wanted || !isTS(x, y) {
		return nil, nil
	}
	surface := quantity.Quantity{Role: quantity.Depth, Kind: quantity.Pressure}
	// at returns a quantity as a function of salinity and of the given temperature, at the surface.
	at := func(temperature, want quantity.Quantity) func(s, t float64) float64 {
		c, err := seawater.Convert([]quantity.Quantity{x.Quantity, temperature, surface}, want)
		return func(s, t float64) float64 {
			if err != nil || s < 0 || s > 50 || t < -6 || t > 45 { // beyond where the equations hold
				return math.NaN()
			}
			all, inputs := [3]float64{s, t, 0}, make([]float64, 0, 3)
			for _, i := range c.Inputs {
				inputs = append(inputs, all[i])
			}
			return c.Apply(inputs)
		}
	}
	inSitu := quantity.Quantity{Role: quantity.Temperature, Kind: quantity.InSitu}
	sigma, freezing, onAxis := at(y.Quantity, density), at(inSitu, quantity.Quantity{Role: quantity.Freezing}), at(inSitu, y.Quantity)
	if y.Quantity == inSitu { // its density depends on a pressure that the diagram does not have
		key.Name += " of surface water"
	}
	ice := plots.Key{Name: "Freezing at the surface", Color: palette.SeriesColor(0), Line: true, Dashed: true}
	if keys = []plots.Key{key}; featureAxis(y, temperatures, "y").Min < -1.8 {
		keys = append(keys, ice)
	}
	return []plot.Plotter{
		plotter.Contours{Color: key.Color, Column: func(s float64) func(float64) float64 { return func(t float64) float64 { return sigma(s, t) } }},
		plotter.Function{Of: func(s float64) float64 { return onAxis(s, freezing(s, 0)) }, Line: plotter.Line{Color: ice.Color, Width: 1.3, Dashed: true}},
	}, keys
}
