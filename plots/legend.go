package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// The spacing of a legend, in ems.
const (
	keySwatch = 1.6 // the room for a swatch
	keyGap    = 1.2 // between columns
	keyPitch  = 1.35
	keyLeast  = 4 // the least room for a name that has to be shortened
)

// keyColumn is one column of a legend.
type keyColumn struct {
	keys            []Key
	detailAt, width vg.Length // from where the names start
}

// legend draws the keys beside room or beneath it, never over data, and returns what remains.
func (s *sheet) legend(room vg.Rectangle, keys []Key, beside bool) vg.Rectangle {
	if len(keys) == 0 {
		return room
	}
	size, pitch := room.Size(), keyPitch*s.Em
	most := vg.Point{X: size.X, Y: size.Y * 0.27}
	if beside {
		most = vg.Point{X: size.X * 0.4, Y: size.Y - 2*s.Em}
	}
	mostRows := max(1, int(most.Y/pitch))
	if n := mostRows * max(1, int(most.X/s.Em/(keySwatch+keyLeast+keyGap))); len(keys) > n {
		more := Key{Name: fmt.Sprintf("+%d more", len(keys)-n+1), Color: palette.Background}
		keys = append(slices.Clone(keys[:n-1]), more)
	}
	columns := s.packKeys(keys, mostRows, most.X, beside)
	if s.keyWidth(columns) > most.X { // whole names serve better than details cut short
		keys = slices.Clone(keys)
		for i := range keys {
			keys[i].Detail = ""
		}
		columns = s.packKeys(keys, mostRows, most.X, beside)
	}
	if s.keyWidth(columns) > most.X {
		each := (most.X+keyGap*s.Em)/vg.Length(len(columns)) - (keySwatch+keyGap)*s.Em
		for i := range columns {
			columns[i].width = min(columns[i].width, each)
		}
	}
	width := s.keyWidth(columns)
	if beside {
		s.drawKeys(columns, vg.Point{X: room.Max.X - width, Y: room.Max.Y - 1.5*s.Em})
		room.Max.X -= width
	} else {
		room.Min.Y += pitch * vg.Length(len(columns[0].keys))
		s.drawKeys(columns, vg.Point{X: room.Min.X + (size.X-width)/2, Y: room.Min.Y})
		room.Min.Y += 0.6 * s.Em
	}
	return room
}

// packKeys returns as few columns as hold the keys if they go beside the data, and otherwise as few rows as
// fit the width.
func (s *sheet) packKeys(keys []Key, mostRows int, width vg.Length, beside bool) []keyColumn {
	measured, rows := s.keyColumns(keys), ceilDiv(len(keys), ceilDiv(len(keys), mostRows))
	for !beside && rows > 1 && s.keyWidth(joinColumns(measured, rows-1)) <= width {
		rows--
	}
	return joinColumns(measured, rows)
}

// keyColumns measures each key as a column of its own.
func (s *sheet) keyColumns(keys []Key) []keyColumn {
	letters, columns := s.Letters(0.92, palette.Ink), make([]keyColumn, len(keys))
	for i, k := range keys {
		c := keyColumn{keys: []Key{k}, width: letters.Width(k.Name)}
		if k.Detail != "" {
			c.detailAt = c.width + s.Em/2
			c.width = c.detailAt + letters.Width(k.Detail)
		}
		columns[i] = c
	}
	return columns
}

// joinColumns stacks single keys into columns of the given height, with their details lined up.
func joinColumns(singles []keyColumn, rows int) []keyColumn {
	var columns []keyColumn
	for chunk := range slices.Chunk(singles, rows) {
		var c keyColumn
		for _, single := range chunk {
			c.keys, c.detailAt = append(c.keys, single.keys...), max(c.detailAt, single.detailAt)
		}
		for _, single := range chunk {
			if single.detailAt > 0 {
				single.width += c.detailAt - single.detailAt
			}
			c.width = max(c.width, single.width)
		}
		columns = append(columns, c)
	}
	return columns
}

func (s *sheet) keyWidth(columns []keyColumn) vg.Length {
	width := -keyGap * s.Em
	for _, c := range columns {
		width += (keySwatch+keyGap)*s.Em + c.width
	}
	return width
}

func (s *sheet) drawKeys(columns []keyColumn, topLeft vg.Point) {
	name, detail := s.Letters(0.92, palette.Ink), s.Letters(0.92, palette.Muted)
	for _, c := range columns {
		for row, k := range c.keys {
			at := vg.Point{X: topLeft.X, Y: topLeft.Y - keyPitch*s.Em*(vg.Length(row)+0.5)}
			s.swatch(k, at)
			entry := rect(at.X, at.Y-keyPitch*s.Em/2, at.X+keySwatch*s.Em+c.width, at.Y+keyPitch*s.Em/2)
			s.keys = append(s.keys, s.Pixels(entry, s.height))
			at.X += keySwatch * s.Em
			name.Write(s, name.Fit(k.Name, c.width), at, lettering.Left)
			detail.Write(s, detail.Fit(k.Detail, c.width), vg.Point{X: at.X + c.detailAt, Y: at.Y}, lettering.Left)
		}
		topLeft.X += (keySwatch+keyGap)*s.Em + c.width
	}
}

func (s *sheet) swatch(k Key, at vg.Point) {
	if k.Line {
		s.StrokeLine2(s.LineStyle(k.Color, 2, k.Dashed), at.X, at.Y, at.X+s.Em*1.2, at.Y)
		return
	}
	if k.Pale {
		k.Color = s.Theme.Pale(k.Color)
	}
	square := s.Snap(rect(at.X+s.Em*0.2, at.Y-s.Em*0.45, at.X+s.Em*1.1, at.Y+s.Em*0.45))
	if k.Pattern != plotter.Solid {
		s.patternSwatch(square, k.Pattern)
		return
	}
	s.fillRect(square, k.Color)
	c := s.Theme.Resolve(k.Color)
	nearWhite := k.Color != palette.Background && min(c.R, c.G, c.B) > 0xE8
	if k.Color == palette.Blank || nearWhite { // or it would not show
		s.StrokeLines(s.LineStyle(palette.Muted, 0.7, false), corners(square))
	}
}

func (s *sheet) patternSwatch(square vg.Rectangle, pattern plotter.Pattern) {
	c := s.part(square)
	at := func(x, y float64) vg.Point { return vg.Point{X: c.X(x), Y: c.Y(y)} }
	s.StrokeLines(s.LineStyle(palette.Muted, 0.7, false), corners(square))
	if pattern == plotter.Stripes {
		s.StrokeLines(s.LineStyle(palette.Muted, 0.8, false),
			[]vg.Point{at(0, 0.5), at(0.5, 0)}, []vg.Point{at(0, 1), at(1, 0)}, []vg.Point{at(0.5, 1), at(1, 0.5)})
		return
	}
	for _, p := range []vg.Point{at(0.28, 0.28), at(0.28, 0.72), at(0.72, 0.28), at(0.72, 0.72)} {
		c.DrawGlyph(draw.GlyphStyle{Color: s.Theme.Ink, Radius: s.Em / 10, Shape: draw.CircleGlyph{}}, p)
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
