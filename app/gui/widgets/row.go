package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Row is what one line of a dense list shows: an icon, a text, and a detail at the right.
type Row struct {
	Icon         fyne.Resource // may be nil
	Text, Detail string
	Bold         bool
	Quiet        bool
	Marked       bool
	OnTapped     func() // may be nil
}

// RowView shows a Row.
type RowView struct {
	widget.BaseWidget
	Row
	hovered bool
}

// NewRowView returns a view of an empty row.
func NewRowView() *RowView {
	r := new(RowView)
	r.ExtendBaseWidget(r)
	return r
}

// Set replaces the row, and repaints nothing if it looks the same.
func (r *RowView) Set(row Row) {
	old := r.Row
	r.Row = row
	sameWords := old.Text == row.Text && old.Detail == row.Detail && old.Icon == row.Icon
	if !sameWords || old.Bold != row.Bold || old.Quiet != row.Quiet || old.Marked != row.Marked {
		r.Refresh()
	}
}

// SetRows makes a container that holds only RowViews show some rows.
func SetRows(c *fyne.Container, rows []Row) {
	if len(c.Objects) != len(rows) {
		views := make([]fyne.CanvasObject, len(rows))
		for i := range views {
			views[i] = NewRowView()
		}
		SetContent(c, views...)
	}
	for i, o := range c.Objects {
		view, _ := o.(*RowView)
		view.Set(rows[i])
	}
}

// Tapped implements fyne.Tappable.
func (r *RowView) Tapped(*fyne.PointEvent) {
	if r.OnTapped != nil {
		r.OnTapped()
	}
}

// MouseIn implements desktop.Hoverable.
func (r *RowView) MouseIn(*desktop.MouseEvent) {
	r.hovered = r.OnTapped != nil
	r.Refresh()
}

// MouseMoved implements desktop.Hoverable.
func (r *RowView) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (r *RowView) MouseOut() {
	r.hovered = false
	r.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (r *RowView) CreateRenderer() fyne.WidgetRenderer {
	renderer := &rowRenderer{
		row: r, back: &canvas.Rectangle{CornerRadius: 4}, icon: widget.NewIcon(nil),
		text: new(canvas.Text), detail: new(canvas.Text),
	}
	renderer.Refresh()
	return renderer
}

type rowRenderer struct {
	row          *RowView
	back         *canvas.Rectangle
	icon         *widget.Icon
	text, detail *canvas.Text
}

func (r *rowRenderer) Objects() []fyne.CanvasObject {
	return []fyne.CanvasObject{r.back, r.icon, r.text, r.detail}
}

func (r *rowRenderer) Destroy() {}

func (r *rowRenderer) MinSize() fyne.Size { return fyne.NewSize(120, 22) }

func (r *rowRenderer) Layout(size fyne.Size) {
	const margin, iconSide, longest = 6, 16, 130
	r.back.Resize(size)
	left := float32(margin)
	if r.row.Icon != nil {
		r.icon.Move(fyne.NewPos(left, (size.Height-iconSide)/2))
		r.icon.Resize(fyne.NewSquareSize(iconSide))
		left += iconSide + margin
	}
	detail := r.detail.MinSize().Width
	r.detail.Move(fyne.NewPos(size.Width-margin-detail, 0))
	r.detail.Resize(fyne.NewSize(detail, size.Height))
	room := size.Width - left - detail - 2*margin
	r.text.Text = r.row.Text
	overflows := func() bool { return size.Width > 0 && r.text.MinSize().Width > room }
	for length := min(len([]rune(r.row.Text)), longest); length > 4 && overflows(); length-- {
		r.text.Text = Shorten(r.row.Text, length)
	}
	r.text.Move(fyne.NewPos(left, 0))
	r.text.Resize(fyne.NewSize(room, size.Height))
}

func (r *rowRenderer) Refresh() {
	row := r.row
	r.back.FillColor = color.Transparent
	if row.Marked {
		r.back.FillColor = theme.Color(theme.ColorNameSelection)
	} else if row.hovered {
		r.back.FillColor = theme.Color(theme.ColorNameHover)
	}
	if r.icon.Resource != row.Icon {
		r.icon.SetResource(row.Icon)
	}
	for _, t := range []*canvas.Text{r.text, r.detail} {
		t.TextSize = theme.TextSize()
		t.TextStyle.Bold = row.Bold
		t.Color = theme.Color(theme.ColorNameForeground)
	}
	if row.Quiet {
		r.text.Color = theme.Color(theme.ColorNameDisabled)
	}
	if !row.Bold {
		r.detail.Color = theme.Color(theme.ColorNameDisabled)
	}
	r.detail.Text = row.Detail
	r.Layout(row.Size())
	r.back.Refresh()
	r.text.Refresh()
	r.detail.Refresh()
}
