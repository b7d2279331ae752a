package ocean

import (
	"cmp"
	"context"
	"slices"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/quantity"
	"ecotone/ml/stats"
	"ecotone/plots/plotter"
)

// Section is the study's ocean section, ready to be drawn and classified.
type Section struct {
	*ocean.Section
	Sheet *study.Sheet
	// Fields starts with the variables that were asked for, in their order.
	Fields []Field
	// Temperature and Salinity index Fields, and are -1 where the file has none.
	Temperature, Salinity int
	Mapped                bool // it has both latitude and longitude
	Notes                 []string
}

// Field is a variable along a section.
type Field struct {
	ml.Variable
	Values []float64 // by row of the sheet
	Range  plotter.Range
}

// SectionSheet returns the table of a study's section.
func SectionSheet(ctx context.Context, s *study.Study) (*study.Sheet, error) {
	if Transect.Of(s.Recipe()).File == "" {
		return nil, LacksSection
	}
	return s.Source(ctx, SectionSource)
}

// SectionOf returns a study's section, with its temperature, its salinity and the given variables.
func SectionOf(ctx context.Context, s *study.Study, along ocean.Along, variables ml.Schema) (*Section, error) {
	sheet, err := SectionSheet(ctx, s)
	if err != nil {
		return nil, err
	}
	samples, err := samplesOf(ctx, sheet)
	if err != nil {
		return nil, err
	}
	section := &Section{Sheet: sheet, Mapped: samples.Latitude != nil && samples.Longitude != nil}
	// The panels show the temperature and salinity that the models take, if they take any.
	own := sheet.Schema()
	variables, section.Temperature = withRole(variables, quantity.Temperature, own, temperatureIn(own))
	variables, section.Salinity = withRole(variables, quantity.Salinity, own, salinityIn(own))
	binding, err := sheet.Bind(variables)
	if err != nil {
		return nil, err
	}
	if section.Section, err = ocean.NewSection(samples, along); err != nil {
		return nil, sheet.Fault(err)
	}
	if err := section.addAll(ctx, binding); err != nil {
		return nil, err
	}
	if samples.Latitude == nil && own.Preferred(quantity.Depth, "") < 0 {
		section.Notes = append(section.Notes, "With no latitude, depth is computed from pressure as at 45°.")
	}
	return section, nil
}

// withRole returns the variables and the place of the one with a role. If they have none, it adds a column of own,
// unless that is -1.
func withRole(variables ml.Schema, role quantity.Role, own ml.Schema, column int) (ml.Schema, int) {
	if at := variables.WithRole(role); at >= 0 || column < 0 {
		return variables, at
	}
	return append(slices.Clone(variables), own[column]), len(variables)
}

func (s *Section) addAll(ctx context.Context, binding *ml.Binding) error {
	x, err := s.Sheet.Values(ctx, binding)
	if err != nil {
		return err
	}
	for j, v := range binding.Schema {
		values := x.Column(j)
		if lo, hi := stats.Range(values); lo > hi {
			return s.Sheet.Faultf("%s is empty", v.Name)
		}
		if v.Type == ml.Category {
			return s.Sheet.Faultf("the model takes %s, which is text and cannot be interpolated along a section", v.Name)
		}
		s.Add(v, values)
	}
	s.Notes = slices.Clone(binding.Notes)
	flagged := 0
	for _, j := range binding.Inputs {
		flagged += s.Sheet.Columns[j].Flagged
	}
	if flagged > 0 {
		s.Notes = append(s.Notes, "Left out: "+words.Count(flagged, "value")+" that the file flags as bad.")
	}
	return nil
}

// Add adds a variable with a value for each row of the sheet, and returns its index.
func (s *Section) Add(v ml.Variable, values []float64) int {
	s.Fields = append(s.Fields, Field{Variable: v, Values: values, Range: centralRange(values)})
	return s.AddVariable(values)
}

// Derive adds a quantity that the section has or can compute, and returns its index.
func (s *Section) Derive(ctx context.Context, q quantity.Quantity) (int, error) {
	values, _, err := s.Sheet.Quantity(ctx, q)
	if err != nil {
		return 0, err
	}
	return s.Add(ml.Variable{Name: q.String(), Quantity: q}, values), nil
}

// Fill sets row to the first fields at a point, NaN where they are unknown.
func (s *Section) Fill(row []float64, x, depth float64) {
	column := s.Column(x)
	for j := range row {
		row[j] = column.At(j, depth)
	}
}

// centralRange leaves out the extreme half percent at each end, which would flatten a colour scale.
func centralRange(values []float64) plotter.Range {
	sample := stats.NewSample(values)
	return plotter.Range{Min: sample.Quantile(0.005), Max: sample.Quantile(0.995)}.Pad(0)
}

// samplesOf returns where each row of a sheet was sampled.
func samplesOf(ctx context.Context, sheet *study.Sheet) (samples ocean.Samples, err error) {
	if sheet.First(quantity.Depth) == nil {
		return samples, sheet.Faultf("a section needs a depth or a pressure, and no column has either role")
	}
	var errs [4]error
	samples.Latitude, errs[0] = sheet.Numbers(sheet.First(quantity.Latitude))
	samples.Longitude, errs[1] = sheet.Numbers(sheet.First(quantity.Longitude))
	samples.Depth, _, errs[2] = sheet.Quantity(ctx, quantity.Quantity{Role: quantity.Depth})
	if bottom := sheet.First(quantity.BottomDepth); bottom != nil && bottom.Summary().Missing < sheet.Rows {
		samples.Bottom, _, errs[3] = sheet.Quantity(ctx, quantity.Quantity{Role: quantity.BottomDepth})
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return samples, err
	}
	if samples.Latitude == nil && samples.Longitude == nil {
		return samples, sheet.Faultf("a section needs a latitude or a longitude, and no column has either role")
	}
	if station := sheet.First(quantity.Station); station != nil {
		samples.Station, _ = station.Categories()
	}
	return samples, nil
}
