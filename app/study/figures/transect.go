package figures

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"ecotone/app/study"
	"ecotone/assets"
	"ecotone/ml/earth/ocean"
	"ecotone/plots"
)

var transect = &Kind{
	Name: "transect", Title: "Transect", Tab: TransectTab,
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
			oneOf("along", "Along", string(ocean.Automatic), string(ocean.Latitude), string(ocean.Longitude), string(ocean.Distance)),
			{Name: "temperature", Label: "Show temperature", Value: true},
			{Name: "salinity", Label: "Show salinity", Value: true},
			densityOption(),
		}
		if in.Rows != nil {
			options = append(options, modelsOption(in))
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
		f.Panels = append(f.Panels, variablePanel(section, section.Temperature, plots.Thermal))
	}
	if value[bool](in, "salinity") && section.Salinity >= 0 {
		f.Panels = append(f.Panels, variablePanel(section, section.Salinity, plots.Haline))
	}
	water := len(f.Panels)
	if len(names) > 0 {
		models, err := in.Study.Models(ctx, names)
		if err != nil {
			return nil, err
		}
		for _, m := range models {
			f.Panels = append(f.Panels, classPanel(section, in.Rows, m))
		}
		f.Legend = classKeys(in.Rows)
	}
	if f.Panels == nil {
		return nil, errors.New("choose something to show: temperature, salinity or a model")
	}
	if density, key, wanted := chosenDensity(in); wanted {
		if variable, err := section.Derive(density); err == nil { // a section without salinity is still worth seeing
			// The classes stay clear of lines, unless they are all that shows.
			key.Color = plots.RGB(0xD5D9DE)
			for i := range cmp.Or(water, len(f.Panels)) {
				f.Panels[i].Marks = append(f.Panels[i].Marks, plots.Contours{Column: variableColumn(section, variable), ByArea: true, Color: plots.RGB(0xF2F4F6)})
			}
			f.Legend = append(f.Legend, key)
		}
	}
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
		f.Legend = append(f.Legend, plots.Key{Name: "Sea floor", Color: plots.Ground})
	}
	f.Legend = append(f.Legend, plots.Key{Name: "No data", Color: plots.Blank})
	return f, nil
}

// sectionPanel returns the section's axes, floor and stations around a layer.
func sectionPanel(s *study.Section, title string, water plots.Layer, readout func(x, depth float64) string) plots.Panel {
	from, to, deepest := s.Extent()
	x := map[ocean.Along]plots.Axis{
		ocean.Latitude:  {Label: "Latitude", Degrees: plots.North},
		ocean.Longitude: {Label: "Longitude", Degrees: plots.East},
		ocean.Distance:  {Label: "Distance along the track (km)"},
	}[s.Along()]
	x.Range, x.Link = plots.Range{Min: from, Max: to}, "track"
	floor := func(x float64) float64 { return s.Column(x).Floor }
	return plots.Panel{
		Title: title, X: x, Y: plots.Axis{Label: "Depth (m)", Range: plots.Range{Max: deepest * 1.02}, Invert: true, Link: "depth"},
		Layers: []plots.Layer{water, plots.Floor(floor)},
		Marks:  []plots.Mark{plots.Stations(s.Stations())},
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

func variablePanel(s *study.Section, variable int, ramp plots.Ramp) plots.Panel {
	scale := &plots.ColorScale{Range: s.Variables[variable].Range, Ramp: ramp}
	p := sectionPanel(s, s.Variables[variable].Title(), plots.Field{Scale: scale, Column: variableColumn(s, variable)}, nil)
	p.Scale = scale
	return p
}

func variableColumn(s *study.Section, variable int) func(x float64) func(depth float64) float64 {
	return func(x float64) func(float64) float64 {
		column := s.Column(x)
		return func(depth float64) float64 { return column.At(variable, depth) }
	}
}

// classPanel interpolates the features first and classifies them after, so no class is ever interpolated.
func classPanel(s *study.Section, rows *study.Rows, m *study.Model) plots.Panel {
	p := plane{fitted: m.Fitted, classes: rows.Classes, features: func(row []float64, x, depth float64) {
		column := s.Column(x)
		for j := range row {
			row[j] = column.At(j, depth)
		}
	}}
	layer := plots.Regions{Classify: p.classify, Colors: rows.Colors()}
	layer.SeedX, layer.SeedY = s.Samples()
	return sectionPanel(s, m.Title(), layer, p.readout)
}
