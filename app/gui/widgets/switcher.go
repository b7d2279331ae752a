package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Switcher chooses one of any number of things. It has a button for as many as there is room for, the chosen one
// always among them, and a menu for the rest.
type Switcher struct {
	Content *fyne.Container
	buttons []*widget.Button
	chosen  int
	more    *widget.Button
}

// NewSwitcher returns an empty switcher.
func NewSwitcher(c fyne.Canvas) *Switcher {
	s := new(Switcher)
	s.more = MenuButton(c, "More", theme.MenuDropDownIcon(), s.others)
	s.more.Importance = widget.LowImportance
	s.Content = container.New(switcherLayout{s})
	return s
}

// Show replaces the choices. With only one, there is nothing to show.
func (s *Switcher) Show(titles []string, chosen int, choose func(int)) {
	s.buttons, s.chosen = nil, chosen
	var objects []fyne.CanvasObject
	for i, title := range titles {
		b := Tool(Shorten(title, 28), nil, func() { choose(i) })
		if i == chosen {
			b.Importance = widget.HighImportance
		}
		s.buttons = append(s.buttons, b)
		objects = append(objects, b)
	}
	if len(titles) < 2 {
		s.buttons = nil
		SetContent(s.Content)
		return
	}
	SetContent(s.Content, append(objects, s.more)...)
}

func (s *Switcher) others() []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, b := range s.buttons {
		if b.Hidden {
			items = append(items, fyne.NewMenuItem(b.Text, b.OnTapped))
		}
	}
	return items
}

type switcherLayout struct{ *Switcher }

// MinSize is small, so that no choice makes the window wider.
func (l switcherLayout) MinSize([]fyne.CanvasObject) fyne.Size { return l.more.MinSize() }

func (l switcherLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	width := func(b *widget.Button) float32 { return b.MinSize().Width + theme.Padding() }
	var all float32
	for _, b := range l.buttons {
		all += width(b)
	}
	crowded := all > size.Width && l.buttons != nil
	room := size.Width
	if crowded {
		room -= width(l.more)
		if l.chosen >= 0 {
			room -= width(l.buttons[l.chosen])
		}
	}
	var x float32
	place := func(b *widget.Button, shown bool) {
		SetVisible(b, shown)
		if shown {
			b.Move(fyne.NewPos(x, 0))
			b.Resize(fyne.NewSize(b.MinSize().Width, size.Height))
			x += width(b)
		}
	}
	for i, b := range l.buttons {
		if i != l.chosen {
			room -= width(b)
		}
		place(b, !crowded || room >= 0 || i == l.chosen)
	}
	place(l.more, crowded)
}
