package format

import (
	"slices"
	"strings"
)

// A FlagScheme says which of a set of quality flags condemn a value.
type FlagScheme struct {
	Name string // as in "its WOCE flags"
	Bad  func(flag string) bool
}

// BadFlags is the scheme in which the listed flags, separated by bars, are bad.
// A whole number may be written with decimals, as 4.0.
func BadFlags(name, list string) FlagScheme {
	bad := strings.Split(list, "|")
	return FlagScheme{Name: name, Bad: func(flag string) bool {
		if whole, decimals, ok := strings.Cut(flag, "."); ok && strings.Trim(decimals, "0") == "" {
			flag = whole
		}
		return slices.Contains(bad, flag)
	}}
}

// FlagRule says that one column holds the quality flags of another. Several
// rules may judge one column, and one column may judge several.
type FlagRule struct {
	Value, Flag int // column indexes
	Scheme      FlagScheme
}
