package study

import (
	"cmp"
	"context"
	"math"
	"slices"

	"ecotone/ml"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/quantity"
	"ecotone/ml/stats"
	"ecotone/plots/plotter"
)

// Section is the study's ocean section, ready to be drawn and classified.
type Section struct {
	*ocean.Section
	Sheet *Sheet
	// Variables starts with the features that were asked for, in their order.
	Variables []Variable
	// Temperature and Salinity index Variables, and are -1 where the file has none.
	Temperature, Salinity int
	Mapped                bool // it has both latitude and longitude
	Notes                 []string
}

// Variable is a column of a section.
type Variable struct {
	Feature
	Values []float64 // by row of the sheet
	Range  plotter.Range
}

// SectionSheet returns the table of the study's section.
func (s *Study) SectionSheet(ctx context.Context) (*Sheet, error) {
	if s.recipe.Transect.File == "" {
		return nil, LacksSection
	}
	return s.SourceSheet(ctx, "transect")
}

// Section returns the study's section, with its temperature, its salinity and the given features.
func (s *Study) Section(ctx context.Context, along ocean.Along, features []Feature) (*Section, error) {
	sheet, err := s.SectionSheet(ctx)
	if err != nil {
		return nil, err
	}
	samples, err := sheet.casts()
	if err != nil {
		return nil, err
	}
	feeds, notes, err := sheet.match(features)
	if err != nil {
		return nil, err
	}
	// The panels show the temperature and salinity that the models take, if they take any.
	features = slices.Clone(features)
	shown := func(role quantity.Role, otherwise int) int {
		i := slices.IndexFunc(features, func(f Feature) bool { return f.Role == role })
		if i < 0 && otherwise >= 0 {
			i, features, feeds = len(features), append(features, sheet.feature(otherwise)), append(feeds, feed{columns: []int{otherwise}})
		}
		return i
	}
	section := &Section{Sheet: sheet, Notes: notes, Mapped: samples.Latitude != nil && samples.Longitude != nil}
	section.Temperature, section.Salinity = shown(quantity.Temperature, sheet.temperature()), shown(quantity.Salinity, sheet.salinity())
	if section.Section, err = ocean.NewSection(samples, along); err != nil {
		return nil, sheet.fault(err)
	}
	flagged := 0
	for i, fd := range feeds {
		values, err := sheet.values(fd)
		if err != nil {
			return nil, err
		}
		if lo, hi := stats.Range(values); lo > hi {
			return nil, sheet.faultf("%s is empty", sheet.Columns[fd.columns[0]].Name)
		}
		section.Add(features[i], values)
	}
	for _, j := range slices.Compact(slices.Sorted(slices.Values(inputsOf(feeds)))) {
		flagged += sheet.Columns[j].Flagged
	}
	if flagged > 0 {
		section.Notes = append(section.Notes, "Left out: "+Count(flagged, "value")+" that the file flags as bad.")
	}
	if samples.Latitude == nil && sheet.preferred(quantity.Depth, "") < 0 {
		section.Notes = append(section.Notes, "With no latitude, depth is computed from pressure as at 45°.")
	}
	return section, nil
}

// Add adds a variable with a value for each row of the sheet, and returns its index.
func (s *Section) Add(f Feature, values []float64) int {
	s.Variables = append(s.Variables, Variable{Feature: f, Values: values, Range: centralRange(values)})
	return s.AddVariable(values)
}

// Features returns the first n variables, row by row of the sheet.
func (s *Section) Features(n int) ml.Matrix {
	x := ml.NewMatrix(s.Sheet.Rows, n)
	for j, v := range s.Variables[:n] {
		for row, value := range v.Values {
			x.Data[row*n+j] = value
		}
	}
	return x
}

// Derive adds a quantity that the section has or can compute, and returns its index.
func (s *Section) Derive(q quantity.Quantity) (int, error) {
	fd, _, err := s.Sheet.derive(q)
	if err != nil {
		return 0, err
	}
	values, err := s.Sheet.values(fd)
	if err != nil {
		return 0, err
	}
	return s.Add(Feature{Name: q.String(), Quantity: q}, values), nil
}

// centralRange leaves out the extreme half percent at each end, which would flatten a colour scale.
func centralRange(values []float64) plotter.Range {
	sample := stats.NewSample(values)
	return plotter.Range{Min: sample.Quantile(0.005), Max: sample.Quantile(0.995)}.Pad(0)
}

// casts returns where each row of the sheet was sampled.
func (s *Sheet) casts() (samples ocean.Samples, err error) {
	vertical, _, err := s.derive(quantity.Quantity{Role: quantity.Depth})
	if err != nil {
		return samples, s.faultf("a section needs a depth or a pressure, and no column has either role")
	}
	var errs [4]error
	samples.Latitude, errs[0] = s.numbers(s.First(quantity.Latitude))
	samples.Longitude, errs[1] = s.numbers(s.First(quantity.Longitude))
	samples.Depth, errs[2] = s.values(vertical)
	samples.Bottom, errs[3] = s.numbers(s.First(quantity.BottomDepth))
	if err := cmp.Or(errs[:]...); err != nil {
		return samples, err
	}
	if samples.Latitude == nil && samples.Longitude == nil {
		return samples, s.faultf("a section needs a latitude or a longitude, and no column has either role")
	}
	if station := s.First(quantity.Station); station != nil {
		samples.Station, _ = station.Categories()
	}
	samples.Depth, samples.Bottom = downward(samples.Depth), downward(samples.Bottom)
	return samples, nil
}

// downward returns a copy of depths that is positive down, whichever way the file counts.
func downward(depths []float64) []float64 {
	depths = slices.Clone(depths)
	if lo, hi := stats.Range(depths); -lo > math.Abs(hi) {
		for i := range depths {
			depths[i] = 0 - depths[i]
		}
	}
	return depths
}
