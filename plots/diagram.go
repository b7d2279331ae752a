package plots

import (
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
)

// Branch is a node of a tree diagram: a question with both answers, or a leaf with neither.
type Branch struct {
	Lines   []string    // the last is a note, in smaller type
	Color   color.NRGBA // of a leaf
	Yes, No *Branch
}

// placed is a branch at its position: one unit across for each leaf, and one down for each level.
type placed struct {
	*Branch
	x, y     float64
	children []*placed
}

type diagram []*placed

// Diagram returns a panel that draws a tree from its root downward.
func Diagram(root *Branch) Panel {
	var (
		nodes           diagram
		leaves, deepest float64
		place           func(b *Branch, level float64) *placed
	)
	place = func(b *Branch, level float64) *placed {
		n := &placed{Branch: b, x: leaves, y: level}
		if b.Yes == nil {
			leaves, deepest = leaves+1, max(deepest, level)
		} else {
			n.children = []*placed{place(b.Yes, level+1), place(b.No, level+1)}
			n.x = (n.children[0].x + n.children[1].x) / 2
		}
		nodes = append(nodes, n)
		return n
	}
	place(root, 0)
	return Panel{
		X:     Axis{Range: Range{-0.55, leaves - 0.45}, Hidden: true},
		Y:     Axis{Range: Range{-0.5, deepest + 0.5}, Hidden: true, Invert: true},
		Marks: []Mark{nodes},
		Readout: func(x, y float64) string {
			for _, n := range nodes {
				if math.Abs(n.x-x) < 0.5 && math.Abs(n.y-y) < 0.4 {
					return strings.Join(n.Lines, "  ")
				}
			}
			return ""
		},
	}
}

// Draw implements Mark. Text grows with the zoom, up to its ordinary size.
func (d diagram) Draw(a *Area) {
	unit := a.between(0, 0, 1, 1).Size()
	size := min(a.em*0.95, unit.X/6.2, unit.Y/5.6)
	edge, answer := a.stroke(Muted, 1, false), lettering{size: size * 0.85, color: a.Theme.Muted}
	for _, n := range d {
		from := a.at(n.x, n.y)
		for i, child := range n.children {
			to := a.at(child.x, child.y)
			bend := (from.Y + to.Y) / 2
			a.line(edge, from, vg.Point{X: from.X, Y: bend}, vg.Point{X: to.X, Y: bend}, to)
			if n.y == 0 {
				a.text(answer, [2]string{"yes", "no"}[i], vg.Point{X: to.X, Y: bend + size*0.6}, Centre)
			}
		}
	}
	for _, n := range d {
		n.draw(a, size, unit.X)
	}
}

func (n *placed) draw(a *Area, size, slot vg.Length) {
	shade, room := a.Theme.resolve(n.Color), slot*0.94
	if n.children != nil {
		shade, room = a.Theme.Faint, slot*1.45
	}
	styles, width := make([]lettering, len(n.Lines)), vg.Length(0)
	for i, line := range n.Lines {
		styles[i] = lettering{size: size, color: inkOn(shade), bold: i == 0 && n.children == nil}
		if i == len(n.Lines)-1 {
			styles[i].size *= 0.85
		}
		width = max(width, styles[i].width(line))
	}
	centre, pitch := a.at(n.x, n.y), size*1.2
	half := vg.Point{X: min(width+size, room) / 2, Y: pitch*vg.Length(len(n.Lines))/2 + size*0.2}
	a.block(vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}, shade)
	for i, line := range n.Lines {
		at := vg.Point{X: centre.X, Y: centre.Y + pitch*(vg.Length(len(n.Lines)-1)/2-vg.Length(i))}
		a.text(styles[i], styles[i].fit(line, room-size/4), at, Centre)
	}
}
