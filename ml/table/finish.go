package table

import (
	"context"
	"fmt"
	"math"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// finish settles the type of the column and builds it.
func (d *draft) finish(ctx context.Context, rows int) (*Column, error) {
	c := &Column{Name: d.name, Unit: d.unit, Holds: d.holds, Type: d.expect, Values: d.values}
	d.index = nil
	if len(d.words) > 0 || d.expect == Text {
		err := eachWord(ctx, d.words, func(i int, word string) { d.respell(i, cleanText(word)) })
		if err == nil {
			c.Type, err = d.judge(ctx)
		}
		if err != nil {
			return nil, err
		}
		if d.codes = padded(d.codes, rows); c.Type != d.expect {
			d.spellValues()
		}
		if c.Type == Text {
			err = d.finishText(ctx, c)
		} else {
			err = d.finishValues(ctx, c)
		}
		if err != nil {
			return nil, err
		}
	}
	if c.Type == Number && d.named.Role == DateRole && !strings.Contains(strings.ToLower(d.name), "time") {
		d.note("Column %q holds numbers, not dates; write dates as 2024-01-31.", d.name)
	}
	if d.blanked.cells > 0 {
		d.note("Column %q has a fill value, such as %v, in %s, read as missing.", d.name, d.blanked.first, count(d.blanked.cells, "cell"))
	}
	if d.kept.cells > 0 {
		d.note("Column %q has %v or the like in %s. That is often a fill value, but is kept because other values come near it.",
			d.name, d.kept.first, count(d.kept.cells, "cell"))
	}
	return c, nil
}

func (d *draft) respell(i int, word string) {
	d.respelled = d.respelled || d.words[i] != word
	d.words[i] = word
}

func (d *draft) note(format string, args ...any) {
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
}

// eachWord visits the words, of which there can be millions, until ctx is done.
func eachWord(ctx context.Context, words []string, visit func(i int, word string)) error {
	for i, word := range words {
		if i%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		visit(i, word)
	}
	return nil
}

// judge returns the type that most of the column's cells have.
func (d *draft) judge(ctx context.Context) (Type, error) {
	var parsed, numbers, dates, dressed, others int
	for _, v := range d.values {
		if !math.IsNaN(v) {
			parsed++
		}
	}
	if d.expect == Date {
		dates = parsed
	} else {
		numbers = parsed
	}
	var cell []byte
	err := eachWord(ctx, d.words, func(i int, word string) {
		cell = append(cell[:0], word...)
		switch n := d.uses[i].cells; {
		case isMissing(word, Number):
		case isLetter(word[0]) && !strings.ContainsAny(word, "-/., "):
			others += n
		case isNumber(cell):
			numbers += n
		case isDate(cell):
			dates += n
		case isDressedNumber(word):
			dressed += n
		default:
			others += n
		}
	})
	measured := d.named.hasUnit() || d.named.Role == Latitude || d.named.Role == Longitude
	switch {
	case dates > 0 && dates >= others+dressed && (dates > numbers || d.expect == Date || d.named.Role == DateRole):
		return Date, err
	case numbers+dressed >= others+dates && (numbers > 0 || dressed == 0 || measured):
		return Number, err
	case dressed > others+dates:
		d.note("Column %q is read as text, because its numbers have units or signs around them, as in %q.", d.name, excerpt(d.words[0]))
	}
	return Text, err
}

// spellValues turns the parsed values back into words, in a column that proved
// to be of another type than its first rows.
func (d *draft) spellValues() {
	spelled, line := map[float64]int32{}, d.valueLine
	for row, v := range d.values {
		if math.IsNaN(v) {
			continue
		}
		code, ok := spelled[v]
		if !ok {
			code = int32(len(d.words))
			spelled[v] = code
			d.words, d.uses = append(d.words, string(appendValue(nil, d.expect, v))), append(d.uses, use{line: line})
			line = 0
		}
		d.codes[row] = code
		d.uses[code].cells++
	}
	d.values, d.respelled = nil, true
}

// finishValues reads the words of a number or date column, or lists them as strays.
func (d *draft) finishValues(ctx context.Context, c *Column) error {
	if c.Type == Date && d.order == unknownOrder {
		if d.order = inferOrder(d.words); d.order != unknownOrder {
			d.note("Column %q is read as %s dates.", d.name, DateOrders()[d.order-dayFirst])
		}
	}
	values, stray := make([]float64, len(d.words)), make([]bool, len(d.words))
	err := eachWord(ctx, d.words, func(i int, word string) {
		if v, ok := d.parse([]byte(word), c.Type); ok {
			values[i] = d.screen(v, c.Type, d.uses[i].cells)
			return
		}
		values[i], stray[i] = math.NaN(), !isMissing(word, c.Type)
		if stray[i] && c.Flaw == "" {
			c.Flaw = d.flaw(word, d.uses[i].line, c.Type)
		} else if !stray[i] && strings.HasPrefix(word, "#") {
			d.noteMissing(i)
		}
	})
	if c.Values = d.values; c.Values == nil {
		c.Values = make([]float64, len(d.codes))
	}
	for row, code := range d.codes {
		switch {
		case code >= 0:
			if c.Values[row] = values[code]; stray[code] {
				c.Strays = append(c.Strays, Stray{row, d.words[code]})
			}
		case d.values == nil:
			c.Values[row] = math.NaN()
		}
	}
	if c.Flaw != "" {
		d.note("Column %q cannot be used as %ss, because of %s. See %s.", d.name, c.Type, count(len(c.Strays), "cell"), c.Flaw)
	}
	return err
}

func (d *draft) noteMissing(word int) {
	d.note("Column %q has %q in %s, first on line %d, read as missing.",
		d.name, d.words[word], count(d.uses[word].cells, "cell"), d.uses[word].line)
}

// finishText numbers the words of a text column in order of first appearance.
func (d *draft) finishText(ctx context.Context, c *Column) error {
	garbled := false
	err := eachWord(ctx, d.words, func(i int, word string) {
		switch {
		case word == "":
		case isMissing(word, Text):
			d.noteMissing(i)
			d.words[i] = ""
		case c.Flaw == "" && !isNumber([]byte(word)):
			c.Flaw = d.flaw(word, d.uses[i].line, Number) + "; the column holds text"
		}
		if !garbled && strings.ContainsRune(word, unicode.ReplacementChar) {
			garbled = true
			d.note("Column %q has letters that could not be decoded, first on line %d; set encoding.", d.name, d.uses[i].line)
		}
	})
	if err != nil {
		return err
	}
	d.unifySpellings()
	const unseen = -2
	renumbered := make([]int32, len(d.words))
	for i := range renumbered {
		renumbered[i] = unseen
	}
	levels := dictionary{words: make([]string, 0, len(d.words))}
	for row, code := range d.codes {
		if row%65536 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if code >= 0 && renumbered[code] == unseen {
			switch word := d.words[code]; {
			case word == "":
				renumbered[code] = -1
			case d.respelled:
				renumbered[code] = levels.code(word)
			default: // the words are still distinct
				renumbered[code], levels.words = int32(len(levels.words)), append(levels.words, word)
			}
		}
	}
	recode(d.codes, renumbered)
	c.Values, c.Codes, c.Levels = nil, d.codes, levels.words
	return nil
}

// unifySpellings gives a class its usual spelling where a few cells have it in
// another case or width, or with a full stop. Spellings that are both common
// may be different classes, and are only noted.
func (d *draft) unifySpellings() {
	const mostClasses, rarity = 1000, 4
	if len(d.words) > mostClasses {
		return
	}
	cells, usual := map[string]int{}, map[string]string{}
	keys := make([]string, len(d.words))
	for i, word := range d.words {
		keys[i] = strings.TrimSuffix(strings.ToLower(strings.Map(asciiForm, word)), ".")
		if cells[word] += d.uses[i].cells; len(keys[i]) > 1 && cells[word] > cells[usual[keys[i]]] {
			usual[keys[i]] = word
		}
	}
	for i, word := range d.words {
		switch common := usual[keys[i]]; {
		case common == "" || common == word:
		case cells[word]*rarity <= cells[common]:
			d.respell(i, common)
			d.note("Column %q has %q on line %d, read as %q.", d.name, excerpt(word), d.uses[i].line, excerpt(common))
		default:
			d.note("Column %q has both %q and, on line %d, %q. They are kept apart.", d.name, excerpt(common), d.uses[i].line, excerpt(word))
		}
	}
}

// cleanText trims a cell, gives letters and spaces one form, and removes the
// apostrophe that keeps a spreadsheet from running it as a formula.
func cleanText(s string) string {
	s = strings.TrimFunc(s, func(r rune) bool { return r <= ' ' || unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' })
	if len(s) > 1 && s[0] == '\'' && startsFormula(s[1]) {
		s = s[1:]
	}
	return norm.NFC.String(strings.ReplaceAll(s, "\u00a0", " "))
}
