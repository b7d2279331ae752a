// Package ocean reads the text formats of oceanography, and knows their schemes of quality flags.
package ocean

import "ecotone/ml/read/internal/format"

// The readers of ocean formats.
var (
	WHP     = format.Reader{Matches: isWHP, Open: openWHP}
	ODV     = format.Reader{Matches: isODV, Open: openODV}
	SeaBird = format.Reader{Matches: isSeaBird, Open: openSeaBird}
	PANGAEA = format.Reader{Matches: isPANGAEA, Open: openPANGAEA, Describe: describePANGAEA}
	// CellFlags is any delimited text that has PANGAEA's flags in its cells.
	CellFlags = format.Reader{Describe: describeCellFlags}
	// CSV is ERDDAP's CSV, and any delimited text whose names state a scheme of flags.
	CSV = format.Reader{Describe: describeCSV}
)
