package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// arrangement is a figure's panels in one layout, with the legend on one side.
//
// Margins come first, and the layout's weights divide what is left. So panels of equal weight have equal room for
// their data, whichever of them carry the labels.
type arrangement struct {
	side
	layout Layout
	boxes  []*box
	em     vg.Length
	room   vg.Point // the most that the panels may take
	size   vg.Point // what they do take
	open   bool     // they take only the height that suits them
	unfit  bool     // the legend has no place
}

// panelGap is the space between the margins of two panels, in ems.
const panelGap = 0.5

// arrange lays out a candidate with rough margins, which is quick.
func (p *plan) arrange(c candidate, s side) (*arrangement, error) {
	slots, err := c.slots(c.cells)
	if err != nil {
		return nil, err
	}
	a := &arrangement{side: s, layout: c.Layout, em: p.Em, room: p.room.Sub(s.takes), open: p.isOpen()}
	shown := p.figure.Shown()
	lettered := p.figure.Letters == Always || p.figure.Letters == InFiles && p.options.ForFile
	for i, slot := range slots {
		b := &box{Style: p.Style, panel: new(Gap()), slot: slot}
		b.x.Hidden, b.y.Hidden = true, true
		if i < len(p.panels) {
			b.panel = &p.panels[i]
			b.x.Axis, b.y.Axis = p.figure.Axes(i, p.options.View)
			b.x.Label, b.y.Label = b.panel.X.Label, b.panel.Y.Label
		}
		if nth := slices.Index(shown, i); lettered && nth >= 0 && len(shown) > 1 {
			b.letter = "(" + Letter(nth) + ")"
		}
		b.stacked = c.Vertical && len(c.Parts) == c.cells && c.cells > 1
		a.boxes = append(a.boxes, b)
	}
	a.dropRepeats()
	for _, b := range a.boxes {
		b.guess(a.room)
	}
	a.fit()
	a.unfit = s.position == within && !p.lodge(a)
	return a, nil
}

// dropRepeats leaves the labels of an axis to the panel beneath it or on its left, if that has the same.
func (a *arrangement) dropRepeats() {
	for _, b := range a.boxes {
		for _, other := range a.boxes {
			sameX, sameY := b.x.repeats(other.x.Axis), b.y.repeats(other.y.Axis)
			aligned := b.panel.Aspect == other.panel.Aspect && (b.panel.Aspect == 0 || sameX && sameY)
			if b.slot.isAbove(other.slot) {
				b.x.noTickLabels = sameX && aligned
				b.x.noLabel = b.x.noTickLabels
			}
			if other.slot.isLeftOf(b.slot) {
				b.y.noTickLabels = sameY && aligned
				b.y.noLabel = b.y.Label == other.y.Label && !other.y.Hidden
			}
		}
	}
}

// settle measures the text of each panel. Text takes room from the data, which changes the ticks and the breaks of
// lines, so it goes on until the margins hold what they must.
func (a *arrangement) settle() {
	for pass := range 5 {
		changed := false
		for _, b := range a.boxes {
			before := b.needs
			b.measure(a.room)
			if pass > 1 {
				b.needs = b.needs.atLeast(before)
			}
			changed = changed || b.needs != before
		}
		if !changed {
			return
		}
		a.fit()
	}
}

// fit gives each panel the size that its margins leave.
func (a *arrangement) fit() {
	a.shareMargins()
	a.divideWidth(a.layout, a.room.X)
	height := a.height(a.layout, (*box).tallest)
	if a.open {
		height = a.height(a.layout, (*box).suitableHeight)
	}
	a.size = vg.Point{X: a.room.X, Y: min(a.room.Y, height)}
	a.divideHeight(a.layout, a.size.Y)
}

// shareMargins gives panels with an edge in line the widest margin at that edge, so that their data line up.
// The room for long names is not imposed on a panel that has another axis.
func (a *arrangement) shareMargins() {
	for _, b := range a.boxes {
		b.margins = margins{}
		for _, other := range a.boxes {
			isOutlier := other.needs.left > 8*a.em && other.x.Link != b.x.Link
			if inLine(other.slot.left, b.slot.left) && !isOutlier {
				b.margins.left = max(b.margins.left, other.needs.left)
			}
			if inLine(other.slot.right, b.slot.right) {
				b.margins.right = max(b.margins.right, other.needs.right)
			}
			if inLine(other.slot.bottom, b.slot.bottom) {
				b.margins.bottom = max(b.margins.bottom, other.needs.bottom)
			}
			if inLine(other.slot.top, b.slot.top) {
				b.margins.top = max(b.margins.top, other.needs.top)
			}
		}
	}
}

// length returns how far a layout reaches down or across, if each panel takes what of gives.
func (a *arrangement) length(l Layout, down bool, of func(*box) vg.Length) vg.Length {
	if len(l.Parts) == 0 {
		return of(a.boxes[l.Panel])
	}
	sum, longest := -panelGap*a.em, vg.Length(0)
	for _, part := range l.Parts {
		length := a.length(part, down, of)
		sum += length + panelGap*a.em
		longest = max(longest, length)
	}
	if l.Vertical == down {
		return sum
	}
	return longest
}

// width returns the width of a layout whose panels have data of the given widths.
func (a *arrangement) width(l Layout, data func(*box) vg.Length) vg.Length {
	return a.length(l, false, func(b *box) vg.Length { return b.margins.left + data(b) + b.margins.right })
}

// height is width, downward.
func (a *arrangement) height(l Layout, data func(*box) vg.Length) vg.Length {
	return a.length(l, true, func(b *box) vg.Length { return b.margins.top + data(b) + b.margins.bottom })
}

func noData(*box) vg.Length { return 0 }

func (a *arrangement) divideWidth(l Layout, width vg.Length) {
	spare := max(width-a.width(l, noData), 0)
	if len(l.Parts) == 0 {
		a.boxes[l.Panel].size.X = spare
	}
	var total float64
	for _, part := range l.Parts {
		total += part.weight()
	}
	for _, part := range l.Parts {
		if !l.Vertical {
			width = a.width(part, noData) + spare*vg.Length(part.weight()/total)
		}
		a.divideWidth(part, width)
	}
}

func (a *arrangement) divideHeight(l Layout, height vg.Length) {
	spare := max(height-a.height(l, noData), 0)
	if len(l.Parts) == 0 {
		a.boxes[l.Panel].size.Y = spare
	}
	weighted := slices.ContainsFunc(l.Parts, func(part Layout) bool { return part.Weight != 0 })
	weights, total := make([]vg.Length, len(l.Parts)), vg.Length(0)
	for i, part := range l.Parts {
		weights[i] = vg.Length(part.weight())
		if !weighted {
			weights[i] = max(a.height(part, (*box).suitableHeight)-a.height(part, noData), 1)
		}
		total += weights[i]
	}
	for i, part := range l.Parts {
		if l.Vertical {
			height = a.height(part, noData) + spare*weights[i]/total
		}
		a.divideHeight(part, height)
	}
}

// spread places the panels, from the top left of them all.
func (a *arrangement) spread(topLeft vg.Point) { a.spreadPart(a.layout, topLeft) }

func (a *arrangement) spreadPart(l Layout, at vg.Point) {
	if len(l.Parts) == 0 {
		b := a.boxes[l.Panel]
		b.place(at.Add(vg.Point{X: b.margins.left, Y: -b.margins.top}))
	}
	for _, part := range l.Parts {
		a.spreadPart(part, at)
		if l.Vertical {
			at.Y -= a.height(part, func(b *box) vg.Length { return b.size.Y }) + panelGap*a.em
		} else {
			at.X += a.width(part, func(b *box) vg.Length { return b.size.X }) + panelGap*a.em
		}
	}
}

// gap returns the highest gap among the panels, and of those the furthest right; or nil.
func (a *arrangement) gap() (found *box) {
	for _, b := range a.boxes {
		if b.panel.IsGap() && (found == nil || inLine(b.slot.top, found.slot.top)) {
			found = b
		}
	}
	return found
}

// The areas of a panel's data, in square ems: below which it is a sliver, and which is enough on paper.
const (
	sliverArea = 55
	ampleArea  = 160
)

// usefulArea returns the geometric mean of the panels' useful areas, in square ems.
func (a *arrangement) usefulArea(most float64) float64 {
	var sum, n float64
	for _, b := range a.boxes {
		if !b.panel.IsGap() {
			useful := b.usefulArea()
			if whole := float64(b.size.X * b.size.Y / (b.Em * b.Em)); a.open && whole > useful && b.panel.Aspect == 0 {
				useful *= math.Sqrt(useful / whole) // it has been stretched, at the cost of the page
			}
			sum += math.Log(min(useful, most))
			n++
		}
	}
	return math.Exp(sum / max(n, 1))
}

// merit says how well the arrangement serves the data. Where the height is open, more than enough is no better.
func (a *arrangement) merit() float64 {
	switch {
	case a.unfit:
		return -1
	case a.open:
		return a.usefulArea(ampleArea)
	case a.position == beside: // it reads more easily, and has room for details
		return 1.1 * a.usefulArea(math.Inf(1))
	}
	return a.usefulArea(math.Inf(1))
}

func (a *arrangement) cramped() bool { return a.usefulArea(ampleArea) < sliverArea }
