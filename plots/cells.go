package plots

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// Cells colours a grid of unit squares, with Values[row][column] at x = column and y = row. NaN stays empty.
type Cells struct {
	Values [][]float64
	Scale  *ColorScale
	Label  func(row, column int) string // written where it fits
}

// Draw implements Mark.
func (c Cells) Draw(a *Area) {
	for row, values := range c.Values {
		for column, v := range values {
			if math.IsNaN(v) {
				continue
			}
			x, y := float64(column), float64(row)
			square, shade := a.between(x-0.5, y-0.5, x+0.5, y+0.5), c.Scale.At(v)
			a.block(square, shade)
			label, letters := c.Label(row, column), a.letters(0.92, inkOn(shade))
			letters.size = min(letters.size, square.Size().Y*0.75, square.Size().X*1.35/vg.Length(max(len(label), 2)))
			if letters.size > a.em*0.5 {
				a.text(letters, label, a.at(x, y), Centre)
			}
		}
	}
}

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
	p := Panel{X: Categories("Predicted", classes), Y: Categories("True class", classes), Scale: &ColorScale{Range: Range{0, 100}, Ramp: Blues}}
	p.Y.Invert, p.Marks = true, []Mark{Cells{Values: shares, Scale: p.Scale, Label: label}}
	p.Readout = func(x, y float64) string {
		i, j := int(math.Round(y)), int(math.Round(x))
		if min(i, j) < 0 || max(i, j) >= len(counts) || counts[i][j] == 0 {
			return "no rows"
		}
		return fmt.Sprintf("%d rows, %.1f%% of %s", counts[i][j], shares[i][j], classes[i])
	}
	return p
}
