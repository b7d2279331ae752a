package notation

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Style is how a file spells its numbers.
type Style struct {
	Decimal byte // '.' or ','
	// Certain says that the other mark groups thousands even where it stands
	// alone, as in 1,234.
	Certain bool
}

// The two styles, where the decimal mark is known.
var (
	PointStyle = Style{Decimal: '.', Certain: true}
	CommaStyle = Style{Decimal: ',', Certain: true}
)

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
	1e16, 1e17, 1e18, 1e19}

// Parse returns the finite float64 nearest to the number in cell.
func (s Style) Parse(cell []byte) (float64, bool) {
	if len(cell) == 0 {
		return 0, false
	}
	digits := cell
	if cell[0] == '-' {
		digits = cell[1:]
	}
	var mantissa uint64
	mark := -1
	for i, b := range digits {
		if d := b - '0'; d <= 9 {
			mantissa = mantissa*10 + uint64(d)
		} else if b == s.Decimal && mark < 0 {
			mark = i
		} else {
			return s.parseSlowly(cell)
		}
	}
	if len(digits) > 19 || len(digits) <= 1 && mark+1 == len(digits) {
		return s.parseSlowly(cell)
	}
	scale := 1.0
	if mark >= 0 {
		scale = powersOfTen[len(digits)-1-mark]
	}
	var v float64
	if mantissa <= 1<<53 {
		v = float64(int64(mantissa)) / scale // both are exact, so the quotient is correctly rounded
	} else {
		v = quotient(mantissa, uint64(scale))
	}
	if len(digits) < len(cell) {
		v = -v
	}
	return v, true
}

// quotient returns the float64 nearest to a/b, for positive a and b. It divides
// to at least 63 bits, and keeps any remainder in the last, so that it rounds only once.
func quotient(a, b uint64) float64 {
	shiftA, shiftB := bits.LeadingZeros64(a), bits.LeadingZeros64(b)
	a, b = a<<shiftA, b<<shiftB
	q, remainder := bits.Div64(a>>1, a<<63, b)
	return float64(q|min(remainder, 1)) * math.Float64frombits(uint64(1023+shiftB-shiftA-63)<<52)
}

func (s Style) parseSlowly(cell []byte) (float64, bool) {
	var buffer [32]byte
	standard, ok := s.AppendStandard(buffer[:0], cell)
	if !ok {
		return 0, false
	}
	v, err := strconv.ParseFloat(string(standard), 64)
	return v, err == nil
}

// AppendStandard appends the number in cell with the same digits, but in ASCII,
// with a decimal point and no grouping. It reports whether cell is a number.
func (s Style) AppendStandard(dst, cell []byte) ([]byte, bool) {
	if ASCIIPrefix(cell) < len(cell) {
		cell = bytes.Map(ASCIIForm, cell)
	}
	dst, cell = moveSign(dst, bytes.TrimSpace(cell))
	start := len(dst)
	dst, cell = moveDigits(dst, cell)
	doubtful := false
	if lead := len(dst) - start; lead >= 1 && lead <= 3 && dst[start] != '0' && len(cell) > 0 {
		if mark := cell[0]; mark != s.Decimal && strings.IndexByte(".,' ", mark) >= 0 {
			for len(cell) >= 4 && cell[0] == mark && CountDigits(cell[1:]) == 3 {
				dst, cell = moveDigits(dst, cell[1:])
			}
			doubtful = !s.Certain && len(dst)-start == lead+3 && (mark == '.' || mark == ',')
		}
	}
	digits := len(dst) - start
	if len(cell) > 0 && cell[0] == s.Decimal {
		digits += CountDigits(cell[1:])
		doubtful = false
		dst, cell = moveDigits(append(dst, '.'), cell[1:])
	}
	if len(cell) > 0 && (cell[0] == 'e' || cell[0] == 'E') {
		dst, cell = moveSign(append(dst, cell[0]), cell[1:])
		if len(cell) == 0 {
			return dst, false
		}
		dst, cell = moveDigits(dst, cell)
	}
	return dst, digits > 0 && len(cell) == 0 && !doubtful
}

func moveSign(dst, cell []byte) (grown, rest []byte) {
	if len(cell) > 0 && (cell[0] == '-' || cell[0] == '+') {
		return append(dst, cell[0]), cell[1:]
	}
	return dst, cell
}

func moveDigits(dst, cell []byte) (grown, rest []byte) {
	n := CountDigits(cell)
	return append(dst, cell[:n]...), cell[n:]
}

// CountDigits returns how many digits start b.
func CountDigits(b []byte) int {
	n := 0
	for n < len(b) && b[n]-'0' <= 9 {
		n++
	}
	return n
}

// ASCIIForm maps typographic and full-width characters to the ones they stand for.
func ASCIIForm(r rune) rune {
	switch {
	case r == '−' || r == '–':
		return '-'
	case r == '’':
		return '\''
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r >= utf8.RuneSelf && unicode.IsSpace(r):
		return ' '
	}
	return r
}

// IsNumber reports whether cell is a number in either style.
func IsNumber(cell []byte) bool {
	_, ok := PointStyle.Parse(cell)
	if !ok {
		_, ok = CommaStyle.Parse(cell)
	}
	return ok
}

// IsValue reports whether cell is a number or a date in any style.
func IsValue(cell []byte) bool { return IsNumber(cell) || IsDate(cell) }

// IsFill reports whether v is a value that data centres write in place of a missing one.
func IsFill(v float64) bool {
	return !IsOrdinary(v) && isListedFill(v)
}

// IsOrdinary reports whether v is a number, and nearer to zero than any fill value.
func IsOrdinary(v float64) bool { return v > -999 && v < 9999 }

func isListedFill(v float64) bool {
	switch v {
	case -999, -999.9, -999.99, -999.999, -999.25, -1e34, 1e20, 1e35, 9.96921e36, 9.969209968386869e36:
		return true
	}
	switch math.Abs(v) {
	case 9999, 9999.9, 9999.99, 99999, 99999.9, 99999.99, 999999:
		return true
	}
	return false
}

// AppendNumber appends a number in its shortest exact form, or nothing for NaN.
func AppendNumber(dst []byte, v float64) []byte {
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return dst
	case size < 1e15 && v == math.Trunc(v):
		return strconv.AppendInt(dst, int64(v), 10)
	case size < 1e9 && math.RoundToEven(size*1e4)/1e4 == size:
		return appendFourDecimals(dst, v)
	case size < 1e-5 || size >= 1e21:
		return strconv.AppendFloat(dst, v, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, v, 'f', -1, 64)
}

// appendFourDecimals appends a fraction that has at most so many, as most measurements do. It is quicker than strconv.
func appendFourDecimals(dst []byte, v float64) []byte {
	if v < 0 {
		dst = append(dst, '-')
	}
	n := uint64(math.RoundToEven(math.Abs(v) * 1e4))
	dst = append(strconv.AppendUint(dst, n/1e4, 10), '.', '0'+byte(n/1000%10), '0'+byte(n/100%10), '0'+byte(n/10%10),
		'0'+byte(n%10))
	for dst[len(dst)-1] == '0' {
		dst = dst[:len(dst)-1]
	}
	return dst
}

// IsMissingText reports whether word says that a column of text has no value here.
func IsMissingText(word string) bool {
	switch word {
	case "", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>",
		"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!":
		return true
	}
	return false
}

// IsMissingValue reports whether word says that a column of numbers or dates has no value here.
// More words do so than in text, where "none" may be a class.
func IsMissingValue(word string) bool {
	if len(word) > len("not available") {
		return false
	}
	switch strings.ToLower(word) {
	case "na", "n/a", "n.a.", "nan", "-nan", "nat", "null", "nil", "none", "missing", "not available",
		"nd", "n.d.", "no data", "nodata", "-", "--", "---", "–", "—", "?", ".", "..", "...":
		return true
	}
	return IsMissingText(word)
}
