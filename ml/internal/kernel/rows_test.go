package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRowsAreShiftedAndDivided(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for cols := 1; cols < 30; cols++ {
		x, row := make([]float64, cols%4*cols), make([]float64, cols)
		for j := range row {
			row[j] = random.NormFloat64()
		}
		want := make([]float64, len(x)+1) // the last stays 0
		for i := range x {
			x[i] = random.NormFloat64()
			want[i] = (x[i] - row[i%cols]) / row[i%cols]
		}
		levels(func(name string) {
			got := make([]float64, len(want))
			SubtractRows(got, x, row)
			DivideRows(got, got[:len(x)], row)
			if !slices.Equal(got, want) {
				t.Errorf("%s gives %v, want %v", name, got, want)
			}
		})
	}
}
