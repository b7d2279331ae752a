package delimited

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
)

// listEntry matches a line such as "Field1 : Depth (m)", "Series⇥0⇥Temp" or "2. Depth": a key, a number and a name.
var listEntry = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\W*([A-Za-z]*)[\s#\[_]*(\d*)\]?(\.name)?\s*[:=\t.)-][\s'"]*([^\t]+)`)
})

// tableEntry matches a row of a table of channels, such as "2 Temperature  deg C": a number and a name.
var tableEntry = regexp.MustCompile(`^\s*()(\d+)() ([A-Za-z]\S*)`)

// clockName is the name given to a column of times that has none.
const clockName = "Time of day"

// columnWords are the keys that plainly list columns.
const columnWords = "field|column|col|series|channel|name|variable|var|parameter|code"

// list is the entries of a preamble that share a key.
type list struct {
	record
	key  string
	next int // the number that its next entry must have
}

// listedNames returns the names that a preamble lists one to a line, or nil.
func (s shape) listedNames(above []record) *record {
	var best *record
	for _, l := range findLists(above) {
		unnamed := s.filled - len(l.cells)
		plain := phrase.OneOf(l.key, columnWords)
		switch {
		case len(l.cells) < 2 || unnamed < 0:
			continue
		case unnamed == 0 && (plain || 2*known(l.cells) >= len(l.cells)):
		case plain && s.countsAndTimes(unnamed):
			l.cells = append(s.leadingNames(unnamed), l.cells...)
		default:
			continue
		}
		if best == nil || known(l.cells) >= known(best.cells) {
			best = &l.record
		}
	}
	return firstOf(best, s.countedNames(above))
}

// countedNames returns the names that follow a line with their number, as in GSLIB's files, or nil.
func (s shape) countedNames(above []record) *record {
	count := len(above) - s.filled - 1
	if count < 0 || s.filled < 2 || string(bytes.TrimSpace(above[count].text)) != strconv.Itoa(s.filled) {
		return nil
	}
	names := &record{line: above[count+1].line}
	for _, r := range above[count+1:] {
		if notation.IsValue(r.cells[0]) {
			return nil
		}
		names.cells = append(names.cells, bytes.TrimSpace(r.text))
	}
	return names
}

func findLists(above []record) []*list {
	var lists []*list
	open := map[string]*list{}
	for _, r := range above {
		m := listEntry().FindSubmatch(r.text)
		if m == nil {
			m = tableEntry.FindSubmatch(r.text)
		}
		if m == nil {
			continue
		}
		name := bytes.Trim(m[4], ` '",`)
		if notation.IsValue(name) {
			continue
		}
		key := strings.ToLower(string(m[1]))
		number, err := strconv.Atoi(string(m[2]))
		l := open[key]
		if l == nil || err == nil && number != l.next {
			l = &list{record: record{line: r.line}, key: key}
			open[key] = l
			lists = append(lists, l)
		}
		l.cells = append(l.cells, name)
		l.next = number + 1
	}
	return lists
}

// countsAndTimes reports whether the first n columns hold only row numbers, dates and times, which lists leave out.
func (s shape) countsAndTimes(n int) bool {
	return !slices.ContainsFunc(s.leadingNames(n), func(name []byte) bool { return name == nil })
}

// leadingNames names the first n columns by what they hold, or gives nil for one that holds a measurement.
func (s shape) leadingNames(n int) [][]byte {
	names := make([][]byte, n)
	row := s.rows[len(s.rows)/2].cells
	for i, cell := range row[:min(n, len(row))] {
		switch {
		case notation.IsDate(cell):
			names[i] = []byte("Date")
		case notation.IsClock(cell):
			names[i] = []byte(clockName)
		case i == 0 && notation.CountDigits(cell) == len(cell):
			names[i] = []byte("Row")
		}
	}
	return names
}
