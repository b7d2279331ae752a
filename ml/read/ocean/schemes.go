package ocean

import (
	"strings"

	"ecotone/ml/read/internal/format"
)

// The schemes that a format implies. In every scheme doubtful values count as bad, as do numbers flagged as absent.
var (
	// ArgoFlags is reference table 2 of the Argo user's manual.
	ArgoFlags = format.BadFlags("Argo", "3|4|9")
	// CommonFlags is for a name that ends in _QC where no scheme is stated. Argo, OceanSITES, SeaDataNet, QARTOD
	// and WOCE agree on these two.
	CommonFlags = format.BadFlags("QC", "3|4")
)

// Scheme returns the flag scheme with a name, as ODV spells it, or the zero value.
func Scheme(name string) format.FlagScheme {
	name = strings.ToUpper(name)
	switch name {
	case "ARGO":
		return ArgoFlags
	case "WOCE", "WOCECTD", "WOCESAMPLE": // questionable, bad, not reported, not sampled
		return format.BadFlags("WOCE", "3|4|5|9")
	case "WOCEBOTTLE": // also a discrepancy between bottles, an unknown problem, and a pair that did not trip
		return format.BadFlags("WOCE bottle", "3|4|5|6|7|8|9")
	case "IGOSS", "GTSPP", "IODE", "QARTOD": // doubtful, bad, missing
		return format.BadFlags(name, "3|4|9")
	case "OCEANSITES":
		return format.BadFlags("OceanSITES", "3|4|9")
	case "ESEAS": // also a change of reference, a stuck value, and one out of range
		return format.BadFlags(name, "3|4|6|7|8|9")
	case "SEADATANET": // A is an uncertain phenomenon
		return format.BadFlags("SeaDataNet", "3|4|9|A")
	case "ODV": // questionable, bad
		return format.BadFlags(name, "4|8")
	case "WOD", "WODSTATION": // each is a failed check
		return format.BadFlags("WOD", "1|2|3|4|5|6|7|8|9")
	case "BODC": // improbable by four judges, null, indeterminate, an excessive difference
		return format.BadFlags(name, "K|L|M|O|N|Q|X")
	case "PANGAEA": // questionable, not valid; unknown, individually defined
		scheme := format.BadFlags(name, "?|/")
		scheme.Marks = "?/*#"
		return scheme
	case "SMHI": // bad, suspicious, questionable
		return format.BadFlags(name, "B|S|?")
	case "ECA&D": // suspect, missing
		return format.BadFlags(name, "1|9")
	}
	return format.FlagScheme{}
}
