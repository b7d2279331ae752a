package gui

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/view"
)

// grid is a read-only table that asks only for the cells in view.
type grid struct {
	*widgets.Table
	header []string
	rows   int
	cell   func(row, column int) string
	widest int // the most characters that a cell shows
	right  []bool
	lit    int // how many rows at the top are lit up
}

func newGrid() *grid {
	g := new(grid)
	g.Table = widgets.NewTable()
	g.Length = func() (int, int) { return g.rows, len(g.header) }
	g.CreateCell = newCell
	g.UpdateCell = func(id widget.TableCellID, o fyne.CanvasObject) {
		text := g.cell(id.Row, id.Col)
		right := g.right[id.Col] && !strings.HasPrefix(text, view.Failed)
		setCell(o, widgets.Shorten(text, g.widest), right, false, id.Row < g.lit)
	}
	g.ShowHeaderRow, g.CreateHeader = true, newCell
	g.UpdateHeader = func(id widget.TableCellID, o fyne.CanvasObject) {
		if id.Col >= 0 && id.Col < len(g.header) {
			setCell(o, widgets.Shorten(g.header[id.Col], g.widest), g.right[id.Col], true, false)
		}
	}
	return g
}

// cellLayout pads a cell's text, and keeps rows dense.
type cellLayout struct{}

const cellPadding = 6

func (cellLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Move(fyne.NewPos(cellPadding, 0))
	objects[0].Resize(size.SubtractWidthHeight(2*cellPadding, 0))
}

// MinSize makes a row and its gap 24 high. Fyne's positions are float32, and multiples of 8 stay exact far down a long table.
func (cellLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(60, 24-theme.Padding()) }

func newCell() fyne.CanvasObject {
	return &fyne.Container{Layout: cellLayout{}, Objects: []fyne.CanvasObject{new(canvas.Text)}}
}

func setCell(cell fyne.CanvasObject, text string, right, bold, lit bool) {
	t := cell.(*fyne.Container).Objects[0].(*canvas.Text)
	t.Text = strings.Join(strings.Fields(text), " ")
	t.TextSize = theme.TextSize()
	t.TextStyle.Bold = bold
	t.Color = theme.Color(theme.ColorNameForeground)
	if lit {
		t.Color = theme.Color(theme.ColorNamePrimary)
	}
	if t.Alignment = fyne.TextAlignLeading; right {
		t.Alignment = fyne.TextAlignTrailing
	}
	t.Refresh()
}

// show replaces the content. Columns are sized and aligned by a sample of their cells.
func (g *grid) show(header []string, rows, widest int, cell func(row, column int) string) {
	g.header, g.rows, g.widest, g.cell, g.right = header, rows, widest, cell, make([]bool, len(header))
	const sample, mostMeasured = 100, 200 // columns past that many keep the default width
	widths := make([]float32, min(len(header), mostMeasured))
	for column := range widths {
		longest, numbers, words := "", 0, 0
		for i := range min(rows, sample) {
			text := cell(i*(rows-1)/max(min(rows, sample)-1, 1), column)
			if text == "" || strings.HasPrefix(text, view.Failed) {
				continue
			}
			if _, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64); err == nil {
				numbers++
			} else {
				words++
			}
			if len(text) > len(longest) {
				longest = text
			}
		}
		g.right[column] = numbers > words
		widths[column] = 2*cellPadding + 8 + max(
			fyne.MeasureText(widgets.Shorten(longest, widest), theme.TextSize(), fyne.TextStyle{}).Width*1.06,
			fyne.MeasureText(widgets.Shorten(header[column], widest), theme.TextSize(), fyne.TextStyle{Bold: true}).Width)
	}
	g.rows = 0 // each new width refreshes the table, which is quick while it is empty
	for column, width := range widths {
		g.SetColumnWidth(column, width)
	}
	g.rows = rows
	g.Refresh()
	g.ScrollToOffset(fyne.Position{}) // or Fyne would go on drawing the rows that it had scrolled to, which may be gone
}

func (g *grid) showListing(l view.Listing) {
	cell := l.Cell
	if l.Whole != nil {
		cell = func(row, column int) string { return cellText(l.Whole.Columns[column], row) }
	}
	g.show(l.Header, l.Len(), 400, cell)
}
