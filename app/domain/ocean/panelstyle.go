package ocean

import (
	"math"
	"regexp"
	"slices"

	"ecotone/app/view"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/stats"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// panelStyle is how a quantity is coloured and contoured.
type panelStyle struct {
	ramp     palette.Ramp
	limits   []float64 // two, or none
	levels   []float64
	contours bool
}

// choosePanelStyle asks for the options of one panel, whose keys start with its name.
func choosePanelStyle(form *view.Form, name, usualRamp string, contours bool) (style panelStyle) {
	ramps := names.Of(palette.Ramps, func(r palette.NamedRamp) string { return r.Name })
	form.Fold(name, func() {
		style.ramp = palette.Ramps[slices.Index(ramps, form.Choice(name+"_colors", "Colours", usualRamp, ramps))].Ramp
		style.limits = form.Numbers(name+"_range", "From, to", 2)
		style.levels = form.Numbers(name+"_levels", "Levels", 0)
		style.contours = form.Switch(name+"_contours", "Labelled contours", contours)
	})
	return style
}

// matterColumn matches the names of nutrients and other things in the water.
var matterColumn = regexp.MustCompile(`(?i)sil|nitr|no[23]|phos|phsp|po4|chl|turb|carb|alk|cfc|aou|utili`)

// usualRamp returns the name of the colour map that suits a variable.
// Oxygen does not get oxy, whose red and yellow mean something only on a range that is chosen for them.
func usualRamp(v ml.Variable) string {
	switch {
	case v.Role == quantity.Temperature:
		return "thermal"
	case v.Role == quantity.Salinity:
		return "haline"
	case v.Role == quantity.Density:
		return "dense"
	case matterColumn.MatchString(v.Name):
		return "matter"
	}
	return "viridis"
}

// bands is about how many colours a panel has.
const bands = 18

// scale returns the colours of a quantity, given its values by area. They are in bands: at the levels that were asked
// for, or even within the range that was, or else closest where most of the water is.
func (p panelStyle) scale(byArea []float64) *plotter.ColorScale {
	scale := &plotter.ColorScale{Range: plotter.RangeOf(byArea).Pad(0), Ramp: p.ramp, Levels: p.levels}
	switch {
	case len(p.levels) > 0:
	case len(p.limits) > 0:
		scale.Range = plotter.Range{Min: p.limits[0], Max: p.limits[1]}
		inner := slices.DeleteFunc(plotter.EvenLevels(scale.Range, bands+5), func(level float64) bool {
			return level <= scale.Min || level >= scale.Max
		})
		scale.Levels = slices.Concat(p.limits[:1], inner, p.limits[1:])
	default:
		scale.Levels = plotter.AreaLevels(byArea, bands)
	}
	return scale
}

// differenceScale returns colours that are even about 0, for a difference with these values by area.
func differenceScale(byArea []float64) *plotter.ColorScale {
	sample := stats.NewSample(byArea)
	reach := max(math.Abs(sample.Quantile(0.02)), math.Abs(sample.Quantile(0.98)))
	if !(reach > 1e-9) { // rounding must not look like change
		reach = 1
	}
	return &plotter.ColorScale{Range: plotter.Range{Min: -reach, Max: reach}.Pad(0.05), Ramp: palette.Balance}
}

// contoursOf returns the lines of a panel, each in an ink that shows on its colour:
// one at each level that was asked for, or else at every other level.
func (p panelStyle) contoursOf(s *Section, values plane, scale *plotter.ColorScale) []plotter.Isoline {
	if !p.contours {
		return nil
	}
	var levels []float64
	for i, level := range scale.Levels {
		if len(p.levels) > 0 || i%2 == 0 {
			levels = append(levels, level)
		}
	}
	lines := s.trace(values, levels)
	for i := range lines {
		lines[i].Color = palette.InkOn(scale.At(lines[i].Level))
		lines[i].Color.A = 170
	}
	return lines
}
