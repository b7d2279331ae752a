package view

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ecotone/app/apply"
	"ecotone/app/words"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// What the map of a classified file can show.
const (
	showClasses    = "classes"
	showConfidence = "confidence"
	showThickness  = "thickness"
)

var applied = Figure(About{
	Name: "applied", Title: "Classified", Tab: ApplyTab, AlsoOn: MapTab,
	Help: "A table or a grid as a model classifies it: maps of class, confidence and a class's thickness.",
}, chooseApplied, drawApplied)

type appliedOptions struct {
	layerChoice
	show  []string
	class int // whose thickness shows
	hatch bool
}

func chooseApplied(ctx context.Context, form *Form) (o appliedOptions, err error) {
	t, err := chooseTarget(ctx, form)
	if err != nil {
		return o, err
	}
	if o.layerChoice = form.chooseLayer(t); !o.canMap() {
		return o, nil
	}
	able := []string{showClasses, showConfidence}
	if t.Grid != nil && t.Grid.Depth.Len() > 1 {
		able = append(able, showThickness)
	}
	o.show = form.Some("show", "Show", able[:1], able)
	form.Unless(!slices.Contains(o.show, showThickness), func() {
		classes := t.Rows.ClassNames()
		o.class = slices.Index(classes, form.Choice("class", "Thickness of", classes[0], classes))
	})
	o.hatch = form.Switch("unfamiliar", "Hatch the unfamiliar", true)
	return o, nil
}

func drawApplied(ctx context.Context, scene Scene, o appliedOptions) (*Drawing, error) {
	if !o.canMap() {
		return drawCensus(ctx, o.target)
	}
	if len(o.show) == 0 {
		return nil, errors.New("choose something to show, such as the classes")
	}
	d := new(Drawing)
	d.Credit = o.target.Credit()
	for _, what := range o.show {
		add := o.addLayer
		if what == showThickness {
			add = o.addThickness
		}
		if err := add(ctx, scene, d, what); err != nil {
			return nil, err
		}
	}
	if d.Panels[0].X.Span() > 1.5*d.Panels[0].Y.Span() { // wide maps go in two rows
		d.Columns = (len(d.Panels) + 1) / 2
	}
	return d, nil
}

func (o appliedOptions) caption(m *chart) string {
	return sentences(fmt.Sprintf("%s, as %s classifies it.", o.target.Title, o.target.Model.Title()), m.note)
}

// addLayer adds the panel of the classes, or of the confidence in them.
func (o appliedOptions) addLayer(ctx context.Context, scene Scene, d *Drawing, what string) error {
	layer, m, err := sharpest(ctx, scene, o.layerChoice, 1, d, o.target.Layer)
	if err != nil {
		return err
	}
	d.Caption = o.caption(m)
	if g := o.target.Grid; g != nil && g.Depth.Len() > 1 {
		d.Caption += " Blank cells have no data at this depth."
	}
	rows := o.target.Rows
	describe := func(i int) string {
		text := fmt.Sprintf("%s, %.0f%% sure", rows.Classes[layer.Class[i]].Name, 100*layer.Confidence[i])
		if layer.Unfamiliar[i] {
			text += ", unfamiliar"
		}
		return text
	}
	if what == showConfidence {
		scale := &plotter.ColorScale{Range: plotter.Range{Max: 1}, Ramp: palette.Viridis}
		shades, colors := scale.Shades(layer.Confidence)
		p := m.panel("Confidence"+o.where(), shades, colors, nil, describe)
		p.Scale = scale
		d.Panels = append(d.Panels, p)
		return nil
	}
	unfamiliar := hatched(layer, o.hatch)
	d.Panels = append(d.Panels, m.panel(rows.Label+o.where(), layer.Class, rows.Colors(), unfamiliar, describe))
	d.Legend = ClassKeys(rows) // all of them, so that the map stays in place from one depth to the next
	if o.hatch {
		d.Legend = append(d.Legend, unfamiliarKey)
	}
	return nil
}

// hatched returns the places of a layer to hatch, or nil for none.
func hatched(layer *apply.Layer, wanted bool) []bool {
	if wanted && slices.Contains(layer.Unfamiliar, true) {
		return layer.Unfamiliar
	}
	return nil
}

// addThickness adds the panel of how many metres of each column of water one class takes up.
func (o appliedOptions) addThickness(ctx context.Context, scene Scene, d *Drawing, _ string) error {
	all, m, err := sharpest(ctx, scene, o.layerChoice, o.target.Grid.Depth.Len(), d, o.target.Thickness)
	if err != nil {
		return err
	}
	d.Caption = o.caption(m)
	thickness := all[o.class]
	metres := mapped(thickness.Metres, func(v float32) float64 { return float64(v) })
	scale := &plotter.ColorScale{Range: plotter.Range{Max: max(plotter.RangeOf(metres).Max, 1)}, Ramp: palette.Deep}
	shades, colors := scale.Shades(metres)
	var unfamiliar []bool
	if o.hatch {
		unfamiliar = Where(len(metres), func(i int) bool { return 2*thickness.Unfamiliar[i] > thickness.Metres[i] })
		if !slices.Contains(o.show, showClasses) {
			d.Legend = []plots.Key{unfamiliarKey}
		}
	}
	name := o.target.Rows.Classes[o.class].Name
	describe := func(i int) string { return words.Whole(int(metres[i]+0.5)) + " m of " + name }
	p := m.panel("Thickness of "+name+" (m)"+o.when(), shades, colors, unfamiliar, describe)
	p.Scale = scale
	d.Panels = append(d.Panels, p)
	return nil
}
