// Package table reads tables as people save them, guesses what their columns
// mean, and writes standard CSV.
//
// A file gives the same table however it was saved or, where it is ambiguous,
// a message that names the cause. Whatever the reader skips or changes is in
// [Table.Notes].
package table

import (
	"fmt"
	"strings"
)

// Limits beyond which a file is refused. A [Stream] holds few rows at a time,
// so MaxRows and MaxCells do not apply to it.
const (
	MaxRows          = 30_000_000
	MaxColumns       = 20_000
	MaxCells         = 250_000_000
	MaxLineBytes     = 4 << 20 // one row, with any line breaks inside its quotes
	MaxUnpackedBytes = 8 << 30 // the content of a compressed file
	MaxPackRatio     = 250     // unpacked size over packed size, once past 32 MB
	MaxFiles         = 10_000  // in a folder or a zip archive

	maxHeldBytes = 512 << 20 // a zip or NetCDF file that is itself packed or piped
)

// Table is a set of named columns of equal length.
type Table struct {
	Name    string // the file's base name
	Rows    int
	Columns []*Column
	Format  Format
	Notes   []string // whole sentences on what was skipped, changed or found wrong
}

// Names returns the names of the columns, in order.
func (t *Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// Validate checks that lengths and codes are consistent, so that a table
// decoded from a file is safe to use.
func (t *Table) Validate() error {
	if t.Rows < 0 || t.Rows > 0 && len(t.Columns) == 0 {
		return fmt.Errorf("a table of %s cannot have %d rows", count(len(t.Columns), "column"), t.Rows)
	}
	for i, c := range t.Columns {
		if c == nil {
			return fmt.Errorf("column %d is absent", i+1)
		}
		if err := c.validate(t.Rows); err != nil {
			return err
		}
	}
	return nil
}

// Format records how a file was read. Its values are valid in [Options].
type Format struct {
	Name       string // such as "ODV spreadsheet"; empty for delimited text
	Container  string // such as "gzip"; empty for plain text
	Encoding   string
	Separator  string
	Decimal    string
	HeaderLine int      // from 1, or NoHeader
	Sheets     []string // the values of Options.Sheet, if the file has a choice of tables
}

// String describes the format in one line.
func (f Format) String() string {
	if f.Name == "" && f.Encoding == "" {
		return ""
	}
	if f.Name != "" {
		if f.Container != "" {
			return f.Name + " in " + f.Container
		}
		return f.Name
	}
	encoding := strings.NewReplacer("utf", "UTF", "6le", "6LE", "6be", "6BE", "windows", "Windows", "shift_jis", "Shift-JIS")
	text := encoding.Replace(f.Encoding) + " text"
	if f.Container != "" {
		text += " in " + f.Container
	}
	header := "no header"
	if f.HeaderLine > 0 {
		header = fmt.Sprintf("header on line %d", f.HeaderLine)
	}
	return fmt.Sprintf("%s, %s-separated, decimal %s, %s", text, f.Separator, f.Decimal, header)
}

// count spells a number of things: "1 row", "2 rows".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// excerpt shortens text from a file for a message.
func excerpt(text string) string {
	if short := fmt.Sprintf("%.40s", text); len(short) < len(text) {
		return short + "…"
	}
	return text
}
