package table

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/parallel"
)

// Take returns a table of some rows of t, which are given in ascending order.
func (t *Table) Take(ctx context.Context, rows []int) (*Table, error) {
	taken := *t
	taken.Rows = len(rows)
	taken.Notes = slices.Clone(t.Notes)
	taken.Columns = make([]*Column, len(t.Columns))
	return &taken, parallel.For(ctx, len(t.Columns), func(j int) error {
		taken.Columns[j] = t.Columns[j].take(rows)
		return nil
	})
}

func (c *Column) take(rows []int) *Column {
	taken := *c
	if c.Type == Text {
		taken.Codes, taken.Levels = renumbered(take(c.Codes, rows), c.Levels)
		return &taken
	}
	taken.Values = take(c.Values, rows)
	if len(c.Spelled) > 0 {
		taken.Spelled = take(c.Spelled, rows)
	}
	taken.Strays = nil
	for _, s := range c.Strays {
		if row, kept := slices.BinarySearch(rows, s.Row); kept {
			taken.Strays = append(taken.Strays, Stray{Row: row, Word: s.Word})
		}
	}
	if len(c.Strays) > 0 && len(taken.Strays) == 0 {
		taken.Flaw = ""
	}
	return &taken
}

func take[T any](values []T, rows []int) []T {
	taken := make([]T, len(rows))
	for i, row := range rows {
		taken[i] = values[row]
	}
	return taken
}

// renumbered changes codes in place, so that the levels are those that occur, in order of first appearance.
func renumbered(codes []int32, levels []string) ([]int32, []string) {
	var used []string
	newCode := slices.Repeat([]int32{-1}, len(levels))
	for row, code := range codes {
		if code < 0 {
			continue
		}
		if newCode[code] < 0 {
			newCode[code] = int32(len(used))
			used = append(used, levels[code])
		}
		codes[row] = newCode[code]
	}
	return codes, used
}

// Parse reads a number, or a date in ISO 8601, as Append writes it.
func (t Type) Parse(text string) (float64, bool) {
	if t == Date {
		return notation.ParseDate([]byte(text), notation.UnknownOrder)
	}
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return v, err == nil && !math.IsNaN(v)
}
