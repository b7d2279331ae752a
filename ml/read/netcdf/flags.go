package netcdf

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/ocean"
)

// This file follows the CF conventions, sections 3.4 and 3.5.

// badWords are the words with which a flag's meaning calls a value bad, doubtful or absent.
const badWords = "bad|fail|failed|failure|suspect|suspicious|questionable|doubtful|dubious|improbable|uncertain|" +
	"wrong|erroneous|invalid|rejected|unusable|spike|outlier|out|outside|missing"

// goodWords do so after "no" or "not".
const goodWords = "good|valid|usable|reported|sampled"

// condemns reports whether a flag's meaning, such as probably_bad_data, calls a value bad, doubtful or absent.
func condemns(meaning string) bool {
	words := strings.FieldsFunc(strings.ToLower(meaning), func(r rune) bool { return !unicode.IsLetter(r) })
	negated := false
	for _, word := range words {
		if negated && phrase.OneOf(word, goodWords) || !negated && phrase.OneOf(word, badWords) {
			return true
		}
		negated = phrase.OneOf(word, "no|not")
	}
	return false
}

// statedScheme returns the scheme that a variable's flag_meanings spell out, or the zero value.
func statedScheme(v *cdf.Variable) format.FlagScheme {
	meanings := splitList(v.Attribute("flag_meanings"))
	values := flagValues(v)
	masks := v.AttributeNumbers("flag_masks")
	switch {
	case len(meanings) == 0:
		return format.FlagScheme{}
	case meanings[0] == "accepted" && strings.Contains(v.Attribute("flag_meanings"), "inversion"):
		return ocean.Scheme("WOD") // its meanings only name the checks that failed
	case len(masks) == len(meanings):
		return maskScheme(meanings, masks, v.AttributeNumbers("flag_values"))
	case len(values) != len(meanings):
		return format.FlagScheme{}
	}
	var bad []string
	for i, meaning := range meanings {
		if condemns(meaning) {
			bad = append(bad, values[i])
		}
	}
	return format.FlagScheme{Name: "quality", Bad: func(flag string) bool { return slices.Contains(bad, flag) }}
}

// maskScheme is the scheme of a field of bits. A meaning holds if its bits are set or, given values, equal its value.
func maskScheme(meanings []string, masks, values []float64) format.FlagScheme {
	var bad []int
	for i, meaning := range meanings {
		if condemns(meaning) {
			bad = append(bad, i)
		}
	}
	return format.FlagScheme{Name: "quality", Bad: func(flag string) bool {
		bits, err := strconv.ParseInt(flag, 10, 64)
		return err == nil && slices.ContainsFunc(bad, func(i int) bool {
			set := bits & int64(masks[i])
			if len(values) == len(masks) {
				return set == int64(values[i])
			}
			return set != 0
		})
	}}
}

// flagValues returns a variable's flag_values as its cells spell them.
func flagValues(v *cdf.Variable) []string {
	var values []string
	for _, x := range v.AttributeNumbers("flag_values") {
		if v.IsText() && x >= '0' {
			values = append(values, string(rune(x)))
		} else {
			values = append(values, strconv.FormatFloat(x, 'f', -1, 64))
		}
	}
	for _, word := range splitList(v.Attribute("flag_values")) {
		values = append(values, strings.TrimSuffix(word, "b")) // as CDL writes a byte
	}
	return values
}

// splitList splits an attribute at its spaces, and at the commas that some files add.
func splitList(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// findFlags pairs the columns with their flags: those that a variable lists as ancillary, and those whose names
// say so. qc is the scheme of a name that ends in _QC where the file gives no meanings.
func (a *arrays) findFlags(file *cdf.File, qc format.FlagScheme) {
	columns := map[string]int{}
	for i, f := range a.Fields {
		columns[f.Name] = i
	}
	paired := map[[2]int]bool{}
	add := func(rule format.FlagRule) {
		pair := [2]int{rule.Value, rule.Flag}
		if !paired[pair] && rule.Value != rule.Flag {
			paired[pair] = true
			a.Flags = append(a.Flags, rule)
			a.Fields[rule.Flag].Holds = quantity.Quantity{Role: quantity.Identifier}
		}
	}
	for i, f := range a.Fields {
		v := file.Variable(f.Name)
		if v == nil || v.IsText() { // the flag of a bottle's name describes the bottle
			continue
		}
		const mostAncillaries = 64 // each may cost a test in every row
		ancillaries := splitList(v.Attribute("ancillary_variables"))
		for _, name := range ancillaries[:min(len(ancillaries), mostAncillaries)] {
			flag, ok := columns[name]
			if !ok {
				continue
			}
			if scheme := ancillaryScheme(a.Fields[flag], qc); scheme.Bad != nil {
				add(format.FlagRule{Value: i, Flag: flag, Scheme: scheme})
			} else if strings.HasPrefix(name, f.Name+"_") && !ocean.UsesAdjusted(a.Fields[flag]) {
				a.Fields[flag].Holds = quantity.Quantity{Role: quantity.Identifier} // such as its error
			}
		}
	}
	rules, notes := ocean.FindFlags(a.Fields, qc)
	for _, rule := range rules {
		if v := file.Variable(a.Fields[rule.Value].Name); v != nil && !v.IsText() {
			add(rule)
		}
	}
	a.Notes = append(a.Notes, notes...)
}

// ancillaryScheme returns the scheme of an ancillary variable, or the zero value if it holds no known flags.
func ancillaryScheme(f format.Field, qc format.FlagScheme) format.FlagScheme {
	switch {
	case f.Scheme.Bad != nil:
		return f.Scheme
	case strings.HasSuffix(f.Stated.StandardName, "_quality_flag"): // these standard names are QARTOD's tests
		return ocean.Scheme("QARTOD")
	case strings.HasSuffix(strings.ToLower(f.Name), "_qc"):
		return qc
	}
	return format.FlagScheme{}
}
