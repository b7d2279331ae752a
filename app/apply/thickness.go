package apply

import (
	"context"
	"math"
	"slices"

	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/grid"
)

// Thickness is how much of each column of water under a window one class takes up.
type Thickness struct {
	Metres     []float32 // NaN where nothing is classified
	Unfamiliar []float32 // the part of those that is unlike the training rows
}

// Thickness returns the stage of each class's thickness under a window that Thinned gave.
func (t *Target) Thickness(w grid.Window) stage.Stage[[]Thickness] {
	w.Depth = 0
	return stage.Byproduct(thicknessSpec{Fit: t.Predictor.Fit, Target: t, Window: w})
}

type thicknessSpec layerSpec

func (s thicknessSpec) Compute(ctx context.Context, _ *stage.Cache) ([]Thickness, error) {
	t, top := s.Target, s.Window
	levels := slices.Repeat([]grid.Window{top}, t.Grid.Depth.Len())
	for depth := range levels {
		levels[depth].Depth = depth
	}
	classes := make([]Thickness, len(t.Rows.Classes))
	for class := range classes {
		classes[class].Metres = slices.Repeat([]float32{float32(math.NaN())}, top.Cells())
		classes[class].Unfamiliar = make([]float32, top.Cells())
	}
	isWater := make([]bool, top.Cells())
	return classes, t.EachIn(ctx, levels, func(p *Part) error {
		height := t.heights(p)
		for row, class := range p.Answer.Class {
			if class == ml.NoClass {
				continue
			}
			i := top.Index(p.Cells[row])
			if !isWater[i] {
				isWater[i] = true
				for _, c := range classes {
					c.Metres[i] = 0
				}
			}
			classes[class].Metres[i] += float32(height(row))
			if p.Answer.IsUnfamiliar(row) {
				classes[class].Unfamiliar[i] += float32(height(row))
			}
		}
		return nil
	})
}
