package study

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/ml/earth/ocean"
	"ecotone/ml/stats"
	"ecotone/ml/table"
	"ecotone/plots"
)

// Section is the study's ocean section, ready to be drawn and classified.
type Section struct {
	*ocean.Section
	Name string
	// Variables starts with the features that were asked for, in their order.
	Variables []Variable
	// Temperature and Salinity index Variables, and are -1 where the file has none.
	Temperature, Salinity int
	Notes                 []string
}

// Variable is a column of a section.
type Variable struct {
	Feature
	Range plots.Range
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
	columns, notes, err := sheet.match(features)
	if err != nil {
		return nil, err
	}
	// The panels show the temperature and salinity that the models take, if they take any.
	shown := func(role table.Role, otherwise int) int {
		i := slices.IndexFunc(features, func(f Feature) bool { return f.Role == role })
		if i < 0 && otherwise >= 0 {
			i, columns = len(columns), append(columns, otherwise)
		}
		return i
	}
	section := &Section{Name: sheet.Name, Notes: notes}
	section.Temperature, section.Salinity = shown(table.Temperature, sheet.temperature()), shown(table.Salinity, sheet.salinity())
	for _, j := range columns {
		values, err := sheet.numbers(sheet.Columns[j])
		if err != nil {
			return nil, err
		}
		if lo, hi := stats.Range(values); lo > hi {
			return nil, sheet.faultf("%s is empty", sheet.Columns[j].Name)
		}
		samples.Variables = append(samples.Variables, values)
		section.Variables = append(section.Variables, Variable{Feature: sheet.feature(j), Range: centralRange(values)})
	}
	if section.Section, err = ocean.NewSection(samples, along); err != nil {
		return nil, sheet.fault(err)
	}
	if samples.Latitude == nil && sheet.preferred(table.Depth, "") < 0 {
		section.Notes = append(section.Notes, fmt.Sprintf("With no latitude, depth is computed from pressure as at %d°.", assumedLatitude))
	}
	return section, nil
}

// centralRange leaves out the extreme half percent at each end, which would flatten a colour scale.
func centralRange(values []float64) plots.Range {
	sample := stats.NewSample(values)
	return plots.Range{Min: sample.Quantile(0.005), Max: sample.Quantile(0.995)}.Pad(0)
}

// assumedLatitude keeps depth from pressure within 0.3% anywhere.
const assumedLatitude = 45

// casts returns where each row of the sheet was sampled.
func (s *Sheet) casts() (samples ocean.Samples, err error) {
	vertical := s.preferred(table.Depth, "", table.Pressure)
	if vertical < 0 {
		return samples, s.faultf("a section needs a depth or a pressure, and no column has either role")
	}
	var errs [4]error
	samples.Latitude, errs[0] = s.numbers(s.First(table.Latitude))
	samples.Longitude, errs[1] = s.numbers(s.First(table.Longitude))
	samples.Depth, errs[2] = s.numbers(s.Columns[vertical])
	samples.Bottom, errs[3] = s.numbers(s.First(table.BottomDepth))
	if err := cmp.Or(errs[:]...); err != nil {
		return samples, err
	}
	if samples.Latitude == nil && samples.Longitude == nil {
		return samples, s.faultf("a section needs a latitude or a longitude, and no column has either role")
	}
	if station := s.First(table.Station); station != nil {
		samples.Station, _ = station.Categories()
	}
	samples.Depth, samples.Bottom = downward(samples.Depth), downward(samples.Bottom)
	if s.Quantities[vertical].Kind == table.Pressure {
		for row, pressure := range samples.Depth {
			latitude := float64(assumedLatitude)
			if samples.Latitude != nil {
				latitude = samples.Latitude[row]
			}
			samples.Depth[row] = ocean.DepthFromPressure(pressure, latitude)
		}
	}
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
