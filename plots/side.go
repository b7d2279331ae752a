package plots

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// position is where a legend goes. It is never over data.
type position int

const (
	beneath position = iota
	beside
	within // a gap among the panels
)

// side is a figure's legend and inset, laid out for a position.
type side struct {
	position
	legend    legend
	insetSize vg.Point
	takes     vg.Point // from the width and the height that the panels could have
}

// sides returns the places to try for the legend and the inset. Of equally good ones, the earlier is taken.
func (p *plan) sides() []side {
	f := p.figure
	if len(f.Legend) == 0 && f.Inset == nil {
		return []side{{}}
	}
	var sides []side
	if f.Inset == nil {
		sides = append(sides, side{position: within})
	}
	// On paper a figure has a set width and takes the height that it needs, so a legend beside it costs the data more.
	hasWidth := !p.isOpen() || len(p.panels) == 1 && !p.panels[0].isWide() && p.room.X > 50*p.Em
	fillsColumn := len(f.Legend) > 5 || !p.options.ForFile
	if s := p.sideBeside(); hasWidth && fillsColumn && p.isWhole(s.legend) {
		sides = append(sides, s)
	}
	return append(sides, p.sideBeneath())
}

// isWhole reports whether a legend has all the figure's keys under their full names.
func (p *plan) isWhole(l legend) bool {
	for i, key := range p.figure.Legend {
		if i >= len(l.entries) || l.entries[i].Name != key.Name {
			return false
		}
	}
	return true
}

func (p *plan) insetSize() vg.Point {
	inset := p.figure.Inset
	if inset == nil {
		return vg.Point{}
	}
	height := min(6*p.Em, p.room.Y/5, p.room.X/7)
	return vg.Point{X: height * vg.Length(inset.X.Span()/inset.Y.Span()), Y: height}
}

func (p *plan) sideBeside() side {
	s := side{position: beside, insetSize: p.insetSize()}
	room := vg.Point{X: 0.33 * p.room.X, Y: p.room.Y - s.insetSize.Y - 3*p.Em}
	if p.isOpen() {
		room.Y = p.room.X / 2
	}
	s.legend = packer{Style: p.Style, room: room, beside: true}.legend(p.figure.Legend, room.Y)
	s.takes.X = max(s.legend.size.X, s.insetSize.X) + 0.6*p.Em
	return s
}

func (p *plan) sideBeneath() side {
	s := side{position: beneath, insetSize: p.insetSize()}
	room := vg.Point{X: p.room.X, Y: 0.4 * p.room.Y}
	if s.insetSize.X > 0 {
		room.X -= s.insetSize.X + p.Em
	}
	modest := max(min(0.2*p.room.Y, 0.15*p.room.X), s.insetSize.Y)
	s.legend = packer{Style: p.Style, room: room}.legend(p.figure.Legend, modest)
	s.takes.Y = max(s.legend.size.Y, s.insetSize.Y) + 0.5*p.Em
	return s
}

// lodge fits the legend into a gap among an arrangement's panels, and reports whether it goes there whole.
func (p *plan) lodge(a *arrangement) bool {
	gap := a.gap()
	if gap == nil {
		return false
	}
	room := gap.size.Sub(vg.Point{X: p.Em, Y: p.Em}) // which allows for the margins' being rough
	a.legend = packer{Style: p.Style, room: room, beside: true}.legend(p.figure.Legend, room.Y)
	return p.isWhole(a.legend) && a.legend.size.X <= room.X && a.legend.size.Y <= room.Y
}

// placeSide puts the legend and the inset next to the panels, in the rectangle that holds them all.
func (p *plan) placeSide(whole vg.Rectangle) {
	a := p.chosen
	legend, inset := a.legend.size, a.insetSize
	corner := vg.Point{X: whole.Max.X - inset.X, Y: whole.Min.Y} // the inset's bottom left
	switch a.position {
	case within:
		gap := a.gap().data
		p.legendAt = vg.Point{X: gap.Min.X, Y: gap.Max.Y}
	case beside:
		right, bottom := vg.Length(0), vg.Length(math.Inf(1))
		for _, b := range a.boxes {
			right = max(right, b.data.Max.X+b.needs.right)
			bottom = min(bottom, b.data.Min.Y)
		}
		top := max(a.boxes[0].data.Max.Y, whole.Min.Y+legend.Y+inset.Y+p.Em)
		p.legendAt = vg.Point{X: right + 0.6*p.Em, Y: min(top, whole.Max.Y)}
		corner = vg.Point{X: p.legendAt.X, Y: min(bottom, p.legendAt.Y-legend.Y-inset.Y-p.Em/2)}
	case beneath:
		p.legendAt.X = (whole.Min.X + corner.X - legend.X) / 2
		p.legendAt.Y = whole.Min.Y + (max(legend.Y, inset.Y)+legend.Y)/2
	}
	if panel := p.figure.Inset; panel != nil { // which does not follow the zoom
		p.inset = &box{Style: p.Style, panel: panel, x: rule{Axis: panel.X}, y: rule{Axis: panel.Y}, size: inset}
		p.inset.place(corner.Add(vg.Point{Y: inset.Y}))
	}
}
