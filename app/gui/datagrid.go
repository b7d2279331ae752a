package gui

import (
	"math"
	"strconv"
	"strings"

	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/table"
)

// dataGrid shows the cells of the open table.
type dataGrid struct {
	*grid
	w         *Window
	table     *table.Table
	selection *view.Selection
}

func (g *dataGrid) refresh() {
	sheet := g.w.doc.Facts().Table()
	if sheet == nil {
		g.table = nil
		g.show(nil, 0, 0, nil)
		return
	}
	t, selection := sheet.Table, g.w.doc.Selection()
	if t == g.table && selection == g.selection {
		return
	}
	g.table = t
	g.selection = selection
	g.lit = 0
	// Selected rows come first, lit up, so that they need no looking for.
	var order []int
	if picked := selection.In(sheet); picked != nil {
		order = pickedFirst(picked)
		g.lit = view.CountOf(picked)
	}
	g.show(append([]string{"Row"}, t.Names()...), t.Rows, 40, func(row, column int) string {
		if order != nil {
			row = order[row]
		}
		if column == 0 {
			return strconv.Itoa(sheet.FileRow(row) + 1)
		}
		return cellText(t.Columns[column-1], row)
	})
}

// cellText returns a cell as the file has it, unless it has more decimals than anyone measures, as computed ones do.
func cellText(c *table.Column, row int) string {
	const mostDecimals = 6
	text := c.Text(row)
	_, decimals, _ := strings.Cut(text, ".")
	if c.Type == table.Number && len(decimals) > mostDecimals && !math.IsNaN(c.Values[row]) {
		return words.Number(c.Values[row])
	}
	return text
}

// pickedFirst returns the numbers of the picked rows, and then of the others.
func pickedFirst(picked []bool) []int {
	order := make([]int, 0, len(picked))
	for _, wanted := range []bool{true, false} {
		for row, on := range picked {
			if on == wanted {
				order = append(order, row)
			}
		}
	}
	return order
}
