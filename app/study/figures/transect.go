package figures

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/assets"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var transect = &Kind{
	Name: "transect", Title: "Transect", Tab: TransectTab, Linked: true,
	Help: "An ocean section: its temperature, its salinity, and the classes that each model gives it.",
	Needs: []Need{func(ctx context.Context, in *Input) error {
		if _, err := in.Study.SectionSheet(ctx); err != nil {
			return err
		}
		if err := needRows(ctx, in); !errors.Is(err, study.LacksLabel) { // with no labels there is still the water to see
			return err
		}
		return nil
	}},
	Options: func(_ context.Context, in *Input) []Option {
		options := []Option{
			alongOption(),
			{Name: "temperature", Label: "Show temperature", Value: true},
			{Name: "salinity", Label: "Show salinity", Value: true},
			densityOption(),
		}
		if in.Rows != nil {
			options = slices.Concat(options, []Option{modelsOption(in)}, doubtOptions(severalModels(in)))
		}
		return options
	},
	Draw: drawTransect,
}

func drawTransect(ctx context.Context, in *Input) (*plots.Figure, error) {
	var features []study.Feature
	names := value[[]string](in, "models")
	if len(names) > 0 {
		features = in.Rows.Features
	}
	section, err := in.Study.Section(ctx, ocean.Along(value[string](in, "along")), features)
	if err != nil {
		return nil, err
	}
	f := &plots.Figure{Columns: 1}
	f.Caption = strings.Join(append([]string{fmt.Sprintf("%s, with %s marked along the top.", section.Sheet.Name, study.Count(len(section.Stations()), "station"))}, section.Notes...), " ")
	if value[bool](in, "temperature") && section.Temperature >= 0 {
		f.Panels = append(f.Panels, variablePanel(section, section.Temperature, palette.Plasma))
	}
	if value[bool](in, "salinity") && section.Salinity >= 0 {
		f.Panels = append(f.Panels, variablePanel(section, section.Salinity, palette.Viridis))
	}
	water := len(f.Panels)
	if len(names) > 0 {
		if err := addClassPanels(ctx, in, f, section); err != nil {
			return nil, err
		}
	}
	if f.Panels == nil {
		return nil, errors.New("choose something to show: temperature, salinity or a model")
	}
	if density, key, wanted := chosenDensity(in); wanted {
		if variable, err := section.Derive(density); err == nil { // a section without salinity is still worth seeing
			// The classes stay clear of lines, unless they are all that shows.
			key.Color = palette.RGB(0xD5D9DE)
			for i := range cmp.Or(water, len(f.Panels)) {
				f.Panels[i].Plotters = append(f.Panels[i].Plotters, plotter.Contours{Column: variableColumn(section, variable), ByArea: true, Color: palette.RGB(0xF2F4F6)})
			}
			f.Legend = append(f.Legend, key)
		}
	}
	linkSection(in, f, section)
	if section.Mapped {
		f.Inset = new(plots.Track(section.Track(), assets.Coastline()))
	}
	if len(names) > 1 {
		f.Columns = 2
	}
	for i := range len(f.Panels) - f.Columns {
		f.Panels[i].X.Label = ""
	}
	if section.HasFloor() {
		f.Legend = append(f.Legend, plots.Key{Name: "Sea floor", Color: palette.Ground})
	}
	f.Legend = append(f.Legend, plots.Key{Name: "No data", Color: palette.Blank})
	return f, nil
}

// sectionPanel returns the section's axes, floor and stations around a layer.
func sectionPanel(s *study.Section, title string, water plot.Plotter, readout func(x, depth float64) string) plots.Panel {
	from, to, deepest := s.Extent()
	x := map[ocean.Along]plots.Axis{
		ocean.Latitude:  {Label: "Latitude", Degrees: plots.North},
		ocean.Longitude: {Label: "Longitude", Degrees: plots.East},
		ocean.Distance:  {Label: "Distance along the track (km)"},
	}[s.Along()]
	x.Range, x.Link = plotter.Range{Min: from, Max: to}, "track"
	floor := func(x float64) float64 { return s.Column(x).Floor }
	return plots.Panel{
		Title: title, X: x, Y: plots.Axis{Label: "Depth (m)", Range: plotter.Range{Max: deepest * 1.02}, Invert: true, Link: "depth"},
		Plotters: []plot.Plotter{water, plotter.Floor(floor), plotter.Stations(s.Stations())},
		Readout: func(x, depth float64) string {
			if depth > floor(x) {
				return "sea floor"
			}
			var parts []string
			for i, v := range s.Variables {
				if at := s.Column(x).At(i, depth); !math.IsNaN(at) {
					parts = append(parts, fmt.Sprintf("%s %.3f", v.Name, at))
				}
			}
			if readout != nil && parts != nil {
				parts = append(parts, readout(x, depth))
			}
			return cmp.Or(strings.Join(parts, ", "), "no data")
		},
	}
}

func variablePanel(s *study.Section, variable int, ramp palette.Ramp) plots.Panel {
	scale := &plotter.ColorScale{Range: s.Variables[variable].Range, Ramp: ramp}
	p := sectionPanel(s, s.Variables[variable].Title(), plotter.Field{Scale: scale, Column: variableColumn(s, variable)}, nil)
	p.Scale = scale
	return p
}

func variableColumn(s *study.Section, variable int) func(x float64) func(depth float64) float64 {
	return func(x float64) func(float64) float64 {
		column := s.Column(x)
		return func(depth float64) float64 { return column.At(variable, depth) }
	}
}

// addClassPanels interpolates the features first and classifies them after, so no class is ever interpolated.
func addClassPanels(ctx context.Context, in *Input, f *plots.Figure, s *study.Section) error {
	models, err := shownModels(ctx, in)
	if err != nil {
		return err
	}
	planes := make([]plane, len(models))
	for i, m := range models {
		planes[i] = plane{model: m, fitted: m.Fitted, classes: in.Rows.Classes, features: func(row []float64, x, depth float64) {
			column := s.Column(x)
			for j := range row {
				row[j] = column.At(j, depth)
			}
		}}
	}
	from, to, deepest := s.Extent()
	doubts, err := newDoubts(ctx, in, planes, familiarityOf(ctx, in), plotter.Range{Min: from, Max: to}, plotter.Range{Max: deepest}, "the section")
	if err != nil {
		return err
	}
	in.Hands.Click = explaining(in.Study, planes, len(f.Panels))
	in.Hands.Key = selectingClass(in, func(ctx context.Context) ([]int32, error) {
		prediction, err := models[0].Predict(ctx, s.Features(len(in.Rows.Features)))
		return prediction.Class, err
	})
	for i, p := range planes {
		layer := plotter.Regions{Classify: p.classify, Colors: in.Rows.Colors()}
		layer.SeedX, layer.SeedY = s.Samples()
		panel := sectionPanel(s, p.model.Title(), layer, p.readout)
		panel.Plotters = slices.Insert(panel.Plotters, 1, doubts.layers[i]...)
		f.Panels = append(f.Panels, panel)
	}
	f.Legend = append(classKeys(in.Rows), doubts.keys...)
	return nil
}

// linkSection lets a figure of a section select its samples and trace its casts, and lights up the selection.
func linkSection(in *Input, f *plots.Figure, s *study.Section) {
	xs, depths := s.Samples()
	in.Hands.Outline = func(_ context.Context, _ int, outline shape.Polygon) (Reaction, error) {
		return in.selecting(nil, outline.Holds(xs, depths)), nil
	}
	in.Hands.Cast = func(at shape.Point) map[string][]float64 {
		cast := map[string][]float64{}
		for _, v := range s.Variables {
			cast[v.Name] = nil
			for _, row := range s.Cast(at[0]) {
				cast[v.Name] = append(cast[v.Name], v.Values[row])
			}
		}
		return cast
	}
	if picked := in.selectedSamples(s); countOf(picked) > 0 {
		lit := plotter.Points{X: xs, Y: depths, Class: only(nil, picked), Colors: []color.NRGBA{palette.Ink}, Small: true}
		for i := range f.Panels {
			f.Panels[i].AddLayers(plotter.Veil{}, lit)
		}
	}
}
