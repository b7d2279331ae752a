package plots

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot"

	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// Confusion returns a panel of counts[true class][predicted class], shaded by
// share of the row. It writes those shares in place of the counts if asked.
func Confusion(classes []string, counts [][]int, asShares bool) Panel {
	shares := make([][]float64, len(counts))
	for i, row := range counts {
		total := 0
		for _, n := range row {
			total += n
		}
		for _, n := range row {
			share := math.NaN()
			if n > 0 {
				share = 100 * float64(n) / float64(total)
			}
			shares[i] = append(shares[i], share)
		}
	}
	label := func(i, j int) string {
		switch {
		case !asShares:
			return strconv.Itoa(counts[i][j])
		case shares[i][j] < 0.5:
			return "<1"
		}
		return fmt.Sprintf("%.0f", shares[i][j])
	}
	scale := &plotter.ColorScale{Range: plotter.Range{Max: 100}, Ramp: palette.Blues}
	scale.Label = "Share of the true class (%)"
	scale.OnDark = palette.DarkBlues
	p := Panel{
		X:        Categories("Predicted", classes),
		Y:        Categories("True class", classes),
		Plotters: []plot.Plotter{plotter.Cells{Values: shares, Scale: scale, Label: label}},
		Scale:    scale,
	}
	p.Y.Invert = true
	p.Readout = func(x, y float64) string {
		i, j := int(math.Round(y)), int(math.Round(x))
		if min(i, j) < 0 || max(i, j) >= len(counts) || counts[i][j] == 0 {
			return "no rows"
		}
		return fmt.Sprintf("%d rows, %.1f%% of %s", counts[i][j], shares[i][j], classes[i])
	}
	return p
}
