package ocean

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot"

	"ecotone/app/view"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var trackAxes = map[ocean.Along]plots.Axis{
	ocean.Latitude:  {Label: "Latitude", Degrees: plots.North},
	ocean.Longitude: {Label: "Longitude", Degrees: plots.East},
	ocean.Distance:  {Label: "Distance along the track (km)"},
}

// panel returns the section's axes, floor and stations around a layer. Readout, which may be nil, adds to the fields' values.
func (s *Section) panel(title string, water plot.Plotter, readout func(x, depth float64) string) plots.Panel {
	from, to, deepest := s.Extent()
	x := trackAxes[s.Along()]
	x.Range = plotter.Range{Min: from, Max: to}
	x.Link = "track"
	floor := func(x float64) float64 { return s.Column(x).Floor }
	return plots.Panel{
		Title: title, X: x,
		Y:        plots.Axis{Label: "Depth (m)", Range: plotter.Range{Max: deepest * 1.02}, Invert: true, Link: "depth"},
		Plotters: []plot.Plotter{water, plotter.Floor(floor), plotter.Stations(s.Stations())},
		Readout: func(x, depth float64) string {
			if depth > floor(x) {
				return "sea floor"
			}
			var parts []string
			for i, f := range s.Fields {
				if at := s.Column(x).At(i, depth); !math.IsNaN(at) {
					parts = append(parts, fmt.Sprintf("%s %.3f", f.Name, at))
				}
			}
			if readout != nil && parts != nil {
				parts = append(parts, readout(x, depth))
			}
			return cmp.Or(strings.Join(parts, ", "), "no data")
		},
	}
}

func (s *Section) fieldPanel(field int, ramp palette.Ramp) plots.Panel {
	scale := &plotter.ColorScale{Range: s.Fields[field].Range, Ramp: ramp}
	p := s.panel(view.Title(s.Fields[field].Variable), plotter.Field{Scale: scale, Column: s.vertical(field)}, nil)
	p.Scale = scale
	return p
}

// vertical returns a field's values down the section at each x.
func (s *Section) vertical(field int) func(x float64) func(depth float64) float64 {
	return func(x float64) func(float64) float64 {
		column := s.Column(x)
		return func(depth float64) float64 { return column.At(field, depth) }
	}
}

// link finishes a drawing of the section. It labels the track beneath the last row of panels only, lets the pointer
// select samples and trace casts, and lights up the selection.
func (s *Section) link(scene view.Scene, d *view.Drawing) {
	for i := range len(d.Panels) - d.Columns {
		d.Panels[i].X.Label = ""
	}
	xs, depths := s.Samples()
	d.Outline = func(_ context.Context, _ int, outline shape.Polygon) (view.Reaction, error) {
		return view.Reaction{Selection: view.Select(s.Sheet, outline.Holds(xs, depths))}, nil
	}
	d.Trace = func(at shape.Point) map[string][]float64 {
		cast := map[string][]float64{}
		for _, f := range s.Fields {
			cast[f.Name] = nil
			for _, row := range s.Cast(at[0]) {
				cast[f.Name] = append(cast[f.Name], f.Values[row])
			}
		}
		return cast
	}
	if picked := scene.Selection.In(s.Sheet); view.CountOf(picked) > 0 {
		for i := range d.Panels {
			d.Panels[i].AddLayers(plotter.Veil{}, view.Lit(xs, depths, picked))
		}
	}
}
