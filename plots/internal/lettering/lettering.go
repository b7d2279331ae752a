// Package lettering measures and writes the text of figures, in an embedded font.
package lettering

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
	Regular = font.Font{Typeface: "DejaVu", Variant: "Sans"}
	Bold    = font.Font{Typeface: "DejaVu", Variant: "Sans", Weight: xfont.WeightBold}
	Files   = map[font.Font][]byte{Regular: dejavusans.TTF, Bold: dejavusansbold.TTF}
)

var fonts = sync.OnceValue(func() *font.Cache {
	var faces font.Collection
	for f, file := range Files {
		face, err := opentype.Parse(file)
		if err != nil {
			panic("lettering: an embedded font is damaged: " + err.Error())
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

// Style is a style of one-line text.
type Style struct {
	Size  vg.Length
	Bold  bool
	Color color.NRGBA
}

func (l Style) face() font.Face {
	if l.Bold {
		return fonts().Lookup(Bold, l.Size)
	}
	return fonts().Lookup(Regular, l.Size)
}

// Style returns l as gonum/plot takes it, keeping the alignment of base.
func (l Style) Style(base text.Style) text.Style {
	base.Color, base.Font, base.Handler = l.Color, l.face().Font, text.Plain{Fonts: fonts()}
	return base
}

// Width returns the length of s.
func (l Style) Width(s string) vg.Length {
	if s == "" {
		return 0
	}
	face := l.face()
	return face.Width(s)
}

// OneLine returns s with spaces for its line breaks and other control characters.
func OneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// Fit returns s on one line, shortened with an ellipsis if it is wider than room.
func (l Style) Fit(s string, room vg.Length) string {
	s = OneLine(s)
	if l.Width(s) <= room+0.01 {
		return s
	}
	runes := []rune(s)
	n := sort.Search(len(runes), func(n int) bool { return l.Width(string(runes[:n+1])+"…") > room })
	return strings.TrimSpace(string(runes[:n])) + "…"
}

// Write draws s with the middle of its capitals at the height of at.
func (l Style) Write(c vg.Canvas, s string, at vg.Point, align Align) {
	if s == "" {
		return
	}
	c.SetColor(l.Color)
	c.FillString(l.face(), vg.Point{X: at.X - vg.Length(align)*l.Width(s), Y: at.Y - 0.36*l.Size}, s)
}
