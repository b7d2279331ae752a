package lettering

import (
	"math"
	"slices"
	"sort"
	"strings"

	"gonum.org/v1/plot/vg"
)

// Block is text that has been broken into lines.
type Block struct {
	Style
	Lines []string
}

// leading is the distance from one line to the next, over the size of the text.
const leading = 1.2

// legible is the size, in points, below which text is not shrunk to fit.
const legible = 5

// Block fits s into at most so many lines no wider than room. It makes the letters a little smaller if that saves a
// line or keeps a word whole, and shortens the text only if nothing else will do.
func (l Style) Block(s string, room vg.Length, mostLines int) Block {
	best := Block{Style: l, Lines: l.Wrap(s, room)}
	isWhole := func(b Block) bool {
		isTooLong := func(piece string) bool { return b.Width(piece) > room }
		return len(b.Lines) <= mostLines && !slices.ContainsFunc(strings.Fields(breaks.Replace(s)), isTooLong)
	}
	if len(best.Lines) < 2 {
		return best
	}
	for step, scale := range []vg.Length{0.9, 0.8} {
		smaller := Block{Style: l}
		smaller.Size = max(scale*l.Size, min(l.Size, legible))
		smaller.Lines = smaller.Wrap(s, room)
		if !isWhole(best) || step == 0 && len(smaller.Lines) == 1 {
			best = smaller
		}
	}
	if last := mostLines - 1; len(best.Lines) > mostLines {
		best.Lines = append(best.Lines[:last], best.Fit(strings.Join(best.Lines[last:], " "), room))
	}
	return best.Evened(s)
}

// Evened returns a block of s with its lines of more nearly one length, and no more of them.
func (b Block) Evened(s string) Block {
	for len(b.Lines) > 1 {
		narrower := Block{Style: b.Style, Lines: b.Wrap(s, b.Widest()-0.01)}
		if len(narrower.Lines) > len(b.Lines) || !narrower.IsWhole(s) || narrower.Widest() >= b.Widest() {
			break
		}
		b = narrower
	}
	return b
}

// Wrap breaks s into lines no wider than room: at spaces, and within any word that is too long.
func (l Style) Wrap(s string, room vg.Length) []string {
	s = strings.Trim(OneLine(s), " ")
	if s != "" && l.Width(s) <= room {
		return []string{s}
	}
	var lines []string
	for _, word := range l.words(s, room) {
		joint := " "
		for _, piece := range l.pieces(word, room) {
			if last := len(lines) - 1; last >= 0 && l.Width(lines[last]+joint+piece) <= room {
				lines[last] += joint + piece
			} else {
				lines = append(lines, piece)
			}
			joint = ""
		}
	}
	return lines
}

// words splits s at spaces, but keeps an equation such as "k = 5" together if it fits in room.
func (l Style) words(s string, room vg.Length) []string {
	words := strings.FieldsFunc(s, func(r rune) bool { return r == ' ' })
	for i := len(words) - 2; i > 0; i-- {
		if equation := strings.Join(words[i-1:i+2], " "); words[i] == "=" && l.Width(equation) <= room {
			words = slices.Replace(words, i-1, i+2, equation)
			i--
		}
	}
	return words
}

// breaks puts a space wherever a word is best broken.
var breaks = strings.NewReplacer("_", "_ ", "-", "- ", "/", "/ ")

// pieces returns a word whole if it fits in room, and otherwise in parts that do.
func (l Style) pieces(word string, room vg.Length) []string {
	if l.Width(word) <= room {
		return []string{word}
	}
	var pieces []string
	for part := range strings.FieldsSeq(breaks.Replace(word)) {
		for letters := []rune(part); len(letters) > 0; {
			n := max(1, sort.Search(len(letters), func(n int) bool { return l.Width(string(letters[:n+1])) > room }))
			pieces = append(pieces, string(letters[:n]))
			letters = letters[n:]
		}
	}
	return pieces
}

// IsWhole reports whether the block has all of s, broken only between its words.
func (b Block) IsWhole(s string) bool {
	return slices.Equal(strings.Fields(strings.Join(b.Lines, " ")), strings.Fields(s))
}

// Height returns the room that the lines take.
func (b Block) Height() vg.Length { return leading * b.Size * vg.Length(len(b.Lines)) }

// Widest returns the length of the longest line.
func (b Block) Widest() (width vg.Length) {
	for _, line := range b.Lines {
		width = max(width, b.Width(line))
	}
	return width
}

// Write draws the lines downward from top.
func (b Block) Write(c vg.Canvas, top vg.Point, align Align) {
	for i, line := range b.Lines {
		b.Style.Write(c, line, vg.Point{X: top.X, Y: top.Y - leading*b.Size*(vg.Length(i)+0.5)}, align)
	}
}

// WriteUpward draws the lines turned to read upward, each centred on the height of left and further to the right.
func (b Block) WriteUpward(c vg.Canvas, left vg.Point) {
	if len(b.Lines) == 0 {
		return
	}
	c.Push()
	defer c.Pop()
	c.Translate(left)
	c.Rotate(math.Pi / 2)
	b.Write(c, vg.Point{}, Centre)
}
