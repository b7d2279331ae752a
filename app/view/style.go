package view

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"ecotone/app/recipe"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

// The settings of any figure's title, and of whether its panels have letters.
const (
	TitleKey   = "title"
	LettersKey = "letters"
)

// PanelTitleKey returns the setting of the title of a figure's n'th panel: title_a, title_b…
func PanelTitleKey(nth int) string { return TitleKey + "_" + plots.Letter(nth) }

var panelTitleKey = regexp.MustCompile(`^title_[a-z]{1,2}$`)

// isStyle reports whether any figure takes a setting.
func isStyle(key string) bool {
	return key == TitleKey || key == LettersKey || panelTitleKey.MatchString(key) || slices.Contains(axisKeys, key)
}

// AxisKeys names the settings that any figure takes for one of its axes.
type AxisKeys struct{ Label, Range, Log string }

// The settings of the first panel's axes, and of all that are linked to them.
var (
	XKeys = AxisKeys{Label: "x_label", Range: "x_range", Log: "x_log"}
	YKeys = AxisKeys{Label: "y_label", Range: "y_range", Log: "y_log"}
)

var axisKeys = []string{XKeys.Label, XKeys.Range, XKeys.Log, YKeys.Label, YKeys.Range, YKeys.Log}

// Retitled returns a copy of a figure with the titles and the letters of some settings.
func Retitled(original *plots.Figure, settings recipe.Settings) *plots.Figure {
	f := new(*original)
	f.Panels = slices.Clone(f.Panels)
	if title, given := settings[TitleKey]; given {
		f.Title, f.KeepsTitle = title.(string)
	}
	for nth, i := range f.Shown() {
		if title, ok := settings[PanelTitleKey(nth)].(string); ok {
			f.Panels[i].Title = title
			f.Panels[i].KeepsTitle = true
		}
	}
	if lettered, err := strconv.ParseBool(fmt.Sprint(settings[LettersKey])); err == nil {
		f.Letters = plots.Never
		if lettered {
			f.Letters = plots.Always
		}
	}
	return f
}

// Retitle records settings of titles and letters. On a sheet, whose panels have origins, a panel's title is kept with
// the figure that it comes from, so that it moves with it.
func (v View) Retitle(r *recipe.Recipe, origins []Origin, settings recipe.Settings) {
	for key, value := range settings {
		r.Set(v.Name, key, value)
	}
	for nth, origin := range origins {
		if title, given := settings[PanelTitleKey(nth)]; given {
			r.Set(v.Name, PanelTitleKey(nth), nil)
			r.Set(origin.View.Name, PanelTitleKey(origin.Panel), title)
		}
	}
}

// restyle gives a figure the titles, letters, labels, limits and scales of its settings.
func restyle(f *plots.Figure, settings recipe.Settings) {
	*f = *Retitled(f, settings)
	x, y := f.Axes(0, nil)
	alone := len(f.Panels) == 1
	for i := range f.Panels {
		px, py := f.Axes(i, nil)
		if px.Link == x.Link {
			XKeys.restyle(&f.Panels[i].X, settings, alone)
		}
		if py.Link == y.Link {
			YKeys.restyle(&f.Panels[i].Y, settings, alone)
		}
	}
}

// restyle leaves an axis without a label, unless it is alone, since its neighbour's serves for both.
// An axis that cannot be logarithmic stays as it is.
func (k AxisKeys) restyle(a *plots.Axis, settings recipe.Settings, alone bool) {
	if text, ok := settings[k.Label].(string); ok && (a.Label != "" || alone) {
		a.Label = text
	}
	log, _ := strconv.ParseBool(fmt.Sprint(settings[k.Log]))
	if log && CanBeLog(*a) && a.LeastPositive > 0 {
		a.Min = a.LeastPositive / math.Pow(a.Max/a.LeastPositive, 0.03)
	}
	if limits, err := Limits(settings[k.Range]); err == nil {
		a.Range = limits
		a.Fixed = true
	}
	a.Log = log && CanBeLog(*a)
	if a.Log && a.Min <= 0 {
		a.Min = a.Max / 1000
	}
}

// CanBeLog reports whether an axis can have a logarithmic scale.
func CanBeLog(a plots.Axis) bool {
	return a.Max > 0 && a.Names == nil && !a.Dates && !a.Hidden && a.Degrees == plots.Plain
}

// Limits reads a setting of an axis's limits: two numbers, or text such as "34,36.5".
func Limits(setting any) (plotter.Range, error) {
	texts := numberTexts(setting)
	if len(texts) == 2 {
		lo, err1 := strconv.ParseFloat(texts[0], 64)
		hi, err2 := strconv.ParseFloat(texts[1], 64)
		if limits := (plotter.Range{Min: lo, Max: hi}); err1 == nil && err2 == nil && limits.Drawable() {
			return limits, nil
		}
	}
	return plotter.Range{}, errors.New("a range is two numbers, the lower first, as in 34,36.5")
}

func checkStyle(key string, setting any) error {
	switch key {
	case XKeys.Range, YKeys.Range:
		_, err := Limits(setting)
		return err
	case XKeys.Log, YKeys.Log, LettersKey:
		_, err := Option{Name: key, Value: false}.Accept(setting)
		return err
	}
	if _, ok := setting.(string); !ok {
		return fmt.Errorf("%s must be text in quotes", key)
	}
	return nil
}
