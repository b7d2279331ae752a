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

// A Sea-Bird bottle file has a line of averages for each bottle, with its date. The line below has its time and
// the deviations, and any others the extremes.

// SeaBirdBottles is the name of the format.
const SeaBirdBottles = "Sea-Bird bottle file"

var (
	bottleNames = regexp.MustCompile(`^\s*Bottle +(Bottle +)?Date\b(.*)`)
	bottleRow   = regexp.MustCompile(`^(.*?)\s([A-Za-z]{3} +\d\d? +\d{4})(.*?)(?:\(avg\))?\s*$`)
)

// describeBottles makes fields of the line of names.
func (r *seaBirdReader) describeBottles() {
	m := bottleNames.FindStringSubmatch(r.ahead)
	r.ahead = ""
	r.Name = SeaBirdBottles
	r.Next = r.bottle
	identifier := quantity.Quantity{Role: quantity.Identifier}
	r.Fields = []format.Field{{Name: "Bottle", Holds: identifier}}
	if m[1] != "" {
		r.Fields = append(r.Fields, format.Field{Name: "Bottle S/N", Holds: identifier})
	}
	r.Fields = append(r.Fields, format.Field{Name: "Date", Holds: quantity.Quantity{Role: quantity.Date}})
	for _, name := range cnvCells(m[2], format.MaxColumns) {
		r.Fields = append(r.Fields, format.Field{Name: name})
	}
}

// bottle returns the averages of the next bottle.
func (r *seaBirdReader) bottle() ([]string, int, error) {
	m, err := r.nextAverages()
	if err != nil {
		return nil, 0, err
	}
	line := r.lines.Line
	date := m[2]
	if r.ahead, err = r.lines.NextData(); err != nil && !errors.Is(err, io.EOF) {
		return nil, 0, err
	}
	if words := strings.Fields(r.ahead); len(words) > 0 && notation.IsClock([]byte(words[0])) {
		date += " " + words[0]
	}
	labels := make([]string, slices.IndexFunc(r.Fields, func(f format.Field) bool { return f.Name == "Date" }))
	copy(labels, strings.Fields(m[1]))
	width := len(r.Fields) - len(r.header)
	cells := slices.Concat(labels, []string{date}, cnvCells(m[3], width-len(labels)-1))
	if len(cells) != width {
		return nil, 0, format.WrongWidth(line, len(cells), width)
	}
	return append(cells, r.header...), line, nil
}

// nextAverages returns the parts of the next line that has a date.
func (r *seaBirdReader) nextAverages() ([]string, error) {
	for {
		line, err := r.nextLine()
		if err != nil {
			return nil, err
		}
		if m := bottleRow.FindStringSubmatch(line); m != nil {
			return m, nil
		}
		if strings.Contains(line, "(avg)") {
			return nil, fmt.Errorf("line %d should date its bottle, as in Jan 31 2024", r.lines.Line)
		}
	}
}
