// Package names resolves the names and globs that people type, and suggests
// what they meant when one is wrong.
package names

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// UnknownError reports a name that is not among the valid ones.
type UnknownError struct {
	What    string // the sort of thing, such as "column"
	Name    string
	Nearest string // empty when nothing is valid
}

func (e *UnknownError) Error() string {
	if e.Nearest == "" {
		return fmt.Sprintf("unknown %s %q; there are none", e.What, e.Name)
	}
	return fmt.Sprintf("unknown %s %q; the nearest is %q", e.What, e.Name, e.Nearest)
}

// Unknown returns the error for name, with the nearest of the valid names.
func Unknown(what, name string, valid []string) error {
	err := &UnknownError{What: what, Name: name}
	best := 0
	for i, v := range valid {
		a, b := fold(name), fold(v)
		// Counting edits alone would put "Salinity" as near to "Station" as to "Salinity_PSU".
		d := 2 * levenshtein.ComputeDistance(a, b)
		if a != "" && b != "" && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a)) {
			d = min(d, 3)
		}
		if i == 0 || d < best {
			best, err.Nearest = d, v
		}
	}
	return err
}

// Find returns the index of name in valid. Letter case and surrounding spaces
// count only where they tell two valid names apart.
func Find(what, name string, valid []string) (int, error) {
	if i := slices.Index(valid, name); i >= 0 {
		return i, nil
	}
	if same := matching(valid, func(v string) bool { return fold(v) == fold(name) }); len(same) == 1 {
		return same[0], nil
	}
	return 0, Unknown(what, name, valid)
}

// Select returns the indices of the valid names that the patterns match,
// pattern by pattern and without repeats. A pattern is a name, a glob with *, ?
// and [...], or a run of neighbours such as T01..T12. One that matches nothing is an error.
func Select(what string, patterns, valid []string) ([]int, error) {
	var chosen []int
	taken := make([]bool, len(valid))
	places := PlacesOf(valid)
	for _, pattern := range patterns {
		var err error
		i, exact := places[pattern]
		if !exact {
			i, err = Find(what, pattern, valid)
		}
		found := []int{i}
		if err != nil {
			found = matching(valid, func(v string) bool { return glob(pattern, v) })
		}
		if len(found) == 0 {
			found = matching(valid, func(v string) bool { return glob(fold(pattern), fold(v)) })
		}
		if first, last, isRun := strings.Cut(pattern, ".."); len(found) == 0 && isRun {
			found, err = run(what, first, last, valid)
		}
		if len(found) == 0 {
			return nil, err
		}
		for _, i := range found {
			if !taken[i] {
				taken[i] = true
				chosen = append(chosen, i)
			}
		}
	}
	return chosen, nil
}

// run returns the indices from one name to another, inclusive.
func run(what, first, last string, valid []string) (indices []int, err error) {
	from, err1 := Find(what, first, valid)
	to, err2 := Find(what, last, valid)
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	if from > to {
		return nil, fmt.Errorf("%s %q comes after %q; write the run the other way round", what, first, last)
	}
	for i := from; i <= to; i++ {
		indices = append(indices, i)
	}
	return indices, nil
}

func fold(s string) string { return strings.ToLower(strings.TrimSpace(s)) }

// glob matches as path.Match does, but a slash, as in "µmol/kg", is not special.
func glob(pattern, name string) bool {
	ok, _ := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00"))
	return ok
}

func matching(valid []string, match func(string) bool) []int {
	var found []int
	for i, v := range valid {
		if match(v) {
			found = append(found, i)
		}
	}
	return found
}

// Of returns the name of each item.
func Of[T any](items []T, name func(T) string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = name(item)
	}
	return all
}

// Pick is Find for a list of named items.
func Pick[T any](what, name string, items []T, nameOf func(T) string) (item T, err error) {
	i, err := Find(what, name, Of(items, nameOf))
	if err != nil {
		return item, err
	}
	return items[i], nil
}
