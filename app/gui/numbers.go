package gui

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
)

// parseNumber reads one number as a person types it, with a decimal point or comma.
func parseNumber(text string) (float64, error) {
	return strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(strings.TrimSpace(text)), 64)
}

// parseCount reads a number above 0 into n. No text is 0, which stands for the default.
func parseCount(n *int, text string) error {
	count, err := strconv.Atoi(cmp.Or(text, "0"))
	if err != nil || text != "" && count < 1 {
		return errors.New("type a whole number above 0")
	}
	*n = count
	return nil
}

// countText writes a number as parseCount reads it.
func countText(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
