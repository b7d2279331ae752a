package ocean

import (
	"context"
	"fmt"
	"slices"

	"ecotone/app/view"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// addClasses interpolates the features first and classifies them after, so no class is ever interpolated.
// Two occupations are compared by the first model.
func (f *transectFigure) addClasses(ctx context.Context) error {
	if len(f.models) == 0 {
		return nil
	}
	models := f.models
	if f.compares() {
		models = models[:1]
	}
	var firsts []view.Plane // of each section
	var keys []plots.Key
	for i, s := range f.sections {
		planes, err := f.scene.Planes(ctx, models, s.Fill)
		if err != nil {
			return err
		}
		if keys, err = f.addPlanes(ctx, i, planes); err != nil {
			return err
		}
		firsts = append(firsts, planes[0])
	}
	f.Legend = append(view.ClassKeys(f.rows), keys...)
	f.LegendKey = f.scene.SelectingClass(f.rows, firsts[0].Model)
	f.Click = func(ctx context.Context, panel int, at shape.Point) (view.Reaction, error) {
		plane, hasClasses := f.planes[panel]
		if !hasClasses {
			plane = firsts[slices.Index(f.sections, f.shown[panel])]
		}
		return f.scene.Explaining([]view.Plane{plane}, 0)(ctx, 0, at)
	}
	if f.compares() {
		return f.addChange(ctx, firsts[0], firsts[1])
	}
	return nil
}

// addPlanes adds a panel of the i'th section for each model, and returns the legend of their doubts.
func (f *transectFigure) addPlanes(ctx context.Context, i int, planes []view.Plane) ([]plots.Key, error) {
	s := f.sections[i]
	area := view.Area{X: s.across.Range, Y: s.down.Range, Name: "the section"}
	doubts, keys, err := f.doubts.Layers(ctx, f.scene, planes, area)
	if err != nil {
		return nil, err
	}
	var lines []plotter.Isoline
	if len(f.panels) == 1 { // the classes stay clear of lines, unless they are all that shows
		lines = f.isopycnals[i]
	}
	for j, p := range planes {
		layer := plotter.Regions{Classify: p.Classify, Colors: f.rows.Colors()}
		if f.named {
			layer.Names = f.rows.ClassNames()
		}
		layer.SeedX, layer.SeedY = s.Samples()
		panel := s.panel(f.titled(p.Model.Title(), i), layer, p.Readout)
		panel.Plotters = slices.Insert(panel.Plotters, 1, doubts[j]...)
		f.planes[len(f.Panels)] = p
		f.add(i, panel, s.Fields[0].Values, lines)
	}
	return keys, nil
}

// addChange adds the panel of the water whose class changed, and puts the change in each share into the legend.
func (f *transectFigure) addChange(ctx context.Context, before, after view.Plane) error {
	colors := append(f.rows.Colors(), palette.Background)
	unchanged := int32(len(colors) - 1)
	changed := func(ctx context.Context, xs, ys []float64) ([]int32, error) {
		was, err := before.Classify(ctx, xs, ys)
		if err != nil {
			return nil, err
		}
		is, err := after.Classify(ctx, xs, ys)
		for i := range is {
			if was[i] < 0 {
				is[i] = was[i]
			} else if was[i] == is[i] {
				is[i] = unchanged
			}
		}
		return is, err
	}
	layer := plotter.Regions{Classify: changed, Colors: colors}
	f.add(1, f.sections[1].panel("New class, where it changed", layer, nil), nil, nil)
	// Areas are measured by depth, whatever the figure's axis.
	sections, err := comparedSections(ctx, f.scene.Study, f.along, f.rows.Data.Schema)
	if err != nil {
		return err
	}
	areas, err := classAreas(ctx, sections, before.Model, len(f.rows.Classes))
	if err != nil {
		return err
	}
	for class := range f.rows.Classes {
		was, is := areas[0].share(class), areas[1].share(class)
		f.Legend[class].Name += fmt.Sprintf(" %.1f → %.1f%%", was, is)
		f.Legend[class].Detail = fmt.Sprintf("%+.1f", is-was)
	}
	return nil
}
