package delimited

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// heading is what stands above the data.
type heading struct {
	shape
	names, units *record // either may be nil
	listed       bool    // the names are a list in the preamble, which starts at their line
	data         []record
}

// findHeading finds the data among the records, by their shape, and then their names and units.
// If there is a header line, the records start there.
func findHeading(records []record, s shape, o Options) (heading, error) {
	h := heading{shape: s}
	if o.HeaderLine > 0 {
		if len(records) == 0 || records[0].line != o.HeaderLine {
			return h, fmt.Errorf("header_line is %d, but the file has nothing on that line", o.HeaderLine)
		}
		h.names = s.asNames(records[0])
		records = records[1:]
	}
	rows := withoutComments(records)
	first := s.firstData(rows)
	if o.DataLine > 0 {
		first = slices.IndexFunc(rows, func(r record) bool { return r.line >= o.DataLine })
		if first < 0 {
			return h, fmt.Errorf("data_line is %d, but the file has no rows from that line on", o.DataLine)
		}
	}
	switch {
	case len(rows) == 0 && h.names == nil:
		return h, errors.New("the file is empty, apart from blank lines and comments")
	case len(rows) == 0:
		return h, nil
	}
	h.data = rows[max(0, first):]
	above := records[:slices.IndexFunc(records, func(r record) bool { return r.line == h.data[0].line })]
	switch {
	case o.HeaderLine != 0:
	case first < 0:
		wide := slices.IndexFunc(rows, func(r record) bool { return 2*format.FilledWidth(r.cells) > s.width })
		h.names = &rows[max(0, wide)]
	default:
		h.findNames(above, o.DataLine == 0)
	}
	if h.names != nil && !h.listed {
		h.passSubheadings(records, o)
	}
	if h.names != nil && !h.listed {
		h.qualifyRepeats(above)
	}
	if h.units == nil {
		h.units = s.labelled(above, unitsLabel)
	}
	return h, nil
}

// findNames looks for names above the data. If firstMayName is set, they may also be the first row.
func (h *heading) findNames(above []record, firstMayName bool) {
	h.names = h.namesAbove(above)
	if h.names == nil {
		h.names = h.labelled(above, namesLabel)
	}
	list := h.listedNames(above)
	switch {
	case list != nil && (h.names == nil || h.names.comment && known(list.cells) > known(h.names.cells)):
		h.names = list
		h.listed = true
	case h.names != nil:
	case firstMayName && isNumberedHeader(h.data[0].cells):
		h.names = &h.data[0]
	default:
		h.names = firstOf(h.doubtfulNames(withoutComments(above), h.data[0]), h.lastComment(above))
	}
	// A percent sign may start a name, but not where it starts the lines above too.
	if h.names != nil && len(above) > 1 && h.names.line > above[0].line && format.HasPrefix(above[0].text, "%") {
		h.names.cells[0] = bytes.TrimPrefix(h.names.cells[0], []byte("%"))
	}
	// A spreadsheet may quote a commented line's first name, mark and all. In "# of eggs" the mark is a word.
	if h.names != nil && len(h.names.cells) > 0 {
		name, marked := bytes.CutPrefix(h.names.cells[0], []byte("# "))
		if marked && known([][]byte{name}) > 0 && !bytes.HasPrefix(name, []byte("of ")) {
			h.names.cells[0] = name
		}
	}
}

// qualifyRepeats tells repeated names apart by a line of groups right above them, as Air and Water above Temperature.
// A group goes on over the empty cells to its right.
func (h *heading) qualifyRepeats(above []record) {
	i := slices.IndexFunc(above, func(r record) bool { return r.line == h.names.line-1 })
	if i < 0 || h.separator == ' ' {
		return
	}
	groups := above[i].cells
	if above[i].comment || len(groups) != len(h.names.cells) || countCells(groups, isWord) < 2 ||
		slices.ContainsFunc(groups, notation.IsValue) || isSetting(above[i].text) {
		return
	}
	uses := map[string]int{}
	for _, name := range h.names.cells {
		uses[string(name)]++
	}
	var group []byte
	for column, name := range h.names.cells {
		if len(groups[column]) > 0 {
			group = groups[column]
		}
		if len(name) > 0 && uses[string(name)] > 1 {
			h.names.cells[column] = slices.Concat(group, []byte(" "), name)
		}
	}
}

// passSubheadings finds the units beneath the names, and starts the data after those and the like.
func (h *heading) passSubheadings(records []record, o Options) {
	values := h.data[0].line // the first line that is plainly data
	for i, r := range records {
		if r.line <= h.names.line {
			continue
		}
		if o.DataLine > 0 && r.line >= values {
			return
		}
		units := h.asUnits(r, *h.names)
		switch {
		case i == len(records)-1 && h.values == 0, r.line == values && units == nil && !h.isTypes(r.cells):
		case units != nil && h.units == nil:
			h.units = units
			continue
		case r.comment && r.indent == 1 && h.matches(r): // its first cell starts with the mark, as #A1 does
		case r.comment, units != nil, isRule(r.text), h.isTypes(r.cells), o.DataLine > 0:
			continue
		case r.line < values && h.isAside(r, o.HeaderLine > 0):
			continue
		}
		h.data = records[i:]
		return
	}
	h.data = nil
}

// isAside reports whether a line between the names and the first plain row is no row itself.
func (s shape) isAside(r record, namedHeader bool) bool {
	if s.fits(r.cells) {
		return !s.couldBeData(r) || s.separator == ' ' && isSetting(r.text)
	}
	return namedHeader && !s.resembles(r) || isSetting(r.text) || !slices.ContainsFunc(r.cells, notation.IsValue)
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
	for i := range min(width, len(cells)) {
		fields[i].Name = string(cells[i])
		if h.units != nil && i < len(h.units.cells) {
			fields[i].Unit = strings.Trim(notation.CleanText(string(h.units.cells[i])), "[]() ")
		}
	}
	return fields
}

// fitFields adds or drops fields to suit rows that all have another width, and returns a note if it does.
func fitFields(fields []format.Field, rows []format.Row) ([]format.Field, []string) {
	const mostRows = 20
	rows = rows[:min(max(1, len(rows)-1), len(rows), mostRows)] // the last may be a footer
	differs := func(r format.Row) bool { return len(r.Cells) != len(rows[0].Cells) }
	if len(rows) == 0 || slices.ContainsFunc(rows, differs) {
		return fields, nil
	}
	width := min(len(fields), len(rows[0].Cells))
	for _, row := range rows {
		width = max(width, format.FilledWidth(row.Cells))
	}
	if width == len(fields) {
		return fields, nil
	}
	note := fmt.Sprintf("The header has %d cells and the rows have %d, so names are matched from the left; "+
		"if that is wrong, set names.", len(fields), width)
	fitted := make([]format.Field, width)
	copy(fitted, fields)
	return fitted, []string{note}
}
