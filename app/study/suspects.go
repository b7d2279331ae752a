package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/app/words"
	"ecotone/ml/leak"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// omission is why a column is no feature. It completes "Left out of the features".
type omission string

// The omissions, of which the first deserve most attention.
const (
	asRecoding    omission = "for giving the label away"
	asClumps      omission = "for naming clumps of rows"
	asMixed       omission = "for mixing numbers and words"
	asMostlyEmpty omission = "as mostly empty"
	asRunning     omission = "as running numbers"
	asCoordinates omission = "as coordinates"
	asTime        omission = "for behaving like a time"
	asManyWords   omission = "as text with too many different values"
	asText        omission = "as text"
	asDates       omission = "as dates"
	asEmpty       omission = "as empty"
	asConstant    omission = "as constant"
	asLabel       omission = "as the label"
	asFolds       omission = "as the folds"
)

var omissionOrder = []omission{
	asRecoding, asClumps, asMixed, asMostlyEmpty, asRunning, asCoordinates, asTime, asManyWords,
	asText, asDates, asEmpty, asConstant, asLabel, asFolds,
}

// omissions lists columns by why they are left out.
type omissions map[omission][]string

func (o omissions) add(why omission, column string) { o[why] = append(o[why], column) }

// notes returns a sentence for each reason.
func (o omissions) notes() []string {
	var notes []string
	for _, why := range omissionOrder {
		if columns := o[why]; len(columns) > 0 {
			notes = append(notes, fmt.Sprintf("Left out of the features %s: %s.", why, words.List(columns)))
		}
	}
	return notes
}

// screen judges columns that nobody chose as features, by what their values do.
type screen struct {
	sheet   *Sheet
	plane   []int   // the columns of coordinates
	time    int     // the column that seems to be one, or -1
	rows    []int   // some of the sheet's
	labels  []int32 // of those rows; nil if there is no label
	classes int
}

func newScreen(sheet *Sheet) screen {
	s := screen{sheet: sheet, rows: sheet.someRows(6000), time: -1}
	if p, ok := sheet.Plane(); ok {
		s.plane = []int{p.X, p.Y}
	} else {
		s.time = sheet.unnamedTime()
	}
	if label := sheet.First(quantity.Label); label != nil {
		codes, levels := label.Categories()
		s.labels, s.classes = take(codes, s.rows), len(levels)
	}
	return s
}

// suspect returns why a column should not be a feature unless it is asked for, or "".
func (s screen) suspect(column int) omission {
	const mostLevels = 30
	c := s.sheet.Columns[column]
	isText := c.Type == table.Text
	switch {
	case slices.Contains(s.plane, column):
		return asCoordinates
	case column == s.time:
		return asTime
	case 10*len(c.Strays) > s.sheet.Rows, isText && !isCategory(c):
		return asMixed
	case s.isMostlyEmpty(c):
		return asMostlyEmpty
	case isText && (len(c.Levels) > mostLevels || 4*len(c.Levels) > s.sheet.Rows):
		return asManyWords
	case s.recodesLabel(c):
		return asRecoding
	case !isText && leak.IsRunning(c.Values[:min(s.sheet.Rows, 2000)]):
		return asRunning
	}
	return ""
}

// isMostlyEmpty reports whether a column lacks a value in most rows that have a label.
func (s screen) isMostlyEmpty(c *table.Column) bool {
	balance := 0
	for i, row := range s.rows {
		switch {
		case s.labels != nil && s.labels[i] < 0:
		case c.Type == table.Text && c.Codes[row] < 0, c.Type != table.Text && math.IsNaN(c.Values[row]):
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

// recodesLabel reports whether the label follows from a column of codes, or the column from the label.
func (s screen) recodesLabel(c *table.Column) bool {
	if s.labels == nil {
		return false
	}
	if c.Type == table.Text {
		codes := take(c.Codes, s.rows)
		return leak.Determines(codes, s.labels) || leak.Determines(s.labels, codes)
	}
	values := take(c.Values, s.rows)
	numbers := map[float64]int32{}
	codes := make([]int32, len(values))
	for i, v := range values {
		if math.IsNaN(v) {
			codes[i] = -1
			continue
		}
		if _, known := numbers[v]; !known {
			numbers[v] = int32(len(numbers))
		}
		if len(numbers) > 3*s.classes { // a measurement, by which the classes may well be defined
			return false
		}
		codes[i] = numbers[v]
	}
	return leak.Determines(s.labels, codes) || leak.IsWhole(values) && leak.Determines(codes, s.labels)
}

// screened returns the columns that are above suspicion, and adds the others to left.
// Coordinates and running numbers stay if the table has no other numbers.
func (s *Sheet) screened(columns []int, left omissions) []int {
	screen := newScreen(s)
	verdicts := make([]omission, len(columns))
	hasNumbers := false
	for i, j := range columns {
		verdicts[i] = screen.suspect(j)
		isHeight := screen.plane != nil && strings.EqualFold(s.Columns[j].Name, "z")
		hasNumbers = hasNumbers || verdicts[i] == "" && s.Columns[j].Type == table.Number && !isHeight
	}
	spared := asRunning
	if slices.Contains(verdicts, asCoordinates) {
		spared = asCoordinates
	}
	var kept []int
	for i, j := range columns {
		if verdicts[i] == "" || verdicts[i] == spared && !hasNumbers {
			kept = append(kept, j)
		} else {
			left.add(verdicts[i], s.Columns[j].Name)
		}
	}
	return kept
}
