package delimited

import (
	"bytes"
	"regexp"
	"slices"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// namesAbove returns the line near the data that names every column, commented or not, or nil.
func (s shape) namesAbove(above []record) *record {
	plain := s.nearestNames(withoutComments(above))
	const mostLines = 6 // between commented names and the data
	near := slices.Clone(above[max(0, len(above)-mostLines):])
	commented := s.nearestNames(slices.DeleteFunc(near, func(r record) bool {
		return !r.comment || slices.ContainsFunc(r.cells, notation.IsValue)
	}))
	switch {
	case plain == nil || commented == nil:
		return firstOf(plain, commented)
	case commented.line > plain.line && known(commented.cells) > known(plain.cells):
		return commented
	}
	return plain
}

// lastComment returns a comment right above the data that has a cell for each column, as NumPy writes names, or nil.
func (s shape) lastComment(above []record) *record {
	if len(above) == 0 {
		return nil
	}
	r := above[len(above)-1]
	if !r.comment || len(r.cells) != s.width || isSetting(r.text) {
		return nil
	}
	return &r
}

func firstOf(a, b *record) *record {
	if a != nil {
		return a
	}
	return b
}

// nearestNames walks up from the data to the first line of names, and on through any that adjoin it.
func (s shape) nearestNames(above []record) *record {
	const (
		mostAsides   = 5 // such as [data]
		mostHeadings = 4 // more lines of words than these are rows, and the names are above them all
	)
	var best, units *record
	asides, headings := 0, 0
	for i, r := range slices.Backward(above) {
		if isRule(r.text) {
			continue
		}
		names := s.asNames(r)
		fits := s.fits(names.cells) && !s.isProse(*names)
		switch {
		case best != nil && (!fits || above[i+1].afterGap && !s.couldBeData(*best)):
			return best
		case !fits:
			asides++
			if asides > mostAsides || s.resembles(r) && !r.comment && units != nil {
				return units
			}
		case !s.heads(names.cells):
		case best == nil && (s.isUnits(names.cells) || s.isTypes(names.cells)):
			units = names // unless nothing is above them, as with columns called K and S
		default:
			headings++
			if best == nil || headings > mostHeadings || s.outranks(*names, *best, above[i+1].afterGap) {
				best = names
			}
		}
	}
	return firstOf(best, units)
}

// marker matches a line that only says where a part of the file begins or ends.
var marker = regexp.MustCompile(`(?i)^(\W*(end|begin|start|of|the|header|data)\b){2,}\W*$`)

// isProse reports whether a line is a setting or a marker, even if it has as many cells as the data.
func (s shape) isProse(r record) bool {
	if len(r.cells) == 0 || bytes.HasSuffix(r.cells[0], []byte(":")) {
		return true
	}
	return s.separator == ' ' && (isSetting(r.text) || marker.Match(r.text))
}

// outranks reports whether a line makes better names than one beneath it.
func (s shape) outranks(upper, lower record, apart bool) bool {
	lead := known(upper.cells) - known(lower.cells)
	if lead != 0 {
		return lead > 0
	}
	lead = distinct(upper.cells) - distinct(lower.cells)
	return lead > 0 || lead == 0 && s.couldBeData(lower) && (!apart || lower.afterGap == upper.afterGap)
}

// known counts the cells that name a known quantity, or end in a unit.
func known(cells [][]byte) int {
	const mostCells = 40
	return countCells(cells[:min(len(cells), mostCells)], func(cell []byte) bool {
		if len(cell) <= 2 {
			return false
		}
		role := quantity.Named(string(cell), "").Role
		return role != quantity.None && role != quantity.Identifier || bytes.IndexAny(cell, "([") > 0
	})
}

// distinct counts the different names among cells. The first may be empty, as that of row numbers often is.
func distinct(cells [][]byte) int {
	var words phrase.Dictionary
	for i, cell := range cells {
		if len(cell) > 0 || i == 0 {
			words.Code(string(cell))
		}
	}
	return len(words.Words)
}

// nameSplitters are the ways in which names may be set apart, whatever sets the data apart.
var nameSplitters = []*regexp.Regexp{
	regexp.MustCompile(`\s*\t\s*`), regexp.MustCompile(`\s*[,;]\s*`), regexp.MustCompile(`\s+-\s+`),
	regexp.MustCompile(`\s{2,}`),
}

// nameWithUnit matches a word with any unit in brackets after it.
var nameWithUnit = regexp.MustCompile(`[^\s(\[]+(\s*(\([^)]*\)|\[[^\]]*\]))?`)

// asNames splits a line into a name for each column, if there is a way to.
func (s shape) asNames(r record) *record {
	if text := bytes.TrimPrefix(r.text, []byte("*")); len(text) < len(r.text) && !r.comment {
		r.text = text
		r.cells = split(text, s.separator)
	}
	switch {
	case s.hasSideNotes(r.cells):
		r.cells = r.cells[:s.filled]
		r.sideNotes = true
	case s.separator == ' ' && len(r.cells) == s.filled+1 && format.HasPrefix(r.text, "~", "%", "#", "!"):
		r.cells = r.cells[1:] // a mark such as the ~A of a well log
	}
	lonelyUnit := func(cell []byte) bool { return format.HasPrefix(cell, "(", "[") }
	brokenUp := s.separator == ' ' && slices.ContainsFunc(r.cells, lonelyUnit)
	if s.fits(r.cells) && !brokenUp || isSetting(r.text) || countCells(r.cells, notation.IsValue) > 1 {
		return &r
	}
	text := bytes.TrimSpace(r.text)
	ways := [][][]byte{r.cells}
	for _, splitter := range nameSplitters {
		var cells [][]byte
		for _, name := range splitter.Split(string(text), s.width+1) {
			cells = append(cells, []byte(name))
		}
		ways = append(ways, cells)
	}
	if s.separator == ' ' || len(r.cells) == 1 {
		ways = append(ways, nameWithUnit.FindAll(text, s.width+1))
	}
	for _, cells := range ways {
		cells = s.withTimes(cells)
		if len(cells) == s.filled && !slices.ContainsFunc(cells, lonelyUnit) && known(cells) > 0 {
			r.cells = cells
			break
		}
	}
	return &r
}

// hasSideNotes reports whether cells go on past an empty one at the right of the table.
func (s shape) hasSideNotes(cells [][]byte) bool {
	return s.filled > 1 && s.filled == s.width && format.FilledWidth(cells) > s.width && len(cells[s.width]) == 0
}

// withTimes adds the names that a header of spaces leaves out: those of a leading date and time, or that of the
// time alone where the date's name stands for both.
func (s shape) withTimes(names [][]byte) [][]byte {
	unnamed := s.filled - len(names)
	if s.separator != ' ' || unnamed < 1 || len(names) < 2 {
		return names
	}
	row := s.rows[len(s.rows)/2].cells
	clock := slices.IndexFunc(row, notation.IsClock)
	switch {
	case clock < 1 || !notation.IsDate(row[clock-1]):
	case unnamed == 1 && clock <= len(names):
		return slices.Insert(slices.Clone(names), clock, []byte(clockName))
	case unnamed == clock+1 && s.countsAndTimes(unnamed):
		return append(s.leadingNames(unnamed), names...)
	}
	return names
}

// unitWord matches a word, or a unit that holds spaces: one in brackets, or "deg C".
var unitWord = regexp.MustCompile(`\([^)]*\)|\[[^\]]*\]|(?i:deg(rees?)? [CFK]\b)|\S+`)

// asUnits returns a line split into a unit for each of the names, or nil if it does not hold units.
func (s shape) asUnits(r, names record) *record {
	if r.label != noLabel || s.isTypes(r.cells) || len(r.cells) == 1 && s.width > 1 {
		return nil
	}
	if s.separator == ' ' {
		r.cells = unitWord.FindAll(r.text, -1)
		if len(r.cells) < len(names.cells) {
			r.cells = beneath(r, names)
		}
	}
	if r.comment && !s.fits(r.cells) || !s.isUnits(r.cells) {
		return nil
	}
	return &r
}

// beneath places each word of a line in the column whose name is most nearly above it.
func beneath(r, names record) [][]byte {
	var middles []int // doubled, and measured from the start of the line, mark and all
	at := 0
	for _, name := range names.cells {
		at += max(0, bytes.Index(names.text[at:], name))
		middles = append(middles, 2*(names.indent+at)+len(name))
		at = min(at+len(name), len(names.text))
	}
	cells := make([][]byte, len(names.cells))
	column := 0
	for _, span := range unitWord.FindAllIndex(r.text, -1) {
		middle := 2*r.indent + span[0] + span[1]
		for column+1 < len(cells) && 2*middle > middles[column]+middles[column+1] {
			column++
		}
		cells[column] = bytes.TrimSpace(slices.Concat(cells[column], []byte(" "), r.text[span[0]:span[1]]))
	}
	return cells
}

// labelled returns the last line that has a label and a cell for each column, or nil.
func (s shape) labelled(above []record, want label) *record {
	for _, r := range slices.Backward(above) {
		if r.label != want {
			continue
		}
		for _, separator := range []byte{s.separator, ',', ' '} {
			r.cells = split(r.text, separator)
			if len(r.cells) == s.width && format.FilledWidth(r.cells) > 1 {
				return &r
			}
		}
	}
	return nil
}

// doubtfulNames returns the line that is likeliest to be a header with blanks, numbers or too few cells, or nil.
// Rows that do not suit it are then reported, rather than read without their names.
func (s shape) doubtfulNames(above []record, first record) *record {
	var best *record
	bestScore := 0
	next := first
	for i, r := range slices.Backward(above) {
		score := distinct(r.cells)
		switch {
		case len(r.cells) == 1 && s.width > 2, best != nil && next.afterGap:
			return best
		case isSetting(r.text) && s.fits(r.cells) && s.separator != ' ': // it may be a row that starts with words
			continue
		case isSetting(r.text):
			return best
		case s.fits(r.cells):
		case s.separator == ' ' && (len(r.cells) != s.width-1 || string(first.cells[0]) != "1"): // not from R
			return best
		case i > 0 && 2*len(r.cells) <= s.width, next.afterGap && known(r.cells) == 0:
			return best
		}
		if score >= bestScore {
			best, bestScore = &r, score
		}
		next = r
	}
	return best
}
