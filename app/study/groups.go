package study

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml/names"
	"ecotone/ml/table"
)

// Group is columns of a sheet that belong together, such as twelve months.
type Group struct {
	Name    string // as a recipe can give it: the recipe's own name, a run such as T01..T12, or a glob
	Columns []string
	Holds   recipe.Holds // empty if unknown
	Doubt   *UnitDoubt   // nil unless what it holds is a doubtful guess
}

// shortestRun is how many numbered columns in a row make a group.
const shortestRun = 3

// groupsSpec is a sheet with the recipe's groups, and the months and runs among its other columns.
type groupsSpec struct {
	Sheet  stage.Stage[*Sheet]
	Groups []recipe.Group
}

func (g groupsSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	ungrouped, err := g.Sheet.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	sheet, taken := *ungrouped, map[string]bool{}
	add := func(group Group) {
		for _, name := range group.Columns {
			taken[name] = true
		}
		sheet.Groups = append(sheet.Groups, group)
	}
	for i, named := range g.Groups {
		group, err := sheet.Resolve(named)
		if err != nil {
			return nil, recipe.At(fmt.Sprintf("data.group.%d.columns", i), err)
		}
		add(group)
	}
	for _, group := range sheet.monthlyGroups(taken) {
		add(group)
	}
	sheet.noteDoubts()
	sheet.Groups = append(sheet.Groups, sheet.runs(taken)...)
	return &sheet, nil
}

// runs returns the groups of neighbouring columns that are numbered in order, and are not taken.
func (s *Sheet) runs(taken map[string]bool) []Group {
	var groups []Group
	all := s.Names()
	for first := 0; first < len(all); first++ {
		stem, number := numbered(all[first])
		end := first
		for ; end < len(all) && !taken[all[end]] && s.Columns[end].Type == table.Number; end++ {
			if nextStem, next := numbered(all[end]); number < 0 || nextStem != stem || next != number+end-first {
				break
			}
		}
		if end-first >= shortestRun {
			name := all[first] + ".." + all[end-1]
			groups = append(groups, Group{Name: name, Columns: all[first:end]})
			first = end - 1
		}
	}
	return groups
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
	case g.Holds != "":
		columns = s.inCalendarOrder(columns)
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
		run, _ := names.Select("", []string{g.Name}, features)
		if run != nil && !slices.Equal(take(features, run), g.Columns) {
			continue
		}
		if at := slices.Index(short, g.Columns[0]); at >= 0 && names.PlacesOf(short).HasAll(g.Columns) {
			short[at] = g.Name
			short = slices.DeleteFunc(short, names.PlacesOf(g.Columns).Has)
		}
	}
	return short
}
