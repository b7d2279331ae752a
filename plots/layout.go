package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Layout says where a figure's panels go. It is one panel, or a row or a column of layouts:
//
//	Row(Cell(0), Column(Cell(1), Cell(2)).Weighted(2))
//
// puts the first panel beside the other two, in a third of the width. In a column with no weights, each part is as high
// as suits its panels.
type Layout struct {
	Panel    int      // an index into the figure's panels, if there are no Parts
	Parts    []Layout // from the left, or from the top
	Vertical bool     // the parts are one above another
	Weight   float64  // of its data's length, against its neighbours'; 0 means 1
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

// slot is the part of a figure that a layout gives to a panel, before margins: shares from the left and the top.
type slot struct{ left, right, top, bottom float64 }

// slots returns the slot of each of n panels.
func (l Layout) slots(n int) ([]slot, error) {
	slots := make([]slot, n)
	if err := l.divide(slot{right: 1, bottom: 1}, slots); err != nil {
		return nil, err
	}
	if i := slices.Index(slots, slot{}); i >= 0 {
		return nil, fmt.Errorf("the layout has no place for panel %d", i)
	}
	return slots, nil
}

func (l Layout) divide(whole slot, slots []slot) error {
	if len(l.Parts) == 0 {
		if l.Panel < 0 || l.Panel >= len(slots) || slots[l.Panel] != (slot{}) {
			return fmt.Errorf("the layout cannot place panel %d; name each from 0 to %d once", l.Panel, len(slots)-1)
		}
		slots[l.Panel] = whole
		return nil
	}
	edges := []float64{0}
	for i, part := range l.Parts {
		if !(part.Weight >= 0) || math.IsInf(part.Weight, 1) {
			return fmt.Errorf("a layout's weight must be a positive number, not %g", part.Weight)
		}
		edges = append(edges, edges[i]+part.weight())
	}
	for i, part := range l.Parts {
		from, to := edges[i]/edges[len(l.Parts)], edges[i+1]/edges[len(l.Parts)]
		s := whole
		if height, width := whole.bottom-whole.top, whole.right-whole.left; l.Vertical {
			s.top, s.bottom = whole.top+from*height, whole.top+to*height
		} else {
			s.left, s.right = whole.left+from*width, whole.left+to*width
		}
		if err := part.divide(s, slots); err != nil {
			return err
		}
	}
	return nil
}

func (l Layout) weight() float64 { return cmp.Or(l.Weight, 1) }

// inLine reports whether two edges are in line, but for rounding.
func inLine(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

// isLeftOf reports whether s and other are side by side, and equally high.
func (s slot) isLeftOf(other slot) bool {
	return inLine(s.right, other.left) && inLine(s.top, other.top) && inLine(s.bottom, other.bottom)
}

// isAbove reports whether s lies on other, and is as wide.
func (s slot) isAbove(other slot) bool {
	return inLine(s.bottom, other.top) && inLine(s.left, other.left) && inLine(s.right, other.right)
}

// panels returns the layout's panels, in the order that they are read.
func (l Layout) panels() []int {
	if len(l.Parts) == 0 {
		return []int{l.Panel}
	}
	var panels []int
	for _, part := range l.Parts {
		panels = append(panels, part.panels()...)
	}
	return panels
}

// grid returns rows of equal cells for some panels, and the number of cells. Any that are left over are for gaps.
func grid(panels []int, columns int) (layout Layout, cells int) {
	for len(panels)%columns != 0 {
		panels = append(panels, len(panels))
	}
	layout.Vertical = true
	for row := range slices.Chunk(panels, columns) {
		var parts []Layout
		for _, panel := range row {
			parts = append(parts, Cell(panel))
		}
		layout.Parts = append(layout.Parts, Row(parts...))
	}
	return layout, len(panels)
}

// flow returns rows of up to so many panels, in which each wide one has a row to itself.
func flow(wide []bool, columns int) Layout {
	var rows []Layout
	for i := range wide {
		if i == 0 || wide[i] || wide[i-1] || len(rows[len(rows)-1].Parts) == columns {
			rows = append(rows, Row())
		}
		last := &rows[len(rows)-1]
		last.Parts = append(last.Parts, Cell(i))
	}
	return Column(rows...)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
