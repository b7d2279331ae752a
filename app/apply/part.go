package apply

import (
	"context"
	"math"
	"slices"

	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/tuning"
	"ecotone/ml"
	"ecotone/ml/grid"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// Part is some rows of a target with the model's answers: all of a table, or those of a window of a grid.
type Part struct {
	// Sheet has the coordinates of a grid's cells, but only those of its variables that are needed.
	Sheet  *study.Sheet
	Answer *study.Answer
	Truth  []int32 // as study.Truth gives it; nil if the target has no label

	Window grid.Window
	Cells  []grid.Cell // by row; nil for a table

	features ml.Matrix
}

// Table returns the part's columns, and then those of the answers.
func (p *Part) Table(ctx context.Context) (*table.Table, error) {
	if p.Cells != nil {
		if _, err := (&grid.Part{Table: p.Sheet.Table}).Tidy(ctx); err != nil {
			return nil, err
		}
	}
	t := *p.Sheet.Table
	t.Columns = nil
	answers := &table.Table{Columns: p.Answer.Columns}
	names := read.ExtendedNames(p.Sheet.Names(), answers.Names())
	for j, c := range slices.Concat(p.Sheet.Columns, answers.Columns) {
		t.Columns = append(t.Columns, new(*c))
		t.Columns[j].Name = names[j]
	}
	return &t, nil
}

// Spread returns a column of the answers as the values of the part's window. Those of text are its codes.
func (p *Part) Spread(c *table.Column) []float64 {
	values := slices.Repeat([]float64{math.NaN()}, p.Window.Cells())
	for row, cell := range p.Cells {
		switch {
		case p.Answer.Class[row] == ml.NoClass:
		case c.Type == table.Text:
			values[p.Window.Index(cell)] = float64(c.Codes[row])
		default:
			values[p.Window.Index(cell)] = c.Values[row]
		}
	}
	return values
}

// answer classifies the rows of a sheet, in which the target's column j is at place[j].
func (t *Target) answer(ctx context.Context, sheet *study.Sheet, place []int) (*Part, error) {
	inputs := &table.Table{Rows: sheet.Rows}
	for _, j := range t.Match.Inputs {
		inputs.Columns = append(inputs.Columns, sheet.Columns[place[j]])
	}
	x, err := t.Match.Batch(ctx, inputs)
	if err != nil {
		return nil, sheet.Fault(err)
	}
	if t.Grid != nil && t.Predictor.Fills() {
		emptyIncomplete(x)
	}
	part := &Part{Sheet: sheet, features: x}
	if t.Match.Label >= 0 {
		part.Truth = t.study.Truth(t.Rows, sheet.Columns[place[t.Match.Label]])
	}
	part.Answer, err = t.Predictor.Answer(ctx, x)
	return part, err
}

// emptyIncomplete empties each row that lacks a feature. A gap in a grid is a mask, such as land, and is not filled.
func emptyIncomplete(x ml.Matrix) {
	for i := range x.Rows {
		if row := x.Row(i); slices.ContainsFunc(row, math.IsNaN) {
			for j := range row {
				row[j] = math.NaN()
			}
		}
	}
}

// tableSpec is the answers for all of a table.
type tableSpec struct {
	Fit    stage.Stage[*ml.Fitted]
	Target *Target
}

func (s tableSpec) Compute(ctx context.Context, _ *stage.Cache) (*Part, error) {
	return s.Target.answer(ctx, s.Target.Sheet, ml.UpTo(len(s.Target.Sheet.Columns)))
}

// Whole returns the answers for a target that is a table.
func (t *Target) Whole(ctx context.Context) (*Part, error) {
	return result(ctx, t, tableSpec{Fit: t.Predictor.Fit, Target: t})
}

// A strip has at most so many cells, and so many values, which bounds the memory that a grid takes.
const (
	stripCells  = 1 << 16
	stripValues = 1 << 20
)

// Each calls use with every part of the target, in order and one at a time.
func (t *Target) Each(ctx context.Context, use func(*Part) error) error {
	if t.Grid != nil {
		const largeLayer = 4_000_000 // values; the readers' caches grow with it
		if t.Grid.Layer(0, 0, 1).Cells()*len(t.Grid.Variables) > largeLayer {
			defer tuning.SpareMemory()()
		}
		return t.EachIn(ctx, t.Grid.Strips(math.MaxInt), use)
	}
	whole, err := t.Whole(ctx)
	if err != nil {
		return err
	}
	return use(whole)
}

// EachIn is Each for some windows of a grid. It classifies several strips of them at once.
func (t *Target) EachIn(ctx context.Context, windows []grid.Window, use func(*Part) error) error {
	r, err := t.newReader(ctx)
	if err != nil {
		return err
	}
	defer r.close()
	var strips []grid.Window
	for _, w := range windows {
		strips = append(strips, w.Strips(min(stripCells, stripValues/(len(r.roles)+len(t.Predictor.Header()))))...)
	}
	meter := progress.Start(ctx, "Classifying "+t.Title, int64(len(strips)))
	quiet := progress.With(ctx, nil)
	return parallel.InOrder(ctx, len(strips),
		func(i int) (*Part, error) { return r.window(quiet, strips[i]) },
		func(part *Part) error {
			meter.Add(1)
			return use(part)
		})
}
