package figures

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecotone/app/study/recipe"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

// The settings that every figure takes, besides its own options.
const (
	TitleKey  = "title"
	XLabelKey = "x_label"
	YLabelKey = "y_label"
	XRangeKey = "x_range"
	YRangeKey = "y_range"
)

var styleKeys = []string{TitleKey, XLabelKey, YLabelKey, XRangeKey, YRangeKey}

// axisOptions are the options that change what an axis shows.
var axisOptions = []string{"x", "y", "axes", "along", "feature", "columns", "method", "year"}

// Choose records a figure's option. One that changes its axes drops the labels and limits that were set for the old ones.
func (k *Kind) Choose(r *recipe.Recipe, option string, value any) {
	if r.Set(k.Name, option, value); slices.Contains(axisOptions, option) {
		for _, key := range styleKeys[1:] {
			delete(r.Figures[k.Name], key)
		}
	}
}

// Build draws the figure, with the title, labels and limits that the recipe gives it.
// Those apply to the first panel's axes, and to all that are linked to them.
func (k *Kind) Build(ctx context.Context, in *Input) (*plots.Figure, error) {
	f, err := k.Draw(ctx, in)
	if err != nil {
		return nil, err
	}
	settings := in.Study.Recipe().Figures[k.Name]
	if title, ok := settings[TitleKey].(string); ok {
		f.Title = title
	}
	x, y := f.Axes(0, nil)
	for i := range f.Panels {
		px, py := f.Axes(i, nil)
		if px.Link == x.Link {
			restyle(&f.Panels[i].X, settings[XLabelKey], settings[XRangeKey], len(f.Panels) == 1)
		}
		if py.Link == y.Link {
			restyle(&f.Panels[i].Y, settings[YLabelKey], settings[YRangeKey], len(f.Panels) == 1)
		}
	}
	return f, nil
}

// restyle leaves an axis without a label, unless it is alone, since its neighbour's serves for both.
func restyle(a *plots.Axis, label, limits any, alone bool) {
	if text, ok := label.(string); ok && (a.Label != "" || alone) {
		a.Label = text
	}
	if r, err := Limits(limits); err == nil {
		a.Range = r
	}
}

// Limits reads a setting of an axis's limits: two numbers, or text such as "34,36.5".
func Limits(setting any) (plotter.Range, error) {
	var ends []float64
	for _, word := range strings.FieldsFunc(strings.Trim(fmt.Sprint(setting), "[]"), func(r rune) bool { return r == ',' || r == ' ' }) {
		v, err := strconv.ParseFloat(word, 64)
		if ends = append(ends, v); err != nil {
			ends = nil
			break
		}
	}
	if len(ends) != 2 || !(plotter.Range{Min: ends[0], Max: ends[1]}).Drawable() {
		return plotter.Range{}, errors.New("a range is two numbers, the lower first, as in 34,36.5")
	}
	return plotter.Range{Min: ends[0], Max: ends[1]}, nil
}

func checkStyle(key string, setting any) error {
	if key == XRangeKey || key == YRangeKey {
		_, err := Limits(setting)
		return err
	}
	if _, ok := setting.(string); !ok {
		return fmt.Errorf("%s must be text in quotes", key)
	}
	return nil
}
