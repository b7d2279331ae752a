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
	keySwatch = 1.5 // the room for a swatch
	keyGap    = 1   // between columns
	keyPitch  = 1.25
	keySize   = 0.92 // of the text
)

// legend is keys that have their places.
type legend struct {
	entries []entry
	size    vg.Point
}

// entry is one key of a legend.
type entry struct {
	Key
	row             int
	left            vg.Length
	detailAt, width vg.Length // from the left of its swatch
}

// packer lays out keys in a room.
type packer struct {
	plotter.Style
	room   vg.Point
	beside bool // the data, so that it should be narrow. Otherwise it should be low.
}

// legend returns the keys with their details if those fit in a modest height, and otherwise with as many of their
// names as fit in the room.
func (p packer) legend(keys []Key, modest vg.Length) legend {
	entries := p.measure(keys)
	if l := p.pack(entries); l.size.X <= p.room.X && l.size.Y <= min(modest, p.room.Y) {
		return l
	}
	letters := p.Letters(keySize, palette.Ink)
	keys = slices.Clone(keys)
	for i := range keys {
		keys[i].Name = letters.Fit(keys[i].Name, p.room.X-keySwatch*p.Em)
		keys[i].Detail = ""
	}
	entries = p.measure(keys)
	l := p.pack(entries)
	most := int(p.room.X * p.room.Y / (p.Em * p.Em * keyPitch * (keySwatch + keyGap)))
	for n := min(len(keys)-2, most); n >= 0 && (l.size.X > p.room.X || l.size.Y > p.room.Y); n-- {
		more := Key{Name: fmt.Sprintf("+%d more", len(keys)-n), Color: palette.Background}
		l = p.pack(slices.Concat(entries[:n], p.measure([]Key{more})))
	}
	return l
}

func (p packer) measure(keys []Key) []entry {
	letters, entries := p.Letters(keySize, palette.Ink), make([]entry, len(keys))
	for i, k := range keys {
		e := entry{Key: k, width: keySwatch*p.Em + letters.Width(k.Name)}
		if k.Detail != "" {
			e.detailAt = e.width + p.Em/2
			e.width = e.detailAt + letters.Width(k.Detail)
		}
		entries[i] = e
	}
	return entries
}

// pack puts entries in columns, or one after another like words if that is much lower.
func (p packer) pack(entries []entry) legend {
	n := len(entries)
	if n == 0 {
		return legend{}
	}
	if p.beside {
		mostRows := max(1, int(p.room.Y/(keyPitch*p.Em)))
		return p.inColumns(entries, ceilDiv(n, ceilDiv(n, mostRows)))
	}
	running := p.running(entries)
	rows := running.entries[n-1].row + 1
	for r := rows; r <= rows+rows/3; r++ {
		if l := p.inColumns(entries, r); l.size.X <= p.room.X && l.size.Y <= p.room.Y {
			return l
		}
	}
	return running
}

// inColumns stacks entries in columns of so many rows, with their details lined up.
func (p packer) inColumns(entries []entry, rows int) legend {
	l := legend{entries: slices.Clone(entries)}
	l.size.Y = vg.Length(min(rows, len(entries))) * keyPitch * p.Em
	var left vg.Length
	for column := range slices.Chunk(l.entries, rows) {
		var detailAt vg.Length
		for _, e := range column {
			detailAt = max(detailAt, e.detailAt)
		}
		for row := range column {
			e := &column[row]
			e.row, e.left = row, left
			if e.Detail != "" {
				e.width += detailAt - e.detailAt
				e.detailAt = detailAt
			}
			l.size.X = max(l.size.X, left+e.width)
		}
		left = l.size.X + keyGap*p.Em
	}
	return l
}

// running fills each row before it starts the next.
func (p packer) running(entries []entry) legend {
	l := legend{entries: slices.Clone(entries)}
	row, left := 0, vg.Length(0)
	for i := range l.entries {
		e := &l.entries[i]
		if left > 0 && left+e.width > p.room.X {
			row, left = row+1, 0
		}
		e.row, e.left = row, left
		l.size.X = max(l.size.X, left+e.width)
		left += e.width + keyGap*p.Em
	}
	l.size.Y = vg.Length(row+1) * keyPitch * p.Em
	return l
}

func (s *page) legend(l legend, topLeft vg.Point) {
	name, detail, pitch := s.Letters(keySize, palette.Ink), s.Letters(keySize, palette.Muted), keyPitch*s.Em
	for _, e := range l.entries {
		at := vg.Point{X: topLeft.X + e.left, Y: topLeft.Y - pitch*(vg.Length(e.row)+0.5)}
		s.swatch(e.Key, at)
		s.keys = append(s.keys, s.Pixels(rect(at.X, at.Y-pitch/2, at.X+e.width, at.Y+pitch/2), s.height))
		name.Write(s, lettering.OneLine(e.Name), at.Add(vg.Point{X: keySwatch * s.Em}), lettering.Left)
		detail.Write(s, lettering.OneLine(e.Detail), at.Add(vg.Point{X: e.detailAt}), lettering.Left)
	}
}

func (s *page) swatch(k Key, at vg.Point) {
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

func (s *page) patternSwatch(square vg.Rectangle, pattern plotter.Pattern) {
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
