package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
)

// legend draws the keys beside room or beneath it, never over data, and returns what remains.
func (s *sheet) legend(room vg.Rectangle, keys []Key, beside bool) vg.Rectangle {
	if len(keys) == 0 {
		return room
	}
	name, detail := s.letters(0.92, Ink), s.letters(0.92, Muted)
	var nameWidth, detailWidth vg.Length
	for _, k := range keys {
		if k.Detail != "" {
			nameWidth, detailWidth = max(nameWidth, name.width(k.Name)+s.em/2), max(detailWidth, detail.width(k.Detail))
		}
	}
	swatch, gap, pitch := s.em*1.6, s.em, s.em*1.35
	width := swatch + nameWidth + detailWidth + gap
	for _, k := range keys {
		width = max(width, swatch+name.width(k.Name)+gap)
	}
	size, narrowest := room.Size(), min(width, swatch+s.em*4)

	var columns, rows int
	var corner vg.Point // top left
	if beside {
		rows = max(1, min(len(keys), int((size.Y-s.em*2)/pitch)))
		columns = min(ceilDiv(len(keys), rows), max(1, int(size.X*0.4/narrowest)))
		rows, width = min(rows, ceilDiv(len(keys), columns)), min(width, size.X*0.4/vg.Length(columns))
		room.Max.X -= width*vg.Length(columns) - gap
		corner = vg.Point{X: room.Max.X, Y: room.Max.Y - s.em*1.5}
	} else {
		mostRows := max(1, int(size.Y*0.25/pitch))
		columns = max(1, int((size.X+gap)/width), min(ceilDiv(len(keys), mostRows), int(size.X/narrowest)))
		rows = min(mostRows, ceilDiv(len(keys), columns))
		columns = min(columns, ceilDiv(len(keys), rows))
		width = min(width, (size.X+gap)/vg.Length(columns))
		corner = vg.Point{X: room.Min.X + (size.X+gap-width*vg.Length(columns))/2, Y: room.Min.Y + pitch*vg.Length(rows)}
		room.Min.Y = corner.Y + s.em*0.6
	}
	if n := rows * columns; len(keys) > n {
		keys = append(slices.Clone(keys[:n-1]), Key{Name: fmt.Sprintf("+%d more", len(keys)-n+1), Color: Background})
	}
	for i, k := range keys {
		at := vg.Point{X: corner.X + width*vg.Length(i/rows), Y: corner.Y - pitch*(vg.Length(i%rows)+0.5)}
		s.swatch(k, at)
		at.X += swatch
		name.write(s, name.fit(k.Name, width-swatch-gap), at, Left)
		if rest := width - swatch - nameWidth - gap; rest > s.em*3 || rest >= detailWidth-0.01 {
			detail.write(s, detail.fit(k.Detail, rest), vg.Point{X: at.X + nameWidth, Y: at.Y}, Left)
		}
	}
	return room
}

func (s *sheet) swatch(k Key, at vg.Point) {
	if k.Line {
		s.StrokeLine2(s.stroke(k.Color, 2, k.Dashed), at.X, at.Y, at.X+s.em*1.2, at.Y)
		return
	}
	square, _ := s.snap(rect(at.X+s.em*0.2, at.Y-s.em*0.45, at.X+s.em*1.1, at.Y+s.em*0.45))
	s.fillRect(square, k.Color)
	if k.Color == Blank {
		s.StrokeLines(s.stroke(Muted, 0.7, false), corners(square))
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
