// Package format is what the readers of all formats share: the [Reader] that each declares, the [Input] that
// it is given, and the [Content] that it returns.
package format

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Reader reads one format. It has Matches and Open, or Describe, or all three.
type Reader struct {
	// Matches claims a file by its Head or Top. It must not read the file.
	Matches func(in *Input) bool
	// Open presents a file that Matches claimed.
	Open func(in *Input) (*Content, error)

	// Describe is for a format that is ordinary delimited text, known by its columns. It sees every
	// such table, and adds a name, units, roles, flags or notes to those that it recognises.
	Describe func(c *Content, s Sample)
}

// Content is what a reader makes of a file: Fields with Next or with Batch, or else Text.
// Types, missing values, flags and units are then handled alike for every format.
type Content struct {
	Name   string   // of the format, such as "ODV spreadsheet"
	Sheets []string // if the file has a choice of tables
	Notes  []string // whole sentences; Next and Batch may add to them
	Fields []Field
	Flags  []FlagRule

	Added       []Added      // columns that follow those of Text
	Adjustments []Adjustment // applied before the flags

	// Next is for a format of text. It returns a row's cell for each field, with decimal points, and
	// its line or 0. It returns io.EOF at the end, and may reuse cells.
	Next func() (cells []string, line int, err error)

	// Batch is for a binary format. It returns the next few thousand rows as a new table with a column
	// for each field, or io.EOF. Numbers and dates are taken as they are, and text is read as cells are.
	Batch func() (*table.Table, error)

	// Text is delimited UTF-8, whose header is found as in any text file.
	Text      io.Reader
	Separator byte // of Text; 0 to detect it

	Close func() error // may be nil
}

// Field is a column as its format describes it.
type Field struct {
	Name, Unit string
	Stated     quantity.Stated    // passed on as the file has it; the role, unit and sign follow from it
	Holds      quantity.Quantity  // where the format knows better than the name
	Dates      notation.DateOrder // where the format fixes it
	Fills      []float64          // stand for missing values, besides the usual ones
	Scheme     FlagScheme         // of a column of flags, where the file spells out their meanings
}

// Role returns what the field's format says that it holds, or else its name.
func (f Field) Role() quantity.Role {
	if f.Holds.Role != quantity.None {
		return f.Holds.Role
	}
	return quantity.Named(f.Name, f.Unit).Role
}

// Added is a column that a file does not have as such, but that follows from its rows or its preamble.
type Added struct {
	Field
	// Append appends the cell of the row that has the given cells. It is called from several goroutines at once.
	Append func(dst []byte, cells [][]byte) []byte
}

// Sample is the top of a table of delimited text.
type Sample struct {
	Rows  []Row // may be shorter or longer than the header
	Whole bool  // the table has no other rows
	Style notation.Style
	Order notation.DateOrder // as the person named it, if they did

	MissingWords []string // likewise
}

// StartsWith matches a file that starts with one of the magic strings.
func StartsWith(magic ...string) func(*Input) bool {
	return func(in *Input) bool { return HasPrefix(in.Head, magic...) }
}

// HasPrefix reports whether text starts with one of the prefixes.
func HasPrefix(text []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(text, []byte(p)) })
}

// NameFields gives each field a clean name of its own, and returns notes on those that were repeated.
func NameFields(fields []Field) (notes []string) {
	taken := map[string]bool{}
	for i, f := range fields {
		fields[i].Name = strings.Join(strings.Fields(notation.CleanText(f.Name)), " ")
		taken[fields[i].Name] = true
	}
	seen := map[string]bool{}
	for i, f := range fields {
		switch {
		case f.Name == "":
			fields[i].Name = phrase.FreeName(phrase.Unnamed(i), taken)
		case seen[f.Name]:
			fields[i].Name = phrase.FreeName(f.Name, taken)
			notes = append(notes, fmt.Sprintf("Column %d repeats the name %q, and is called %q.",
				i+1, f.Name, fields[i].Name))
		}
		seen[f.Name] = true
	}
	return notes
}

// Rename gives the first fields the names that a person chose. An empty name leaves its field as it is.
func Rename(fields []Field, names []string) error {
	if len(names) > len(fields) {
		return fmt.Errorf("names has %s, but the file has %s",
			phrase.Count(len(names), "name"), phrase.Count(len(fields), "column"))
	}
	for i, name := range names {
		if name != "" {
			fields[i].Name = name
		}
	}
	return nil
}
