package ocean

import (
	"context"
	"math"
	"slices"

	"ecotone/ml/parallel"
)

// smooth filters a grid down and along the track, as the gridding asks. What is unknown stays so.
func (s *Section) smooth(ctx context.Context, g *grid) (err error) {
	if width := s.gridding.SmoothDown; width > 0 {
		byLevel, err := gaussian(ctx, g.ys, transposed(g.values), width)
		if err != nil {
			return err
		}
		g.values = transposed(byLevel)
	}
	if width := s.gridding.SmoothAlong; width > 0 {
		g.values, err = gaussian(ctx, s.mileage, g.values, width)
	}
	return err
}

func transposed(rows [][]float64) [][]float64 {
	columns := make([][]float64, len(rows[0]))
	for j := range columns {
		columns[j] = make([]float64, len(rows))
		for i, row := range rows {
			columns[j][i] = row[j]
		}
	}
	return columns
}

// gaussian takes a row of values at each of some ascending positions. It returns each value averaged with those in the
// rows around it, as far as three times the width or the first NaN. Each row counts for the stretch that it stands
// for, so that close samples do not outweigh sparse ones.
func gaussian(ctx context.Context, at []float64, rows [][]float64, width float64) ([][]float64, error) {
	smoothed := make([][]float64, len(rows))
	return smoothed, parallel.For(ctx, len(rows), func(i int) error {
		n := len(rows[i])
		sums, weights := make([]float64, n), make([]float64, n)
		// The row itself is on both sides, and counts half on each.
		for _, step := range []int{-1, +1} {
			ended := make([]bool, n)
			for j := i; j >= 0 && j < len(at) && math.Abs(at[j]-at[i]) <= 3*width; j += step {
				away := (at[j] - at[i]) / width
				stretch := min(at[min(j+1, len(at)-1)]-at[max(j-1, 0)], 4*width)
				weight := math.Exp(-away*away/2) * stretch
				if j == i {
					weight /= 2
				}
				for k, v := range rows[j] {
					if ended[k] || math.IsNaN(v) {
						ended[k] = true
						continue
					}
					sums[k] += weight * v
					weights[k] += weight
				}
			}
		}
		smoothed[i] = slices.Clone(rows[i])
		for k, weight := range weights {
			if weight > 0 {
				smoothed[i][k] = sums[k] / weight
			}
		}
		return nil
	})
}
