package ocean

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

// WHP-Exchange is specified at https://exchange-format.readthedocs.io.

// whpStart matches the stamp, and a second line that no plain CSV would have.
var whpStart = regexp.MustCompile(`^(BOTTLE|CTD) *(,[^,\r\n]*)?[, ]*[\r\n]+\s*("?#|NUMBER_HEADERS|[^\r\n]*EXPOCODE)`)

func isWHP(in *format.Input) bool {
	return whpStart.MatchString(in.Top) && !in.Overruled("EXPOCODE,", "CTDPRS")
}

// whpReader reads a bottle or CTD file.
type whpReader struct {
	format.Content
	lines  *format.LineReader
	header []string // the values of a CTD file's header, which start each row
	cells  []string
}

func openWHP(in *format.Input) (*format.Content, error) {
	r := &whpReader{lines: in.Lines()}
	r.Name = "WHP-Exchange bottle file"
	if strings.HasPrefix(in.Top, "CTD") {
		r.Name = "WHP-Exchange CTD file"
	}
	names, err := r.readHeader()
	if err != nil {
		return nil, err
	}
	units, err := r.lines.NextData(`#`, `"#`)
	if err != nil {
		return nil, err
	}
	unitCells := format.SplitCells(units, ",")
	hasUnits := slices.ContainsFunc(unitCells[:min(len(names), len(unitCells))], quantity.IsUnit)
	hasNumbers := slices.ContainsFunc(unitCells, func(u string) bool { return notation.IsNumber([]byte(u)) })
	if len(unitCells) > 1 && !hasUnits && hasNumbers {
		return nil, fmt.Errorf("line %d should hold the units, but holds numbers", r.lines.Line)
	}
	for i, name := range names {
		f := whpField(name)
		if i < len(unitCells) {
			f.Unit = unitCells[i]
		}
		r.Fields = append(r.Fields, f)
	}
	r.Flags, r.Notes = FindFlags(r.Fields, format.FlagScheme{})
	r.Next = r.row
	return &r.Content, nil
}

// readHeader reads from the stamp to the names of the columns, which it returns.
func (r *whpReader) readHeader() ([]string, error) {
	if _, err := r.lines.Next(); err != nil {
		return nil, err
	}
	for len(r.Fields) < format.MaxColumns {
		line, err := r.lines.NextData(`#`, `"#`)
		if err != nil {
			return nil, err
		}
		key, value, ok := strings.Cut(line, "=")
		if !ok {
			return format.SplitCells(strings.TrimRight(line, ", \t"), ","), nil
		}
		key = strings.TrimSpace(key)
		value = strings.Trim(value, ", \t")
		if key != "NUMBER_HEADERS" && value != "" {
			r.Fields = append(r.Fields, whpField(key))
			r.header = append(r.header, value)
		}
	}
	return nil, format.ErrTooWide
}

func whpField(name string) format.Field {
	f := format.Field{Name: name, Fills: []float64{-999}}
	switch name {
	case "DEPTH":
		f.Holds.Role = quantity.BottomDepth
	case "TIME", "SECT", "SECT_ID", "CASTNO", "CTDNOBS", "CTDRAW":
		f.Holds.Role = quantity.Identifier
	}
	return f
}

func (r *whpReader) row() ([]string, int, error) {
	line, err := r.lines.NextData("#")
	if errors.Is(err, io.EOF) {
		r.Notes = append(r.Notes, "The file does not end with END_DATA, so it may be cut short.")
	}
	if err != nil {
		return nil, 0, err
	}
	if strings.HasPrefix(strings.TrimSpace(line), "END_DATA") {
		return nil, 0, r.end()
	}
	cells, width := format.SplitCells(line, ","), len(r.Fields)-len(r.header)
	cells = format.TrimCells(cells, width)
	if len(cells) != width {
		return nil, 0, format.WrongWidth(r.lines.Line, len(cells), width)
	}
	r.cells = append(append(r.cells[:0], r.header...), cells...)
	return r.cells, r.lines.Line, nil
}

// end passes the remarks that may follow END_DATA, and returns io.EOF unless they hide more data.
func (r *whpReader) end() error {
	for {
		line, err := r.lines.Next()
		if err != nil {
			return err
		}
		if strings.HasPrefix(line, "END_DATA") {
			return fmt.Errorf("line %d ends a second set of data; keep each in its own file, and open their folder",
				r.lines.Line)
		}
	}
}
