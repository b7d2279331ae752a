package delimited

import (
	"bytes"
	"slices"

	"ecotone/ml/internal/notation"
	"ecotone/ml/read/internal/format"
)

// sampleRows is how many records decide the separator and the header.
const sampleRows = 200

// usualWidth returns the commonest number of cells; of two, the one found later.
func usualWidth(records []record) int {
	counts := map[int]int{}
	usual := 0
	for _, r := range records {
		n := len(r.cells)
		counts[n]++
		if counts[n] >= counts[usual] {
			usual = n
		}
	}
	return usual
}

func countCells(cells [][]byte, is func([]byte) bool) int {
	n := 0
	for _, cell := range cells {
		if is(cell) {
			n++
		}
	}
	return n
}

// detectSeparator returns the separator that makes the most even rows and the
// most numbers and dates.
func detectSeparator(text []byte, fromLine int) byte {
	best, bestScore := byte(','), 0.0
	for _, separator := range []byte(SeparatorMarks) {
		if bytes.IndexByte(text, separator) < 0 {
			continue
		}
		// A faulty quote ends the sample here, and is reported once the separator is known.
		records, _ := sample(text, separator, fromLine, fromLine)
		records = withoutComments(records)
		width := usualWidth(records)
		if width < 2 {
			continue
		}
		even, values, split := 0, 0, 0
		for _, r := range records {
			whole := notation.IsValue(bytes.TrimSpace(text[r.start:r.end]))
			if separator == ' ' && (whole && len(records[0].cells) == 1 || slices.ContainsFunc(r.cells, holdsSeparator)) {
				continue
			}
			if len(r.cells) == width {
				even++
				values += countCells(r.cells, notation.IsValue)
			}
			if len(r.cells) > 1 && !whole {
				split++
			}
		}
		switch {
		case separator == ' ' && values == 0: // the spaces are between words
		case separator == ',' && split == 0 && len(records[0].cells) == 1 && bestScore == 0:
			best = ';' // one column, of numbers with decimal commas
		default:
			if score := float64(even) + float64(values)/float64(width); score > bestScore {
				best, bestScore = separator, score
			}
		}
	}
	return best
}

func holdsSeparator(cell []byte) bool {
	return bytes.ContainsAny(cell, ",;|") && !notation.IsNumber(cell)
}

// detectStyle returns the decimal mark that reads more of the cells in rows,
// and whether the other mark would read them all too.
func detectStyle(rows []format.Row, separator byte) (style notation.Style, doubtful bool) {
	var points, commas, eitherPoint, eitherComma int
	for _, row := range rows {
		for _, cell := range row.Cells {
			point, comma := bytes.IndexByte(cell, '.') >= 0, bytes.IndexByte(cell, ',') >= 0
			if !point && !comma {
				continue
			}
			_, asPoint := notation.PointStyle.Parse(cell)
			_, asComma := notation.CommaStyle.Parse(cell)
			switch {
			case asPoint && asComma && point:
				eitherPoint++
			case asPoint && asComma:
				eitherComma++
			case asPoint:
				points++
			case asComma:
				commas++
			}
		}
		if max(points, commas) > 1000 {
			break
		}
	}
	doubtful = separator == ';' && points+commas == 0 && eitherPoint+eitherComma > 0
	// Semicolons are what spreadsheets write where the comma is the decimal mark.
	if commas > points || points == 0 && separator == ';' && eitherComma > eitherPoint {
		return notation.Style{Decimal: ','}, doubtful
	}
	return notation.Style{Decimal: '.', Certain: separator == ',' && points > 0 && commas == 0}, doubtful
}

// IsBinary reports whether the start of a text has too many control characters to be one.
func IsBinary(text []byte) bool {
	text = text[:min(len(text), 4096)]
	controls := 0
	for _, b := range text {
		if b < '\t' || b > '\r' && b < ' ' && b != escapeMark && b != endOfFileMark {
			controls++
		}
	}
	return controls*20 > len(text)
}

const (
	escapeMark    = 0x1b
	endOfFileMark = 0x1a // ends files from DOS-era instruments
)
