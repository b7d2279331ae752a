package read

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ecotone/ml/quantity"
)

// oceanScheme returns the flag scheme with a name, as ODV spells it, or the
// zero value. Doubtful values count as bad, as do numbers flagged as absent.
func oceanScheme(name string) flagScheme {
	switch name = strings.ToUpper(name); name {
	case "WOCE", "WOCEBOTTLE", "WOCECTD", "WOCESAMPLE":
		return badFlags("WOCE", "3|4|5|9")
	case "IGOSS", "GTSPP", "IODE", "ESEAS":
		return badFlags(name, "3|4|9")
	case "ARGO":
		return argoFlags
	case "OCEANSITES":
		return badFlags("OceanSITES", "3|4|9")
	case "SEADATANET":
		return badFlags("SeaDataNet", "3|4|9|A")
	case "ODV":
		return badFlags(name, "4|8")
	case "WOD", "WODSTATION":
		return badFlags("WOD", "1|2|3|4|5|6|7|8|9")
	case "BODC":
		return badFlags(name, "K|L|M|N")
	case "PANGAEA":
		return badFlags(name, "?|/")
	case "SMHI":
		return badFlags(name, "B|S|?")
	}
	return flagScheme{}
}

var (
	argoFlags   = badFlags("Argo", "3|4|9")
	qartodFlags = badFlags("QARTOD", "3|4|9")
	// ERDDAP does not name a scheme, but those that it serves agree on these two.
	erddapFlags = badFlags("QC", "3|4")

	unitInName = regexp.MustCompile(`\s*[\[(](.*)[\])]$`)
	odvFlag    = regexp.MustCompile(`^QV:([A-Za-z]+)(?::(.+?))?(?:_\d+)?$`)
	qartodFlag = regexp.MustCompile(`^qartod_(.+)_primary_flag$|^(.+)_qartod_(?:rollup|summary|aggregate)(?:_qc|_flag)?$`)
	suffixFlag = regexp.MustCompile(`^(.+?)[_ .](flag_w|flag_i|qc_agg|qc|flag|flags|qf|quality)$`)
)

// bareName returns a name in lower case, without any unit after it.
func bareName(name string) string { return strings.ToLower(unitInName.ReplaceAllString(name, "")) }

// flagFinder pairs columns of flags with the columns that they judge, by name.
type flagFinder struct {
	fields []field
	qc     flagScheme // of names that end in _QC; the zero value if unknown
	index  map[string]int
	rules  []flagRule
	notes  []string
}

// findFlags returns a rule for each flag column whose scheme is known, and notes on the others.
func findFlags(fields []field, qc flagScheme) ([]flagRule, []string) {
	f := flagFinder{fields: fields, qc: qc, index: map[string]int{}}
	for i, field := range slices.Backward(fields) {
		f.index[bareName(field.name)] = i
	}
	for i, field := range fields {
		if m := odvFlag.FindStringSubmatch(field.name); m != nil {
			f.addODV(i, m[1], m[2])
		} else {
			f.addNamed(i, bareName(field.name))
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
	var scheme flagScheme
	var targets []string
	if m := qartodFlag.FindStringSubmatch(name); m != nil {
		scheme, targets = qartodFlags, []string{m[1] + m[2]}
	} else if m := suffixFlag.FindStringSubmatch(name); m != nil {
		switch targets = m[1:2]; m[2] {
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
		} else if scheme.bad == nil && quantity.Named(target, "").HasUnit() {
			f.add(flag, flag, scheme) // such as Salinity_Flag beside Salinity_PSU
		}
	}
}

func (f *flagFinder) add(value, flag int, scheme flagScheme) {
	const mostNotes = 5
	if scheme.bad != nil {
		f.rules = append(f.rules, flagRule{value, flag, scheme})
	} else if len(f.notes) < mostNotes {
		f.notes = append(f.notes, fmt.Sprintf("Column %q seems to hold quality flags, but their scheme is not known, so no value is left out.", f.fields[flag].name))
	}
}

const argoParameters = "pres|temp|psal"

// preferAdjusted leaves a role with only one of an Argo parameter and its
// adjusted form: the adjusted one, if it has values. It returns notes.
func preferAdjusted(fields []field, hasValues func(column int) bool) (notes []string) {
	for name := range strings.SplitSeq(argoParameters, "|") {
		raw := slices.IndexFunc(fields, func(f field) bool { return bareName(f.name) == name })
		adjusted := slices.IndexFunc(fields, func(f field) bool { return bareName(f.name) == name+"_adjusted" })
		if raw < 0 || adjusted < 0 {
			continue
		}
		if hasValues(adjusted) {
			fields[raw].holds = quantity.Quantity{Role: quantity.Identifier}
			notes = append(notes, fmt.Sprintf("Column %q is used in place of %q.", fields[adjusted].name, fields[raw].name))
		} else {
			fields[adjusted].holds = quantity.Quantity{Role: quantity.Identifier}
		}
	}
	return notes
}
