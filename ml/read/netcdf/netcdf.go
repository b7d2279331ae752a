// Package netcdf reads NetCDF files by the CF conventions: profiles, time series, tracks, points and grids.
package netcdf

import (
	"errors"
	"os"

	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
)

// Reader reads the classic kinds of NetCDF, and NetCDF-4.
var Reader = format.Reader{Matches: format.StartsWith(Magic...), Open: openNetCDF}

// Magic lists the ways in which a NetCDF file starts.
var Magic = []string{"CDF\x01", "CDF\x02", "CDF\x05", "\x89HDF"}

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
	// A single point, such as a mooring's, is a grid only if a slice is asked for.
	if p := findPlane(f); p != nil && (in.Options.Slice != "" || !p.isPoint()) {
		return readSlice(in.Context, f, p, in.Options.Slice)
	}
	return readSamples(in.Context, f)
}
