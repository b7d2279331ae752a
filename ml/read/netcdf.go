package read

import (
	"errors"
	"io"
	"math"
	"os"
	"strconv"

	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/netcdf"
)

// openNetCDF reads Argo profiles, or a slice of a grid, into memory.
func openNetCDF(in *input) (*content, error) {
	path := in.path
	if in.src.size = 0; path == "" { // the library reads only files
		data, err := in.all(maxHeldBytes)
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
	f, err := netcdf.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // nothing was written
	if isArgo(f) {
		return readArgo(in.ctx, f)
	}
	return readGrid(in.ctx, f, in.options.Slice)
}

// arrays builds a content from columns that are in memory.
type arrays struct {
	content
	cells []func(row int) string
}

func (a *arrays) add(f field, cell func(row int) string) {
	a.fields, a.cells = append(a.fields, f), append(a.cells, cell)
}

// rows finishes the content, with those of n rows that keep accepts.
func (a *arrays) rows(n int, keep func(row int) bool) *content {
	row, cells := -1, make([]string, len(a.cells))
	a.next = func() ([]string, int, error) {
		for row++; row < n && !keep(row); {
			row++
		}
		if row >= n {
			return nil, 0, io.EOF
		}
		for i, cell := range a.cells {
			cells[i] = cell(row)
		}
		return cells, 0, nil
	}
	return &a.content
}

// variableField describes a variable, by its CF standard name if it has one.
func variableField(v *netcdf.Variable) field {
	f := field{name: v.Name, unit: v.Attribute("units")}
	switch v.Attribute("standard_name") {
	case "sea_water_temperature":
		f.holds = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.InSitu}
	case "sea_water_potential_temperature":
		f.holds = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Potential}
	case "sea_water_conservative_temperature":
		f.holds = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Conservative}
	case "sea_water_salinity", "sea_water_practical_salinity":
		f.holds = quantity.Quantity{Role: quantity.Salinity, Kind: quantity.Practical}
	case "sea_water_absolute_salinity":
		f.holds = quantity.Quantity{Role: quantity.Salinity, Kind: quantity.Absolute}
	case "sea_water_pressure":
		f.holds = quantity.Quantity{Role: quantity.Depth, Kind: quantity.Pressure}
	case "sea_floor_depth_below_geoid", "sea_floor_depth_below_sea_surface":
		f.holds.Role = quantity.BottomDepth
	}
	return f
}

// spellValue writes a value of a variable with no more digits than it has.
func spellValue(v *netcdf.Variable, x float64) string {
	switch {
	case math.IsNaN(x):
		return ""
	case v.Single:
		return strconv.FormatFloat(x, 'g', -1, 32)
	}
	return strconv.FormatFloat(x, 'g', 15, 64)
}
