package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Table is Fyne's table, mended. When that grows until all of its cells fit, it scrolls back to the start,
// but still draws only those that it had scrolled to.
type Table struct{ widget.Table }

// NewTable returns a table whose functions are still to be set.
func NewTable() *Table {
	t := new(Table)
	t.ExtendBaseWidget(t)
	return t
}

// Resize implements fyne.CanvasObject.
func (t *Table) Resize(size fyne.Size) {
	grows := size.Height > t.Size().Height || size.Width > t.Size().Width
	t.Table.Resize(size)
	if rows, _ := t.Length(); grows && float32(rows)*t.CreateCell().MinSize().Height < size.Height {
		t.ScrollToOffset(fyne.Position{})
	}
}
