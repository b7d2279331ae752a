package apply

import (
	"context"
	"math"
	"slices"

	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/grid"
)

// Layer is what a map shows of a target: the answers for each row of a table, or each cell of a window of a grid.
type Layer struct {
	Window     grid.Window
	Class      []int32   // ml.NoClass where there is none
	Confidence []float64 // NaN there
	Unfamiliar []bool
}

func newLayer(w grid.Window, n int) *Layer {
	return &Layer{
		Window:     w,
		Class:      slices.Repeat([]int32{ml.NoClass}, n),
		Confidence: slices.Repeat([]float64{math.NaN()}, n),
		Unfamiliar: make([]bool, n),
	}
}

// layerOf returns the answers of a part, by its rows.
func layerOf(p *Part) *Layer {
	l := &Layer{Class: p.Answer.Class, Confidence: p.Answer.Confidences(), Unfamiliar: make([]bool, p.Sheet.Rows)}
	for row := range l.Unfamiliar {
		l.Unfamiliar[row] = p.Answer.IsUnfamiliar(row)
	}
	return l
}

// set copies one answer from another layer.
func (l *Layer) set(i int, from *Layer, j int) {
	l.Class[i] = from.Class[j]
	l.Confidence[i] = from.Confidence[j]
	l.Unfamiliar[i] = from.Unfamiliar[j]
}

// add puts answers for the rows of a part in their places.
func (l *Layer) add(p *Part, byRow *Layer) {
	for row := range byRow.Class {
		if p.Cells == nil {
			l.set(row, byRow, row)
		} else {
			l.set(l.Window.Index(p.Cells[row]), byRow, row)
		}
	}
}

// Thinned returns the window of one layer of the target's grid, with about the given number of cells at most.
// It is the zero window for a table.
func (t *Target) Thinned(time, depth, cells int) grid.Window {
	if t.Grid == nil {
		return grid.Window{}
	}
	step := math.Ceil(math.Sqrt(float64(t.Grid.X.Len()*t.Grid.Y.Len()) / float64(cells)))
	return t.Grid.Layer(time, depth, int(step))
}

// blankLayer returns a layer with no answers yet, for a window that Thinned gave.
func (t *Target) blankLayer(w grid.Window) *Layer {
	if t.Grid == nil {
		return newLayer(w, t.Sheet.Rows)
	}
	return newLayer(w, w.Cells())
}

// eachOf is Each for a window that Thinned gave.
func (t *Target) eachOf(ctx context.Context, w grid.Window, use func(*Part) error) error {
	if t.Grid == nil {
		return t.Each(ctx, use)
	}
	return t.EachIn(ctx, []grid.Window{w}, use)
}

type layerSpec struct {
	Fit    stage.Stage[*ml.Fitted]
	Target *Target
	Window grid.Window
}

func (s layerSpec) Compute(ctx context.Context, _ *stage.Cache) (*Layer, error) {
	layer := s.Target.blankLayer(s.Window)
	return layer, s.Target.eachOf(ctx, s.Window, func(p *Part) error {
		layer.add(p, layerOf(p))
		return nil
	})
}

// Layer returns the stage of the answers in a window that Thinned gave.
func (t *Target) Layer(w grid.Window) stage.Stage[*Layer] {
	return stage.Byproduct(layerSpec{Fit: t.Predictor.Fit, Target: t, Window: w})
}

// Sample returns the answers for about so many cells at most, spread over the first layer of a grid.
func (t *Target) Sample(ctx context.Context, cells int) (*Part, error) {
	r, err := t.newReader(ctx)
	if err != nil {
		return nil, err
	}
	defer r.close()
	return r.window(ctx, t.Thinned(0, 0, cells))
}
