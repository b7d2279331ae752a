package ocean

import (
	"context"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/earth/seawater"
	"ecotone/ml/quantity"
)

var (
	potential    = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Potential}
	conservative = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Conservative}
	practical    = quantity.Quantity{Role: quantity.Salinity, Kind: quantity.Practical}
	absolute     = quantity.Quantity{Role: quantity.Salinity, Kind: quantity.Absolute}
	seaPressure  = quantity.Quantity{Role: quantity.Depth, Kind: quantity.Pressure}
	sigma0       = quantity.Quantity{Role: quantity.Density, Kind: quantity.Sigma0}
	oxygenUse    = quantity.Quantity{Role: quantity.OxygenUse}
	buoyancy     = quantity.Quantity{Role: quantity.Stratification}
)

func derive(have ml.Schema, want quantity.Quantity) (ml.Formula, error) {
	if want == oxygenUse {
		return oxygenUseFormula(have)
	}
	quantities := make([]quantity.Quantity, len(have))
	for j, v := range have {
		quantities[j] = v.Quantity
	}
	c, err := seawater.Convert(quantities, want)
	if err != nil {
		return ml.Formula{}, err
	}
	return ml.Formula{Inputs: c.Inputs, Note: c.Note, Apply: c.ApplyToColumns}, nil
}

func derived() []ml.Variable {
	var all []ml.Variable
	for _, q := range seawater.Derivable() {
		all = append(all, ml.Variable{Name: seawater.ColumnName(q), Quantity: q})
	}
	return append(all,
		ml.Variable{Name: "N2_per_s2", Quantity: buoyancy},
		ml.Variable{Name: "AOU_umol_kg", Quantity: oxygenUse})
}

// potentialTemperature asks for that quantity unless a table has a temperature that can be compared across depths.
func potentialTemperature(schema ml.Schema) []quantity.Quantity {
	if schema.Preferred(quantity.Temperature, quantity.Potential, quantity.Conservative) >= 0 {
		return nil
	}
	return []quantity.Quantity{potential}
}

// stateFeatures writes down the features of clusters that are being named, if one is a potential temperature.
// Named clusters are otherwise found in the file's own columns.
func stateFeatures(before, after *study.Study) (func(*recipe.Recipe), string) {
	was, is := before.Recipe(), after.Recipe()
	naming := was.Labels.By == recipe.ByClusters && len(was.Labels.Names) == 0 && len(is.Labels.Names) > 0
	if !naming || len(is.Data.Features) > 0 {
		return nil, ""
	}
	sheet, err := study.Get(context.Background(), before, before.UnlabelledStage()) // the clusters were found in it
	if err != nil {
		return nil, ""
	}
	features := sheet.Schema().Take(sheet.UsualFeatures())
	if features.Preferred(quantity.Temperature, quantity.Potential) < 0 {
		return nil, ""
	}
	return func(r *recipe.Recipe) { r.Data.Features = features.Names() },
		"The names belong to the clusters of " + words.List(features.Names()) + "."
}

var stratification = study.Profile{
	Quantity: buoyancy,
	Needs:    []quantity.Quantity{absolute, conservative, seaPressure},
	Compute:  stratificationOf,
}

func stratificationOf(ctx context.Context, sheet *study.Sheet) (n2 []float64, how string, err error) {
	var columns [3][]float64
	for j, q := range []quantity.Quantity{absolute, conservative, seaPressure} {
		if columns[j], _, err = sheet.Quantity(ctx, q); err != nil {
			return nil, "", err
		}
	}
	how = "computed down each cast from salinity, temperature and pressure"
	latitudes, err := sheet.Numbers(sheet.First(quantity.Latitude))
	if err != nil {
		return nil, "", err
	}
	if latitudes == nil {
		latitudes = slices.Repeat([]float64{seawater.MidLatitude}, sheet.Rows)
		how += ", at 45° since there is no latitude"
	}
	casts, err := profilesOf(ctx, sheet)
	if err != nil {
		return nil, "", err
	}
	n2 = slices.Repeat([]float64{math.NaN()}, sheet.Rows)
	for _, cast := range casts {
		samples := make([]seawater.Sample, len(cast.Rows))
		for i, row := range cast.Rows {
			pressure := columns[2][row]
			if cast.Bin > 0 { // from one scan to the next there is only noise
				bin := max(cast.Bin, 1)
				pressure = bin * math.Round(pressure/bin)
			}
			samples[i] = seawater.Sample{
				SR: columns[0][row], CT: columns[1][row], Pressure: pressure, Latitude: latitudes[row],
			}
		}
		for i, v := range seawater.Stratification(samples) {
			n2[cast.Rows[i]] = v
		}
	}
	return n2, how, nil
}

// profilesOf returns the casts of a sheet. With no positions, each station is one, or else the whole table is.
func profilesOf(ctx context.Context, sheet *study.Sheet) ([]ocean.Cast, error) {
	if IsSection(sheet) {
		casts, err := gatherCasts(ctx, sheet)
		if err != nil {
			return nil, err
		}
		return casts.Casts, nil
	}
	stations, levels := categories(sheet.First(quantity.Station))
	casts := make([]ocean.Cast, max(len(levels), 1))
	for row := range sheet.Rows {
		var station int32
		if stations != nil {
			station = stations[row]
		}
		if station >= 0 {
			casts[station].Rows = append(casts[station].Rows, row)
		}
	}
	return casts, nil
}
