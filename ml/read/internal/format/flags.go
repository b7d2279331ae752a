package format

import (
	"slices"
	"strings"
)

// A FlagScheme says which of a set of quality flags condemn a value.
type FlagScheme struct {
	Name  string // as in "its WOCE flags"
	Bad   func(flag string) bool
	Marks string // the flags, of one character each, that may be written before a number in its own cell
}

// BadFlags is the scheme in which the listed flags, separated by bars, are bad.
// A whole number may be written with decimals, as 4.0.
func BadFlags(name, list string) FlagScheme {
	bad := strings.Split(list, "|")
	return FlagScheme{Name: name, Bad: func(flag string) bool { return slices.Contains(bad, wholeFlag(flag)) }}
}

// wholeFlag returns a flag without any decimals that are all zero.
func wholeFlag(flag string) string {
	if whole, decimals, ok := strings.Cut(flag, "."); ok && strings.Trim(decimals, "0") == "" {
		return whole
	}
	return flag
}

// FlagRule says that one column holds the quality flags of another. Several
// rules may judge one column, and one column may judge several. A column that
// judges itself has its flags in its cells, as the scheme's Marks.
type FlagRule struct {
	Value, Flag int // column indexes
	Scheme      FlagScheme
}
