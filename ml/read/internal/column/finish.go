package column

import (
	"context"
	"fmt"
	"math"
	"strings"
	"unicode"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Finish settles the type of the column and builds it.
func (d *Draft) Finish(ctx context.Context, rows int) (*table.Column, error) {
	c := &table.Column{Name: d.Name, Unit: d.Unit, Holds: d.Holds, Type: d.Expect, Values: d.values}
	d.Index = nil
	if len(d.Words) > 0 || d.Expect == table.Text {
		err := eachWord(ctx, d.Words, func(i int, word string) { d.respell(i, notation.CleanText(word)) })
		if err == nil {
			c.Type, err = d.judge(ctx)
		}
		if err != nil {
			return nil, err
		}
		d.codes = Padded(d.codes, rows)
		if c.Type != d.Expect {
			d.spellValues()
		}
		if c.Type == table.Text {
			err = d.finishText(ctx, c)
		} else {
			err = d.finishValues(ctx, c)
		}
		if err != nil {
			return nil, err
		}
	}
	if c.Type == table.Number {
		d.standardize(c)
	}
	if c.Type == table.Number && d.Named.Role == quantity.Date && !strings.Contains(strings.ToLower(d.Name), "time") {
		d.note("Column %q holds numbers, not dates; write dates as 2024-01-31.", d.Name)
	}
	if d.blanked.cells > 0 {
		d.note("Column %q has a fill value, such as %v, in %s, read as missing.",
			d.Name, d.blanked.first, phrase.Count(d.blanked.cells, "cell"))
	}
	if d.kept.cells > 0 {
		d.note("Column %q has %v or the like in %s. That is often a fill value, "+
			"but is kept because other values come near it.",
			d.Name, d.kept.first, phrase.Count(d.kept.cells, "cell"))
	}
	return c, nil
}

func (d *Draft) respell(i int, word string) {
	d.respelled = d.respelled || d.Words[i] != word
	d.Words[i] = word
}

func (d *Draft) note(format string, args ...any) {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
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
func (d *Draft) judge(ctx context.Context) (table.Type, error) {
	var parsed, numbers, dates, dressed, others int
	var censored [notation.NotDetected + 1]int // by the way
	for _, v := range d.values {
		if !math.IsNaN(v) {
			parsed++
		}
	}
	if d.Expect == table.Date {
		dates = parsed
	} else {
		numbers = parsed
	}
	var cell []byte
	err := eachWord(ctx, d.Words, func(i int, word string) {
		cell = append(cell[:0], word...)
		how, _ := d.censored(word)
		switch n := d.uses[i].cells; {
		case how != notation.Uncensored:
			censored[how] += n
		case d.IsMissing(word, table.Number):
		case notation.IsLetter(word[0]) && !strings.ContainsAny(word, "-/., "):
			others += n
		case notation.IsNumber(cell):
			numbers += n
		case notation.IsDate(cell):
			dates += n
		case quantity.IsDressedNumber(word):
			dressed += n
		default:
			others += n
		}
	})
	// With no plain number among them, <5, 5-10 and >10 are classes.
	if numbers > 0 || others+dressed+censored[notation.AboveLimit] == 0 {
		numbers += censored[notation.BelowLimit] + censored[notation.AboveLimit] + censored[notation.BelowDetection]
	} else {
		others += censored[notation.BelowLimit] + censored[notation.AboveLimit]
	}
	measured := d.Named.IsMeasured()
	switch {
	case dates > 0 && dates >= others+dressed && (dates > numbers || d.Expect == table.Date ||
		d.Named.Role == quantity.Date):
		return table.Date, err
	case others > 0 && (d.Named.Role == quantity.Station || quantity.IsIDName(d.Name)): // 12, 13 and 13b are all names
	case numbers+dressed >= others+dates && (numbers > 0 || dressed == 0 || measured):
		return table.Number, err
	case dressed > others+dates:
		d.note("Column %q is read as text, because its numbers have units or signs around them, as in %q.",
			d.Name, phrase.Excerpt(d.Words[0]))
	}
	return table.Text, err
}

// spellValues turns the parsed values back into words, in a column that proved
// to be of another type than its first rows.
func (d *Draft) spellValues() {
	spelled, line := map[float64]int32{}, d.valueLine
	for row, v := range d.values {
		if math.IsNaN(v) {
			continue
		}
		code, ok := spelled[v]
		if !ok {
			code = int32(len(d.Words))
			spelled[v] = code
			d.Words = append(d.Words, string(d.Expect.Append(nil, v)))
			d.uses = append(d.uses, use{line: line})
			line = 0
		}
		d.codes[row] = code
		d.uses[code].cells++
	}
	d.values = nil
	d.respelled = true
}

// finishValues reads the words of a number or date column, or lists them as strays.
func (d *Draft) finishValues(ctx context.Context, c *table.Column) error {
	if c.Type == table.Date && d.Order == notation.UnknownOrder {
		d.Order = notation.InferOrder(d.Words)
		if d.Order != notation.UnknownOrder {
			d.note("Column %q is read as %s dates.", d.Name, d.Order)
		}
	}
	values, stray := make([]float64, len(d.Words)), make([]bool, len(d.Words))
	var censored []int
	err := eachWord(ctx, d.Words, func(i int, word string) {
		if v, ok := d.Parse([]byte(word), c.Type); ok {
			values[i] = d.screen(v, c.Type, d.uses[i].cells)
			return
		}
		values[i] = math.NaN()
		if how, _ := d.censored(word); how != notation.Uncensored && c.Type == table.Number {
			censored = append(censored, i)
			return
		}
		stray[i] = !d.IsMissing(word, c.Type)
		if stray[i] && c.Flaw == "" {
			c.Flaw = d.flaw(word, d.uses[i].line, c.Type)
		} else if !stray[i] && strings.HasPrefix(word, "#") {
			d.noteMissing(i)
		}
	})
	if len(censored) > 0 {
		d.setCensored(censored, values)
	}
	c.Values = d.values
	if c.Values == nil {
		c.Values = make([]float64, len(d.codes))
	}
	for row, code := range d.codes {
		switch {
		case code >= 0:
			c.Values[row] = values[code]
			if stray[code] {
				c.Strays = append(c.Strays, table.Stray{Row: row, Word: d.Words[code]})
			}
		case d.values == nil:
			c.Values[row] = math.NaN()
		}
	}
	if c.Type == table.Number {
		d.keepSpellings(c)
	}
	if c.Flaw != "" {
		d.note("Column %q cannot be used as %ss, because of %s. See %s.",
			d.Name, c.Type, phrase.Count(len(c.Strays), "cell"), c.Flaw)
	}
	return err
}

func (d *Draft) noteMissing(word int) {
	d.note("Column %q has %q in %s, first on line %d, read as missing.",
		d.Name, d.Words[word], phrase.Count(d.uses[word].cells, "cell"), d.uses[word].line)
}

// finishText numbers the words of a text column in order of first appearance.
func (d *Draft) finishText(ctx context.Context, c *table.Column) error {
	garbled := false
	err := eachWord(ctx, d.Words, func(i int, word string) {
		switch {
		case word == "":
		case d.IsMissing(word, table.Text):
			d.noteMissing(i)
			d.Words[i] = ""
		case c.Flaw == "" && !notation.IsNumber([]byte(word)):
			c.Flaw = d.flaw(word, d.uses[i].line, table.Number) + "; the column holds text"
		}
		if !garbled && strings.ContainsRune(word, unicode.ReplacementChar) {
			garbled = true
			d.note("Column %q has letters that could not be decoded, first on line %d; set encoding.", d.Name, d.uses[i].line)
		}
	})
	if err != nil {
		return err
	}
	d.unifySpellings()
	const unseen = -2
	renumbered := make([]int32, len(d.Words))
	for i := range renumbered {
		renumbered[i] = unseen
	}
	levels := phrase.Dictionary{Words: make([]string, 0, len(d.Words))}
	for row, code := range d.codes {
		if row%65536 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if code >= 0 && renumbered[code] == unseen {
			switch word := d.Words[code]; {
			case word == "":
				renumbered[code] = -1
			case d.respelled:
				renumbered[code] = levels.Code(word)
			default: // the words are still distinct
				renumbered[code] = int32(len(levels.Words))
				levels.Words = append(levels.Words, word)
			}
		}
	}
	recode(d.codes, renumbered)
	c.Values = nil
	c.Codes = d.codes
	c.Levels = levels.Words
	return nil
}

// unifySpellings gives a class its usual spelling where a few cells have it in
// another case or width, or with a full stop. Spellings that are both common
// may be different classes, and are only noted.
func (d *Draft) unifySpellings() {
	const mostClasses, rarity = 1000, 4
	if len(d.Words) > mostClasses {
		return
	}
	cells, usual := map[string]int{}, map[string]string{}
	d.Usual = map[string]string{}
	keys := make([]string, len(d.Words))
	for i, word := range d.Words {
		keys[i] = strings.TrimSuffix(strings.ToLower(strings.Map(notation.ASCIIForm, word)), ".")
		cells[word] += d.uses[i].cells
		if len(keys[i]) > 1 && cells[word] > cells[usual[keys[i]]] {
			usual[keys[i]] = word
		}
	}
	for i, word := range d.Words {
		switch common := usual[keys[i]]; {
		case common == "" || common == word:
		case cells[word]*rarity <= cells[common]:
			d.Usual[word] = common
			d.respell(i, common)
			d.note("Column %q has %q on line %d, read as %q.",
				d.Name, phrase.Excerpt(word), d.uses[i].line, phrase.Excerpt(common))
		default:
			d.note("Column %q has both %q and, on line %d, %q. They are kept apart.",
				d.Name, phrase.Excerpt(common), d.uses[i].line, phrase.Excerpt(word))
		}
	}
}
