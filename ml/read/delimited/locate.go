package delimited

import (
	"bytes"

	"ecotone/ml/internal/notation"
	"ecotone/ml/read/internal/format"
)

// run is a stretch of rows that are equally wide.
type run struct {
	above, line int // the lines of the row above it, and of its first
	width       int
	rows        int
	values      int  // its numbers and dates
	last        bool // no run of values is known to follow it
}

// weight rates a run as the data. What ends a file is likelier to be so than a table within its preamble.
func (r run) weight() int {
	if r.last && r.rows > 1 {
		return 4 * r.values
	}
	return r.values
}

// locate returns the run, from a line on, that looks most like data under a separator, or under any if that is 0.
// In a table of words it is a run of no rows at that line.
func locate(text []byte, separator byte, fromLine int) run {
	best := run{above: fromLine, line: fromLine}
	for _, mark := range []byte(SeparatorMarks) {
		if mark == separator || separator == 0 && (mark == ',' || bytes.IndexByte(text, mark) >= 0) {
			if r := heaviestRun(text, mark, fromLine); r.weight() > best.weight() {
				best = r
			}
		}
	}
	return best
}

func heaviestRun(text []byte, separator byte, fromLine int) run {
	var heaviest, latest run // of those with values
	eachRun(text, separator, fromLine, func(r run) {
		if r.values > heaviest.values {
			heaviest = r
		}
		if r.values > 0 && (r.rows > 1 || latest.rows <= 1) {
			latest = r
		}
	})
	latest.last = true
	if latest.weight() >= heaviest.weight() {
		return latest
	}
	return heaviest
}

// eachRun visits the runs, until one is long enough to be a table. Comments and settings belong to none.
func eachRun(text []byte, separator byte, fromLine int, visit func(run)) {
	const mostTitles = 3
	var s scanner
	s.reset(text, 1, separator)
	s.skipTo(fromLine)
	var current run
	previous := fromLine
	for rows := 0; s.pos < len(text) && rows < mostRecords; {
		rest := text[s.pos:]
		line := s.nextLine
		if startsRemark(rest, separator) || isSetting(rest) {
			s.skipLine()
			if isSetting(rest) { // settings must have no say in the separator
				previous = s.nextLine
			}
			continue
		}
		rows++
		if !s.scan() {
			s.nextLine = line
			s.skipFault()
			continue
		}
		if format.FilledWidth(s.cells) == 0 {
			if current.values == 0 && current.rows < sampleRows {
				current = run{}
			}
			continue
		}
		if len(s.cells) != current.width {
			visit(current)
			current = run{above: previous, line: line, width: len(s.cells)}
		}
		previous = line
		current.rows++
		current.values += countCells(s.cells, notation.IsValue)
		atTop := current.width > 1 && current.line <= fromLine+mostTitles
		if current.rows >= sampleRows && (current.values > 0 || atTop) {
			break
		}
	}
	visit(current)
}

// pastBlockComment returns the line after a /* comment */ that starts a text, or 1 if it has none.
// It reports whether the comment ends within the text.
func pastBlockComment(text []byte) (line int, closed bool) {
	if !bytes.HasPrefix(text, []byte("/*")) {
		return 1, true
	}
	end := bytes.Index(text, []byte("*/"))
	if end < 0 {
		return 1, false
	}
	return 2 + countLines(text[:end]), true
}
