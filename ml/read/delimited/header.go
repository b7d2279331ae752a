package delimited

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// heading is what stands above the data.
type heading struct {
	names, units *record // either may be nil
	data         []record
	width        int
}

// findHeading tells the names and units from the titles above them and the
// data below. If headerLine is positive, the records start there.
func findHeading(records []record, headerLine int) (heading, error) {
	rows := withoutComments(records)
	h := heading{width: usualWidth(rows)}
	first := firstData(rows, h.width)
	switch {
	case headerLine > 0:
		if len(records) == 0 || records[0].line != headerLine {
			return h, fmt.Errorf("header_line is %d, but the file has nothing on that line", headerLine)
		}
		h.names = &records[0]
	case len(rows) == 0:
		return h, errors.New("the file is empty, apart from blank lines and comments")
	case headerLine == format.NoHeader:
	case first < 0:
		wide := slices.IndexFunc(rows, func(r record) bool { return 2*format.FilledWidth(r.cells) > h.width })
		h.names = &rows[max(0, wide)]
	default:
		h.names = findNames(records, rows, first, h.width)
	}
	h.data = rows[max(0, first):]
	if h.names != nil {
		h.data = slices.DeleteFunc(slices.Clone(rows), func(r record) bool { return r.line <= h.names.line })
		if len(h.data) > 1 && isUnitsRow(h.data[0].cells, h.data[1].cells) {
			h.units, h.data = &h.data[0], h.data[1:]
		}
	}
	return h, nil
}

// firstData returns the start of the first run of rows that hold values, or -1.
func firstData(rows []record, width int) int {
	values := make([]int, len(rows))
	for i, r := range rows {
		values[i] = countCells(r.cells, notation.IsValue)
	}
	usual := 0
	if len(rows) > 0 {
		usual = slices.Sorted(slices.Values(values))[len(rows)/2]
	}
	const run = 5
	start := -1
	for i, r := range rows {
		switch {
		case values[i] == 0 || 2*values[i] < usual || 2*len(r.cells) <= width:
			start = -1
		case start < 0:
			start = i
		case i-start+1 == run:
			return start
		}
	}
	if usual == 0 {
		return -1
	}
	return start
}

// findNames returns the record that names the columns, or nil if none does.
func findNames(records, rows []record, first, width int) *record {
	var best *record
	bestScore := 0
	for i := range rows[:first] {
		r := &rows[i]
		if best != nil && namesAll(best.cells, width) && !r.afterGap &&
			(isUnitsRow(r.cells, rows[first].cells) || slices.ContainsFunc(r.cells, notation.IsValue)) {
			continue
		}
		score := nameScore(r.cells, width)
		if score > bestScore || score == bestScore && r.afterGap {
			best, bestScore = r, score
		}
	}
	if 2*bestScore <= width && isNumberedHeader(rows[first].cells) {
		return &rows[first]
	}
	above := slices.IndexFunc(records, func(r record) bool { return r.line == rows[first].line }) - 1
	if best == nil && above >= 0 && len(records[above].cells) == width {
		return &records[above] // a comment, as NumPy writes the names
	}
	if best != nil && len(best.cells) == 1 && width > 2 {
		return nil // only a title
	}
	return best
}

// namesAll reports whether cells has a name for every column but perhaps the first.
func namesAll(cells [][]byte, width int) bool {
	return len(cells) >= width && !slices.ContainsFunc(cells[1:], func(cell []byte) bool { return len(cell) == 0 })
}

// nameScore rates cells as the names of width columns: one for each distinct word.
func nameScore(cells [][]byte, width int) int {
	if format.FilledWidth(cells) > width || bytes.HasSuffix(cells[0], []byte(":")) {
		return 1
	}
	var words phrase.Dictionary
	for _, cell := range cells {
		if len(cell) > 0 {
			words.Code(string(cell))
		}
	}
	if len(cells) >= width && len(cells[0]) == 0 {
		return len(words.Words) + 1 // row numbers often have no name
	}
	return len(words.Words)
}

// isNumberedHeader reports whether a row with numbers in it holds names, such
// as 0,1,2 or the wavelengths 400,410,420, or 2,3,Class.
func isNumberedHeader(cells [][]byte) bool {
	var numbers []float64
	for _, cell := range cells {
		if v, ok := notation.PointStyle.Parse(cell); ok {
			numbers = append(numbers, v)
		} else if role := quantity.Named(string(cell), "").Role; role != quantity.None && len(cell) > 2 {
			return true
		}
	}
	if len(numbers) < 2 || len(numbers) == 2 && (numbers[0] != 0 || numbers[1] != 1) {
		return false
	}
	step := numbers[1] - numbers[0]
	for i := 1; i < len(numbers); i++ {
		if d := numbers[i] - numbers[i-1]; d <= 0 || d < 0.99*step || d > 1.01*step {
			return false
		}
	}
	return true
}

// isUnitsRow reports whether cells, above a row of data, are its units.
func isUnitsRow(cells, data [][]byte) bool {
	if rule := bytes.Join(cells, nil); len(rule) > 1 && len(bytes.Trim(rule, "-")) == 0 {
		return true
	}
	units, words := 0, 0
	for i, cell := range cells {
		word := string(cell)
		switch {
		case notation.IsValue(cell) && word != "1" && word != "1e-3": // the CF units of ratios and salinity
			return false
		case i >= len(data) || !notation.IsValue(data[i]) || notation.IsValue(cell) || notation.IsMissingValue(word):
		case quantity.IsUnit(word) || strings.ContainsAny(word[:1], "[("):
			units++
		default:
			words++
		}
	}
	return units > 0 && 2*units >= words
}

// hasUnnamedRowNumbers recognises R's tables, whose header leaves out the row numbers.
func hasUnnamedRowNumbers(named int, rows []format.Row) bool {
	for i, row := range rows[:min(len(rows), sampleRows)] {
		if len(row.Cells) != named+1 || string(row.Cells[0]) != strconv.Itoa(i+1) {
			return false
		}
	}
	return len(rows) > 1 && slices.ContainsFunc(rows,
		func(row format.Row) bool { return format.FilledWidth(row.Cells) > named })
}

// fields returns a field for each column, with the name and unit that the heading gives it.
func (h heading) fields(rows []format.Row) []format.Field {
	cells := make([][]byte, h.width)
	if h.names != nil {
		cells = h.names.cells
		if hasUnnamedRowNumbers(len(cells), rows) {
			cells = append([][]byte{nil}, cells...)
		}
	}
	width := max(1, format.FilledWidth(cells))
	for _, row := range rows {
		width = max(width, min(len(cells), format.FilledWidth(row.Cells)))
	}
	fields := make([]format.Field, width)
	for i := range fields {
		fields[i].Name = string(cells[i])
		if h.units != nil && i < len(h.units.cells) {
			fields[i].Unit = strings.Trim(notation.CleanText(string(h.units.cells[i])), "[]()")
		}
	}
	return fields
}
