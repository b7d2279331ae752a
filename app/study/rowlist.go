package study

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/words"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// rowKey is a hash of a row's cells in some columns.
type rowKey uint64

var keySeed = maphash.MakeSeed()

func (k rowKey) with(cell uint64) rowKey {
	k = (k ^ rowKey(cell)) * 0x9E3779B97F4A7C15
	return k ^ k>>32
}

// valueHash is equal for values that are written alike.
func valueHash(t table.Type, v float64) uint64 {
	const millisPerDay = 86_400_000
	switch {
	case math.IsNaN(v):
		return maphash.String(keySeed, "")
	case t == table.Date:
		v = math.Round(v * millisPerDay)
	}
	return maphash.Comparable(keySeed, v)
}

// cellHash is the hash of a cell of a column, given as its text.
func cellHash(c *table.Column, text string) uint64 {
	if v, ok := c.Type.Parse(text); ok && c.Type != table.Text {
		return valueHash(c.Type, v)
	}
	return maphash.String(keySeed, text)
}

// extendKeys adds a column's cells to the key of each row.
func extendKeys(keys []rowKey, c *table.Column) {
	ofLevel := []uint64{cellHash(c, "")}
	for _, level := range c.Levels {
		ofLevel = append(ofLevel, cellHash(c, level))
	}
	for row, code := range c.Codes {
		keys[row] = keys[row].with(ofLevel[code+1])
	}
	for row, v := range c.Values {
		if math.IsNaN(v) { // it may be a stray word
			keys[row] = keys[row].with(cellHash(c, c.Text(row)))
		} else {
			keys[row] = keys[row].with(valueHash(c.Type, v))
		}
	}
}

// listed says for each row whether the list names it.
// It fails unless each entry finds as many rows as when it was made, which it does not once the file has changed there.
func (s *Sheet) listed(list recipe.RowList) ([]bool, error) {
	keys, entries := make([]rowKey, s.Rows), make([]rowKey, len(list.Rows))
	for i, name := range list.Columns {
		j, err := s.Find(name)
		if err != nil {
			return nil, err
		}
		extendKeys(keys, s.Columns[j])
		for e, cells := range list.Rows {
			entries[e] = entries[e].with(cellHash(s.Columns[j], cells[i]))
		}
	}
	wanted, found := map[rowKey]int{}, map[rowKey]int{}
	for _, key := range entries {
		wanted[key]++
	}
	listed := make([]bool, s.Rows)
	for row, key := range keys {
		if wanted[key] > 0 {
			listed[row] = true
			found[key]++
		}
	}
	for e, key := range entries {
		if found[key] != wanted[key] {
			return nil, fmt.Errorf("the list has %s with %s, and the file now has %d; "+
				"remove them from the list, or select them again",
				words.Count(wanted[key], "row"), DescribeRow(list, e), found[key])
		}
	}
	return listed, nil
}

// DescribeRow writes one entry of a list, as in "Station 12, Bottle 7".
func DescribeRow(list recipe.RowList, entry int) string {
	parts := make([]string, len(list.Columns))
	for i, name := range list.Columns {
		parts[i] = name + " " + cmp.Or(list.Rows[entry][i], "missing")
	}
	return strings.Join(parts, ", ")
}

// leastKeyColumns is how many columns name a row even where fewer would, so that no other is likely ever to match.
const leastKeyColumns = 3

// list names some rows by enough of their cells to tell them from the rest. Exact copies of them are listed too.
func (s *Sheet) list(rows []int) recipe.RowList {
	var columns []*table.Column
	keys, matched := make([]rowKey, s.Rows), []int(nil)
	for _, c := range s.namingColumns() {
		extended := slices.Clone(keys)
		extendKeys(extended, c)
		alike := rowsAlike(extended, rows)
		if len(columns) < leastKeyColumns || len(alike) < len(matched) {
			columns = append(columns, c)
			keys = extended
			matched = alike
		}
		if len(columns) >= leastKeyColumns && len(matched) == len(rows) {
			break
		}
	}
	list := recipe.RowList{Rows: make([][]string, len(matched))}
	for _, c := range columns {
		list.Columns = append(list.Columns, c.Name)
		for e, row := range matched {
			list.Rows[e] = append(list.Rows[e], c.Text(row))
		}
	}
	return list
}

// rowsAlike returns all rows that have the key of one of the given rows.
func rowsAlike(keys []rowKey, rows []int) []int {
	wanted := map[rowKey]bool{}
	for _, row := range rows {
		wanted[keys[row]] = true
	}
	var alike []int
	for row, key := range keys {
		if wanted[key] {
			alike = append(alike, row)
		}
	}
	return alike
}

// namingColumns returns the columns in the order that they best name a row.
// Those that are constant or have gaps come last, since a gap may fill when flagged values are kept.
func (s *Sheet) namingColumns() []*table.Column {
	roles := []quantity.Role{quantity.Station, quantity.Depth, quantity.Date, quantity.Identifier}
	rank := map[*table.Column]int{}
	for j, c := range s.Columns {
		rank[c] = len(roles)
		if i := slices.Index(roles, s.Quantities[j].Role); i >= 0 {
			rank[c] = i
		}
		summary := c.Summary()
		if summary.Missing > 0 || summary.Min == summary.Max || len(c.Levels) == 1 {
			rank[c] += len(roles) + 1
		}
	}
	return slices.SortedStableFunc(slices.Values(s.Columns), func(a, b *table.Column) int { return rank[a] - rank[b] })
}
