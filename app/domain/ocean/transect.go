package ocean

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/assets"
	"ecotone/ml"
	"ecotone/ml/earth/ocean"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var transect = view.Figure(view.About{
	Name: "transect", Title: "Transect", Tab: Tab, Linked: true,
	Help: "An ocean section: its temperature, its salinity, and the classes that each model gives it.",
}, chooseTransect, drawTransect)

type transectOptions struct {
	rows                  *study.Rows // nil with no labels, when there is still the water to see
	along                 ocean.Along
	temperature, salinity bool
	density               isopycnals
	models                []string
	doubts                view.Doubts
}

func chooseAlong(form *view.Form) ocean.Along {
	ways := []string{string(ocean.Automatic), string(ocean.Latitude), string(ocean.Longitude), string(ocean.Distance)}
	return ocean.Along(form.Axis("along", "Along", ways[0], ways))
}

func chooseTransect(ctx context.Context, form *view.Form) (o transectOptions, err error) {
	if _, err := SectionSheet(ctx, form.Study); err != nil {
		return o, err
	}
	if o.rows, err = form.Study.Rows(ctx); err != nil && !errors.Is(err, study.LacksLabel) {
		return o, err
	}
	o.along = chooseAlong(form)
	o.temperature = form.Switch("temperature", "Show temperature", true)
	o.salinity = form.Switch("salinity", "Show salinity", true)
	o.density = chooseIsopycnals(form)
	if o.rows != nil {
		o.models = form.Models()
		o.doubts = form.Doubts(len(o.models))
	}
	return o, nil
}

func drawTransect(ctx context.Context, scene view.Scene, o transectOptions) (*view.Drawing, error) {
	var features ml.Schema
	if len(o.models) > 0 {
		features = o.rows.Data.Schema
	}
	section, err := SectionOf(ctx, scene.Study, o.along, features)
	if err != nil {
		return nil, err
	}
	about := fmt.Sprintf("%s, with %s marked along the top.", section.Sheet.Name, words.Count(len(section.Stations()), "station"))
	d := &view.Drawing{Figure: plots.Figure{Columns: 1, Caption: section.caption(about)}}
	if o.temperature && section.Temperature >= 0 {
		d.Panels = append(d.Panels, section.fieldPanel(section.Temperature, palette.Plasma))
	}
	if o.salinity && section.Salinity >= 0 {
		d.Panels = append(d.Panels, section.fieldPanel(section.Salinity, palette.Viridis))
	}
	water := len(d.Panels)
	if len(o.models) > 0 {
		if err := o.addClassPanels(ctx, scene, d, section); err != nil {
			return nil, err
		}
	}
	if d.Panels == nil {
		return nil, errors.New("choose something to show: temperature, salinity or a model")
	}
	// The classes stay clear of lines, unless they are all that shows.
	o.density.onSection(ctx, d, section, cmp.Or(water, len(d.Panels)))
	if len(o.models) > 1 {
		d.Columns = 2
	}
	section.link(scene, d)
	if section.Mapped {
		d.Inset = new(plots.Track(section.Track(), assets.Coastline()))
	}
	if section.HasFloor() {
		d.Legend = append(d.Legend, plots.Key{Name: "Sea floor", Color: palette.Ground})
	}
	d.Legend = append(d.Legend, plots.Key{Name: "No data", Color: palette.Blank})
	return d, nil
}

func (s *Section) caption(about string) string {
	return strings.Join(append([]string{about}, s.Notes...), " ")
}

// onSection draws the isopycnals on the first panels, if the section has what they need.
func (i isopycnals) onSection(ctx context.Context, d *view.Drawing, s *Section, panels int) {
	if !i.wanted() {
		return
	}
	field, err := s.Derive(ctx, i.Quantity)
	if err != nil {
		return // a section without salinity is still worth seeing
	}
	contours := plotter.Contours{Column: s.vertical(field), ByArea: true, Color: palette.RGB(0xF2F4F6)}
	for p := range panels {
		d.Panels[p].Plotters = append(d.Panels[p].Plotters, contours)
	}
	key := i.key()
	key.Color = palette.RGB(0xD5D9DE)
	d.Legend = append(d.Legend, key)
}

// addClassPanels interpolates the features first and classifies them after, so no class is ever interpolated.
func (o transectOptions) addClassPanels(ctx context.Context, scene view.Scene, d *view.Drawing, s *Section) error {
	planes, err := scene.Planes(ctx, o.models, s.Fill)
	if err != nil {
		return err
	}
	from, to, deepest := s.Extent()
	area := view.Area{X: plotter.Range{Min: from, Max: to}, Y: plotter.Range{Max: deepest}, Name: "the section"}
	doubts, keys, err := o.doubts.Layers(ctx, scene, planes, area)
	if err != nil {
		return err
	}
	d.Click = scene.Explaining(planes, len(d.Panels))
	d.LegendKey = scene.SelectingClass(o.rows, planes[0].Model)
	for i, p := range planes {
		layer := plotter.Regions{Classify: p.Classify, Colors: o.rows.Colors()}
		layer.SeedX, layer.SeedY = s.Samples()
		panel := s.panel(p.Model.Title(), layer, p.Readout)
		panel.Plotters = slices.Insert(panel.Plotters, 1, doubts[i]...)
		d.Panels = append(d.Panels, panel)
	}
	d.Legend = append(view.ClassKeys(o.rows), keys...)
	return nil
}
