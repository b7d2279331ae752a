package ocean

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"ecotone/app/domain/labels"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/quantity"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var paint = view.Figure(view.About{
	Name: "paint", Title: "Paint", Tab: Tab, Linked: true,
	Help: "The samples in the colours of their rules, over the section. Drag around some to give them a class.",
}, choosePaint, drawPaint)

// LacksPaint says that the labels are not of the kind that can be painted.
const LacksPaint study.Lack = `painting adds to labels that are made by rules; set by = "rules" under [labels]`

// greys leave colour to the classes.
var greys = palette.Ramp{0xF4F5F7, 0x7C848E}

// newClass is the brush that paints a class of its own with each stroke.
const newClass = "A new class"

type paintOptions struct {
	brush   string
	along   quantity.Role
	beneath quantity.Role
}

func choosePaint(ctx context.Context, form *view.Form) (o paintOptions, err error) {
	sheet, err := SectionSheet(ctx, form.Study)
	if err != nil {
		return o, err
	}
	l := form.Study.Recipe().Labels
	if l.By != recipe.ByRules {
		return o, LacksPaint
	}
	span := func(role quantity.Role) float64 {
		if c := sheet.First(role); c != nil {
			return c.Summary().Max - c.Summary().Min
		}
		return -1
	}
	ways := []string{string(quantity.Latitude), string(quantity.Longitude)}
	usual := ways[0]
	if span(quantity.Longitude) > span(quantity.Latitude) {
		usual = ways[1]
	}
	brushes := append([]string{newClass}, l.DistinctNames()...)
	waters := []string{string(quantity.Salinity), string(quantity.Temperature)}
	o.brush = form.Choice("class", "Paint with", newClass, brushes)
	o.along = quantity.Role(form.Axis("along", "Along", usual, ways))
	o.beneath = quantity.Role(form.Choice("beneath", "Over", waters[0], waters))
	return o, nil
}

func drawPaint(ctx context.Context, scene view.Scene, o paintOptions) (*view.Drawing, error) {
	section, err := SectionOf(ctx, scene.Study, ocean.Along(o.along), nil)
	if err != nil {
		return nil, err
	}
	field := section.Salinity
	if o.beneath == quantity.Temperature || field < 0 {
		field = section.Temperature
	}
	if field < 0 {
		return nil, errors.New("painting needs a section with a temperature or a salinity to paint over")
	}
	shown := section.Fields[field]
	scale := &plotter.ColorScale{Range: section.centralRange(shown.Values), Ramp: greys}
	panel := section.colourPanel(view.Title(shown.Variable), section.vertical(field), scale)
	d := &view.Drawing{Figure: plots.Figure{Panels: []plots.Panel{panel}}}
	d.Draws = true
	d.Outline = o.stroke
	return d, o.addSamples(ctx, scene, d)
}

// addSamples puts a dot on the drawing for each row of the study's table, in the colour of its class by the rules.
func (o paintOptions) addSamples(ctx context.Context, scene view.Scene, d *view.Drawing) error {
	s := scene.Study
	sheet, err := s.Sheet(ctx)
	if err != nil {
		return err
	}
	panel := &d.Panels[0]
	xs, depths, err := labels.OnSection(ctx, sheet, o.along, (panel.X.Min+panel.X.Max)/2)
	if err != nil {
		return err
	}
	parts, of, err := labels.Parts(ctx, s)
	if err != nil {
		return err
	}
	var colors []color.NRGBA
	for _, p := range parts {
		colors = append(colors, p.Color)
		if !slices.ContainsFunc(d.Legend, func(k plots.Key) bool { return k.Name == p.Name }) {
			d.Legend = append(d.Legend, plots.Key{Name: p.Name, Color: p.Color})
		}
	}
	bare := view.Where(sheet.Rows, func(row int) bool { return of[row] < 0 })
	panel.AddLayers(
		plotter.Points{X: xs, Y: depths, Class: view.Only(nil, bare), Colors: []color.NRGBA{palette.Ink}, Small: true},
		plotter.Points{X: xs, Y: depths, Class: of, Colors: colors})
	if picked := scene.Selection.In(sheet); picked != nil {
		panel.AddLayers(view.LitClasses(xs, depths, of, colors, picked)...)
	}
	labelled := words.Count(sheet.Rows-view.CountOf(bare), "sample")
	d.Caption = fmt.Sprintf("%s of %s labelled by rules and by painting.", labelled, sheet.Name)
	return nil
}

// stroke adds a rule that labels the samples within an outline.
func (o paintOptions) stroke(_ context.Context, _ int, drawn shape.Polygon) (view.Reaction, error) {
	const mostCorners = 30
	rule := recipe.Rule{Name: o.brush, Along: o.along}
	for _, corner := range drawn.Simplified(mostCorners) {
		rule.Outline = append(rule.Outline, []float64{math.Round(corner[0]*1e4) / 1e4, math.Round(corner[1]*10) / 10})
	}
	return view.Reaction{Edit: func(r *recipe.Recipe) {
		if o.brush == newClass {
			rule.Name = r.Labels.FreeRuleName()
		}
		r.Labels.ClassRules = append(r.Labels.ClassRules, rule)
	}}, nil
}
