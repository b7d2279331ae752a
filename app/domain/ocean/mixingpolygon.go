package ocean

import (
	"context"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strconv"

	"gonum.org/v1/plot"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// lacksPolygon says that the sources have no place on the temperature–salinity diagram.
const lacksPolygon study.Lack = "the mixing polygon needs a temperature and a salinity among the tracers"

var mixingPolygon = view.Figure(view.About{
	Name: "mixing-polygon", Title: "Mixing polygon", Tab: Tab, Offered: isMixed,
	Help: "The source waters and the polygon of their mixtures on the temperature–salinity diagram, " +
		"over the section's samples. Drag a source to move it.",
}, choosePolygon, drawPolygon)

type polygonOptions struct {
	waters  *Waters
	density isopycnals
}

func choosePolygon(ctx context.Context, form *view.Form) (polygonOptions, error) {
	waters, err := chooseWaters(ctx, form)
	return polygonOptions{waters: waters, density: chooseIsopycnals(form)}, err
}

func drawPolygon(_ context.Context, _ view.Scene, o polygonOptions) (*view.Drawing, error) {
	w := o.waters
	if salinityAndTemperature(w.Variables) == nil {
		return nil, MixingFault{lacksPolygon}
	}
	salinity, temperature := w.Variables[w.axes[0]], w.Variables[w.axes[1]]
	salinity.Quantity = w.sheet.Given(salinity.Quantity)
	samples := plotter.Points{
		X: w.samples.Columns[w.axes[0]], Y: w.samples.Columns[w.axes[1]],
		Colors: []color.NRGBA{palette.RGB(0xA9B2BC)}, Small: true,
	}
	d := new(view.Drawing)
	d.Caption = fmt.Sprintf("The samples of %s. %s", w.sheet.Name, w.enclosure())
	d.Grab = w.grab
	var outlines, dots []plot.Plotter
	xs, ys := slices.Clone(samples.X), slices.Clone(samples.Y)
	for i, corner := range w.corners() {
		class := w.Classes[i]
		xs = append(xs, corner[0])
		ys = append(ys, corner[1])
		rim := plotter.Line{X: corner[:1], Y: corner[1:], Color: palette.Ink, Width: 7.5, Dots: true}
		dots = append(dots, rim, plotter.Line{X: rim.X, Y: rim.Y, Color: class.Color, Width: 6, Dots: true})
		d.Legend = append(d.Legend, plots.Key{Name: class.Name, Detail: class.Detail(), Color: class.Color})
	}
	for _, hull := range w.diagram.Polygons(w.corners()) {
		outline := plotter.Line{Color: palette.Ink, Width: 1.3}
		for _, corner := range append(hull, hull[0]) {
			outline.X = append(outline.X, corner[0])
			outline.Y = append(outline.Y, corner[1])
		}
		outlines = append(outlines, outline)
	}
	lines, keys := o.density.onDiagram(salinity, temperature, ys)
	d.Legend = append(d.Legend, keys...)
	d.Panels = []plots.Panel{{
		X: view.XAxis(salinity, xs), Y: view.YAxis(temperature, ys),
		Plotters: slices.Concat([]plot.Plotter{samples}, lines, outlines, dots),
	}}
	return d, nil
}

// grab takes hold of a source. Moving it writes down the place of every source, so that the others stay where they are.
func (w *Waters) grab(near func(shape.Point) bool) func(shape.Point) func(*recipe.Recipe) {
	held := slices.IndexFunc(w.corners(), near)
	if held < 0 {
		return nil
	}
	return func(to shape.Point) func(*recipe.Recipe) {
		places := w.corners()
		places[held] = shape.Point{toFigures(to[0], 5), toFigures(to[1], 4)}
		return func(r *recipe.Recipe) {
			m := Mixing.In(r)
			if !slices.Equal(m.Tracers, w.tracerNames()) { // an undo in mid-drag has changed the mixture
				return
			}
			m.Sources = nil
			for i, place := range places {
				water := w.drafts[i].water
				water.Values = map[string]float64{}
				maps.Copy(water.Values, w.drafts[i].water.Values)
				for axis, j := range w.axes {
					water.Values[m.Tracers[j]] = toFigures(place[axis], 7)
				}
				m.Sources = append(m.Sources, water)
			}
		}
	}
}

func (w *Waters) tracerNames() (all []string) {
	for _, t := range w.Tracers {
		all = append(all, t.Name)
	}
	return all
}

// toFigures rounds to so many significant figures, so that the recipe stays readable.
func toFigures(v float64, figures int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', figures, 64), 64)
	return rounded
}
