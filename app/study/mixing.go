package study

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/earth/mixing"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
	"ecotone/plots/palette"
)

// LacksMixing says that the recipe names no source waters.
const LacksMixing Lack = "mixing gives the fraction of each source water in every sample; choose the sources and the tracers, or name them under [mixing]"

// Ingredients is what a study can make a mixture from.
type Ingredients struct {
	// Tracers has the training table's measurements, and then those that only the section has.
	Tracers []Feature
	Classes []Class // none if the table has no labels

	sheet, section *Sheet
	rows           *Rows
}

// Ingredients returns the tracers and the classes that mixing can use.
func (s *Study) Ingredients(ctx context.Context) (*Ingredients, error) {
	section, err := s.SectionSheet(ctx)
	if err != nil {
		return nil, err
	}
	in := &Ingredients{section: section}
	if in.sheet, err = s.Sheet(ctx); err != nil {
		return nil, err
	}
	if in.rows, err = s.Rows(ctx); err == nil {
		in.Classes = in.rows.Classes
	} else if !errors.Is(err, LacksLabel) { // sources can still be typed in
		return nil, err
	}
	for _, sheet := range []*Sheet{in.sheet, section} {
		known := slices.Clone(in.Tracers)
		for j, c := range sheet.Columns {
			f := sheet.feature(j)
			measured := c.Type == table.Number && c.Summary().Missing < sheet.Rows && slices.Contains([]quantity.Role{quantity.None, quantity.Temperature, quantity.Salinity}, f.Role)
			repeats := slices.ContainsFunc(known, func(k Feature) bool { return k.Name == f.Name || f.physical() && k.Quantity == f.Quantity })
			if _, _, err := section.match([]Feature{f}); measured && !repeats && err == nil {
				in.Tracers = append(in.Tracers, f)
			}
		}
	}
	return in, nil
}

// Usual returns the names of the tracers to start with: the best temperature and salinity.
func (in *Ingredients) Usual() (tracers []string) {
	for _, j := range []int{in.sheet.temperature(), in.sheet.salinity()} {
		if j >= 0 {
			tracers = append(tracers, in.sheet.Columns[j].Name)
		}
	}
	return tracers
}

// Means returns a tracer's mean in each class, over the training rows that have it. It is NaN where none has.
func (in *Ingredients) Means(tracer Feature) []float64 {
	sums, counts := make([]float64, len(in.Classes)), make([]float64, len(in.Classes))
	if feeds, _, err := in.sheet.match([]Feature{tracer}); err == nil && in.rows != nil {
		if values, err := in.sheet.values(feeds[0]); err == nil {
			for row, v := range take(values, in.rows.Source) {
				if class := in.rows.Data.Y[row]; !math.IsNaN(v) {
					sums[class] += v
					counts[class]++
				}
			}
		}
	}
	for class := range sums {
		sums[class] /= counts[class]
	}
	return sums
}

// tracer returns the named column of the training table, or else of the section.
func (in *Ingredients) tracer(name string) (Feature, error) {
	for _, sheet := range []*Sheet{in.sheet, in.section} {
		if j, err := sheet.Find(name); err == nil {
			if _, _, err := in.section.match([]Feature{sheet.feature(j)}); err != nil {
				return Feature{}, in.section.faultf("the tracer %s is not in this section, and cannot be computed from it", name)
			}
			return sheet.feature(j), nil
		}
	}
	return Feature{}, names.Unknown("tracer", name, names.Of(in.Tracers, func(f Feature) string { return f.Name }))
}

// Waters is the study's source waters, with every value settled.
type Waters struct {
	*mixing.Model
	Features []Feature // by tracer
	Classes  []Class   // by source; one that is no class has a colour of its own
}

// Waters returns the recipe's sources, or says why they cannot be resolved.
func (s *Study) Waters(ctx context.Context) (*Waters, error) {
	m := s.recipe.Mixing
	if s.recipe.Transect.File != "" && !m.IsSet() {
		return nil, LacksMixing
	}
	in, err := s.Ingredients(ctx)
	if err != nil {
		return nil, err
	}
	w, tracers, means := new(Waters), make([]mixing.Tracer, len(m.Tracers)), make([][]float64, len(m.Tracers))
	for j, name := range m.Tracers {
		f, err := in.tracer(name)
		if err != nil {
			return nil, s.recipe.Blame("mixing.tracers", err)
		}
		w.Features, tracers[j], means[j] = append(w.Features, f), mixing.Tracer{Name: name, Weight: m.Weight(name)}, in.Means(f)
	}
	sources, spare := make([]mixing.Source, len(m.Sources)), palette.ClassColors(len(in.Classes) + len(m.Sources))[len(in.Classes):]
	for i, water := range m.Sources {
		class, unknown := names.Find("class", water.Name, names.Of(in.Classes, func(c Class) string { return c.Label }))
		if w.Classes = append(w.Classes, Class{Name: water.Name, Color: spare[i]}); unknown == nil {
			w.Classes[i] = in.Classes[class]
		}
		sources[i].Name = water.Name
		for j, name := range m.Tracers {
			value, typed := water.Values[name]
			switch {
			case typed:
			case unknown != nil:
				err = fmt.Errorf("%s needs a value of %s, having no class to take a mean from: %w", water.Name, name, unknown)
			case math.IsNaN(means[j][class]):
				err = fmt.Errorf("%s needs a value of %s, which none of its training rows has", water.Name, name)
			default:
				value = means[j][class]
			}
			if err != nil {
				return nil, s.recipe.Blame(fmt.Sprintf("mixing.source.%d", i), err)
			}
			sources[i].Values = append(sources[i].Values, value)
		}
	}
	w.Model, err = mixing.New(tracers, sources)
	return w, s.recipe.Blame("mixing", err)
}

// Mixture is the study's section, with the fractions of its source waters in each sample.
type Mixture struct {
	*Waters
	*mixing.Result
	Section *Section // whose Variables start with the tracers

	label *table.Column // of the samples; may be nil
}

// Mixture solves each sample of the section.
func (s *Study) Mixture(ctx context.Context, along ocean.Along) (*Mixture, error) {
	waters, err := s.Waters(ctx)
	if err != nil {
		return nil, err
	}
	section, err := s.Section(ctx, along, waters.Features)
	if err != nil {
		return nil, err
	}
	m := &Mixture{Waters: waters, Section: section, label: section.Sheet.First(quantity.Label)}
	if own, err := s.Sheet(ctx); err == nil && s.recipe.Transect.File == s.recipe.Data.File && own.Rows == section.Sheet.Rows {
		m.label = own.First(quantity.Label) // which the recipe may have made
	}
	columns := make([][]float64, len(waters.Tracers))
	for j := range columns {
		columns[j] = section.Variables[j].Values
	}
	if m.Result, err = waters.Solve(ctx, columns); err != nil {
		return nil, err
	}
	if m.Unsolved == section.Sheet.Rows {
		return nil, section.Sheet.faultf("no sample has enough of the tracers to tell the sources apart")
	}
	if m.Partial > 0 {
		section.Notes = append(section.Notes, "Solved without a missing tracer: "+Count(m.Partial, "sample")+".")
	}
	if m.Unsolved > 0 {
		section.Notes = append(section.Notes, "Left out: "+Count(m.Unsolved, "sample")+" with too few tracers.")
	}
	return m, nil
}

// Listing returns each sample's position, label, fractions and residual.
func (m *Mixture) Listing() Listing {
	sheet := m.Section.Sheet
	l := Listing{Rows: make([][]string, sheet.Rows)}
	add := func(name string, cell func(row int) string) {
		l.Header = append(l.Header, name)
		for row := range l.Rows {
			l.Rows[row] = append(l.Rows[row], cell(row))
		}
	}
	for _, c := range []*table.Column{sheet.First(quantity.Station), sheet.First(quantity.Latitude), sheet.First(quantity.Longitude)} {
		if c != nil {
			add(c.Name, c.Text)
		}
	}
	_, depths := m.Section.Samples()
	add("Depth_m", func(row int) string { return Number(depths[row]) })
	if m.label != nil {
		add(m.label.Name, m.label.Text)
	}
	rounded := func(values []float64) func(int) string {
		return func(row int) string { return strings.TrimPrefix(strconv.FormatFloat(values[row], 'f', 6, 64), "NaN") }
	}
	for i, source := range m.Sources {
		add(source.Name, rounded(m.Fractions[i]))
	}
	add("Residual", rounded(m.Residual))
	return l
}
