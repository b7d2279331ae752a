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

// shape is what the rows of data look like. Each line above them is judged against it.
type shape struct {
	separator byte
	rows      []record // a sample of the data
	width     int      // the usual number of cells
	filled    int      // the usual number, without the empty ones at the end
	values    int      // the usual number of numbers and dates
	numeric   []bool   // by column: it holds numbers or dates
}

func newShape(rows []record, separator byte) shape {
	s := shape{separator: separator, rows: rows, width: usualWidth(rows)}
	s.numeric = make([]bool, s.width)
	if len(rows) == 0 {
		return s
	}
	var values, filled []int
	lead := make([]int, s.width) // of values over words
	for _, r := range rows {
		n := countCells(r.cells, notation.IsValue)
		values = append(values, n)
		filled = append(filled, format.FilledWidth(r.cells))
		for i := 0; n > 0 && i < min(s.width, len(r.cells)); i++ {
			if isWord(r.cells[i]) {
				lead[i]--
			} else if len(r.cells[i]) > 0 {
				lead[i] += 2
			}
		}
	}
	for i, n := range lead {
		s.numeric[i] = n > 0
	}
	const mostHeadings = 4 // that may be among the rows
	headings := slices.IndexFunc(values[:min(len(values), mostHeadings+1)], func(n int) bool { return n > 0 })
	s.values = median(values[max(0, headings):])
	s.filled = min(s.width, median(filled))
	return s
}

func median(counts []int) int { return slices.Sorted(slices.Values(counts))[len(counts)/2] }

// isWord reports whether a cell could not stand among numbers or dates.
func isWord(cell []byte) bool {
	if len(cell) == 0 || notation.IsValue(cell) {
		return false
	}
	word := string(cell)
	return !notation.IsMissingValue(word) && !quantity.IsDressedNumber(word)
}

// fits reports whether cells are as many as those of the data.
func (s shape) fits(cells [][]byte) bool {
	return format.FilledWidth(cells) <= s.width && len(cells) >= s.filled || s.hasSideNotes(cells)
}

// words returns the cells that are words where the data have values, and the number of such columns.
func (s shape) words(cells [][]byte) (words []string, columns int) {
	for i, numeric := range s.numeric {
		if numeric {
			columns++
			if i < len(cells) && isWord(cells[i]) {
				words = append(words, string(cells[i]))
			}
		}
	}
	return words, columns
}

// resembles reports whether a row has roughly the cells and values of the data.
func (s shape) resembles(r record) bool {
	values := countCells(r.cells, notation.IsValue)
	return values > 0 && 2*values >= s.values && 2*len(r.cells) > s.width
}

// matches reports whether a row is plainly data.
func (s shape) matches(r record) bool {
	words, columns := s.words(r.cells)
	if len(s.rows) > 0 && r.line < s.rows[0].line && isSetting(r.text) {
		return false
	}
	return s.resembles(r) && s.fits(r.cells) && 4*len(words) <= columns
}

// heads reports whether cells are mostly words where the data have values.
func (s shape) heads(cells [][]byte) bool {
	words, columns := s.words(cells)
	return 2*len(words) > columns
}

// couldBeData reports whether cells that have words for values may yet be a row, as "A,bdl,bdl" may.
func (s shape) couldBeData(r record) bool {
	words, _ := s.words(r.cells)
	slices.Sort(words)
	if len(slices.Compact(words)) < 2 || !s.heads(r.cells) {
		return true
	}
	for i, cell := range r.cells {
		recurs := func(row record) bool {
			return row.line > r.line && i < len(row.cells) && bytes.Equal(row.cells[i], cell)
		}
		if notation.IsValue(cell) || len(cell) > 0 && slices.ContainsFunc(s.rows, recurs) {
			return true
		}
	}
	return false
}

// firstData returns the index of the first row of data, or -1 in a table of words.
func (s shape) firstData(rows []record) int {
	if s.values == 0 {
		return -1
	}
	first := s.firstMatch(rows)
	// Faulty rows just above belong to the data too, so that they are reported.
	for i := first - 1; i >= 0 && !rows[i+1].afterGap; i-- {
		r := rows[i]
		fits := s.fits(r.cells)
		mostlyValues := 2*countCells(r.cells, notation.IsValue) >= len(r.cells)
		switch {
		case isSetting(r.text) || s.heads(r.cells):
			return first
		case s.resembles(r) && (fits || mostlyValues):
			first = i
		case !fits:
			return first
		}
	}
	return first
}

// firstMatch returns the start of the first few rows on end that match, or else of the last that do.
func (s shape) firstMatch(rows []record) int {
	const enough = 5
	start, length := -1, 0
	for i, r := range rows {
		if !s.matches(r) {
			length = 0
			continue
		}
		if length == 0 && (start < 0 || rows[start].line < s.rows[0].line || s.headedAt(rows, i)) {
			if start >= 0 && repeatsNames(rows[i-1], rows[:start]) {
				break
			}
			start = i
		}
		length++
		if length == enough {
			break
		}
	}
	return start
}

// repeatsNames reports whether a line is one of the few that end the heading, as where files were joined.
func repeatsNames(r record, heading []record) bool {
	const mostLines = 3
	same := func(above record) bool { return bytes.Equal(above.text, r.text) }
	return slices.ContainsFunc(heading[max(0, len(heading)-mostLines):], same)
}

// headedAt reports whether names stand right above a row.
func (s shape) headedAt(rows []record, i int) bool { return !s.couldBeData(rows[i-1]) }

// isUnits reports whether cells, above the data, are their units.
func (s shape) isUnits(cells [][]byte) bool {
	units, words := 0, 0
	for i, cell := range cells {
		word := string(cell)
		switch {
		case notation.IsValue(cell) && word != "1" && word != "1e-3": // the CF units of ratios and salinity
			return false
		case i >= s.width || !s.numeric[i] || notation.IsValue(cell) || notation.IsMissingValue(word):
		case quantity.IsUnit(word) || cell[0] == '[' || cell[0] == '(':
			units++
		default:
			words++
		}
	}
	return units > 0 && 2*units >= words
}

// typeWords say how a column is stored, used or averaged, as Orange, Campbell's loggers and others write them.
const typeWords = "continuous|discrete|string|numeric|number|float|double|real|int|integer|text|categorical|" +
	"class|meta|ignore|weight|smp|avg|tot"

// typeCode matches Orange's letters, and the widths and types of the USGS's RDB files.
var typeCode = regexp.MustCompile(`^([cdsmi]|\d+[sdn])$`)

// isTypes reports whether cells give the types of the columns.
func (s shape) isTypes(cells [][]byte) bool {
	types, letters, others := 0, 0, 0
	for _, cell := range cells {
		switch {
		case len(cell) == 0:
		case notation.IsValue(cell):
			return false
		case phrase.OneOf(string(bytes.ToLower(cell)), typeWords),
			s.values > 0 && len(cell) > 1 && typeCode.Match(cell):
			types++
		case s.values > 0 && typeCode.Match(cell):
			letters++
		default:
			others++
		}
	}
	// Letters alone may be units, as m and s are, unless one is Orange's c for a number.
	isNumberType := func(cell []byte) bool { return string(cell) == "c" }
	return types > others || others == 0 && letters > 0 && slices.ContainsFunc(cells, isNumberType)
}
