package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/words"
	"ecotone/ml/formula"
	"ecotone/ml/quantity"
)

// Picked is some rows of a source's sheet.
type Picked struct {
	Rows []bool
	Rule string // if not empty, a condition that may hold in just those rows, such as the outline that was drawn
}

// The most rows that are listed where a rule could name them, and the most cells that a source's lists may have.
const (
	mostListed      = 200
	mostListedCells = 30_000
)

// Narrowed returns the filter of a source, changed so that it keeps only the picked rows, or else excludes them.
// Whole stations and large outlines join its condition, and other rows are listed.
func (s *Study) Narrowed(ctx context.Context, source string, picked Picked, keep bool) (recipe.Filter, error) {
	return s.narrowed(ctx, source, s.recipe.Sources()[source].Filter, picked, keep)
}

// narrowed is Narrowed, starting from the filter f.
func (s *Study) narrowed(ctx context.Context, source string, f recipe.Filter, picked Picked, keep bool) (
	recipe.Filter, error,
) {
	sheet, err := s.Source(ctx, source)
	if err != nil {
		return f, err
	}
	n := count(picked.Rows)
	switch {
	case keep && n == 0, !keep && n == sheet.Rows:
		return f, errors.New("that would leave no rows")
	}
	rules := sheet.stationRules(picked.Rows)
	if n > mostListed {
		rules = append(rules, picked.Rule)
	}
	for _, rule := range rules {
		holds, undecided, err := sheet.test(ctx, rule)
		if err != nil || undecided > 0 || !slices.Equal(holds, picked.Rows) {
			continue
		}
		if !keep {
			rule = "not (" + rule + ")"
		}
		f.Where = formula.And(f.Where, rule)
		_, err = formula.Parse(f.Where) // it may have grown too long
		return f, err
	}
	file, err := s.File(ctx, source)
	if err != nil {
		return f, err
	}
	return withList(f, file, sheet, picked.Rows, keep)
}

// withList adds to a filter the list of the picked rows of a sheet, which is a part of the file.
func withList(f recipe.Filter, file, sheet *Sheet, picked []bool, keep bool) (recipe.Filter, error) {
	var rows []int
	for row, on := range picked {
		if on {
			rows = append(rows, sheet.FileRow(row))
		}
	}
	tooMany := fmt.Errorf("%s are too many to list; choose them with a filter", words.Count(len(rows), "row"))
	if len(rows) > mostListedCells {
		return f, tooMany
	}
	if keep { // all that is picked is in any earlier list
		f.Keep = []recipe.RowList{file.list(rows)}
	} else {
		f.Exclude = append(slices.Clone(f.Exclude), file.list(rows))
	}
	cells := 0
	for _, list := range slices.Concat(f.Keep, f.Exclude) {
		cells += len(list.Rows) * len(list.Columns)
	}
	if cells > mostListedCells {
		return f, tooMany
	}
	return f, nil
}

// stationRules returns conditions for the stations that the picked rows are of, the shortest first.
func (s *Sheet) stationRules(picked []bool) []string {
	station := s.First(quantity.Station)
	if station == nil {
		return nil
	}
	codes, levels := station.Categories()
	var stations []string
	seen := make([]bool, len(levels))
	for row, code := range codes {
		if picked[row] && code >= 0 && !seen[code] {
			seen[code] = true
			stations = append(stations, levels[code])
		}
	}
	stations = Sorted(stations)
	among := formula.Among(station, stations)
	if _, err := station.Numbers(); err != nil || len(stations) < 3 {
		return []string{among}
	}
	run := fmt.Sprintf("%s <= %s <= %s", stations[0], formula.Name(station.Name), stations[len(stations)-1])
	return []string{run, among}
}
