package kernel

import (
	"encoding/binary"
	"math"
	"math/bits"
)

const (
	eachByte = 0x0101010101010101 // times a byte, it is a word that repeats it
	topBits  = 0x80 * eachByte
)

// Breaks gives each word of dst a bit for each of its [Flags] bytes of text that may end a cell:
// the separator, or a byte no higher than '"', as spaces and line ends are.
func Breaks(dst []uint64, text []byte, separator byte) {
	text = text[:Flags*len(dst)]
	if vector.breaks != nil && len(dst) > 0 {
		vector.breaks(&dst[0], &text[0], len(dst), eachByte*uint64(separator))
		return
	}
	clear(dst)
	for i := 0; i < len(text); i += 8 {
		word := binary.LittleEndian.Uint64(text[i:])
		ordinary := above(word, '"') & above(word^eachByte*uint64(separator), 0)
		const gather = 0x0102040810204080 // brings the low bit of each byte into the top byte
		dst[i/Flags] |= (ordinary ^ topBits) >> 7 * gather >> 56 << (i % Flags)
	}
}

// above returns the top bit of each byte of a word that is over a limit, which is ASCII.
func above(word uint64, limit byte) uint64 {
	return (word&^topBits + eachByte*uint64(0x7f-limit) | word) & topBits
}

// DecimalReach is how many bytes [Decimals] may read after a break.
const DecimalReach = 17

// Decimals sets each of dst to the number that lies in text between its break and the next, or to NaN if that is not
// plain. A plain number is at most eight digits and point after any minus sign, and does not start as 007 does.
// The breaks must rise, which the vector code trusts.
func Decimals(dst []float64, text []byte, breaks []int32) {
	dst = dst[:len(breaks)-1]
	text = text[:int(breaks[len(dst)])+DecimalReach]
	n := whole(len(dst), vector.decimals != nil)
	if n > 0 {
		vector.decimals(&dst[0], &text[0], &breaks[0], n)
	}
	for i := n; i < len(dst); i++ {
		start, sign := int(breaks[i])+1, 0
		if text[start] == '-' {
			sign = 1
		}
		dst[i] = decimal(binary.LittleEndian.Uint64(text[start+sign:]), uint(int(breaks[i+1])-start-sign), sign)
	}
}

// decimal returns the plain number in the first size bytes of a word, or NaN.
func decimal(word uint64, size uint, sign int) float64 {
	// Each byte becomes the value of its digit. The last moves to the top, and zeros come before the first.
	word ^= '0' * eachByte
	digits := word << ((64 - 8*size) % 64)
	point := above(digits, 9) >> 7 // a 1 in each byte that is no digit
	digits ^= point * ('.' ^ '0')
	padded := bits.ReverseBytes16(uint16(word)) < 10 && size > 1
	if size-1 >= 8 || point&(point-1) != 0 || digits&(point*0xff) != 0 || size == 1 && point != 0 || padded {
		return math.NaN()
	}
	decimals := uint(0)
	if point != 0 { // the digits before it move up into its place
		digits += (digits & (point - 1)) * 0xff
		decimals = 7 - uint(bits.TrailingZeros64(point))/8
	}
	return float64(joinDigits(digits)) / signedPowers[sign&1][decimals%8] // both exact, so it rounds once
}

var signedPowers = [2][8]float64{
	{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7},
	{-1, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7},
}

// joinDigits returns the number whose eight digits are the bytes of a word, the last in the highest.
// Neighbours are joined into numbers of two digits, then of four, and then of eight.
func joinDigits(digits uint64) int64 {
	digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return int64(digits * (10000<<32 + 1) >> 32)
}
