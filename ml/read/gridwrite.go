package read

import (
	"maps"
	"slices"
	"strings"

	"ecotone/ml/grid"
	"ecotone/ml/names"
	"ecotone/ml/read/geotiff"
	"ecotone/ml/read/netcdf"
)

// gridWriters start a file of each format, by its extension.
var gridWriters = map[string]func(path string, like *grid.Header, variables []grid.Variable) (grid.Writer, error){
	".nc":  netcdf.Create,
	".tif": geotiff.Create,
}

// CreateGrid starts a file of some variables on the axes of a grid, in the format that an extension names.
func CreateGrid(path, extension string, like *grid.Header, variables []grid.Variable) (grid.Writer, error) {
	create := gridWriters[strings.ToLower(extension)]
	if create == nil {
		return nil, names.Unknown("extension of a grid", extension, slices.Sorted(maps.Keys(gridWriters)))
	}
	return create(path, like, variables)
}
