package read

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/quantity"
)

// WHP-Exchange is specified at https://exchange-format.readthedocs.io.

// whpStart matches the stamp, and a second line that no plain CSV would have.
var whpStart = regexp.MustCompile(`^(BOTTLE|CTD) *(,[^,\r\n]*)?[, ]*[\r\n]+\s*("?#|NUMBER_HEADERS|[^\r\n]*EXPOCODE)`)

func isWHP(in *input) bool { return whpStart.MatchString(in.top) }

// whpReader reads a bottle or CTD file.
type whpReader struct {
	content
	lines  *lineReader
	header []string // the values of a CTD file's header, which start each row
	cells  []string
}

func openWHP(in *input) (*content, error) {
	r := &whpReader{lines: in.lines()}
	if r.format = "WHP-Exchange bottle file"; strings.HasPrefix(in.top, "CTD") {
		r.format = "WHP-Exchange CTD file"
	}
	names, err := r.readHeader()
	if err != nil {
		return nil, err
	}
	units, err := r.lines.nextData(`#`, `"#`)
	if err != nil {
		return nil, err
	}
	unitCells := splitCells(units, ",")
	if len(unitCells) > 1 && !slices.ContainsFunc(unitCells[:min(len(names), len(unitCells))], quantity.IsUnit) && slices.ContainsFunc(unitCells, func(u string) bool { return notation.IsNumber([]byte(u)) }) {
		return nil, fmt.Errorf("line %d should hold the units, but holds numbers", r.lines.line)
	}
	for i, name := range names {
		f := whpField(name)
		if i < len(unitCells) {
			f.unit = unitCells[i]
		}
		r.fields = append(r.fields, f)
	}
	r.flags, r.notes = findFlags(r.fields, flagScheme{})
	r.next = r.row
	return &r.content, nil
}

// readHeader reads from the stamp to the names of the columns, which it returns.
func (r *whpReader) readHeader() ([]string, error) {
	if _, err := r.lines.next(); err != nil {
		return nil, err
	}
	for len(r.fields) < MaxColumns {
		line, err := r.lines.nextData(`#`, `"#`)
		if err != nil {
			return nil, err
		}
		key, value, ok := strings.Cut(line, "=")
		if !ok {
			return splitCells(strings.TrimRight(line, ", \t"), ","), nil
		}
		if key, value = strings.TrimSpace(key), strings.Trim(value, ", \t"); key != "NUMBER_HEADERS" && value != "" {
			r.fields, r.header = append(r.fields, whpField(key)), append(r.header, value)
		}
	}
	return nil, errTooWide
}

func whpField(name string) field {
	f := field{name: name, fills: []float64{-999}}
	switch name {
	case "DEPTH":
		f.holds.Role = quantity.BottomDepth
	case "TIME", "SECT", "SECT_ID", "CASTNO", "CTDNOBS", "CTDRAW":
		f.holds.Role = quantity.Identifier
	}
	return f
}

func (r *whpReader) row() ([]string, int, error) {
	line, err := r.lines.nextData("#")
	if errors.Is(err, io.EOF) {
		r.notes = append(r.notes, "The file does not end with END_DATA, so it may be cut short.")
	}
	if err != nil {
		return nil, 0, err
	}
	if strings.HasPrefix(strings.TrimSpace(line), "END_DATA") {
		return nil, 0, r.end()
	}
	cells, width := splitCells(line, ","), len(r.fields)-len(r.header)
	if cells = trimCells(cells, width); len(cells) != width {
		return nil, 0, wrongWidth(r.lines.line, len(cells), width)
	}
	r.cells = append(append(r.cells[:0], r.header...), cells...)
	return r.cells, r.lines.line, nil
}

// end passes the remarks that may follow END_DATA, and returns io.EOF unless they hide more data.
func (r *whpReader) end() error {
	for {
		line, err := r.lines.next()
		if err != nil {
			return err
		}
		if strings.HasPrefix(line, "END_DATA") {
			return fmt.Errorf("line %d ends a second set of data; keep each in its own file, and open their folder", r.lines.line)
		}
	}
}
