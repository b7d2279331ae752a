package cli

import (
	"errors"
	"fmt"
	"math"
	"os"

	"ecotone/app/domain"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// readingFlags override how a data file is read, as the keys of [data] do.
type readingFlags struct {
	Encoding     string            `group:"Reading" placeholder:"NAME" help:"Such as utf-8, windows-1252 or shift_jis."`
	Separator    string            `group:"Reading" placeholder:"NAME" help:"comma, semicolon, tab or space."`
	Decimal      string            `group:"Reading" placeholder:"NAME" help:"point or comma."`
	DateOrder    string            `group:"Reading" placeholder:"ORDER" help:"dmy or mdy, where dates such as 03/04/2020 are ambiguous."`
	HeaderLine   int               `group:"Reading" placeholder:"N" help:"The line that holds the column names."`
	DataLine     int               `group:"Reading" placeholder:"N" help:"The line on which the data start."`
	Names        []string          `group:"Reading" placeholder:"NAME" help:"Name the columns, from the left, as in Date,Depth,Temperature."`
	Sheet        string            `group:"Reading" placeholder:"NAME" help:"The sheet of a workbook."`
	Slice        string            `group:"Reading" placeholder:"AXIS=VALUE" help:"The line through a gridded product, as in longitude=-25.5."`
	Period       string            `group:"Reading" placeholder:"YEARS" help:"The years over which a grid's months are averaged, as in 1991-2020."`
	KeepFlagged  bool              `group:"Reading" help:"Keep the values that the file's own flags call bad."`
	MissingWords []string          `group:"Reading" placeholder:"WORD" help:"The words that stand for no value, in place of the usual ones, as in n.a.,-99."`
	Units        map[string]string `group:"Reading" placeholder:"COLUMN=UNIT" help:"State a column's unit, as in T=°F."`
	Role         map[string]string `group:"Reading" placeholder:"COLUMN=ROLE" help:"Correct a guessed role, as in T=\"potential temperature\"."`
}

func (f readingFlags) source(file string) (recipe.Source, error) {
	source := recipe.Source{File: file, Roles: map[string]quantity.Quantity{}, Options: read.Options{
		Encoding: f.Encoding, Separator: f.Separator, Decimal: f.Decimal, DateOrder: f.DateOrder, HeaderLine: f.HeaderLine,
		DataLine: f.DataLine, Names: f.Names,
		Sheet: f.Sheet, Slice: f.Slice, Period: f.Period,
		KeepFlagged: f.KeepFlagged, Units: f.Units, MissingWords: f.MissingWords,
	}}
	for column, role := range f.Role {
		var q quantity.Quantity
		if err := q.UnmarshalText([]byte(role)); err != nil {
			return source, err
		}
		source.Roles[column] = q
	}
	return source, nil
}

type inspectCommand struct {
	File string `arg:"" help:"The data file or grid, or a recipe or study to show the data of."`
	JSON bool   `help:"Print JSON."`
	readingFlags
}

func (*inspectCommand) Help() string {
	return "Examples:\n\n  ecotone inspect samples.csv\n  ecotone inspect cruise.tsv.gz --json"
}

type inspection struct {
	Rows    int               `json:"rows"`
	Columns []inspectedColumn `json:"columns"`
	Format  string            `json:"format"`
	Notes   []string          `json:"notes,omitempty"`
}

type inspectedColumn struct {
	Name       string         `json:"name"`
	Type       table.Type     `json:"type"`
	Role       quantity.Role  `json:"role"`
	Kind       quantity.Kind  `json:"kind,omitempty"`
	Unit       string         `json:"unit,omitempty"`
	StatedUnit string         `json:"converted_from,omitempty"`
	Flagged    int            `json:"flagged,omitempty"`
	Missing    int            `json:"missing"`
	Min        any            `json:"min,omitempty"`
	Max        any            `json:"max,omitempty"`
	Mean       any            `json:"mean,omitempty"`
	Levels     map[string]int `json:"levels,omitempty"`
	Classes    []string       `json:"classes,omitempty"` // of a grid's variable
}

func (c *inspectCommand) Run(s *session) error {
	source, err := c.source(c.File)
	if err != nil {
		return err
	}
	switch g, err := study.OpenGrid(s.ctx, source); {
	case err == nil:
		return errors.Join(c.describeGrid(s, g), g.Close())
	case !errors.Is(err, read.ErrNotGrid) && !errors.Is(err, os.ErrNotExist):
		return err
	}
	sheet, err := c.sheet(s, source)
	if err != nil {
		return err
	}
	s.note(sheet.Notes...)
	if c.JSON {
		return printJSON(s.out(), inspect(sheet))
	}
	fmt.Fprintf(s.out(), "%s: %s, %s. %s.\n\n", sheet.Name, words.Count(sheet.Rows, "row"), words.Count(len(sheet.Columns), "column"), sheet.Format)
	return printListing(s.out(), view.Columns(sheet))
}

func (c *inspectCommand) sheet(s *session, source recipe.Source) (*study.Sheet, error) {
	if !domain.IsData(c.File) {
		st, _, err := domain.Open(c.File)
		if err != nil {
			return nil, err
		}
		return st.Sheet(s.ctx)
	}
	return domain.Views.Studies.Read(s.ctx, source)
}

func inspect(sheet *study.Sheet) inspection {
	result := inspection{Rows: sheet.Rows, Format: sheet.Format.String(), Notes: sheet.Notes}
	for j, summary := range sheet.Summaries() {
		c, q := sheet.Columns[j], sheet.Quantities[j]
		column := inspectedColumn{Name: c.Name, Type: c.Type, Role: q.Role, Kind: q.Kind, Unit: c.Unit, StatedUnit: c.StatedUnit, Flagged: c.Flagged, Missing: summary.Missing, Levels: map[string]int{}}
		switch {
		case c.Type == table.Text:
			for i, level := range c.Levels {
				column.Levels[level] = summary.Counts[i]
			}
		case math.IsNaN(summary.Min):
		case c.Type == table.Date:
			column.Min, column.Max = words.Date(summary.Min), words.Date(summary.Max)
		default:
			column.Min, column.Max, column.Mean = summary.Min, summary.Max, summary.Mean
		}
		result.Columns = append(result.Columns, column)
	}
	return result
}
