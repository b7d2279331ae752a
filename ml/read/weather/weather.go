// Package weather reads the downloads of weather services.
package weather

import "ecotone/ml/read/internal/format"

// The readers of weather formats.
var (
	GHCNMonths = format.Reader{Matches: isDLY, Open: openDLY}
	GHCNDays   = format.Reader{Matches: isGHCNList, Open: openGHCNList}
	JMA        = format.Reader{Matches: isJMA, Open: openJMA}
	OpenMeteo  = format.Reader{Matches: isOpenMeteo, Open: openOpenMeteo}
	NOAA       = format.Reader{Describe: describeNOAA}
	MeteoSwiss = format.Reader{Describe: describeMeteoSwiss}
)
