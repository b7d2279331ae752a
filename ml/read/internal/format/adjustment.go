package format

import (
	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
)

// AdjustedModes are Argo's data modes in which the adjusted values count: adjusted in real time, and delayed.
const AdjustedModes = "A|D"

// Adjustment says that one column holds the adjusted values of another, as in Argo's files. A row that is not
// yet adjusted gets its raw value and flag in the adjusted columns.
type Adjustment struct {
	Raw, Adjusted         int   // column indexes
	RawFlag, AdjustedFlag int   // likewise, or -1
	Modes                 []int // the columns of data modes: the parameter's own, then the profile's
}

// Decidable reports whether a row shows if it has been adjusted.
func (a Adjustment) Decidable() bool { return len(a.Modes) > 0 || a.AdjustedFlag >= 0 }

// Pending reports whether a row is not yet adjusted. Its data mode decides. Without one, the adjusted value must
// be absent and so must any verdict on it, since a withdrawn value is absent too but is flagged as bad.
func (a Adjustment) Pending(row *Row, hasAdjusted bool) bool {
	for _, column := range a.Modes {
		mode := string(row.Cells[column])
		if mode == "R" || phrase.OneOf(mode, AdjustedModes) {
			return mode == "R"
		}
	}
	if hasAdjusted || a.AdjustedFlag < 0 {
		return false
	}
	flag := string(row.Text(a.AdjustedFlag))
	return notation.IsMissingValue(flag) || phrase.OneOf(wholeFlag(flag), "0|9")
}
