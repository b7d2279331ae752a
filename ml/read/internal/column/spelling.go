package column

import (
	"bytes"
	"math"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// spelling says which of a column's numbers are kept as they are written, because they may be codes.
type spelling struct {
	leadingZeros  bool // 007
	trailingZeros bool // 1.10
	long          bool // 37E5, and more digits than a number holds
}

// newSpelling decides from the first numbers of a column. Measurements keep no spelling.
func (p *Plan) newSpelling(first []float64) spelling {
	const mostCodes, fewRows = 100, 10
	role := p.Conversion.Seems.Role
	named := role == quantity.Station || role == quantity.Identifier || p.Named.Role == quantity.Label
	if !named && (role != quantity.None || p.Conversion.From != "" || p.Conversion.Weather) {
		return spelling{}
	}
	distinct, whole := map[float64]bool{}, true
	for _, v := range first {
		if len(distinct) <= mostCodes {
			distinct[v] = true
		}
		whole = whole && v == math.Trunc(v)
	}
	repeats := len(distinct) < len(first) || len(first) < fewRows
	mayBeCodes := named || len(distinct) <= mostCodes && repeats && p.Low == 0
	// Programs write whole numbers as 1.0 of their own accord.
	return spelling{leadingZeros: true, trailingZeros: mayBeCodes && !whole, long: named}
}

// keeps reports whether a cell that is a number is to keep its spelling.
func (s spelling) keeps(cell []byte) bool {
	return len(cell) > 1 && (cell[0] == '0' || s.trailingZeros || s.long) && s.isCode(cell) // small enough to inline
}

func (s spelling) isCode(cell []byte) bool {
	const longestCode, mostDigits = 8, 15
	return s.leadingZeros && cell[0] == '0' && cell[1]-'0' <= 9 ||
		s.trailingZeros && cell[len(cell)-1] == '0' && len(cell) <= longestCode && bytes.ContainsAny(cell, ".,") ||
		s.long && (len(cell) > mostDigits || bytes.IndexByte(cell, 'E') > 0 && notation.CountDigits(cell) > 1)
}

// TrustsPlain reports whether an ordinary number of [format.Row.Plain] needs no second look in this column.
func (p *Plan) TrustsPlain() bool {
	return p.Style.Decimal == '.' && p.Fills == nil && !p.spelling.trailingZeros
}

// Spelling returns a cell that is a number as it is written, but with a decimal point, if it keeps its spelling.
func (p *Plan) Spelling(cell []byte) (string, bool) {
	if !p.spelling.keeps(cell) {
		return "", false
	}
	spelled, ok := p.Style.AppendStandard(nil, cell)
	return string(spelled), ok
}

// keepSpellings gives a column of numbers the words that keep their spelling. It uses up the draft's codes.
func (d *Draft) keepSpellings(c *table.Column) {
	var spellings phrase.Dictionary
	renumbered := make([]int32, len(d.Words))
	for i, word := range d.Words {
		renumbered[i] = -1
		if spelled, ok := d.Spelling([]byte(word)); ok {
			renumbered[i] = spellings.Code(spelled)
		}
	}
	if len(spellings.Words) > 0 {
		recode(d.codes, renumbered)
		c.Spelled = d.codes
		c.Spellings = spellings.Words
	}
}
