package plotter

import "math"

// logBits is how many leading bits of a mantissa index logTable.
const logBits = 10

// logTable holds ln m and 1/m for each m from 1 to just short of 2, in steps of 2^-logBits.
var logTable = func() (table [1 << logBits]struct{ log, inverse float64 }) {
	for i := range table {
		m := 1 + float64(i)/(1<<logBits)
		table[i].log = math.Log(m)
		table[i].inverse = 1 / m
	}
	return table
}()

// quickLog is logarithm to within 1e-12, in a fraction of the time, for placing a million points in a frame.
func quickLog(v float64) float64 {
	if !(v >= 1e-300 && v <= math.MaxFloat64) {
		return logarithm(v)
	}
	const mantissaBits, bias = 52, 1023
	bits := math.Float64bits(v)
	exponent := float64(int(bits>>mantissaBits) - bias)
	mantissa := math.Float64frombits(bits&(1<<mantissaBits-1) | bias<<mantissaBits)
	entry := &logTable[bits>>(mantissaBits-logBits)%(1<<logBits)]
	rest := mantissa*entry.inverse - 1 // below 2^-logBits, so three terms of the series for ln(1 + rest) will do
	return exponent*math.Ln2 + entry.log + rest*(1-rest*(1.0/2-rest*(1.0/3)))
}
