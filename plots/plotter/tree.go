package plotter

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/shape"
	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
)

// Branch is a node of a tree diagram: a question with both answers, or a leaf with neither.
type Branch struct {
	Lines   []string    // the last is a note, in smaller type
	Color   color.NRGBA // of a leaf, whose first line is left out if it has no room
	Yes, No *Branch
}

// placed is a branch at its position: one unit across for each leaf, and one down for each level.
type placed struct {
	*Branch
	x, y     float64
	children []*placed
}

// room returns the greatest width of the node's box, in slots of a leaf.
func (n *placed) room() vg.Length {
	if n.children != nil {
		return 1.7
	}
	return 0.96
}

// draw writes the node's lines in a box, each broken into up to so many if it is too long.
func (n *placed) draw(a *area, size, slot vg.Length, lines int) {
	shade := a.Theme.Resolve(n.Color)
	if n.children != nil {
		shade = a.Theme.Faint
	}
	room := slot * n.room()
	blocks := make([]lettering.Block, len(n.Lines))
	var half vg.Point
	for i, line := range n.Lines {
		letters := lettering.Style{Size: size, Color: palette.InkOn(shade), Bold: i == 0 && n.children == nil}
		if i == len(n.Lines)-1 {
			letters.Size *= 0.9
		}
		blocks[i] = letters.Block(line, room-size/4, lines)
		if !letters.Bold && !blocks[i].IsWhole(line) { // it has been made smaller, which leaves room for a line
			blocks[i] = blocks[i].Block(line, room-size/4, lines+1)
		}
		if letters.Bold && !blocks[i].IsWhole(line) { // the leaf's colour says it
			blocks[i].Lines = nil
		}
		half.X = max(half.X, blocks[i].Widest()/2)
		half.Y += blocks[i].Height() / 2
	}
	centre := a.at(n.x, n.y)
	a.block(about(centre, vg.Point{X: min(half.X+size/2, room/2), Y: half.Y + size*0.2}), shade)
	top := centre.Y + half.Y
	for _, block := range blocks {
		pitch := block.Height() / vg.Length(max(len(block.Lines), 1))
		for _, line := range block.Lines {
			a.text(block.Style, line, vg.Point{X: centre.X, Y: top - pitch/2}, lettering.Centre)
			top -= pitch
		}
	}
}

// Tree draws branches from the root, at y = 0, one unit further for each level. It suits an inverted axis.
type Tree struct {
	nodes           []*placed
	leaves, deepest float64
}

// NewTree lays out a tree, with one unit across for each leaf.
func NewTree(root *Branch) *Tree {
	t := new(Tree)
	t.place(root, 0)
	return t
}

func (t *Tree) place(b *Branch, level float64) *placed {
	n := &placed{Branch: b, x: t.leaves, y: level}
	if b.Yes == nil {
		t.leaves++
		t.deepest = max(t.deepest, level)
	} else {
		n.children = []*placed{t.place(b.Yes, level+1), t.place(b.No, level+1)}
		n.x = (n.children[0].x + n.children[1].x) / 2
	}
	t.nodes = append(t.nodes, n)
	return n
}

// DataRange implements plot.DataRanger.
func (t *Tree) DataRange() (xmin, xmax, ymin, ymax float64) {
	return -0.55, t.leaves - 0.45, -0.5, t.deepest + 0.5
}

// At returns the branch that is drawn at a point, or nil.
func (t *Tree) At(x, y float64) *Branch {
	for _, n := range t.nodes {
		if math.Abs(n.x-x) < 0.5 && math.Abs(n.y-y) < 0.4 {
			return n.Branch
		}
	}
	return nil
}

// Plot implements plot.Plotter. Text grows with the zoom, up to its ordinary size.
func (t *Tree) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	unit := a.between(0, 0, 1, 1).Size()
	size := min(a.Em*0.95, unit.X/4.2, unit.Y/5.2)
	edge := a.LineStyle(palette.Muted, 1, false)
	answer := lettering.Style{Size: size * 0.9, Color: a.Theme.Muted}
	for _, n := range t.nodes {
		for i, child := range n.children {
			bend := n.y + 0.5
			a.lines(edge, xysOf(shape.Polygon{{n.x, n.y}, {n.x, bend}, {child.x, bend}, {child.x, child.y}}))
			if n.y == 0 {
				above := a.at(child.x, bend).Add(vg.Point{Y: size * 0.6})
				a.text(answer, [2]string{"yes", "no"}[i], above, lettering.Centre)
			}
		}
	}
	lines := min(max(int(unit.Y/(1.2*size))-3, 2), 4)
	for _, n := range t.nodes {
		n.draw(a, size, unit.X, lines)
	}
}
