package plots

import (
	"context"
	"math"

	"gonum.org/v1/plot/vg"

	"ecotone/ml/parallel"
)

// figure draws f: its heading, its legend, and then its panels in the room that is left.
func (s *sheet) figure(ctx context.Context, f *Figure) ([]Frame, error) {
	margin := s.em * 0.8
	room := rect(margin, margin, s.Max.X-margin, s.Max.Y-margin)
	room = s.heading(room, s.bold(1.15), f.Title)
	room = s.heading(room, s.letters(0.92, Muted), f.Caption)
	if f.Title+f.Caption != "" {
		room.Max.Y -= s.em / 2
	}
	columns := min(f.Columns, len(f.Panels))
	if columns == 0 {
		columns = bestColumns(len(f.Panels), room.Size())
	}
	room, err := s.margin(ctx, f, room, columns == 1 && room.Size().X > room.Size().Y && !f.Panels[0].wide())
	if err != nil {
		return nil, err
	}

	rows := (len(f.Panels) + columns - 1) / columns
	gap := s.em * 0.6
	cell := vg.Point{X: (room.Size().X + gap) / vg.Length(columns), Y: (room.Size().Y + gap) / vg.Length(rows)}
	// Panels in a column share their side margins, and those in a row the others, so their data line up.
	boxes, across, down := make([]*box, len(f.Panels)), make([]margins, columns), make([]margins, rows)
	for i := range boxes {
		boxes[i] = s.newBox(f, i, cell, i%columns > 0 && f.Panels[i].Y.repeats(f.Panels[i-1].Y))
		across[i%columns].widen(boxes[i].margins)
		down[i/columns].widen(boxes[i].margins)
	}
	err = parallel.For(ctx, len(boxes), func(i int) error {
		column, row := i%columns, i/columns
		left, top := room.Min.X+cell.X*vg.Length(column), room.Max.Y-cell.Y*vg.Length(row)
		return boxes[i].prepare(ctx, rect(left+across[column].left, top-cell.Y+gap+down[row].bottom, left+cell.X-gap-across[column].right, top-down[row].top))
	})
	if err != nil {
		return nil, err
	}
	frames := make([]Frame, len(boxes))
	for i, b := range boxes {
		if err := b.draw(ctx); err != nil {
			return nil, err
		}
		frames[i] = b.frame
	}
	return frames, ctx.Err()
}

// margin draws the legend and the inset, beside room or beneath it, and returns what remains for the panels.
func (s *sheet) margin(ctx context.Context, f *Figure, room vg.Rectangle, beside bool) (vg.Rectangle, error) {
	if f.Inset == nil {
		return s.legend(room, f.Legend, beside), nil
	}
	side := min(6.5*s.em, room.Size().Y/5)
	width := side * vg.Length(f.Inset.X.Span()/f.Inset.Y.Span())
	rest := room
	if beside {
		rest.Min.Y += side + s.em
		room.Max.X = min(s.legend(rest, f.Legend, true).Max.X, room.Max.X-width-s.em)
	} else {
		rest.Max.X -= width + s.em
		room.Min.Y = max(s.legend(rest, f.Legend, false).Min.Y, room.Min.Y+side+s.em/2)
	}
	corner := vg.Point{X: s.Max.X - 0.8*s.em, Y: 0.8 * s.em}
	b := s.newBox(&Figure{Panels: []Panel{*f.Inset}}, 0, vg.Point{X: width, Y: side}, false)
	b.x, b.y = f.Inset.X, f.Inset.Y // it does not follow the zoom
	data := rect(corner.X-width, corner.Y, corner.X, corner.Y+side)
	if err := b.prepare(ctx, data); err != nil {
		return room, err
	}
	err := b.draw(ctx)
	s.StrokeLines(s.stroke(Muted, 0.7, false), corners(data))
	return room, err
}

// heading writes text across the top of room, and returns what remains.
func (s *sheet) heading(room vg.Rectangle, l lettering, text string) vg.Rectangle {
	for _, line := range l.wrap(text, room.Size().X) {
		l.write(s, line, vg.Point{X: room.Min.X, Y: room.Max.Y - l.size*0.6}, Left)
		room.Max.Y -= l.size * 1.4
	}
	return room
}

// bestColumns returns the number of columns in which panels of about square shape come out largest.
func bestColumns(panels int, room vg.Point) int {
	best, bestSide := 1, 0.0
	for columns := 1; columns <= panels; columns++ {
		rows := (panels + columns - 1) / columns
		if side := math.Min(float64(room.X)/float64(columns), 0.9*float64(room.Y)/float64(rows)); side > bestSide {
			best, bestSide = columns, side
		}
	}
	return best
}

// margins is the room around a panel's data, for its axes, title and colour bar.
type margins struct{ left, right, bottom, top vg.Length }

func (m *margins) widen(to margins) {
	*m = margins{max(m.left, to.left), max(m.right, to.right), max(m.bottom, to.bottom), max(m.top, to.top)}
}
