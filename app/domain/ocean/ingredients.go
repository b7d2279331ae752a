package ocean

import (
	"context"
	"errors"
	"regexp"
	"slices"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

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
	} else if !errors.As(err, new(study.Lack)) { // with no classes, sources can still be typed in
		return nil, err
	}
	in.addTracers(in.sheet)
	in.addTracers(section)
	return in, nil
}

// addTracers adds the measurements of a sheet that the section has too, and that no earlier sheet gave.
func (in *Ingredients) addTracers(sheet *study.Sheet) {
	known := slices.Clone(in.Tracers)
	roles := []quantity.Role{quantity.None, quantity.Temperature, quantity.Salinity, quantity.OxygenUse}
	for j, c := range sheet.Columns {
		v := sheet.Variable(j)
		measured := c.Type == table.Number && !c.IsEmpty() && slices.Contains(roles, v.Role)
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
	for _, j := range []int{temperatureIn(in.Tracers), salinityIn(in.Tracers)} {
		if j >= 0 {
			tracers = append(tracers, in.Tracers[j].Name)
		}
	}
	return tracers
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

var (
	nitrateName   = regexp.MustCompile(`(?i)^(nitrat|no3|no2\+no3)`)
	phosphateName = regexp.MustCompile(`(?i)^(phosphate|phspht|po4)`)
)

// UsualRatio returns by how many moles a tracer changes for each mole of phosphate that is remineralised,
// as far as its name tells (Anderson and Sarmiento 1994). It is 0 for any other tracer, and for oxygen in ml or mg.
func (in *Ingredients) UsualRatio(tracer string) float64 {
	v, _ := in.tracer(tracer)
	oxygen, unit := findOxygen(ml.Schema{v})
	switch {
	case oxygen >= 0 && oxygenUnits[unit].size == 1:
		return -170
	case v.Role == quantity.OxygenUse:
		return 170
	case nitrateName.MatchString(tracer):
		return 16
	case phosphateName.MatchString(tracer):
		return 1
	}
	return 0
}
