package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

// Line joins points in order, and breaks at NaN.
type Line struct {
	X, Y   []float64
	Color  color.NRGBA
	Width  float64 // in thirteenths of the text size; 0 means 1.8
	Dashed bool
	Dots   bool
	Cased  bool // with a dark edge, so that a light colour shows on any ground
}

// Draw implements Mark.
func (l Line) Draw(a *Area) {
	if l.Width == 0 {
		l.Width = 1.8
	}
	if l.Cased {
		Line{X: l.X, Y: l.Y, Color: mix(l.Color, a.Theme.Ink, 0.6), Width: l.Width + 1}.Draw(a)
	}
	style, fine := a.stroke(l.Color, l.Width, l.Dashed), a.length(1)/2
	var run []vg.Point
	for i, x := range l.X {
		p := a.at(x, l.Y[i])
		if math.IsNaN(x + l.Y[i]) {
			a.line(style, run...)
			run = run[:0]
			continue
		}
		// Points within half a pixel of the last add nothing but time.
		if n := len(run); n == 0 || math.Abs(float64(p.X-run[n-1].X))+math.Abs(float64(p.Y-run[n-1].Y)) > float64(fine) {
			run = append(run, p)
		}
		if l.Dots {
			a.dot(p, a.em*vg.Length(max(0.24, l.Width/13)), l.Color)
		}
	}
	a.line(style, run...)
}

// Grid draws faint horizontal lines at round values.
type Grid struct{}

// Draw implements Mark.
func (Grid) Draw(a *Area) {
	for _, tick := range a.y.ticks(a.clip.Size().Y, a.em*2.6) {
		a.line(a.stroke(Faint, 1, false), a.at(a.x.Min, tick.Value), a.at(a.x.Max, tick.Value))
	}
}

// Guide is a dashed vertical line across a panel.
type Guide struct {
	X     float64
	Color color.NRGBA
}

// Draw implements Mark.
func (g Guide) Draw(a *Area) {
	a.line(a.stroke(g.Color, 1.1, true), a.at(g.X, a.y.Min), a.at(g.X, a.y.Max))
}

// Bar is a filled rectangle, with an optional label past its right end.
type Bar struct {
	X, Y  Range
	Color color.NRGBA
	Label string
}

// Draw implements Mark.
func (b Bar) Draw(a *Area) {
	r := a.between(b.X.Min, b.Y.Min, b.X.Max, b.Y.Max)
	a.block(r, b.Color)
	letters := a.letters(0.88, Ink)
	if letters.size = min(letters.size, r.Size().Y*1.1); letters.size > a.em/2 {
		a.text(letters, b.Label, vg.Point{X: r.Max.X + a.em/3, Y: (r.Min.Y + r.Max.Y) / 2}, Left)
	}
}

// Stations marks positions along the top edge of a panel.
type Stations []float64

// Draw implements Mark.
func (s Stations) Draw(a *Area) {
	last := vg.Length(math.Inf(-1))
	for _, x := range s {
		if at := a.at(x, 0).X; a.clip.ContainsX(at) && at-last >= a.length(1) {
			a.StrokeLine2(a.stroke(Ink, 0.7, false), at, a.clip.Max.Y, at, a.clip.Max.Y+a.em*0.28)
			last = at
		}
	}
}

// Stairs returns the line that is at heights[i] from edges[i] to edges[i+1].
func Stairs(edges, heights []float64, c color.NRGBA) Line {
	l := Line{Color: c}
	for i, y := range heights {
		l.X, l.Y = append(l.X, edges[i], edges[i+1]), append(l.Y, y, y)
	}
	return l
}
