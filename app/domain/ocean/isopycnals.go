package ocean

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/app/view"
	"ecotone/ml"
	"ecotone/ml/earth/seawater"
	"ecotone/ml/quantity"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

const noDensity = "none"

// isopycnals is the choice of lines of equal density. Its Role is empty for none.
type isopycnals struct{ quantity.Quantity }

// densities are the kinds of potential density, as options name them. They refer to 0, 2,000 and 4,000 dbar.
var densities = []string{string(quantity.Sigma0), string(quantity.Sigma2), string(quantity.Sigma4)}

func chooseIsopycnals(form *view.Form) isopycnals { return chooseIsopycnalsOr(form, densities[0]) }

func chooseIsopycnalsOr(form *view.Form, usual string) isopycnals {
	kind := form.Choice("isopycnals", "Isopycnals", usual, slices.Concat(densities, []string{noDensity}))
	form.Titled([]string{"σ0", "σ2", "σ4", noDensity})
	if kind == noDensity {
		return isopycnals{}
	}
	return isopycnals{quantity.Quantity{Role: quantity.Density, Kind: quantity.Kind(kind)}}
}

func (i isopycnals) wanted() bool { return i.Role != quantity.None }

func (i isopycnals) key() plots.Key {
	return plots.Key{Name: i.Title(), Line: true, Color: palette.Muted}
}

// onSections returns the isopycnals of each section, at the same levels. There are none without salinity or
// temperature, when a section is still worth seeing.
func (i isopycnals) onSections(ctx context.Context, sections []*Section) [][]plotter.Isoline {
	const most = 7
	lines := make([][]plotter.Isoline, len(sections))
	if !i.wanted() {
		return lines
	}
	var levels []float64
	for k, s := range sections {
		field, err := s.Derive(ctx, i.Quantity)
		if err != nil {
			return lines
		}
		if k == 0 {
			levels = plotter.AreaLevels(s.byArea(i.nearReference(s, field)), most)
		}
		lines[k] = s.trace(s.vertical(field), levels)
		for j := range lines[k] {
			lines[k][j].Color = palette.RGB(0xF2F4F6)
			lines[k][j].Cased = true
		}
	}
	return lines
}

// nearReference returns a section's density within 1,500 m of the depth that it refers to, or of the section's bottom
// if that is above it. Farther off, potential density no longer tells which water lies over which.
func (i isopycnals) nearReference(s *Section, field int) plane {
	if s.down.Link != depthAxis {
		return s.vertical(field)
	}
	reference := min(2000*float64(slices.Index(densities, string(i.Kind))), s.down.Max)
	return func(x float64) func(float64) float64 {
		column := s.Column(x)
		return func(depth float64) float64 {
			if math.Abs(depth-reference) > 1500 {
				return math.NaN()
			}
			return column.At(field, depth)
		}
	}
}

// chooseSeawaterLines offers the isopycnals and the freezing line, if the variables make a temperature–salinity diagram.
func chooseSeawaterLines(form *view.Form, x, y ml.Variable) view.Backdrop {
	if x.Role != quantity.Salinity || y.Role != quantity.Temperature {
		return nil
	}
	density := chooseIsopycnals(form)
	return func(temperatures []float64) ([]plot.Plotter, []plots.Key) {
		return density.onDiagram(x, y, temperatures)
	}
}

// onDiagram returns the isopycnals and the freezing line, with legend entries for those that pass near the temperatures.
func (i isopycnals) onDiagram(x, y ml.Variable, temperatures []float64) ([]plot.Plotter, []plots.Key) {
	if !i.wanted() {
		return nil, nil
	}
	inSitu := quantity.Quantity{Role: quantity.Temperature, Kind: quantity.InSitu}
	sigma := atSurface(x.Quantity, y.Quantity, i.Quantity)
	freezing := atSurface(x.Quantity, inSitu, quantity.Quantity{Role: quantity.Freezing})
	onAxis := atSurface(x.Quantity, inSitu, y.Quantity)

	keys := []plots.Key{i.key()}
	if y.Quantity == inSitu { // its density depends on a pressure that the diagram does not have
		keys[0].Name += " of surface water"
	}
	ice := plots.Key{Name: "Freezing at the surface", Color: palette.SeriesColor(0), Line: true, Dashed: true}
	if view.YAxis(y, temperatures).Min < -1.8 {
		keys = append(keys, ice)
	}
	contours := plotter.Contours{Color: keys[0].Color, Column: func(s float64) func(float64) float64 {
		return func(t float64) float64 { return sigma(s, t) }
	}}
	iceLine := plotter.Function{
		Of:   func(s float64) float64 { return onAxis(s, freezing(s, 0)) },
		Line: plotter.Line{Color: ice.Color, Width: 1.3, Dashed: true},
	}
	return []plot.Plotter{contours, iceLine}, keys
}

// atSurface returns a quantity as a function of a salinity and a temperature, at the surface.
func atSurface(salinity, temperature, want quantity.Quantity) func(s, t float64) float64 {
	pressure := quantity.Quantity{Role: quantity.Depth, Kind: quantity.Pressure}
	c, err := seawater.Convert([]quantity.Quantity{salinity, temperature, pressure}, want)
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
