// Package words writes numbers, dates and lists for people.
package words

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"ecotone/ml/table"
)

// Count writes a number of things, as in "1 row" and "11,245 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun = Plural(noun)
	}
	return Whole(n) + " " + noun
}

// Whole writes a whole number, as in "11,245".
func Whole(n int) string { return message.NewPrinter(language.English).Sprintf("%d", n) }

// Plural returns the plural of a regular noun.
func Plural(noun string) string {
	if strings.HasSuffix(noun, "s") || strings.HasSuffix(noun, "ch") {
		return noun + "es"
	}
	return noun + "s"
}

// Number writes a value to six significant digits, and nothing for NaN.
func Number(v float64) string {
	if math.IsNaN(v) {
		return ""
	}
	if size := math.Abs(v); size >= 1e6 && size < 1e12 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	if size := math.Abs(v); size >= 1e-6 && size < 1e-4 {
		return Rounded(v, 6)
	}
	return strconv.FormatFloat(v, 'g', 6, 64)
}

// Rounded writes a value to so many significant digits, but with all of its whole part, as in "3,712" and "0.0421".
// Only what is very large or very small gets a power of ten. It writes nothing for NaN.
func Rounded(v float64, digits int) string {
	size := math.Abs(v)
	switch {
	case math.IsNaN(v):
		return ""
	case size == 0:
		return "0"
	case size < 1e-6 || size >= 1e15:
		return strconv.FormatFloat(v, 'g', digits, 64)
	}
	decimals := max(digits-1-int(math.Floor(math.Log10(size))), 0)
	return message.NewPrinter(language.English).Sprint(number.Decimal(v, number.MaxFractionDigits(decimals)))
}

// Date writes the day of a value of a date column, and nothing for NaN.
func Date(days float64) string {
	if math.IsNaN(days) {
		return ""
	}
	return table.Time(days).Format(time.DateOnly)
}

// List writes "a, b and c", and only the first few of many.
func List(items []string) string {
	const most = 12
	if len(items) > most {
		items = append(slices.Clone(items[:most/2]), fmt.Sprintf("%d others", len(items)-most/2))
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Roughly writes an estimate of time, no more exactly than it is known.
func Roughly(d time.Duration) string {
	switch {
	case d < 8*time.Second:
		return "a few seconds"
	case d < 90*time.Second:
		return fmt.Sprintf("about %.0f seconds", d.Round(10*time.Second).Seconds())
	case d < 90*time.Minute:
		return fmt.Sprintf("about %.0f minutes", d.Minutes())
	}
	return fmt.Sprintf("about %.0f hours", d.Hours())
}
