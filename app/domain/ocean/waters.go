package ocean

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/earth/mixing"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
	"ecotone/plots/palette"
)

// LacksMixing says that the recipe names no source waters.
const LacksMixing study.Lack = "mixing gives the fraction of each source water in every sample; " +
	"choose the sources and the tracers, or name them under [mixing]"

// Ingredients is what a study can make a mixture from.
type Ingredients struct {
	// Tracers has the training table's measurements, and then those that only the section has.
	Tracers ml.Schema
	Classes []study.Class // none if the table has no labels

	sheet, section *study.Sheet
	rows           *study.Rows
}

// IngredientsOf returns the tracers and the classes that mixing can use.
func IngredientsOf(ctx context.Context, s *study.Study) (*Ingredients, error) {
	section, err := SectionSheet(ctx, s)
	if err != nil {
		return nil, err
	}
	in := &Ingredients{section: section}
	if in.sheet, err = s.Sheet(ctx); err != nil {
		return nil, err
	}
	if in.rows, err = s.Rows(ctx); err == nil {
		in.Classes = in.rows.Classes
	} else if !errors.Is(err, study.LacksLabel) { // sources can still be typed in
		return nil, err
	}
	in.addTracers(in.sheet)
	in.addTracers(section)
	return in, nil
}

// addTracers adds the measurements of a sheet that the section has too, and that no earlier sheet gave.
func (in *Ingredients) addTracers(sheet *study.Sheet) {
	known := slices.Clone(in.Tracers)
	roles := []quantity.Role{quantity.None, quantity.Temperature, quantity.Salinity}
	for j, c := range sheet.Columns {
		v := sheet.Variable(j)
		measured := c.Type == table.Number && c.Summary().Missing < sheet.Rows && slices.Contains(roles, v.Role)
		repeats := slices.ContainsFunc(known, func(k ml.Variable) bool {
			return k.Name == v.Name || v.IsMeasured() && k.Quantity == v.Quantity
		})
		if _, err := in.section.Bind(ml.Schema{v}); measured && !repeats && err == nil {
			in.Tracers = append(in.Tracers, v)
		}
	}
}

// Usual returns the names of the tracers to start with: the best temperature and salinity.
func (in *Ingredients) Usual() (tracers []string) {
	schema := in.sheet.Schema()
	for _, j := range []int{temperatureIn(schema), salinityIn(schema)} {
		if j >= 0 {
			tracers = append(tracers, schema[j].Name)
		}
	}
	return tracers
}

// Means returns a tracer's mean in each class, over the training rows that have it. It is NaN where none has.
func (in *Ingredients) Means(ctx context.Context, tracer ml.Variable) []float64 {
	sums, counts := make([]float64, len(in.Classes)), make([]float64, len(in.Classes))
	if values := in.training(ctx, tracer); values != nil {
		for row, class := range in.rows.Data.Y {
			if v := values[in.rows.Source[row]]; !math.IsNaN(v) {
				sums[class] += v
				counts[class]++
			}
		}
	}
	floats.Div(sums, counts)
	return sums
}

// training returns a tracer in every row of the training table, or nil if that lacks it or has no classes.
func (in *Ingredients) training(ctx context.Context, tracer ml.Variable) []float64 {
	binding, err := in.sheet.Bind(ml.Schema{tracer})
	if err != nil || in.rows == nil {
		return nil
	}
	x, err := in.sheet.Values(ctx, binding)
	if err != nil {
		return nil
	}
	return x.Data
}

// tracer returns the named column of the training table, or else of the section.
func (in *Ingredients) tracer(name string) (ml.Variable, error) {
	for _, sheet := range []*study.Sheet{in.sheet, in.section} {
		j, err := sheet.Find(name)
		if err != nil {
			continue
		}
		v := sheet.Variable(j)
		if _, err := in.section.Bind(ml.Schema{v}); err != nil {
			return v, in.section.Faultf("the tracer %s is not in this section, and cannot be computed from it", name)
		}
		return v, nil
	}
	return ml.Variable{}, names.Unknown("tracer", name, in.Tracers.Names())
}

// Waters is the study's source waters, with every value settled.
type Waters struct {
	*mixing.Model
	Variables ml.Schema     // by tracer
	Classes   []study.Class // by source; one that is no class has a colour of its own
}

// WatersOf returns the recipe's sources, or says why they cannot be resolved.
func WatersOf(ctx context.Context, s *study.Study) (*Waters, error) {
	r := s.Recipe()
	m := Mixing.Of(r)
	if Transect.Of(r).File != "" && !m.IsSet() {
		return nil, LacksMixing
	}
	in, err := IngredientsOf(ctx, s)
	if err != nil {
		return nil, err
	}
	w, err := in.Waters(ctx, m)
	return w, r.Locate(err)
}

// Waters resolves some sources and tracers.
func (in *Ingredients) Waters(ctx context.Context, m MixingTable) (*Waters, error) {
	w := new(Waters)
	var tracers []mixing.Tracer
	var means [][]float64
	for _, name := range m.Tracers {
		v, err := in.tracer(name)
		if err != nil {
			return nil, recipe.At("mixing.tracers", err)
		}
		w.Variables = append(w.Variables, v)
		tracers = append(tracers, mixing.Tracer{Name: name, Weight: m.Weight(name)})
		means = append(means, in.Means(ctx, v))
	}
	var sources []mixing.Source
	spareColors := palette.ClassColors(len(in.Classes) + len(m.Sources))[len(in.Classes):]
	for i, water := range m.Sources {
		values, err := in.valuesOf(water, m.Tracers, means)
		if err != nil {
			return nil, recipe.At(fmt.Sprintf("mixing.source.%d", i), err)
		}
		sources = append(sources, mixing.Source{Name: water.Name, Values: values})
		class := study.Class{Name: water.Name, Color: spareColors[i]}
		if at, err := in.class(water.Name); err == nil {
			class = in.Classes[at]
		}
		w.Classes = append(w.Classes, class)
	}
	var err error
	w.Model, err = mixing.New(tracers, sources)
	return w, recipe.At("mixing", err)
}

func (in *Ingredients) class(label string) (int, error) {
	return names.Find("class", label, names.Of(in.Classes, func(c study.Class) string { return c.Label }))
}

// valuesOf returns a source's value of each tracer: as it is typed, or else from the means of each by class.
func (in *Ingredients) valuesOf(water Water, tracers []string, means [][]float64) ([]float64, error) {
	class, unknown := in.class(water.Name)
	values := make([]float64, len(tracers))
	for j, name := range tracers {
		value, typed := water.Values[name]
		switch {
		case typed:
			values[j] = value
		case unknown != nil:
			return nil, fmt.Errorf("%s needs a value of %s, having no class to take a mean from: %w", water.Name, name, unknown)
		case math.IsNaN(means[j][class]):
			return nil, fmt.Errorf("%s needs a value of %s, which none of its training rows has", water.Name, name)
		default:
			values[j] = means[j][class]
		}
	}
	return values, nil
}
