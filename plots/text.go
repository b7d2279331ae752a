package plots

import (
	"image/color"
	"sort"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// DejaVu Sans has the Greek letters, superscripts and accents of scientific labels.
var (
	regular   = font.Font{Typeface: "DejaVu", Variant: "Sans"}
	bold      = font.Font{Typeface: "DejaVu", Variant: "Sans", Weight: xfont.WeightBold}
	fontFiles = map[font.Font][]byte{regular: dejavusans.TTF, bold: dejavusansbold.TTF}
)

var fonts = sync.OnceValue(func() *font.Cache {
	var faces font.Collection
	for f, file := range fontFiles {
		face, err := opentype.Parse(file)
		if err != nil {
			panic("plots: an embedded font is damaged: " + err.Error())
		}
		faces = append(faces, font.Face{Font: f, Face: face})
	}
	return font.NewCache(faces)
})

// Align says which part of a text lies at its position.
type Align float64

// The horizontal alignments, as the share of the text that lies to the left.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// lettering is a style of one-line text.
type lettering struct {
	size  vg.Length
	bold  bool
	color color.NRGBA
}

func (l lettering) face() font.Face {
	if l.bold {
		return fonts().Lookup(bold, l.size)
	}
	return fonts().Lookup(regular, l.size)
}

// style returns l as gonum/plot takes it, keeping the alignment of base.
func (l lettering) style(base text.Style) text.Style {
	base.Color, base.Font, base.Handler = l.color, l.face().Font, text.Plain{Fonts: fonts()}
	return base
}

func (l lettering) width(s string) vg.Length {
	face := l.face()
	return face.Width(s)
}

// fit returns s on one line, shortened with an ellipsis if it is wider than room.
func (l lettering) fit(s string, room vg.Length) string {
	s = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
	if l.width(s) <= room+0.01 {
		return s
	}
	runes := []rune(s)
	n := sort.Search(len(runes), func(n int) bool { return l.width(string(runes[:n+1])+"…") > room })
	return strings.TrimSpace(string(runes[:n])) + "…"
}

// wrap breaks s at spaces into lines no wider than room.
func (l lettering) wrap(s string, room vg.Length) []string {
	var lines []string
	for _, word := range strings.FieldsFunc(s, func(r rune) bool { return r == ' ' }) {
		if last := len(lines) - 1; last >= 0 && l.width(lines[last]+" "+word) <= room {
			lines[last] += " " + word
		} else {
			lines = append(lines, l.fit(word, room))
		}
	}
	return lines
}

// write draws s with the middle of its capitals at the height of at.
func (l lettering) write(c vg.Canvas, s string, at vg.Point, align Align) {
	if s == "" {
		return
	}
	c.SetColor(l.color)
	c.FillString(l.face(), vg.Point{X: at.X - vg.Length(align)*l.width(s), Y: at.Y - 0.36*l.size}, s)
}
