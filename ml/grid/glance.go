package grid

import (
	"context"
	"math"
	"slices"
)

// Glance returns some values of a variable from a few small patches of its first layer, without the missing ones.
// It is quick however large the grid is, and may find none.
func Glance(ctx context.Context, g Grid, variable int) ([]float64, error) {
	return glanceAt(ctx, g, variable, 0)
}

// glanceAt is Glance at any step of time.
func glanceAt(ctx context.Context, g Grid, variable, time int) ([]float64, error) {
	const side, enough = 128, 500
	h := g.Header()
	w := Window{Time: time, Width: min(side, h.X.Len()), Height: min(side, h.Y.Len()), Step: 1}
	var found []float64
	for _, quarters := range [][2]int{{2, 2}, {1, 1}, {3, 3}, {1, 3}, {3, 1}} {
		w.X = (h.X.Len() - w.Width) * quarters[0] / 4
		w.Y = (h.Y.Len() - w.Height) * quarters[1] / 4
		values := make([]float64, w.Cells())
		if err := g.Read(ctx, variable, w, values); err != nil {
			return nil, err
		}
		found = append(found, slices.DeleteFunc(values, math.IsNaN)...)
		if len(found) >= enough || w.Cells() == h.X.Len()*h.Y.Len() {
			break
		}
	}
	return found, nil
}
