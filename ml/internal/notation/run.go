package notation

import (
	"encoding/binary"
	"math/bits"
)

// Most cells of a large table are plain numbers: a minus sign or none, and then at most eight characters, which are
// digits with perhaps a point among them. Each is found and read as one 64-bit word, since a loop over its bytes
// would be mispredicted whenever the length changes.

const (
	eachByte = 0x0101010101010101 // times a byte, it is a word that repeats it
	topBits  = 0x80 * eachByte
)

// ReadRun reads the plain numbers that start a text, each ended by the separator or by the end of the line, into
// cells and values. It stops at any other cell, at the end of the line, when cells is full, and near the end of the
// text. It returns how many it read, and the place of the byte that ended the last, which is -1 if there is none.
// The separator must be no part of a number.
func ReadRun(text []byte, separator byte, cells [][]byte, values []float64) (count, end int) {
	const reach = 16 // bytes that a cell's words may cover
	values, end = values[:len(cells)], -1
	for count < len(cells) && end+reach < len(text) {
		cell := (*[reach]byte)(text[end+1:])
		length := 1 + bytesBeforeEnd(binary.LittleEndian.Uint64(cell[1:]), separator)
		sign := 0
		if cell[0] == '-' {
			sign = 1
		}
		// Each byte becomes the value of its digit. The last moves to the top, and zeros come before the first.
		size := uint(length - sign)
		digits := (binary.LittleEndian.Uint64(cell[sign:]) ^ '0'*eachByte) << ((64 - 8*size) % 64)
		point := (digits | (digits + (0x80-10)*eachByte)) & topBits >> 7 // a 1 in each byte that is no digit
		digits ^= point * ('.' ^ '0')
		ender := cell[length%reach]
		if size-1 >= 8 || point&(point-1) != 0 || digits&(point*0xff) != 0 || size == 1 && point != 0 ||
			ender != separator && ender != '\n' && ender != '\r' {
			break
		}
		decimals := 0
		if point != 0 { // the digits before it move up into its place
			digits += (digits & (point - 1)) * 0xff
			decimals = 7 - bits.TrailingZeros64(point)/8
		}
		cells[count] = cell[:length]
		values[count] = float64(joinDigits(digits)) / signedPowers[sign][decimals%8] // both exact, so it rounds once
		count++
		end += 1 + length
		if ender != separator {
			break
		}
	}
	return count, end
}

var signedPowers = [2][8]float64{
	{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7},
	{-1, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7},
}

// bytesBeforeEnd counts the bytes of a word before its first separator or control character.
func bytesBeforeEnd(word uint64, separator byte) int {
	others := word ^ eachByte*uint64(separator)
	// Subtracting sets the top bit of the first byte that is too small.
	return bits.TrailingZeros64(((word-eachByte*' ')&^word|(others-eachByte)&^others)&topBits) / 8
}

// joinDigits returns the number whose eight digits are the bytes of a word, the last in the highest.
// Neighbours are joined into numbers of two digits, then of four, and then of eight.
func joinDigits(digits uint64) int64 {
	digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return int64(digits * (10000<<32 + 1) >> 32)
}
