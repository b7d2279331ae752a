package plots

import (
	"errors"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/parallel"
	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
)

// figure draws f: its heading, its legend, and then its panels in the room that is left.
func (s *sheet) figure(f *Figure) ([]Frame, error) {
	if len(f.Panels) == 0 {
		return nil, errors.New("a figure needs at least one panel")
	}
	margin := s.Em * 0.8
	room := rect(margin, margin, s.Max.X-margin, s.Max.Y-margin)
	room = s.heading(room, s.bold(1.15), f.Title)
	room = s.heading(room, s.Letters(0.92, palette.Muted), f.Caption)
	if f.Title+f.Caption != "" {
		room.Max.Y -= s.Em / 2
	}
	columns := min(f.Columns, len(f.Panels))
	if columns == 0 {
		columns = bestColumns(len(f.Panels), room.Size())
	}
	beside := f.Layout == nil && columns == 1 && room.Size().X > room.Size().Y && !f.Panels[0].wide()
	room, err := s.margin(f, room, beside)
	if err != nil {
		return nil, err
	}

	// Each cell has a gap at its right and its bottom, which for the last lies outside the room.
	room.Max.X += panelGap * s.Em
	room.Min.Y -= panelGap * s.Em
	if f.Layout == nil {
		return s.panels(f, gridCells(room, len(f.Panels), columns))
	}
	cells, err := f.Layout.cells(room, len(f.Panels))
	if err != nil {
		return nil, err
	}
	return s.panels(f, cells)
}

// panelGap is the space between panels, in ems.
const panelGap = 0.6

// panels draws each panel in its cell.
func (s *sheet) panels(f *Figure, cells []vg.Rectangle) ([]Frame, error) {
	boxes := make([]*box, len(cells))
	for i, cell := range cells {
		x, y := f.Axes(i, s.view)
		for j, other := range cells {
			leftOf := level(other.Max.X, cell.Min.X) && level(other.Min.Y, cell.Min.Y) && level(other.Max.Y, cell.Max.Y)
			if leftOf && f.Panels[i].Y.repeats(f.Panels[j].Y) {
				y.Label = ""
			}
		}
		boxes[i] = s.newBox(&f.Panels[i], x, y, cell.Size())
	}
	err := parallel.For(s.canvas.Context, len(boxes), func(i int) error {
		m, cell, gap := sharedMargins(boxes, cells, i), cells[i], panelGap*s.Em
		return boxes[i].prepare(draw.Crop(s.part(cell), m.left, -gap-m.right, gap+m.bottom, -m.top).Rectangle)
	})
	if err != nil {
		return nil, err
	}
	frames := make([]Frame, len(boxes))
	for i, b := range boxes {
		if err := b.draw(); err != nil {
			return nil, err
		}
		frames[i] = b.frame
	}
	return frames, s.err()
}

// margins is the room around a panel's data, for its axes, title and colour bar.
type margins struct{ left, right, bottom, top vg.Length }

// sharedMargins returns the margins of one box. Cells with an edge in line share the widest margin at that edge, so
// that their data line up.
func sharedMargins(boxes []*box, cells []vg.Rectangle, i int) margins {
	var m margins
	for j, other := range cells {
		if level(other.Min.X, cells[i].Min.X) {
			m.left = max(m.left, boxes[j].left)
		}
		if level(other.Max.X, cells[i].Max.X) {
			m.right = max(m.right, boxes[j].right)
		}
		if level(other.Min.Y, cells[i].Min.Y) {
			m.bottom = max(m.bottom, boxes[j].bottom)
		}
		if level(other.Max.Y, cells[i].Max.Y) {
			m.top = max(m.top, boxes[j].top)
		}
	}
	return m
}

// level reports whether two edges are in line, but for rounding.
func level(a, b vg.Length) bool { return math.Abs(float64(a-b)) < 1e-6 }

// margin draws the legend and the inset, beside room or beneath it, and returns what remains for the panels.
func (s *sheet) margin(f *Figure, room vg.Rectangle, beside bool) (vg.Rectangle, error) {
	if f.Inset == nil {
		return s.legend(room, f.Legend, beside), nil
	}
	height := min(6.5*s.Em, room.Size().Y/5)
	width := height * vg.Length(f.Inset.X.Span()/f.Inset.Y.Span())
	rest := room
	if beside {
		rest.Min.Y += height + s.Em
		room.Max.X = min(s.legend(rest, f.Legend, true).Max.X, room.Max.X-width-s.Em)
	} else {
		rest.Max.X -= width + s.Em
		room.Min.Y = max(s.legend(rest, f.Legend, false).Min.Y, room.Min.Y+height+s.Em/2)
	}
	corner := vg.Point{X: s.Max.X - 0.8*s.Em, Y: 0.8 * s.Em}
	return room, s.inset(f.Inset, rect(corner.X-width, corner.Y, corner.X, corner.Y+height))
}

// inset fills a rectangle with a panel, which does not follow the zoom.
func (s *sheet) inset(p *Panel, data vg.Rectangle) error {
	b := s.newBox(p, p.X, p.Y, data.Size())
	if err := b.prepare(data); err != nil {
		return err
	}
	if err := b.draw(); err != nil {
		return err
	}
	s.StrokeLines(s.LineStyle(palette.Muted, 0.7, false), corners(data))
	return nil
}

// heading writes text across the top of room, and returns what remains.
func (s *sheet) heading(room vg.Rectangle, l lettering.Style, text string) vg.Rectangle {
	for _, line := range l.Wrap(text, room.Size().X) {
		l.Write(s, line, vg.Point{X: room.Min.X, Y: room.Max.Y - l.Size*0.6}, lettering.Left)
		room.Max.Y -= l.Size * 1.4
	}
	return room
}
