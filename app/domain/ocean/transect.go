package ocean

import (
	"context"
	"errors"
	"slices"

	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

var transect = view.Figure(view.About{
	Name: "transect", Title: "Transect", Tab: Tab, Linked: true,
	Help: "An ocean section, in panels: any of its columns, the classes that each model gives it, or mixing fractions.",
}, chooseTransect, drawTransect)

// The panels that are no column, each of which may stand for several.
const (
	classesPanel   = "classes"
	fractionsPanel = "fractions"
)

// upperOcean is the depth, in metres, down to which a section can be stretched.
const upperOcean = 1000

const depthAxis = "depth"

type transectOptions struct {
	along   ocean.Along
	down    quantity.Quantity // a density, or nothing for depth
	stretch bool
	panels  []panelChoice

	density           isopycnals
	samples, stations bool

	rows   *study.Rows // nil with no labels, when there is still the water to see
	models []string
	doubts view.Doubts
	named  bool // the classes are written on their regions
}

// panelChoice is one entry of the list of panels.
type panelChoice struct {
	ml.Variable // of classes and fractions, only the name
	style       panelStyle
}

func (o transectOptions) showsClasses() bool {
	return slices.ContainsFunc(o.panels, func(p panelChoice) bool { return p.Name == classesPanel })
}

func chooseTransect(ctx context.Context, form *view.Form) (o transectOptions, err error) {
	sheet, err := SectionSheet(ctx, form.Study)
	if err != nil {
		return o, err
	}
	if o.along, err = chooseCourse(ctx, form); err != nil {
		return o, err
	}
	// Columns can be drawn whatever is wrong with the labels.
	var rowsFault error
	o.rows, rowsFault = form.Study.Rows(ctx)
	o.choosePanels(form, sheet, !errors.Is(rowsFault, study.LacksLabel))
	if rowsFault != nil && o.showsClasses() {
		return o, rowsFault
	}
	if o.rows != nil {
		form.Unless(!o.showsClasses(), func() {
			if isDrawn(form.Study.Recipe()) {
				o.models = form.ModelsUpTo(ctx, 1)
			} else {
				o.models = form.Models(ctx)
			}
			o.doubts = form.Doubts(len(o.models))
			o.named = form.RegionNames()
		})
	}
	if !o.showsClasses() {
		o.models = nil
	}
	form.Fold("Axis and marks", func() { o.chooseAxisAndMarks(form) })
	for i, p := range o.panels {
		if p.Name != classesPanel {
			contours := !o.density.wanted() && p.Name != fractionsPanel
			o.panels[i].style = choosePanelStyle(form, p.Name, usualRamp(p.Variable), contours)
		}
	}
	chooseGridding(form)
	return o, nil
}

// choosePanels asks for the list of panels. It starts as the temperature, the salinity and any classes.
// A section that is drawn on a map shares the room with that, and starts as one panel.
func (o *transectOptions) choosePanels(form *view.Form, sheet *study.Sheet, labelled bool) {
	var features ml.Schema
	if o.rows != nil {
		features = o.rows.Data.Schema
	}
	offered := drawable(sheet, features, form.Study.Domains().Derived())
	var usual []string
	form.Unless(true, func() {
		for _, role := range []quantity.Role{quantity.Temperature, quantity.Salinity} {
			wanted := form.Switch(string(role), "", true)
			if j := usualColumn(offered, features, role); wanted && j >= 0 {
				usual = append(usual, offered[j].Name)
			}
		}
	})
	if offered.WithRole(quantity.Temperature) < 0 && offered.WithRole(quantity.Salinity) < 0 {
		usual = offered[:min(2, len(offered))].Names()
	}
	if labelled {
		offered = append(offered, ml.Variable{Name: classesPanel})
		usual = append(usual, classesPanel)
	}
	if isDrawn(form.Study.Recipe()) && len(usual) > 1 {
		usual = usual[:1]
		if labelled {
			usual[0] = classesPanel
		}
	}
	if Mixing.Of(form.Study.Recipe()).IsSet() {
		offered = append(offered, ml.Variable{Name: fractionsPanel})
	}
	for _, name := range form.Some("panels", "Panels", usual, offered.Names()) {
		o.panels = append(o.panels, panelChoice{Variable: offered[offered.Index(name)]})
	}
}

// usualColumn returns the temperature or the salinity that the models take, or else the best there is, or -1.
func usualColumn(offered, features ml.Schema, role quantity.Role) int {
	if j := features.WithRole(role); j >= 0 && offered.Index(features[j].Name) >= 0 {
		return offered.Index(features[j].Name)
	}
	if role == quantity.Temperature {
		return temperatureIn(offered)
	}
	return salinityIn(offered)
}

// drawable returns what a section can be coloured by: the features that it can give, its own measurements, and what can
// be derived from those. Temperatures come first, and salinities next.
func drawable(sheet *study.Sheet, features, derived ml.Schema) (all ml.Schema) {
	offer := func(v ml.Variable) {
		taken := all.Index(v.Name) >= 0 || v.Name == classesPanel || v.Name == fractionsPanel
		if !taken && isMeasurement(v) {
			all = append(all, v)
		}
	}
	for _, v := range features {
		if _, err := sheet.Bind(ml.Schema{v}); err == nil {
			v.Quantity = sheet.Given(v.Quantity)
			offer(v)
		}
	}
	for j, c := range sheet.Columns {
		if c.Type == table.Number && c.Flaw == "" && !c.IsEmpty() {
			offer(sheet.Variable(j))
		}
	}
	derivable := sheet.Derivable()
	for _, v := range derived {
		if slices.Contains(derivable, v.Quantity) {
			offer(v)
		}
	}
	rank := func(v ml.Variable) int {
		return slices.Index([]quantity.Role{quantity.Salinity, quantity.Temperature}, v.Role)
	}
	slices.SortStableFunc(all, func(a, b ml.Variable) int { return rank(b) - rank(a) })
	return all
}

func (o *transectOptions) chooseAxisAndMarks(form *view.Form) {
	if down := form.Axis("down", "Down", depthAxis, append([]string{depthAxis}, densities...)); down != depthAxis {
		o.down = quantity.Quantity{Role: quantity.Density, Kind: quantity.Kind(down)}
	}
	form.Titled([]string{depthAxis, "density σ0", "density σ2", "density σ4"})
	byDensity := o.down.Role == quantity.Density
	form.Unless(byDensity, func() { o.stretch = form.Switch("stretch", "Stretch the upper 1,000 m", false) })
	// Isopycnals explain temperature and salinity. Anything else is read by its own contours.
	usual := densities[0]
	isOther := func(p panelChoice) bool {
		return p.Role != quantity.Temperature && p.Role != quantity.Salinity && p.Name != classesPanel
	}
	onlyClasses := len(o.panels) == 1 && o.showsClasses()
	if byDensity || slices.ContainsFunc(o.panels, isOther) || onlyClasses && isDrawn(form.Study.Recipe()) {
		usual = noDensity
	}
	o.density = chooseIsopycnalsOr(form, usual)
	o.samples = form.Switch("samples", "Sample dots", false)
	o.stations = form.Switch("stations", "Station numbers", false)
}
