package plots

import (
	"context"
	"math"

	"gonum.org/v1/plot/vg"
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
	room = s.legend(room, f.Legend, columns == 1 && room.Size().X > room.Size().Y && !f.Panels[0].wide())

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
	frames := make([]Frame, len(boxes))
	for i, b := range boxes {
		column, row := i%columns, i/columns
		left, top := room.Min.X+cell.X*vg.Length(column), room.Max.Y-cell.Y*vg.Length(row)
		data := rect(left+across[column].left, top-cell.Y+gap+down[row].bottom, left+cell.X-gap-across[column].right, top-down[row].top)
		var err error
		if frames[i], err = b.draw(ctx, data); err != nil {
			return nil, err
		}
	}
	return frames, ctx.Err()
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
