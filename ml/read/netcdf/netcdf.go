// Package netcdf reads Argo profiles and slices of grids from NetCDF files.
package netcdf

import (
	"errors"
	"os"

	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
)

// Reader reads the classic kinds of NetCDF, and NetCDF-4.
var Reader = format.Reader{Matches: format.StartsWith("CDF\x01", "CDF\x02", "CDF\x05", "\x89HDF"), Open: openNetCDF}

// openNetCDF reads Argo profiles, or a slice of a grid, into memory.
func openNetCDF(in *format.Input) (*format.Content, error) {
	path := in.Path
	if path == "" { // the library reads only files
		data, err := in.Bytes()
		if err != nil {
			return nil, err
		}
		temp, err := os.CreateTemp("", "ecotone-*.nc")
		if err != nil {
			return nil, err
		}
		path = temp.Name()
		defer os.Remove(path) //nolint:errcheck // it is only a copy
		_, err = temp.Write(data)
		if err := errors.Join(err, temp.Close()); err != nil {
			return nil, err
		}
	}
	f, err := cdf.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // nothing was written
	if isArgo(f) {
		return readArgo(in.Context, f)
	}
	return readGrid(in.Context, f, in.Options.Slice)
}

// variableField describes a variable, by its CF standard name if it has one.
func variableField(v *cdf.Variable) format.Field {
	f := format.Field{Name: v.Name, Unit: v.Attribute("units")}
	switch v.Attribute("standard_name") {
	case "sea_water_temperature":
		f.Holds = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.InSitu}
	case "sea_water_potential_temperature":
		f.Holds = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Potential}
	case "sea_water_conservative_temperature":
		f.Holds = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Conservative}
	case "sea_water_salinity", "sea_water_practical_salinity":
		f.Holds = quantity.Quantity{Role: quantity.Salinity, Kind: quantity.Practical}
	case "sea_water_absolute_salinity":
		f.Holds = quantity.Quantity{Role: quantity.Salinity, Kind: quantity.Absolute}
	case "sea_water_pressure":
		f.Holds = quantity.Quantity{Role: quantity.Depth, Kind: quantity.Pressure}
	case "sea_floor_depth_below_geoid", "sea_floor_depth_below_sea_surface":
		f.Holds.Role = quantity.BottomDepth
	}
	return f
}
