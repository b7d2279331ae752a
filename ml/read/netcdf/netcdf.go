// Package netcdf reads NetCDF files by the CF conventions: profiles, time series, tracks, points and slices of grids.
package netcdf

import (
	"errors"
	"os"

	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
)

// Reader reads the classic kinds of NetCDF, and NetCDF-4.
var Reader = format.Reader{Matches: format.StartsWith("CDF\x01", "CDF\x02", "CDF\x05", "\x89HDF"), Open: openNetCDF}

// openNetCDF reads samples, or a slice of a grid, into memory.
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
	allowSurfacePressures(f)
	if isGrid(f, in.Options.Slice != "") {
		return readGrid(in.Context, f, in.Options.Slice)
	}
	return readSamples(in.Context, f)
}
