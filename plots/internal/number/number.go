// Package number chooses and writes the round values of ticks and contours.
package number

import (
	"math"
	"strconv"
	"strings"
)

// Step returns the smallest of 1, 2 and 5 times a power of ten that is at least least.
func Step(least float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(least)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*unit >= least {
			return multiple * unit
		}
	}
	return 10 * unit
}

// Format writes v with the digits that tell apart values a step apart.
func Format(v, step float64) string {
	decimals := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	text := strconv.FormatFloat(v, 'f', decimals, 64)
	if len(text) > 11 {
		text = strconv.FormatFloat(v, 'g', max(1, int(math.Log10(math.Abs(v)/step))+2), 64)
	}
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	return strings.Replace(text, "-", "−", 1)
}
