package study

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml/earth"
	"ecotone/ml/evaluate"
	"ecotone/ml/leak"
	"ecotone/ml/quantity"
)

// DefaultBlockDegrees is the side of the largest blocks that are held out unasked.
const DefaultBlockDegrees = 10

// Split is the folds of a study.
type Split struct {
	Folds   evaluate.Folds
	Groups  evaluate.Groups // the rows that are held out together
	HeldOut string          // what those are, such as "stations"
	How     string          // such as "5 folds, whole stations held out"
	Trials  []Trial         // if the program chose the groups: its choice, and then the others that it tried
	Notes   []string        // on what the folds cannot test
}

// Trial is how often a row's nearest neighbour has its class, with some groups held out.
type Trial struct {
	HeldOut  string // ShuffledRows if none
	Accuracy float64
}

// ShuffledRows is what is held out where rows are not grouped.
const ShuffledRows = "shuffled rows"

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
	split, key, err := sp.follow(ctx, s.Validation)
	return split, recipe.At("validation."+key, err)
}

type splitter struct {
	rows  *Rows
	count int
	seed  uint64
}

// follow splits as v says, and returns the key of v that it went by.
func (sp splitter) follow(ctx context.Context, v recipe.Validation) (split *Split, key string, err error) {
	switch {
	case v.PastOnly:
		split, err = sp.forward(v.Folds)
		return split, "past_only", err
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
	case v.BlockKm != 0:
		split, err = sp.byKilometres(v.BlockKm)
		return split, "block_km", err
	case sp.rows.HoldOut != "":
		split, err = sp.byFewGroups(sp.rows.HoldOut)
	default:
		split, err = sp.safest(ctx)
	}
	return split, "folds", err
}

func (sp splitter) shuffled() (*Split, error) {
	folds, err := evaluate.Shuffled(sp.rows.Data.Y, sp.count, sp.seed)
	how := fmt.Sprintf("%d folds of %s", sp.count, ShuffledRows)
	return &Split{Folds: folds, Groups: evaluate.Singly(len(sp.rows.Source)), HeldOut: ShuffledRows, How: how}, err
}

func (sp splitter) grouped(groups evaluate.Groups, what string) (*Split, error) {
	folds, err := evaluate.Grouped(groups.Of, sp.count, sp.seed)
	if err != nil {
		return nil, fmt.Errorf("cannot hold out whole %s: %w", what, err)
	}
	return &Split{Folds: folds, Groups: groups, HeldOut: what, How: wholeGroups(sp.count, what)}, nil
}

// byName holds out the groups of a column.
func (sp splitter) byName(name string) (*Split, error) {
	sheet := sp.rows.Sheet
	j, err := sheet.Find(name)
	if err != nil {
		return nil, err
	}
	column := sheet.Columns[j]
	return sp.grouped(sp.rows.groupsOf(column), groupsName(column.Name, sheet.Quantities[j].Role))
}

// byFewGroups is byName, with fewer folds if there are too few groups.
func (sp splitter) byFewGroups(name string) (*Split, error) {
	for few := sp; few.count >= 2; few.count-- {
		if split, err := few.byName(name); err == nil {
			return split, nil
		}
	}
	return sp.byName(name)
}

func (sp splitter) byKilometres(side float64) (*Split, error) {
	p, ok := sp.rows.Sheet.Plane()
	if !ok || p.Role != quantity.Easting {
		return nil, sp.rows.Sheet.Faultf("blocks in kilometres need columns with the roles easting and northing")
	}
	x, y := sp.rows.Positions(p)
	return sp.grouped(leak.Blocks(x, y, 1000*side), sp.rows.Sheet.blocksName(p, 1000*side))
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
	return sp.grouped(evaluate.GroupsOf(places), fmt.Sprintf("%g° blocks", degrees))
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
	how := fmt.Sprintf("%d folds given by %s", folds.Count, column.Name)
	groups := evaluate.GroupsOf(folds.Of)
	return &Split{Folds: folds, Groups: groups, HeldOut: "the folds in " + column.Name, How: how}, nil
}
