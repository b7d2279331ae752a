// Package preamble reads what the lines above a table say of it: where and when it was taken, and what its
// columns hold.
package preamble

import (
	"regexp"
	"strings"
	"sync"

	"ecotone/ml/internal/notation"
	"ecotone/ml/quantity"
)

// Setting is a key and its value.
type Setting struct{ Key, Value string }

// Preamble is the settings above a table, in the file's order.
type Preamble []Setting

const (
	mostSettings = 10_000
	longestLine  = 400
)

// secondKey matches the start of another setting within a line, as in "Lat: 44 N  Lon: 63 W".
var secondKey = sync.OnceValue(func() *regexp.Regexp {
	const keys = `lat(itude)?|lon(g|gitude)?|date|time|date/time|station|cast|depth|elevation`
	return regexp.MustCompile(`(?i)\s(` + keys + `)\.?\s*[=:]`)
})

// bracketed matches a unit or a layout, whose marks end no key.
var bracketed = regexp.MustCompile(`\([^()]*\)`)

// Parse returns the settings among lines.
func Parse(lines []string) Preamble {
	var p Preamble
	for i := 0; i < len(lines); i++ {
		if i+1 < len(lines) && p.addRow(lines[i], lines[i+1]) {
			i++
			continue
		}
		p.Add(lines[i])
	}
	return p
}

// addRow takes in a line of keys above a line of their values, and reports whether the two are such.
func (p *Preamble) addRow(upper, lower string) bool {
	at := strings.IndexAny(upper, "\t;,")
	if at < 0 || len(upper) > longestLine || len(*p) >= mostSettings || strings.ContainsAny(upper, "=:") {
		return false
	}
	split := func(line string) []string {
		line = strings.Trim(strings.ReplaceAll(line, `"`, ""), "#%!* \t;,")
		return strings.Split(line, upper[at:at+1])
	}
	keys, values := split(upper), split(lower)
	places := 0
	for _, key := range keys {
		if strings.ContainsAny(key, "0123456789") {
			return false
		}
		switch quantity.Named(key, "").Role {
		case quantity.Station, quantity.Date, quantity.Latitude, quantity.Longitude:
			places++
		}
	}
	if places < 2 || len(keys) != len(values) {
		return false
	}
	for i, key := range keys {
		*p = append(*p, Setting{Key: strings.TrimSpace(key), Value: strings.TrimSpace(values[i])})
	}
	return true
}

// Add takes in any settings of a line. A key ends at an equals sign, a colon or a separator, or before a number.
func (p *Preamble) Add(line string) {
	if len(line) > longestLine || len(*p) >= mostSettings {
		return
	}
	line = strings.TrimLeft(strings.ReplaceAll(line, `"`, " "), "#%/!*; \t")
	for line != "" {
		outside := bracketed.ReplaceAllStringFunc(line, func(s string) string { return strings.Repeat("_", len(s)) })
		end := strings.IndexAny(outside, "=:\t,;")
		if number := startOfNumber(outside); number > 0 && (end < 0 || !isKeyEnd(line, end)) {
			end = number - 1
		}
		if end < 1 {
			return
		}
		key, value := line[:end], line[end+1:]
		line = ""
		if next := secondKey().FindStringIndex(value); next != nil && !endsInWord(value[:next[0]]) {
			value, line = value[:next[0]], value[next[0]+1:]
		}
		*p = append(*p, Setting{Key: strings.TrimSpace(key), Value: strings.Trim(value, "=:,;* \t")})
	}
}

// endsInWord reports whether a text with no digits ends in a word, which qualifies a key after it.
func endsInWord(text string) bool {
	return text != "" && notation.IsLetter(text[len(text)-1]) && !strings.ContainsAny(text, "0123456789")
}

// isKeyEnd reports whether the mark at an index ends a key, and is not within a time or a number.
func isKeyEnd(line string, at int) bool {
	isDigit := func(i int) bool { return i >= 0 && i < len(line) && notation.CountDigits([]byte{line[i]}) > 0 }
	return line[at] == '=' || !isDigit(at-1) || !isDigit(at+1)
}

// startOfNumber returns where the first number after a space starts, or -1.
func startOfNumber(line string) int {
	for i := 1; i < len(line); i++ {
		if line[i-1] == ' ' && strings.IndexByte("+-0123456789", line[i]) >= 0 {
			return i
		}
	}
	return -1
}

// Value returns the last value of a key, in any case, or "".
func (p Preamble) Value(key string) string {
	value := ""
	for _, s := range p {
		if strings.EqualFold(s.Key, key) {
			value = s.Value
		}
	}
	return value
}
