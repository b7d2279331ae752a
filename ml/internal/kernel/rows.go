package kernel

// SubtractRows sets dst to x less a row, which is repeated along it. Here and in [DivideRows], dst may be x.
func SubtractRows(dst, x, row []float64) {
	if !byRows(vector.subtractRows, dst, x, row) {
		for first := 0; first < len(x); first += len(row) {
			to, from := dst[first:][:len(row)], x[first:][:len(row)]
			for j, v := range row {
				to[j] = from[j] - v
			}
		}
	}
}

// DivideRows is [SubtractRows] for division.
func DivideRows(dst, x, row []float64) {
	if !byRows(vector.divideRows, dst, x, row) {
		for first := 0; first < len(x); first += len(row) {
			to, from := dst[first:][:len(row)], x[first:][:len(row)]
			for j, v := range row {
				to[j] = from[j] / v
			}
		}
	}
}

type rowRoutine func(dst, x, row *float64, rows, cols int)

// byRows runs a routine, and reports whether it could.
func byRows(routine rowRoutine, dst, x, row []float64) bool {
	if routine == nil || len(x) == 0 {
		return false
	}
	routine(&dst[:len(x)][0], &x[0], &row[0], len(x)/len(row), len(row))
	return true
}
