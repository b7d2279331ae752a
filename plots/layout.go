package plots

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Layout says where a figure's panels go. It is one panel, or a row or a column of layouts:
//
//	Row(Cell(0), Column(Cell(1), Cell(2)).Weighted(2))
//
// puts the first panel beside the other two, in a third of the width.
type Layout struct {
	Panel    int      // an index into the figure's panels, if there are no Parts
	Parts    []Layout // from the left, or from the top
	Vertical bool     // the parts are one above another
	Weight   float64  // of its length, against its neighbours'; 0 means 1
}

// Cell returns the layout of one panel, by its index.
func Cell(panel int) Layout { return Layout{Panel: panel} }

// Row returns layouts side by side.
func Row(parts ...Layout) Layout { return Layout{Parts: parts} }

// Column returns layouts one above another.
func Column(parts ...Layout) Layout { return Layout{Parts: parts, Vertical: true} }

// Weighted returns l with a weight.
func (l Layout) Weighted(weight float64) Layout {
	l.Weight = weight
	return l
}

// cells returns the part of room that each of n panels gets.
func (l Layout) cells(room vg.Rectangle, n int) ([]vg.Rectangle, error) {
	cells := map[int]vg.Rectangle{}
	if err := l.place(room, n, cells); err != nil {
		return nil, err
	}
	ordered := make([]vg.Rectangle, n)
	for i := range ordered {
		cell, placed := cells[i]
		if !placed {
			return nil, fmt.Errorf("the layout has no place for panel %d", i)
		}
		ordered[i] = cell
	}
	return ordered, nil
}

func (l Layout) place(room vg.Rectangle, n int, cells map[int]vg.Rectangle) error {
	if len(l.Parts) == 0 {
		if _, twice := cells[l.Panel]; twice || l.Panel < 0 || l.Panel >= n {
			return fmt.Errorf("the layout cannot place panel %d; name each from 0 to %d once", l.Panel, n-1)
		}
		cells[l.Panel] = room
		return nil
	}
	edges := []float64{0}
	for i, part := range l.Parts {
		if !(part.Weight >= 0) || math.IsInf(part.Weight, 1) {
			return fmt.Errorf("a layout's weight must be a positive number, not %g", part.Weight)
		}
		edges = append(edges, edges[i]+cmp.Or(part.Weight, 1))
	}
	total := edges[len(l.Parts)]
	for i, part := range l.Parts {
		from, to := edges[i]/total, edges[i+1]/total
		cell := portion(room, from, to, 0, 1)
		if l.Vertical {
			cell = portion(room, 0, 1, from, to)
		}
		if err := part.place(cell, n, cells); err != nil {
			return err
		}
	}
	return nil
}

// gridCells divides room equally among n panels, row by row.
func gridCells(room vg.Rectangle, n, columns int) []vg.Rectangle {
	across, down := float64(columns), float64(ceilDiv(n, columns))
	cells := make([]vg.Rectangle, n)
	for i := range cells {
		column, row := float64(i%columns), float64(i/columns)
		cells[i] = portion(room, column/across, (column+1)/across, row/down, (row+1)/down)
	}
	return cells
}

// portion returns a part of r, whose edges are shares of it from the left and from the top.
func portion(r vg.Rectangle, left, right, top, bottom float64) vg.Rectangle {
	c := draw.Canvas{Rectangle: r}
	return rect(c.X(left), c.Y(1-bottom), c.X(right), c.Y(1-top))
}

// bestColumns returns the number of columns in which panels of about square shape come out largest.
func bestColumns(panels int, room vg.Point) int {
	best, bestSide := 1, vg.Length(0)
	for columns := 1; columns <= panels; columns++ {
		side := min(room.X/vg.Length(columns), 0.9*room.Y/vg.Length(ceilDiv(panels, columns)))
		if side > bestSide {
			best, bestSide = columns, side
		}
	}
	return best
}
