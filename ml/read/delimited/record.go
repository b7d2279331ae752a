package delimited

import (
	"bytes"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/format"
)

// mostRecords is how many lines of preamble, apart from comments, are searched for the data.
const mostRecords = 5000

// record is a row from the top of a file, before it is known to be data.
type record struct {
	text       []byte // without any comment mark or label
	indent     int    // the length of those
	cells      [][]byte
	line       int
	start, end int  // in the file
	afterGap   bool // an empty line is above it
	comment    bool
	sideNotes  bool // it has remarks to the right of the table, which are not among its cells
	label      label
}

// label is what a line of the preamble says that it lists, as in "Columns=Date,Time".
type label int

const (
	noLabel label = iota
	namesLabel
	unitsLabel
)

// sample returns the records of text that are not empty, from one line until sampleRows rows past another.
// Above that other line, it passes over faulty quotes.
func sample(text []byte, separator byte, fromLine, dataLine int) ([]record, error) {
	var s scanner
	s.reset(text, 1, separator)
	s.skipTo(fromLine)
	var records []record
	for gap, rows := false, 0; s.pos < len(text) && rows < sampleRows; {
		r, ok := s.record()
		switch {
		case !ok && s.nextLine >= dataLine:
			return records, s.err
		case !ok:
			s.skipFault()
			continue
		case format.FilledWidth(r.cells) == 0:
			gap = true
			continue
		case r.comment && len(records) > mostRecords && records[len(records)-1].comment:
			records = records[:len(records)-1]
		case !r.comment && r.line >= dataLine:
			rows++
		}
		r.afterGap = gap
		gap = false
		records = append(records, r)
	}
	return records, nil
}

// record scans the next record, or what follows the mark of a comment.
func (s *scanner) record() (record, bool) {
	r := record{start: s.pos}
	r.label, _ = cutLabel(s.text[s.pos:])
	r.comment = r.label != noLabel || startsRemark(s.text[s.pos:], s.separator)
	if r.comment {
		line := s.skipLine()
		_, r.text = cutLabel(withoutMarks(line))
		r.indent = len(line) - len(r.text)
		r.cells = split(r.text, s.separator)
	} else {
		line := s.nextLine
		if !s.scan() {
			s.nextLine = line
			return r, false
		}
		r.text = bytes.TrimRight(s.text[r.start:s.pos], "\r\n")
		r.cells = slices.Clone(s.cells)
		s.unescaped = nil // the cells keep it
	}
	r.line = s.line
	r.end = s.pos
	return r, true
}

// split returns the cells of one line, or none if its quotes are faulty.
func split(line []byte, separator byte) [][]byte {
	var s scanner
	s.reset(line, 0, separator)
	s.scan()
	return s.cells
}

func (s *scanner) skipTo(line int) {
	for s.nextLine < line && s.pos < len(s.text) {
		s.skipLine()
	}
}

// skipFault passes over a line that could not be scanned.
func (s *scanner) skipFault() {
	s.err = nil
	s.skipLine()
}

// startsRemark reports whether text starts with a comment in any usual style.
func startsRemark(text []byte, separator byte) bool {
	switch {
	case len(text) < 2:
		return false
	case (text[0] == '#' || text[0] == '!') && notation.IsLetter(text[1]), text[0] == ';' && separator != ';':
		return true
	case text[0] == '#' && numberedMark(text) > 0:
		return isSetting(text[numberedMark(text):])
	}
	return atComment(text) || format.HasPrefix(text, "//", "% ", "%%", "! ", "* ", "**")
}

// numberedMark returns the length of a mark such as "#11⇥" that starts a text, or 0.
func numberedMark(text []byte) int {
	rest, marked := bytes.CutPrefix(text, []byte("#"))
	digits := notation.CountDigits(rest)
	if !marked || digits == 0 || digits == len(rest) || rest[digits] != '\t' {
		return 0
	}
	return digits + 2
}

func withoutMarks(line []byte) []byte {
	line = line[numberedMark(line):]
	return bytes.TrimLeft(bytes.TrimPrefix(line, []byte(";")), "#%/!* ")
}

// cutLabel takes a label from the start of a text.
func cutLabel(text []byte) (label, []byte) {
	const longest = len("## Column headings : ")
	end := bytes.IndexAny(text[:min(len(text), longest)], "=:\r\n")
	if end < 0 || text[end] < ' ' {
		return noLabel, text
	}
	rest := bytes.TrimLeft(text[end+1:], " \t")
	switch key := strings.ToLower(string(bytes.TrimSpace(withoutMarks(text[:end])))); {
	case phrase.OneOf(key, "columns|fields|variables|column names|column headings|field names"):
		return namesLabel, rest
	case key == "units":
		return unitsLabel, rest
	}
	return noLabel, text
}

// isSetting reports whether a text starts as "key=value" or "key: value" do.
func isSetting(text []byte) bool {
	const longestKey = 60
	end := bytes.IndexAny(text[:min(len(text), longestKey)], "=:,;|\"\t\r\n")
	if end < 1 || notation.CountDigits(bytes.TrimLeft(text, " -")) > 0 {
		return false
	}
	endsKey := end+1 == len(text) || strings.IndexByte(" \t,;\r\n", text[end+1]) >= 0
	return text[end] == '=' || text[end] == ':' && endsKey
}

// isRule reports whether a line only draws a rule, as ----- does.
func isRule(text []byte) bool { return len(bytes.Trim(text, "-=_*#!%~+|:;, \t")) == 0 }

func withoutComments(records []record) []record {
	return slices.DeleteFunc(slices.Clone(records), func(r record) bool { return r.comment })
}
