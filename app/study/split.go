package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml/earth"
	"ecotone/ml/evaluate"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// DefaultBlockDegrees is the side of the blocks held out where rows have positions and no station.
const DefaultBlockDegrees = 10

// Split is the folds of a study.
type Split struct {
	Folds evaluate.Folds
	How   string // such as "5 folds, whole stations (Station) held out"
}

// Split returns the study's folds.
func (s *Study) Split(ctx context.Context) (*Split, error) { return Get(ctx, s, s.split) }

type splitSpec struct {
	Rows       stage.Stage[*Rows]
	Validation recipe.Validation
}

func (s *Study) splitStage(v recipe.Validation) stage.Stage[*Split] {
	v.AlsoShuffled = false
	v.Seed = new(int64(v.RandomSeed()))
	return stage.New(splitSpec{Rows: s.rows, Validation: v})
}

func (s splitSpec) Compute(ctx context.Context, c *stage.Cache) (*Split, error) {
	rows, err := s.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	sp := splitter{rows: rows, count: cmp.Or(s.Validation.Folds, recipe.DefaultFolds), seed: s.Validation.RandomSeed()}
	split, key, err := sp.follow(s.Validation)
	return split, recipe.At("validation."+key, err)
}

type splitter struct {
	rows  *Rows
	count int
	seed  uint64
}

// follow splits as v says, and returns the key of v that it went by.
func (sp splitter) follow(v recipe.Validation) (split *Split, key string, err error) {
	switch {
	case v.Shuffle:
		split, err = sp.shuffled()
	case v.FoldColumn != "":
		split, err = sp.given(v.FoldColumn)
		return split, "fold_column", err
	case v.Group != "":
		split, err = sp.byName(v.Group)
		return split, "group", err
	case v.BlockDegrees != 0:
		split, err = sp.byBlock(v.BlockDegrees)
		return split, "block_degrees", err
	default:
		split, err = sp.safest()
	}
	return split, "folds", err
}

// safest holds out whole years, else stations, else blocks, else rows.
func (sp splitter) safest() (*Split, error) {
	if split, err := sp.byYear(); err == nil {
		return split, nil
	}
	// With few stations or years, fewer folds are safer than splitting one. Stations
	// come first here, since a single cruise may run into a second year.
	ways := []func(splitter) (*Split, error){splitter.byYear}
	if station := sp.rows.Sheet.First(quantity.Station); station != nil {
		ways = slices.Insert(ways, 0, func(sp splitter) (*Split, error) { return sp.byName(station.Name) })
	}
	for _, way := range ways {
		for few := sp; few.count >= 2; few.count-- {
			if split, err := way(few); err == nil {
				return split, nil
			}
		}
	}
	if sp.rows.HoldOut != "" {
		return sp.byName(sp.rows.HoldOut)
	}
	// A regional survey needs smaller blocks to have enough of them.
	for _, degrees := range []float64{DefaultBlockDegrees, 5, 2, 1, 0.5, 0.1} {
		if split, err := sp.byBlock(degrees); err == nil {
			return split, nil
		}
	}
	return sp.shuffled()
}

func (sp splitter) codes(c *table.Column) []int32 {
	codes, _ := c.Categories()
	return take(codes, sp.rows.Source)
}

func (sp splitter) shuffled() (*Split, error) {
	folds, err := evaluate.Shuffled(sp.rows.Data.Y, sp.count, sp.seed)
	return &Split{Folds: folds, How: fmt.Sprintf("%d folds of shuffled rows", sp.count)}, err
}

func grouped[G comparable](sp splitter, groups []G, what string) (*Split, error) {
	folds, err := evaluate.Grouped(groups, sp.count, sp.seed)
	if err != nil {
		return nil, fmt.Errorf("cannot hold out whole %s: %w", what, err)
	}
	return &Split{Folds: folds, How: fmt.Sprintf("%d folds, whole %s held out", sp.count, what)}, nil
}

// byName holds out the groups of a column. Rows with no group form one group.
func (sp splitter) byName(name string) (*Split, error) {
	sheet := sp.rows.Sheet
	column, err := sheet.Find(name)
	if err != nil {
		return nil, err
	}
	what, ok := map[quantity.Role]string{quantity.Station: "stations", quantity.Year: "years"}[sheet.Quantities[column].Role]
	if !ok {
		what = "groups of " + sheet.Columns[column].Name
	}
	return grouped(sp, sp.codes(sheet.Columns[column]), what)
}

func (sp splitter) byYear() (*Split, error) {
	if year := sp.rows.Sheet.First(quantity.Year); year != nil {
		return sp.byName(year.Name)
	}
	dates, err := sp.rows.Sheet.Numbers(sp.rows.Sheet.First(quantity.Date))
	if err != nil || dates == nil {
		return nil, errors.New("the rows have no dates")
	}
	years := make([]int, len(sp.rows.Source))
	for i, days := range take(dates, sp.rows.Source) {
		if !math.IsNaN(days) {
			years[i] = table.Time(days).Year()
		}
	}
	return grouped(sp, years, "years")
}

func (sp splitter) byBlock(degrees float64) (*Split, error) {
	places, err := sp.rows.Places()
	if err != nil {
		return nil, err
	}
	for i, p := range places {
		if places[i] = p.Block(degrees); math.IsNaN(p.Latitude + p.Longitude) {
			places[i] = earth.Place{Latitude: math.Inf(1)} // rows with no position form one block
		}
	}
	return grouped(sp, places, fmt.Sprintf("%g° blocks", degrees))
}

func (sp splitter) given(name string) (*Split, error) {
	index, err := sp.rows.Sheet.Find(name)
	if err != nil {
		return nil, err
	}
	column := sp.rows.Sheet.Columns[index]
	codes, levels := column.Categories()
	codes = take(codes, sp.rows.Source)
	if row := slices.Index(codes, -1); row >= 0 {
		return nil, fmt.Errorf("data row %d has no fold in %s", sp.rows.Source[row]+1, column.Name)
	}
	sorted := slices.SortedFunc(slices.Values(levels), byValueOrName)
	order := make([]int32, len(levels))
	for code, level := range levels {
		place, _ := slices.BinarySearchFunc(sorted, level, byValueOrName)
		order[code] = int32(place)
	}
	for i, code := range codes {
		codes[i] = order[code]
	}
	folds, err := evaluate.Given(codes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", column.Name, err)
	}
	return &Split{Folds: folds, How: fmt.Sprintf("%d folds given by %s", folds.Count, column.Name)}, nil
}
