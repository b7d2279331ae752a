package ocean

import (
	"context"
	"slices"

	"ecotone/app/study"
	"ecotone/ml"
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
	return ml.Formula{Inputs: c.Inputs, Note: c.Note, Apply: c.Apply}, nil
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
	n2 = make([]float64, sheet.Rows)
	for _, rows := range castRows(sheet) {
		cast := make([]seawater.Sample, len(rows))
		for i, row := range rows {
			cast[i] = seawater.Sample{
				SR: columns[0][row], CT: columns[1][row], Pressure: columns[2][row], Latitude: latitudes[row],
			}
		}
		for i, v := range seawater.Stratification(cast) {
			n2[rows[i]] = v
		}
	}
	return n2, how, nil
}

// castRows returns the rows of each cast: those of one station and cruise, or else of one position.
func castRows(sheet *study.Sheet) map[[2]int32][]int {
	var codes [2][]int32
	roles := []quantity.Role{quantity.Latitude, quantity.Longitude}
	if sheet.First(quantity.Station) != nil {
		roles = []quantity.Role{quantity.Station}
	}
	for i, role := range roles {
		if c := sheet.First(role); c != nil {
			codes[i], _ = c.Categories()
		}
	}
	casts := map[[2]int32][]int{}
	for row := range sheet.Rows {
		var key [2]int32
		for i, column := range codes {
			if column != nil {
				key[i] = column[row]
			}
		}
		casts[key] = append(casts[key], row)
	}
	return casts
}
