package study

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"ecotone/app/study/recipe"
	"ecotone/ml/names"
	"ecotone/ml/table"
)

// Group is columns of a sheet that belong together, such as twelve months.
type Group struct {
	Name    string // as a recipe can give it: the recipe's own name, or a run such as T01..T12
	Columns []string
	Holds   recipe.Holds // empty if unknown
}

// shortestRun is how many numbered columns in a row make a group.
const shortestRun = 3

// groups returns the recipe's groups, and the runs among the other columns.
func (s *Study) groups(sheet *Sheet) ([]Group, error) {
	var groups []Group
	all, taken := sheet.Names(), make([]bool, len(sheet.Columns))
	for i, g := range s.recipe.Data.Groups {
		group, err := sheet.Resolve(g)
		if err != nil {
			return nil, s.recipe.Blame(fmt.Sprintf("data.group.%d.columns", i), err)
		}
		for _, name := range group.Columns {
			taken[slices.Index(all, name)] = true
		}
		groups = append(groups, group)
	}
	for first := 0; first < len(all); first++ {
		stem, number := numbered(all[first])
		end := first
		for ; end < len(all) && !taken[end] && sheet.Columns[end].Type == table.Number; end++ {
			if nextStem, next := numbered(all[end]); number < 0 || nextStem != stem || next != number+end-first {
				break
			}
		}
		if end-first >= shortestRun {
			groups = append(groups, Group{Name: all[first] + ".." + all[end-1], Columns: all[first:end], Holds: guessHolds(stem, sheet.Columns[first:end])})
			first = end - 1
		}
	}
	return groups, nil
}

// Resolve finds a recipe's group in the sheet.
func (s *Sheet) Resolve(g recipe.Group) (Group, error) {
	columns, err := names.Select("column", g.Columns, s.Names())
	switch _, unknown := s.Find(g.Name); {
	case err != nil:
	case unknown == nil:
		err = fmt.Errorf("the group %s has the name of a column", g.Name)
	case g.Holds != "" && len(columns) != 12:
		err = fmt.Errorf("monthly %s needs 12 columns, and the group %s has %d", g.Holds, g.Name, len(columns))
	}
	return Group{Name: g.Name, Columns: take(s.Names(), columns), Holds: g.Holds}, err
}

// numbered splits a name such as "T07", "prec_7_mm" or "Tavg Jul" into the rest of it and its last number or month.
// The number is -1 if there is none.
func numbered(name string) (stem string, number int) {
	name = strings.ToLower(name)
	if end := strings.LastIndexFunc(name, unicode.IsDigit) + 1; end > 0 {
		start := len(strings.TrimRight(name[:end], "0123456789"))
		if n, err := strconv.Atoi(name[start:end]); err == nil {
			return name[:start] + name[end:], n
		}
	}
	for month := time.January; month <= time.December; month++ {
		full := strings.ToLower(month.String())
		for _, spelling := range []string{full, full[:3]} {
			if before, after, found := strings.Cut(name, spelling); found {
				return before + after, int(month)
			}
		}
	}
	return name, -1
}

// Abbreviate writes some of the features, with the name of a group in place of its columns where that means the same.
func Abbreviate(chosen, features []string, groups []Group) []string {
	short := slices.Clone(chosen)
	for _, g := range groups {
		// A run takes in whatever lies between its ends, and the features may be in another order than the file.
		if run, _ := names.Select("", []string{g.Name}, features); run != nil && !slices.Equal(take(features, run), g.Columns) {
			continue
		}
		if at := slices.Index(short, g.Columns[0]); at >= 0 && !slices.ContainsFunc(g.Columns, func(c string) bool { return !slices.Contains(short, c) }) {
			short[at] = g.Name
			short = slices.DeleteFunc(short, func(name string) bool { return slices.Contains(g.Columns, name) })
		}
	}
	return short
}
