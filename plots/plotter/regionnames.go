package plotter

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
)

// regionNames writes the name of each class once, wholly on its region: deep inside it, and clear of points and other
// labels as far as it can be. A class whose regions are too small for its name is left to the legend.
type regionNames struct {
	names  []string
	tracer *tracer
	colors []color.NRGBA // of the regions, as the tracer numbers them

	// What survey finds, for a grid of squares from the top left.
	side, columns, rows int
	class               []uint16 // as the tracer numbers them
	depth               []int32  // in squares, from another class or the edge
	covered             []int32  // a summed-area table of the squares that later layers have painted over
}

// survey looks at the picture, once all its layers are painted.
func (r *regionNames) survey() {
	t := r.tracer
	r.side = max(int(t.em/3), 1)
	r.columns, r.rows = t.width/r.side, t.height/r.side
	r.class = make([]uint16, r.columns*r.rows)
	r.covered = make([]int32, (r.columns+1)*(r.rows+1))
	for j := range r.rows {
		var inRow int32
		for i := range r.columns {
			x, y := i*r.side+r.side/2, j*r.side+r.side/2
			class, shown := t.row(y)[x], t.at(x, y)
			if shown != t.theme.Ground {
				r.class[j*r.columns+i] = class
			}
			if standsOut(shown, r.colors[class]) {
				inRow++
			}
			r.covered[(j+1)*(r.columns+1)+i+1] = r.covered[j*(r.columns+1)+i+1] + inRow
		}
	}
	r.measureDepths()
}

// standsOut reports whether a colour differs from its ground as a point does, and more than hatching.
func standsOut(c, ground color.NRGBA) bool {
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(apart(c.R, ground.R), apart(c.G, ground.G), apart(c.B, ground.B)) > 56
}

// measureDepths is a distance transform, in one pass down the grid and one up it.
func (r *regionNames) measureDepths() {
	r.depth = make([]int32, len(r.class))
	through := func(at, neighbour int) int32 {
		if r.class[neighbour] != r.class[at] {
			return 0
		}
		return r.depth[neighbour] + 1
	}
	for j := 1; j < r.rows-1; j++ {
		for at := j*r.columns + 1; at < (j+1)*r.columns-1; at++ {
			r.depth[at] = min(through(at, at-1), through(at, at-r.columns))
		}
	}
	for j := r.rows - 2; j > 0; j-- {
		for at := (j+1)*r.columns - 2; at > j*r.columns; at-- {
			r.depth[at] = min(r.depth[at], through(at, at+1), through(at, at+r.columns))
		}
	}
}

// nameSpot is a place for a name.
type nameSpot struct {
	plate vg.Rectangle
	merit float64
}

// Plot implements plot.Plotter.
func (r *regionNames) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	written := make([]bool, len(r.names))
	for _, try := range []struct{ size, width float64 }{{0.88, 14}, {labelSize, 8}, {labelSize, 5.5}} { // in ems
		letters := a.Letters(try.size, palette.Ink)
		letters.Bold = true
		names := make([]lettering.Block, len(r.names))
		for class, name := range r.names {
			block := lettering.Block{Style: letters, Lines: letters.Wrap(name, vg.Length(try.width)*a.Em)}
			if !written[class] && block.IsWhole(name) {
				names[class] = block
			}
		}
		for class, spot := range r.spots(a, names) {
			if spot.merit > 0 {
				spot.write(a, names[class], r.colors[class+1])
				written[class] = true
			}
		}
	}
}

// write puts a name on a plate of its region's colour, through which lines and points still show.
func (s nameSpot) write(a *area, name lettering.Block, ground color.NRGBA) {
	name.Color = palette.InkOn(ground)
	ground.A = 170
	a.block(s.plate, ground)
	a.claim(s.plate)
	centre := s.plate.Min.Add(s.plate.Max).Scale(0.5)
	name.Write(a, centre.Add(vg.Point{Y: name.Height() / 2}), lettering.Centre)
}

// spots returns the best place for each name that has any lines. Its merit is 0 if there is none.
func (r *regionNames) spots(a *area, names []lettering.Block) []nameSpot {
	square := a.Length(r.side)
	reach := func(l vg.Length) int { return int(math.Ceil(float64(l/square - 0.5))) }
	halves := make([]vg.Point, len(names))
	for class, name := range names {
		halves[class] = vg.Point{X: name.Widest()/2 + a.Em/8, Y: name.Height()/2 - 0.12*name.Size}
	}
	best := make([]nameSpot, len(r.names))
	for at, numbered := range r.class {
		class := int(numbered) - 1
		if class < 0 || class >= len(r.names) || names[class].Lines == nil {
			continue
		}
		merit := 1 + float64(r.depth[at])
		if merit <= best[class].merit {
			continue
		}
		i, j, half := at%r.columns, at/r.columns, halves[class]
		left, right, top, bottom := i-reach(half.X), i+reach(half.X)+1, j-reach(half.Y), j+reach(half.Y)+1
		if left < 0 || top < 0 || right > r.columns || bottom > r.rows {
			continue
		}
		w := r.columns + 1
		covered := r.covered[bottom*w+right] - r.covered[top*w+right] - r.covered[bottom*w+left] + r.covered[top*w+left]
		merit /= 1 + 60*float64(covered)/float64((right-left)*(bottom-top))
		centre := vg.Point{X: a.Min.X + square*(vg.Length(i)+0.5), Y: a.Max.Y - square*(vg.Length(j)+0.5)}
		plate := about(centre, half)
		if merit > best[class].merit && r.isAll(numbered, left, right, top, bottom) && a.isClear(plate) {
			best[class] = nameSpot{plate: plate, merit: merit}
		}
	}
	return best
}

// isAll reports whether some squares are all of one class.
func (r *regionNames) isAll(class uint16, left, right, top, bottom int) bool {
	for j := top; j < bottom; j++ {
		for _, other := range r.class[j*r.columns+left : j*r.columns+right] {
			if other != class {
				return false
			}
		}
	}
	return true
}
