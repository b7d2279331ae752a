package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/ml/grid"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// gridFile says how to open a grid. No file stays open between jobs, so others are free to move or replace it.
type gridFile struct {
	File    string
	Options read.Options
	Edition int64
	Months  bool // its steps of time become twelve variables
}

func (f gridFile) open(ctx context.Context) (grid.Grid, error) {
	g, err := study.OpenGrid(ctx, recipe.Source{File: f.File, Options: f.Options})
	if err != nil || !f.Months || g.Header().Time.Values == nil {
		return g, err
	}
	months, err := grid.Monthly(g, f.Options.Period)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", g.Header().Name, err), g.Close())
	}
	return months, nil
}

// outline is what a grid says of itself, and a few of its cells.
type outline struct {
	header *grid.Header
	sample *table.Table
}

// The size of the strips in which a sample is sought, and of the sample.
const (
	sampledStrip = 1 << 14
	sampleRows   = 500
)

// Compute returns the outline of the grid.
func (f gridFile) Compute(ctx context.Context, _ *stage.Cache) (*outline, error) {
	g, err := f.open(ctx)
	if err != nil {
		return nil, err
	}
	defer g.Close() //nolint:errcheck // nothing was written
	return outlineOf(ctx, g)
}

func outlineOf(ctx context.Context, g grid.Grid) (*outline, error) {
	h := g.Header()
	// The middle of a layer is likelier to have values than its edge, and a sample should lack no variable.
	strips := h.Layer(0, 0, 1).Strips(sampledStrip)
	var best *grid.Part
	for i, w := range slices.Concat(strips[len(strips)/2:], strips[:len(strips)/2], h.Strips(stripCells)) {
		part, err := grid.Rows(ctx, g, w, h.All())
		if err != nil {
			return nil, err
		}
		if part.Rows > 0 && (best == nil || emptyColumns(part.Table) < emptyColumns(best.Table)) {
			best = part
		}
		if best != nil && (emptyColumns(best.Table) == 0 || i >= min(len(strips), mostSampledStrips)) {
			break
		}
	}
	if best == nil {
		return nil, fmt.Errorf("%s: every cell of the grid is empty", h.Name)
	}
	sample, err := best.Take(ctx, sampledRows(best.Table))
	sample.Notes = h.Notes
	return &outline{header: h, sample: sample}, err
}

// mostSampledStrips is how far the search for a better sample goes, once there is one.
const mostSampledStrips = 64

func emptyColumns(t *table.Table) (n int) {
	for _, c := range t.Columns {
		if c.IsEmpty() {
			n++
		}
	}
	return n
}

// sampledRows returns evenly spread rows, and the first in which each column has a value.
func sampledRows(t *table.Table) (rows []int) {
	for row := 0; row < t.Rows; row += t.Rows/sampleRows + 1 {
		rows = append(rows, row)
	}
	for _, c := range t.Columns {
		for row := range t.Rows {
			if c.Text(row) != "" {
				rows = append(rows, row)
				break
			}
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

func (in *Input) readGrid(ctx context.Context) error {
	source := in.settings.Source
	if source.HasLine() || in.study.Holds(source) {
		return read.ErrNotGrid
	}
	in.file = gridFile{
		File: source.File, Options: source.Options, Edition: source.Edition, Months: in.study.NeedsMonths(ctx, in.Model),
	}
	o, err := in.outline(ctx)
	if err != nil {
		return err
	}
	if len(source.Keep)+len(source.Exclude) > 0 {
		return recipe.At(in.name, errors.New("the cells of a grid are chosen with where, and not by lists of rows"))
	}
	source, unitNotes := in.study.WithInheritedUnits(source, o.sample)
	if unitNotes != nil {
		in.file.Options = source.Options
		if o, err = in.outline(ctx); err != nil {
			return err
		}
	}
	if in.plain, err = in.study.NewSheet(ctx, o.sample, source); err != nil {
		return err
	}
	in.plain.Notes = append(unitNotes, in.plain.Notes...)
	in.Grid = o.header
	in.Sheet, err = in.plain.Computed(ctx, in.name, source)
	return err
}

// outline returns that of the input's file.
func (in *Input) outline(ctx context.Context) (*outline, error) {
	if !in.once {
		return study.Get(ctx, in.study, stage.Byproduct(in.file))
	}
	in.closeSampled()
	g, err := in.file.open(ctx)
	if err != nil {
		return nil, err
	}
	in.sampled = g
	return outlineOf(ctx, g)
}

func (in *Input) closeSampled() {
	if in.sampled != nil {
		_ = in.sampled.Close() // nothing was written
		in.sampled = nil
	}
}

// openGrid opens the input's grid for one job.
func (in *Input) openGrid(ctx context.Context) (grid.Grid, error) {
	if g := in.sampled; g != nil {
		in.sampled = nil
		return g, nil
	}
	g, err := in.file.open(ctx)
	if err != nil {
		return nil, err
	}
	h := g.Header()
	hasSameName := func(a, b grid.Variable) bool { return a.Name == b.Name }
	if h.Layer(0, 0, 1) != in.Grid.Layer(0, 0, 1) || h.Cells() != in.Grid.Cells() ||
		!slices.EqualFunc(h.Variables, in.Grid.Variables, hasSameName) {
		return nil, errors.Join(fmt.Errorf("%s has changed since it was opened; open it again", h.Name), g.Close())
	}
	return g, nil
}
