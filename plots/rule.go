package plots

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// rule is an axis with its ticks and text chosen for a length.
type rule struct {
	Axis
	noLabel, noTickLabels bool // a neighbour has them

	marks   plot.ConstantTicks
	letters lettering.Style // of the ticks
	turned  bool            // the labels of a level axis read upward
	label   lettering.Block
	reach   vg.Length    // of the ticks and their labels, away from the data
	hang    [2]vg.Length // of the ticks' labels, past the left or bottom and the other end
}

// The sizes of an axis's parts, in ems.
const (
	tickSize   = 0.88 // of its text
	tickLength = 1.0 / 3
	labelGap   = 0.2
)

// depth returns the room that the axis takes beside the data.
func (r *rule) depth(em vg.Length) vg.Length {
	if r.label.Lines == nil {
		return r.reach
	}
	return r.reach + labelGap*em + r.label.Height()
}

// measure chooses the ticks and breaks the label for the axis as shown. Names may take up to deepest across it.
func (r *rule) measure(s plotter.Style, shown Axis, length, deepest vg.Length, level bool) {
	*r = rule{Axis: r.Axis, noLabel: r.noLabel, noTickLabels: r.noTickLabels}
	r.letters = s.Letters(tickSize, palette.Muted)
	if r.Hidden {
		return
	}
	length = max(length, s.Em)
	if !r.noLabel {
		r.label = s.Letters(1, palette.Ink).Block(r.Label, length+s.Em, 3)
	}
	if r.Names != nil {
		r.markNames(shown, length, deepest, level)
	} else {
		r.marks = shown.roundTicks(r.letters, length, level)
	}
	r.reach = tickLength * s.Em
	if !r.noTickLabels {
		r.measureLabels(s, shown, length, level)
	}
}

// mostTicks is how many labelled ticks even the longest axis has.
const mostTicks = 12

// roundTicks returns ticks that are well apart, or closer if an axis would otherwise have too few to read.
func (a Axis) roundTicks(letters lettering.Style, length vg.Length, level bool) plot.ConstantTicks {
	taken, gaps := letters.Size, []vg.Length{2, 1, 0.3}
	if level {
		taken = max(letters.Width(a.format(a.Max, a.Span()/8)), letters.Width(a.format(a.Min, a.Span()/8)))
		gaps = []vg.Length{2, 1, 0.5, 0, -0.6, -1.2} // round values have shorter labels than the ends do
	}
	var best plot.ConstantTicks
	for _, gap := range gaps {
		ticks := a.ticks(length, max(taken+gap*letters.Size, letters.Size, length/mostTicks))
		labelled := slices.DeleteFunc(slices.Clone(ticks), plot.Tick.IsMinor)
		if best != nil && level && a.crowded(labelled, letters, length) {
			break
		}
		best = ticks
		if len(labelled) >= 3 {
			break
		}
	}
	return best
}

// crowded reports whether any labels along a level axis nearly touch.
func (a Axis) crowded(ticks []plot.Tick, letters lettering.Style, length vg.Length) bool {
	for i := 1; i < len(ticks); i++ {
		apart := length * vg.Length(math.Abs(a.share(ticks[i].Value)-a.share(ticks[i-1].Value)))
		if apart < (letters.Width(ticks[i].Label)+letters.Width(ticks[i-1].Label)+letters.Size)/2 {
			return true
		}
	}
	return false
}

// markNames writes names level if they fit so, on several lines if need be, and otherwise across the axis.
func (r *rule) markNames(shown Axis, length, deepest vg.Length, level bool) {
	each := length / vg.Length(shown.Span())
	if level && r.markLevelNames(shown, each-r.letters.Size/2) {
		return
	}
	r.turned = level
	r.letters.Size = max(min(r.letters.Size, each*0.9), r.letters.Size*0.85)
	r.marks = shown.ticks(length, r.letters.Size*1.05)
	lines := min(max(int(each/(1.25*r.letters.Size)), 1), 3)
	usual, smallest := r.letters, r.letters.Size
	for _, mark := range r.marks {
		smallest = min(smallest, usual.Block(mark.Label, deepest, lines).Size)
	}
	r.letters.Size = max(smallest, 0.85*usual.Size)
	for i, mark := range r.marks {
		narrow := lettering.Block{Style: r.letters, Lines: r.letters.Wrap(mark.Label, min(deepest, 8*usual.Size))}
		broken := narrow.Lines
		if len(broken) > lines || !narrow.IsWhole(mark.Label) {
			broken = r.letters.Wrap(mark.Label, deepest)
		}
		if len(broken) > lines {
			broken = append(broken[:lines-1], r.letters.Fit(strings.Join(broken[lines-1:], " "), deepest))
		}
		r.marks[i].Label = strings.Join(broken, "\n")
	}
}

// markLevelNames reports whether each name fits whole in a width, and if so marks them all.
func (r *rule) markLevelNames(shown Axis, width vg.Length) bool {
	marks := shown.namedTicks(1)
	for i, mark := range marks {
		name := lettering.Block{Style: r.letters, Lines: r.letters.Wrap(mark.Label, width)}
		if len(name.Lines) > 3 || !name.IsWhole(mark.Label) {
			return false
		}
		marks[i].Label = strings.Join(name.Evened(mark.Label).Lines, "\n")
	}
	r.marks = marks
	return true
}

// measureLabels finds how far the ticks' labels reach from the axis, and past its ends.
func (r *rule) measureLabels(s plotter.Style, shown Axis, length vg.Length, level bool) {
	var deepest vg.Length
	for _, mark := range r.marks {
		text := lettering.Block{Style: r.letters, Lines: strings.Split(mark.Label, "\n")}
		along, across := text.Height(), text.Widest()+0.35*r.letters.Size
		if level && !r.turned {
			along, across = text.Widest(), text.Height()+0.15*r.letters.Size
		}
		deepest = max(deepest, across)
		before := length * vg.Length(shown.share(mark.Value))
		after := length - before
		if s.Handles { // a pan can bring any label to an end, and the data should keep still
			before, after = 0, 0
		}
		r.hang = [2]vg.Length{max(r.hang[0], along/2-before), max(r.hang[1], along/2-after)}
	}
	r.reach += deepest
}

// configure sets up gonum/plot's axis to draw the ticks and their labels.
func (r *rule) configure(out *plot.Axis, s plotter.Style, level bool) {
	out.Min, out.Max, out.Padding, out.Width = r.Min, r.Max, 0, 0
	out.Scale = r.scale()
	out.Label.TextStyle = s.Letters(1, palette.Ink).Style(out.Label.TextStyle)
	out.Tick.LineStyle, out.Tick.Length = s.LineStyle(palette.Muted, 1, false), tickLength*s.Em
	out.Tick.Label = s.Letters(tickSize, palette.Muted).Style(out.Tick.Label)
	out.Tick.Marker = plot.ConstantTicks{}
	if len(r.marks) == 0 || r.noTickLabels {
		return
	}
	marks := slices.Clone(r.marks)
	out.Tick.Marker, out.Tick.Label = marks, r.letters.Style(out.Tick.Label)
	if r.turned {
		for i, mark := range marks {
			marks[i].Label = strings.ReplaceAll(mark.Label, "\n", " \n") + " " // clear of the ticks
		}
		out.Tick.Label.Rotation, out.Tick.Label.XAlign, out.Tick.Label.YAlign = math.Pi/2, draw.XRight, -0.38
	} else if level {
		out.Tick.Label.YAlign = -1.12 // clear of the ticks
	}
}

// drawBareTicks draws the ticks of an axis whose labels a neighbour has. gonum/plot would take them all for minor ones.
func (r *rule) drawBareTicks(s *page, data draw.Canvas, level bool) {
	if !r.noTickLabels {
		return
	}
	for _, mark := range r.marks {
		length := tickLength * s.Em
		if mark.IsMinor() {
			length /= 2
		}
		style := s.LineStyle(palette.Muted, 1, false)
		if share := r.share(mark.Value); level {
			s.StrokeLine2(style, data.X(share), data.Min.Y-length, data.X(share), data.Min.Y)
		} else {
			s.StrokeLine2(style, data.Min.X-length, data.Y(share), data.Min.X, data.Y(share))
		}
	}
}
