package notation

import (
	"math"
	"strconv"
)

// AsDecimal returns the decimal number that x stands for: the shortest that gives it, if it was stored in single
// precision, and otherwise its first 15 digits. So a stored 35.1 is 35.1, as in a text file, and not 35.099998.
func AsDecimal(x float64, single bool) float64 {
	size := math.Abs(x)
	switch {
	case x == 0 || math.IsNaN(x):
		return x
	case size < 1e-4 || size >= 1e7: // the arithmetic below would not be exact
		return decimalByDigits(x, single)
	case single:
		return shortest(float32(x))
	}
	return fifteenDigits(x)
}

// shortest tries more and more decimal places. With at most 12 of them, each product is exact.
func shortest(x float32) float64 {
	for scale := 1.0; scale <= 1e12; scale *= 10 {
		scaled := float64(x) * scale
		rounded := math.Round(scaled)
		if float32(rounded/scale) != x {
			continue
		}
		if math.Abs(rounded-scaled) == 0.5 { // two are as short and as near
			break
		}
		return rounded / scale
	}
	return decimalByDigits(float64(x), true)
}

func fifteenDigits(x float64) float64 {
	scale := 1e8
	for math.Abs(x)*scale < 1e14 {
		scale *= 10
	}
	scaled := float64(x * scale) // the conversion keeps the product from being fused with a sum
	rounded := math.RoundToEven(scaled)
	if lost := math.FMA(x, scale, -scaled); math.Abs(scaled-rounded) == 0.5 && lost != 0 {
		rounded = scaled + math.Copysign(0.5, lost) // only the product's own rounding made it a tie
	}
	return rounded / scale
}

// decimalByDigits is AsDecimal for numbers of any size, and is much slower.
func decimalByDigits(x float64, single bool) float64 {
	precision, bits := 14, 64
	if single {
		precision, bits = -1, 32
	}
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', precision, bits), 64)
	if err != nil || math.IsInf(rounded, 0) {
		return math.NaN()
	}
	return rounded
}
