package read

import (
	"ecotone/ml/read/geotiff"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/netcdf"
	"ecotone/ml/read/ocean"
	"ecotone/ml/read/weather"
	"ecotone/ml/read/workbook"
)

// readers are tried in order. A file that none claims is a zip archive, a workbook or delimited text.
var readers = []format.Reader{
	workbook.OpenDocument,
	workbook.XLS,
	netcdf.Reader,
	geotiff.Reader,
	ocean.WHP,
	ocean.ODV,
	ocean.SeaBird,
	ocean.PANGAEA,
	ocean.CellFlags,
	ocean.CSV,
	weather.GHCNMonths,
	weather.GHCNDays,
	weather.JMA,
	weather.OpenMeteo,
	weather.NOAA,
	weather.MeteoSwiss,
	positions,
}
