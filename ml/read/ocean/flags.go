package ocean

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// oceanScheme returns the flag scheme with a name, as ODV spells it, or the
// zero value. Doubtful values count as bad, as do numbers flagged as absent.
func oceanScheme(name string) format.FlagScheme {
	name = strings.ToUpper(name)
	switch name {
	case "WOCE", "WOCEBOTTLE", "WOCECTD", "WOCESAMPLE":
		return format.BadFlags("WOCE", "3|4|5|9")
	case "IGOSS", "GTSPP", "IODE", "ESEAS":
		return format.BadFlags(name, "3|4|9")
	case "ARGO":
		return ArgoFlags
	case "OCEANSITES":
		return format.BadFlags("OceanSITES", "3|4|9")
	case "SEADATANET":
		return format.BadFlags("SeaDataNet", "3|4|9|A")
	case "ODV":
		return format.BadFlags(name, "4|8")
	case "WOD", "WODSTATION":
		return format.BadFlags("WOD", "1|2|3|4|5|6|7|8|9")
	case "BODC":
		return format.BadFlags(name, "K|L|M|N")
	case "PANGAEA":
		return format.BadFlags(name, "?|/")
	case "SMHI":
		return format.BadFlags(name, "B|S|?")
	}
	return format.FlagScheme{}
}

var (
	// ArgoFlags is the scheme of Argo's files.
	ArgoFlags   = format.BadFlags("Argo", "3|4|9")
	qartodFlags = format.BadFlags("QARTOD", "3|4|9")
	// ERDDAP does not name a scheme, but those that it serves agree on these two.
	erddapFlags = format.BadFlags("QC", "3|4")

	unitInName = regexp.MustCompile(`\s*[\[(](.*)[\])]$`)
	odvFlag    = regexp.MustCompile(`^QV:([A-Za-z]+)(?::(.+?))?(?:_\d+)?$`)
	qartodFlag = regexp.MustCompile(`^qartod_(.+)_primary_flag$|^(.+)_qartod_(?:rollup|summary|aggregate)(?:_qc|_flag)?$`)
	suffixFlag = regexp.MustCompile(`^(.+?)[_ .](flag_w|flag_i|qc_agg|qc|flag|flags|qf|quality)$`)
)

// bareName returns a name in lower case, without any unit after it.
func bareName(name string) string { return strings.ToLower(unitInName.ReplaceAllString(name, "")) }

// flagFinder pairs columns of flags with the columns that they judge, by name.
type flagFinder struct {
	fields []format.Field
	qc     format.FlagScheme // of names that end in _QC; the zero value if unknown
	index  map[string]int
	rules  []format.FlagRule
	notes  []string
}

// FindFlags returns a rule for each flag column whose scheme is known, and notes on the others.
func FindFlags(fields []format.Field, qc format.FlagScheme) ([]format.FlagRule, []string) {
	f := flagFinder{fields: fields, qc: qc, index: map[string]int{}}
	for i, field := range slices.Backward(fields) {
		f.index[bareName(field.Name)] = i
	}
	for i, field := range fields {
		if m := odvFlag.FindStringSubmatch(field.Name); m != nil {
			f.addODV(i, m[1], m[2])
		} else {
			f.addNamed(i, bareName(field.Name))
		}
	}
	return f.rules, f.notes
}

// addODV handles QV:scheme, which judges the column before it, and QV:scheme:name.
func (f *flagFinder) addODV(flag int, schemeName, target string) {
	scheme := oceanScheme(schemeName)
	if value, ok := f.index[bareName(target)]; target == "" && flag > 0 {
		f.add(flag-1, flag, scheme)
	} else if ok && target != "SAMPLE" {
		f.add(value, flag, scheme)
	}
}

func (f *flagFinder) addNamed(flag int, name string) {
	var scheme format.FlagScheme
	var targets []string
	if m := qartodFlag.FindStringSubmatch(name); m != nil {
		scheme = qartodFlags
		targets = []string{m[1] + m[2]}
	} else if m := suffixFlag.FindStringSubmatch(name); m != nil {
		targets = m[1:2]
		switch m[2] {
		case "flag_w":
			scheme = oceanScheme("WOCE")
		case "flag_i":
			scheme = oceanScheme("IGOSS")
		case "qc_agg":
			scheme = qartodFlags
		case "qc":
			scheme = f.qc
		}
		switch m[1] {
		case "position":
			targets = []string{"latitude", "longitude"}
		case "btlnbr", "sampno": // these describe the bottle; each sample from it has its own flag
			return
		}
	}
	for _, target := range targets {
		if value, ok := f.index[target]; ok {
			f.add(value, flag, scheme)
		} else if scheme.Bad == nil && quantity.Named(target, "").HasUnit() {
			f.add(flag, flag, scheme) // such as Salinity_Flag beside Salinity_PSU
		}
	}
}

func (f *flagFinder) add(value, flag int, scheme format.FlagScheme) {
	const mostNotes = 5
	if scheme.Bad != nil {
		f.rules = append(f.rules, format.FlagRule{Value: value, Flag: flag, Scheme: scheme})
	} else if len(f.notes) < mostNotes {
		f.notes = append(f.notes, fmt.Sprintf("Column %q seems to hold quality flags, but their scheme is not known, "+
			"so no value is left out.", f.fields[flag].Name))
	}
}

const argoParameters = "pres|temp|psal"

// PreferAdjusted leaves a role with only one of an Argo parameter and its
// adjusted form: the adjusted one, if it has values. It returns notes.
func PreferAdjusted(fields []format.Field, hasValues func(column int) bool) (notes []string) {
	for name := range strings.SplitSeq(argoParameters, "|") {
		raw := slices.IndexFunc(fields, func(f format.Field) bool { return bareName(f.Name) == name })
		adjusted := slices.IndexFunc(fields, func(f format.Field) bool { return bareName(f.Name) == name+"_adjusted" })
		if raw < 0 || adjusted < 0 {
			continue
		}
		if hasValues(adjusted) {
			fields[raw].Holds = quantity.Quantity{Role: quantity.Identifier}
			notes = append(notes, fmt.Sprintf("Column %q is used in place of %q.", fields[adjusted].Name, fields[raw].Name))
		} else {
			fields[adjusted].Holds = quantity.Quantity{Role: quantity.Identifier}
		}
	}
	return notes
}

// OverrulesEarlier reports whether a file's field decides what the column of its name holds in a folder of files.
// Adjusted values that any file has are preferred in all.
func OverrulesEarlier(f format.Field) bool {
	name := bareName(f.Name)
	if f.Holds.Role == quantity.Identifier {
		return phrase.OneOf(name, argoParameters)
	}
	return strings.HasSuffix(name, "_adjusted")
}
