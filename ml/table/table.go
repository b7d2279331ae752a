// Package table holds tables of typed columns, and writes them as standard CSV.
package table

import (
	"fmt"
	"strings"

	"ecotone/ml/internal/phrase"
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
		return fmt.Errorf("a table of %s cannot have %d rows", phrase.Count(len(t.Columns), "column"), t.Rows)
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

// Format records how a file was read. Its values are valid as reading options.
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
	encoding := strings.NewReplacer("utf", "UTF", "6le", "6LE", "6be", "6BE", "windows", "Windows", "shift_jis",
		"Shift-JIS")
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
