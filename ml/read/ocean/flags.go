package ocean

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

var (
	unitInName = regexp.MustCompile(`\s*[\[(](.*)[\])]$`)
	odvFlag    = regexp.MustCompile(`^Q[VF]:([^:]+?)(?::(.+?))?(?:_\d+)?$`)
	odvAside   = regexp.MustCompile(`^(?:Q[VF]|Q[VF]:.*|STANDARD_DEV|INFOS)(?:_\d+)?$|^(?:STANDARD_DEV|INFOS):`)
	ecaFlag    = regexp.MustCompile(`^q_(tg|tn|tx|rr|pp|cc|hu|sd|ss|fg|fx|dd|qq)$`)
	qartodFlag = regexp.MustCompile(`^qartod_(.+)_primary_flag$|^(.+)_qartod_(?:rollup|summary|aggregate)(?:_qc|_flag)?$`)
	suffixFlag = regexp.MustCompile(`^(.+?)[_ .](flag_w|flag_i|qc_agg|qc|quality_control|flag|flags|qf|quality)$`)
)

// bareName returns a name in lower case, without any unit after it.
func bareName(name string) string { return strings.ToLower(unitInName.ReplaceAllString(name, "")) }

// fieldIndex holds the first column with each bareName.
type fieldIndex map[string]int

func indexFields(fields []format.Field) fieldIndex {
	index := fieldIndex{}
	for i, field := range slices.Backward(fields) {
		index[bareName(field.Name)] = i
	}
	return index
}

// find returns the column with a bare name, or -1.
func (x fieldIndex) find(name string) int {
	if i, ok := x[name]; ok {
		return i
	}
	return -1
}

// flagFinder pairs columns of flags with the columns that they judge, by name.
type flagFinder struct {
	fields []format.Field
	qc     format.FlagScheme // of names that end in _QC; the zero value if unknown
	index  fieldIndex
	rules  []format.FlagRule
	notes  []string
}

// FindFlags returns a rule for each flag column whose scheme is known, and makes that column an identifier.
// It returns notes on the others.
func FindFlags(fields []format.Field, qc format.FlagScheme) ([]format.FlagRule, []string) {
	f := flagFinder{fields: fields, qc: qc, index: indexFields(fields)}
	for i, field := range fields {
		if m := odvFlag.FindStringSubmatch(field.Name); m != nil {
			f.addODV(i, m[1], m[2])
		} else {
			f.addNamed(i, bareName(field.Name))
		}
	}
	return f.rules, f.notes
}

// addODV handles QV:scheme, which judges the variable before it, QV:scheme:name, and QV:name in ODV's own scheme.
// QF may stand for QV.
func (f *flagFinder) addODV(flag int, schemeName, target string) {
	scheme := Scheme(schemeName)
	if scheme.Bad == nil && target == "" && f.index.find(bareName(schemeName)) >= 0 {
		scheme = Scheme("ODV")
		target = schemeName
	}
	value := f.index.find(bareName(target))
	if target == "" {
		value = variableBefore(f.fields, flag)
	}
	if value >= 0 && target != "SAMPLE" {
		f.add(value, flag, scheme)
	}
}

// variableBefore returns the variable that an ODV column describes, or -1. The variable's error, remarks and
// other flags may come between them.
func variableBefore(fields []format.Field, column int) int {
	const mostAsides = 8
	for i := column - 1; i >= max(0, column-mostAsides); i-- {
		if !odvAside.MatchString(fields[i].Name) {
			return i
		}
	}
	return -1
}

func (f *flagFinder) addNamed(flag int, name string) {
	var scheme format.FlagScheme
	var targets []string
	if m := qartodFlag.FindStringSubmatch(name); m != nil {
		scheme = Scheme("QARTOD")
		targets = []string{m[1] + m[2]}
	} else if m := ecaFlag.FindStringSubmatch(name); m != nil {
		scheme = Scheme("ECA&D")
		targets = m[1:2]
	} else if m := suffixFlag.FindStringSubmatch(name); m != nil {
		targets = m[1:2]
		switch m[2] {
		case "flag_w":
			scheme = Scheme("WOCE")
		case "flag_i":
			scheme = Scheme("IGOSS")
		case "qc_agg":
			scheme = Scheme("QARTOD")
		case "qc", "quality_control":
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
		} else if scheme.Bad == nil && f.fields[flag].Scheme.Bad == nil && quantity.Named(target, "").HasUnit() {
			f.add(flag, flag, scheme) // such as Salinity_Flag beside Salinity_PSU
		}
	}
}

func (f *flagFinder) add(value, flag int, scheme format.FlagScheme) {
	const mostNotes = 5
	if stated := f.fields[flag].Scheme; stated.Bad != nil {
		scheme = stated
	}
	if scheme.Bad != nil {
		f.fields[flag].Holds = quantity.Quantity{Role: quantity.Identifier}
		f.rules = append(f.rules, format.FlagRule{Value: value, Flag: flag, Scheme: scheme})
	} else if len(f.notes) < mostNotes {
		f.notes = append(f.notes, fmt.Sprintf("Column %q seems to hold quality flags, but their scheme is not known, "+
			"so no value is left out.", f.fields[flag].Name))
	}
}

// FlagsInCells returns rules for a table in which any cell may start with a flag of the scheme, as in ?33.1.
func FlagsInCells(fields []format.Field, scheme format.FlagScheme) []format.FlagRule {
	rules := make([]format.FlagRule, len(fields))
	for i := range rules {
		rules[i] = format.FlagRule{Value: i, Flag: i, Scheme: scheme}
	}
	return rules
}
