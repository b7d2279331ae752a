package read

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"ecotone/ml/grid"
	"ecotone/ml/internal/notation"
	"ecotone/ml/names"
	"ecotone/ml/read/delimited"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/netcdf"
)

// Options override what the reader would detect. The zero value detects everything.
type Options struct {
	Encoding   string `toml:"encoding,omitempty"`    // one of Encodings, or any other WHATWG label
	Separator  string `toml:"separator,omitempty"`   // one of Separators, or the character itself
	Decimal    string `toml:"decimal,omitempty"`     // one of Decimals, or the character itself
	DateOrder  string `toml:"date_order,omitempty"`  // one of DateOrders
	HeaderLine int    `toml:"header_line,omitempty"` // from 1, or NoHeader
	DataLine   int    `toml:"data_line,omitempty"`   // of the first row, from 1

	Names []string `toml:"names,omitempty"` // of the first columns; an empty one keeps the file's

	Sheet       string            `toml:"sheet,omitempty"`        // of a workbook
	Slice       string            `toml:"slice,omitempty"`        // of a gridded product, such as "longitude=-25.5"
	Period      string            `toml:"period,omitempty"`       // the years over which a grid's months are averaged, such as "1991-2020"
	KeepFlagged bool              `toml:"keep_flagged,omitempty"` // keep the values that the file's own flags call bad
	Units       map[string]string `toml:"units,omitempty"`        // by column, where the file states none or a wrong one

	// MissingWords stand for no value, in place of the usual ones unless it is nil. An empty cell always does.
	MissingWords []string `toml:"missing_words,omitzero"`
}

// NoHeader is the HeaderLine of a file whose columns have no names.
const NoHeader = format.NoHeader

// decimalMarks are the characters that the names in Decimals stand for.
const decimalMarks = ".,"

// Encodings lists the usual values of Options.Encoding.
func Encodings() []string {
	return []string{"utf-8", "utf-16le", "utf-16be", "windows-1252", "shift_jis"}
}

// Separators lists the values of Options.Separator. A run of spaces is one separator.
func Separators() []string { return []string{"tab", "semicolon", "bar", "comma", "space"} }

// Decimals lists the values of Options.Decimal.
func Decimals() []string { return []string{"point", "comma"} }

// DateOrders lists the values of Options.DateOrder.
func DateOrders() []string {
	return []string{notation.DayFirst.String(), notation.MonthFirst.String(), notation.YearFirst.String()}
}

// Validate reports the first option that has no meaning.
func (o Options) Validate() error {
	_, err := o.settings()
	return err
}

// settings are checked Options. A zero field is to be detected.
type settings struct {
	encoding           string
	separator, decimal byte
	order              notation.DateOrder
	headerLine         int
}

func (o Options) settings() (s settings, err error) {
	s.headerLine = o.HeaderLine
	if s.headerLine < NoHeader {
		return s, fmt.Errorf("header_line is %d; lines count from 1, and -1 means no header", o.HeaderLine)
	}
	if o.DataLine < 0 || o.DataLine > 0 && o.DataLine <= o.HeaderLine {
		return s, fmt.Errorf("data_line is %d; lines count from 1, and the data must be below the header", o.DataLine)
	}
	if err := checkUnits(o.Units); err != nil {
		return s, err
	}
	if err := netcdf.CheckSlice(o.Slice); err != nil {
		return s, err
	}
	if err := grid.CheckPeriod(o.Period); err != nil {
		return s, err
	}
	if o.Encoding != "" {
		_, s.encoding = charset.Lookup(o.Encoding)
		if s.encoding == "" {
			return s, names.Unknown("encoding", o.Encoding, Encodings())
		}
	}
	if s.separator, err = findMark("separator", o.Separator, Separators(), delimited.SeparatorMarks); err != nil {
		return s, err
	}
	if s.decimal, err = findMark("decimal", o.Decimal, Decimals(), decimalMarks); err != nil {
		return s, err
	}
	if o.DateOrder != "" {
		i := slices.Index([]string{"dmy", "mdy", "ymd"}, strings.ToLower(o.DateOrder))
		if i < 0 {
			i, err = names.Find("date_order", o.DateOrder, DateOrders())
		}
		s.order = notation.DayFirst + notation.DateOrder(i)
	}
	return s, err
}

// findMark returns the one of marks that value is or names, or 0 for no value.
func findMark(option, value string, valid []string, marks string) (byte, error) {
	switch {
	case value == "":
		return 0, nil
	case len(value) == 1 && strings.Contains(marks, value):
		return value[0], nil
	}
	i, err := names.Find(option, value, valid)
	return marks[i], err
}

// IsUsuallyMissing reports whether a cell of text is missing unless Options.MissingWords is set.
func IsUsuallyMissing(word string) bool { return notation.IsMissingText(word) }
