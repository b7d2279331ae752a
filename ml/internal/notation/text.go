// Package notation reads and writes what a cell of a text table holds: a number, a date or text.
package notation

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// CleanText trims a cell, gives letters and spaces one form, and removes the
// apostrophe that keeps a spreadsheet from running it as a formula.
func CleanText(s string) string {
	s = strings.TrimFunc(s, func(r rune) bool { return r <= ' ' || unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' })
	if len(s) > 1 && s[0] == '\'' && StartsFormula(s[1]) {
		s = s[1:]
	}
	return norm.NFC.String(strings.ReplaceAll(s, "\u00a0", " "))
}

// ASCIIPrefix returns how many bytes of ASCII start b.
func ASCIIPrefix(b []byte) int {
	i := 0
	for ; i+32 <= len(b); i += 32 {
		run, order := (*[32]byte)(b[i:]), binary.LittleEndian
		all := order.Uint64(run[:]) | order.Uint64(run[8:]) | order.Uint64(run[16:]) | order.Uint64(run[24:])
		if all&0x8080808080808080 != 0 {
			break
		}
	}
	for i < len(b) && b[i] < utf8.RuneSelf {
		i++
	}
	return i
}

// IsLetter reports whether b is an ASCII letter.
func IsLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }

// StartsFormula reports whether a spreadsheet would run a cell that starts with the byte.
func StartsFormula(first byte) bool {
	return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' || first == '\r'
}

// AppendText appends a cell, in quotes if it needs them, and behind an
// apostrophe if it would run as a formula.
func AppendText[T string | []byte](dst []byte, cell T) []byte {
	if len(cell) == 0 {
		return dst
	}
	guard := false
	if StartsFormula(cell[0]) {
		_, number := Style{Decimal: '.'}.Parse([]byte(cell))
		guard = !number || cell[0] <= ' '
	}
	quote := cell[0] == '#' || cell[0] == ' ' || cell[len(cell)-1] == ' '
	for i := 0; i < len(cell) && !quote; i++ {
		// A spreadsheet may split at semicolons and tabs too, and run what follows.
		const special uint64 = 1<<',' | 1<<'"' | 1<<';' | (1<<' ' - 1)
		quote = special>>cell[i]&1 != 0
	}
	if quote {
		dst = append(dst, '"')
	}
	if guard {
		dst = append(dst, '\'')
	}
	if !quote {
		return append(dst, cell...)
	}
	for i := range len(cell) {
		dst = append(dst, cell[i])
		if cell[i] == '"' {
			dst = append(dst, '"')
		}
	}
	return append(dst, '"')
}

// AppendHeader appends the names as a row of CSV.
func AppendHeader(dst []byte, names []string) []byte {
	start := len(dst)
	for _, name := range names {
		dst = append(AppendText(dst, name), ',')
	}
	return EndRow(dst, start)
}

// EndRow replaces the last comma of the row that begins at start by a line end.
func EndRow(dst []byte, start int) []byte {
	if len(dst) <= start+1 {
		return append(dst[:start], "\"\"\n"...) // an empty line would not count as a row
	}
	dst[len(dst)-1] = '\n'
	return dst
}
