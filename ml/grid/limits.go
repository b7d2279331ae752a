package grid

import (
	"errors"
	"fmt"
)

// ErrNotGrid is the error of opening a table as a grid.
var ErrNotGrid = errors.New("the file is not a grid")

// Limits beyond which a grid is refused.
const (
	MaxCells     = 100_000_000_000 // in all layers
	MaxAxis      = 2_000_000       // cells along one axis
	MaxVariables = 2_000
)

// CheckSize refuses a grid with axes of the given lengths if it is past the limits.
func CheckSize(lengths ...int) error {
	cells := 1.0
	for _, n := range lengths {
		if n > MaxAxis {
			return fmt.Errorf("the grid has %d cells along one axis, which is over the limit of %d", n, MaxAxis)
		}
		cells *= float64(n)
	}
	if cells > MaxCells {
		return fmt.Errorf("the grid has %.0f cells, which is over the limit of %d", cells, MaxCells)
	}
	return nil
}
