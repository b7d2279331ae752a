package ocean

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/earth/mixing"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/shape"
	"ecotone/plots/palette"
)

// LacksMixing says that the recipe names no source waters.
const LacksMixing study.Lack = "mixing gives the fraction of each source water in every sample; " +
	"choose the sources and the tracers, or name them under [mixing]"

// Waters is the study's source waters, with every value settled.
type Waters struct {
	*mixing.Model
	Variables ml.Schema     // by tracer
	Classes   []study.Class // by source; one that is no class has a colour of its own

	drafts  []draft
	sheet   *study.Sheet   // of the section
	samples mixing.Samples // by row of that
	axes    [2]int         // the tracers across and up the diagram
	diagram *mixing.Diagram
}

// WatersOf returns the recipe's sources, or says why they cannot be resolved.
func WatersOf(ctx context.Context, s *study.Study) (*Waters, error) {
	r := s.Recipe()
	w, err := draftWaters(ctx, s)
	if err != nil {
		return nil, r.Locate(err)
	}
	m := Mixing.Of(r)
	var sources []mixing.Source
	for i, d := range w.drafts {
		if err := d.lacking(m.Tracers); err != nil {
			return nil, r.Locate(recipe.At(fmt.Sprintf("mixing.source.%d", i), err))
		}
		sources = append(sources, d.Source)
	}
	var tracers []mixing.Tracer
	for _, name := range m.Tracers {
		tracers = append(tracers, mixing.Tracer{Name: name, Weight: m.Weight(name), Ratio: m.Remineralisation[name]})
	}
	if w.Model, err = mixing.New(tracers, sources); err != nil {
		return nil, r.Locate(recipe.At("mixing", err))
	}
	return w, nil
}

// SourcesOf returns the recipe's sources as far as they are known, even if they cannot yet make a mixture.
// An unknown value is NaN.
func SourcesOf(ctx context.Context, s *study.Study) (sources []mixing.Source, err error) {
	w, err := draftWaters(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, d := range w.drafts {
		sources = append(sources, d.Source)
	}
	return sources, nil
}

// draftWaters returns the waters without their model.
func draftWaters(ctx context.Context, s *study.Study) (*Waters, error) {
	in, err := IngredientsOf(ctx, s)
	if err != nil {
		return nil, err
	}
	m := Mixing.Of(s.Recipe())
	if len(m.Tracers) == 0 {
		return nil, LacksMixing
	}
	w := &Waters{sheet: in.section}
	if err := w.setTracers(ctx, in, m.Tracers); err != nil {
		return nil, recipe.At("mixing.tracers", err)
	}
	listed, err := readListed(ctx, s, w.Variables)
	if err != nil {
		return nil, recipe.At(WatersSource, err)
	}
	if len(m.Sources) == 0 {
		m.Sources = listed.waters()
	}
	if len(m.Sources) > mixing.MaxTerms {
		return nil, recipe.At("mixing", fmt.Errorf("there are %d sources, over the limit of %d; name those to use",
			len(m.Sources), mixing.MaxTerms))
	}
	if err := w.addSources(ctx, in, m, listed); err != nil {
		return nil, err
	}
	across, up := w.samples.Columns[w.axes[0]], w.samples.Columns[w.axes[1]]
	plane := mixing.Samples{Columns: [][]float64{across, up}, Present: w.samples.Present}
	w.diagram = mixing.NewDiagram(plane, len(w.drafts))
	return w, w.complete(ctx, m)
}

func (w *Waters) setTracers(ctx context.Context, in *Ingredients, tracers []string) (err error) {
	for _, name := range tracers {
		v, err := in.tracer(name)
		if err != nil {
			return err
		}
		w.Variables = append(w.Variables, v)
	}
	w.axes = [2]int{0, min(1, len(tracers)-1)}
	if both := salinityAndTemperature(w.Variables); both != nil {
		w.axes = [2]int(both)
	}
	w.samples.Columns, err = tracersIn(ctx, in.section, w.Variables)
	return err
}

// addSources drafts each source, with the values that are typed or listed.
func (w *Waters) addSources(ctx context.Context, in *Ingredients, m MixingTable, listed listedWaters) error {
	training, err := tracersIn(ctx, in.sheet, w.Variables)
	if err != nil {
		return err
	}
	labels := names.Of(in.Classes, func(c study.Class) string { return c.Label })
	spareColors := slices.DeleteFunc(palette.ClassColors(len(in.Classes)+len(m.Sources)), func(c color.NRGBA) bool {
		return slices.ContainsFunc(in.Classes, func(class study.Class) bool { return class.Color == c })
	})
	for i, water := range m.Sources {
		present, err := water.presentIn(ctx, in.section)
		if err != nil {
			return recipe.At(fmt.Sprintf("mixing.source.%d", i), err)
		}
		d := newDraft(water, m.Tracers, listed.rowsOf(water.Name))
		class := study.Class{Name: water.Name, Color: spareColors[i]}
		at, unknown := names.Find("class", water.Name, labels)
		d.noClass = unknown
		if _, unlisted := names.Find("source", water.Name, listed.names); unknown != nil && listed.names != nil {
			d.noClass = cmp.Or(unlisted, unknown)
		}
		if unknown == nil {
			class = in.Classes[at]
			d.class = in.members(ctx, at, water, training)
			d.corners = in.belowSurface(ctx, d.class)
		}
		w.drafts = append(w.drafts, d)
		w.Classes = append(w.Classes, class)
		w.samples.Present = append(w.samples.Present, present)
	}
	return nil
}

// members returns the training rows of a class: those within a source's limits, if it has any there.
func (in *Ingredients) members(ctx context.Context, class int, water Water, columns [][]float64) pool {
	all := pool{columns: columns}
	for row, y := range in.rows.Data.Y {
		if int(y) == class {
			all.rows = append(all.rows, in.rows.Source[row])
		}
	}
	present, _ := water.presentIn(ctx, in.sheet) // nil too if the training table cannot tell
	if within := all.where(func(row int) bool { return present == nil || present[row] }); len(within.rows) > 0 {
		return within
	}
	return all
}

// surfaceLayer is the depth in metres to which sun, rain and rivers make strays of temperature and salinity.
const surfaceLayer = 100

// belowSurface returns a class without its rows in the surface layer, unless it lies mostly there.
func (in *Ingredients) belowSurface(ctx context.Context, class pool) pool {
	depths, _, err := in.sheet.Quantity(ctx, quantity.Quantity{Role: quantity.Depth})
	if err != nil { // the table has no depths
		return class
	}
	below := class.where(func(row int) bool { return depths[row] >= surfaceLayer })
	if 2*len(below.rows) < len(class.rows) {
		return class
	}
	return below
}

// presentIn returns whether each row of a sheet is within the source's limits, or nil if it has none.
func (w Water) presentIn(ctx context.Context, sheet *study.Sheet) (present []bool, err error) {
	limit := func(values, bounds []float64) {
		if present == nil {
			present = slices.Repeat([]bool{true}, sheet.Rows)
		}
		for row, v := range values {
			present[row] = present[row] && v >= bounds[0] && v < bounds[1]
		}
	}
	if len(w.Depth) > 0 {
		depths, _, err := sheet.Quantity(ctx, quantity.Quantity{Role: quantity.Depth})
		if err != nil {
			return nil, err
		}
		limit(depths, w.Depth)
	}
	if len(w.Sigma0) > 0 {
		densities, _, err := sheet.Quantity(ctx, sigma0)
		if err != nil {
			return nil, err
		}
		limit(densities, w.Sigma0)
	}
	return present, nil
}

// complete gives the sources what they still lack, from their classes.
func (w *Waters) complete(ctx context.Context, m MixingTable) error {
	if m.Start != AtMeans {
		if err := w.placeAtExtremes(ctx); err != nil {
			return err
		}
	}
	section := pool{columns: w.samples.Columns, rows: make([]int, w.sheet.Rows)}
	for row := range section.rows {
		section.rows[row] = row
	}
	for i := range w.drafts {
		d := &w.drafts[i]
		for j := range d.Values {
			if m.Start == AtMeans {
				d.take(j, d.class, "class means")
			} else {
				d.take(j, d.class.measuring(j).around(w.place(d.Source), w.diagram, w.axes), fromExtremes)
			}
		}
		for j, spread := range d.Spread {
			if math.IsNaN(spread) {
				_, spread = section.measuring(j).around(w.place(d.Source), w.diagram, w.axes).moments(j)
			}
			if math.IsNaN(spread) {
				spread = 0
			}
			d.Spread[j] = spread
		}
	}
	return nil
}

const fromExtremes = "class extremes"

// placeAtExtremes puts each source that has no place on the diagram at a corner of its class.
func (w *Waters) placeAtExtremes(ctx context.Context) error {
	candidates := make([][]shape.Point, len(w.drafts))
	for i, d := range w.drafts {
		candidates[i] = d.candidates(w.axes)
		if candidates[i] == nil { // it lacks a value, which is reported later
			return nil
		}
	}
	corners, err := w.diagram.Corners(ctx, candidates)
	if err != nil {
		return err
	}
	for i, corner := range corners {
		for axis, j := range w.axes {
			w.drafts[i].set(j, corner[axis], fromExtremes)
		}
	}
	return nil
}

// place returns where a source is on the diagram.
func (w *Waters) place(s mixing.Source) shape.Point {
	return shape.Point{s.Values[w.axes[0]], s.Values[w.axes[1]]}
}

// corners returns the place of each source.
func (w *Waters) corners() (corners []shape.Point) {
	for _, source := range w.Sources {
		corners = append(corners, w.place(source))
	}
	return corners
}

// enclosure says, as a sentence, what share of the section's samples the sources enclose.
func (w *Waters) enclosure() string {
	if len(w.Sources) < 3 {
		return "Two sources mix along a line, which encloses 0% of the samples."
	}
	text := fmt.Sprintf("On %s and %s, the sources enclose %.0f%% of the samples",
		w.Variables[w.axes[0]].Name, w.Variables[w.axes[1]].Name, 100*w.diagram.Enclosed(w.corners()))
	classed := mixing.Samples{Columns: make([][]float64, 2)}
	for _, d := range w.drafts {
		if d.Limited || d.noClass != nil {
			return text + "."
		}
		for _, row := range d.class.rows {
			for axis, v := range d.class.point(row, w.axes) {
				classed.Columns[axis] = append(classed.Columns[axis], v)
			}
		}
	}
	share := mixing.NewDiagram(classed, len(w.drafts)).Enclosed(w.corners())
	if share == w.diagram.Enclosed(w.corners()) {
		return text + "."
	}
	return fmt.Sprintf("%s, and %.0f%% of those in their own classes.", text, 100*share)
}
