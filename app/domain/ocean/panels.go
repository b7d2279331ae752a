package ocean

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"ecotone/app/view"
	"ecotone/ml/earth"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/names"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var trackAxes = map[ocean.Along]plots.Axis{
	ocean.Latitude:  {Label: "Latitude", Degrees: plots.North},
	ocean.Longitude: {Label: "Longitude", Degrees: plots.East},
	ocean.Distance:  {Label: "Distance along the track (km)"},
	ocean.Time:      {Label: "Date", Dates: true, Years: true},
}

// sectionShape is the height over the width that suits a section.
const sectionShape = 0.4

// panel returns the section's axes, floor and stations around a layer.
// Readout, which may be nil, adds to the fields' values.
func (s *Section) panel(title string, water plot.Plotter, readout func(x, y float64) string) plots.Panel {
	floor := func(x float64) float64 { return s.Column(x).Floor }
	return plots.Panel{
		Title: title, X: s.across, Y: s.down, Shape: sectionShape,
		Headroom: 0.3, // for the stations' ticks
		Plotters: []plot.Plotter{water, plotter.Floor(floor), plotter.Stations(s.marks())},
		Readout: func(x, y float64) string {
			if y > floor(x) {
				return "sea floor"
			}
			var parts []string
			for i, f := range s.Fields {
				if at := s.Column(x).At(i, y); !math.IsNaN(at) {
					parts = append(parts, fmt.Sprintf("%s %.3f", f.Name, at))
				}
			}
			if readout != nil && parts != nil {
				parts = append(parts, readout(x, y))
			}
			return cmp.Or(strings.Join(parts, ", "), "no data")
		},
	}
}

// marks returns where the stations lie, or on a line that is drawn, those at its corners.
func (s *Section) marks() []float64 {
	stations := s.Stations()
	if !s.course.drawn {
		return stations
	}
	var corners []float64
	for i, at := range s.Track() {
		if slices.ContainsFunc(s.course.corners, func(corner earth.Place) bool { return corner.Distance(at) < 1e-3 }) {
			corners = append(corners, stations[i])
		}
	}
	return corners
}

func (s *Section) colourPanel(title string, values plane, scale *plotter.ColorScale) plots.Panel {
	p := s.panel(title, plotter.Field{Scale: scale, Column: values}, nil)
	p.Scale = scale
	return p
}

// plane gives a quantity down the section at each x.
type plane = func(x float64) func(y float64) float64

// vertical returns a field's values.
func (s *Section) vertical(field int) plane {
	return func(x float64) func(float64) float64 {
		column := s.Column(x)
		return func(y float64) float64 { return column.At(field, y) }
	}
}

// byArea returns a quantity at points that are spread evenly over a panel.
func (s *Section) byArea(values plane) []float64 {
	const columns, layers = 150, 200
	scale := plotter.Scale{Stretch: s.down.Stretch}
	all := make([]float64, 0, columns*layers)
	for i := range columns {
		at := values(s.across.Min + s.across.Span()*(float64(i)+0.5)/columns)
		for j := range layers {
			all = append(all, at(scale.Value(s.down.Min, s.down.Max, (float64(j)+0.5)/layers)))
		}
	}
	return all
}

// hasGaps reports whether a quantity leaves some of the water blank.
func (s *Section) hasGaps(values plane) bool {
	inWater := func(x float64) func(float64) float64 {
		at, floor := values(x), s.Column(x).Floor
		return func(y float64) float64 {
			if y > floor {
				return 0
			}
			return at(y)
		}
	}
	return slices.ContainsFunc(s.byArea(inWater), math.IsNaN)
}

// trace returns a quantity's contours on the section's own grid.
func (s *Section) trace(values plane, levels []float64) []plotter.Isoline {
	xs, ys := s.Nodes()
	return plotter.NewMesh(xs, ys, values).Trace(levels)
}

// markSamples puts a dot on a panel for each sample that has a value.
func (s *Section) markSamples(p *plots.Panel, values []float64) {
	xs, ys := s.Samples()
	for row, v := range values {
		if math.IsNaN(v) {
			xs[row] = math.NaN()
		}
	}
	p.AddLayers(plotter.Points{X: xs, Y: ys, Colors: []color.NRGBA{palette.Light.Ink}, Small: true, Cased: true})
}

// nameStations writes the stations' names along the top of a panel.
func (s *Section) nameStations(p *plots.Panel) {
	p.Plotters = append(p.Plotters, plotter.StationNames{X: s.Stations(), Names: names.Of(s.Casts(), s.course.Name)})
	p.Headroom = plotter.StationNamesHeight
}

// link finishes a drawing of the section. It lets the pointer select samples and trace casts, and lights up the
// selection.
func (s *Section) link(scene view.Scene, d *view.Drawing) {
	linkPanels(scene, d, slices.Repeat([]*Section{s}, len(d.Panels)))
}

// linkPanels is link for panels that each show one of several sections of a sheet.
func linkPanels(scene view.Scene, d *view.Drawing, shown []*Section) {
	s := shown[0]
	d.Outline = func(_ context.Context, panel int, outline shape.Polygon) (view.Reaction, error) {
		return view.Reaction{Selection: view.Select(s.Sheet, outline.Holds(shown[panel].Samples()))}, nil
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
			xs, ys := shown[i].Samples()
			d.Panels[i].AddLayers(plotter.Veil{}, view.Lit(xs, ys, picked))
		}
	}
}
