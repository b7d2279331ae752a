package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
)

// newBar returns the row above a pane: its switcher, and its tools or, where it is narrow, a menu of them.
func (p *pane) newBar() *fyne.Container {
	menu := widgets.MenuButton(p.w.Canvas(), "Tools", theme.MoreVerticalIcon(), p.toolItems)
	menu.Importance = widget.LowImportance
	p.barEnd = container.NewStack(p.tools)
	return container.New(barLayout{p, menu}, p.switcher.Content, p.barEnd, menu)
}

func (p *pane) toolItems() (items []*fyne.MenuItem) {
	if p.toolBox.Visible() {
		for _, name := range p.tool.Options {
			items = append(items, checkedItem(name, name == p.tool.Selected, func() { p.tool.SetSelected(name) }))
		}
		items = append(items, fyne.NewMenuItemSeparator())
	}
	for _, o := range p.tools.Objects {
		if b, ok := o.(*widget.Button); ok && b.Visible() {
			items = append(items, &fyne.MenuItem{Label: b.Text, Disabled: b.Disabled(), Action: b.OnTapped})
		}
	}
	return items
}

// takeBar removes the switcher and the tools, for the tab to place elsewhere.
func (p *pane) takeBar() fyne.CanvasObject {
	p.top.Remove(p.bar)
	return p.bar
}

// keepTools, after takeBar, puts the tools back in the pane under a heading, for when something else lies between.
func (p *pane) keepTools(keep bool, heading string) {
	if keep {
		widgets.SetContent(p.barEnd)
		head := container.NewBorder(nil, nil, nil, p.tools, widgets.Heading(heading))
		widgets.SetContent(p.top, head, p.options.content)
	} else {
		widgets.SetContent(p.top, p.options.content)
		widgets.SetContent(p.barEnd, p.tools)
	}
}

type barLayout struct {
	p    *pane
	menu *widget.Button
}

// MinSize is the same whatever shows, so that the figure keeps its size.
func (l barLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return l.menu.MinSize().AddWidthHeight(l.p.switcher.Content.MinSize().Width, 0)
}

func (l barLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	const switcherRoom = 260 // that the tools leave, if there is anything to switch
	room, switcher := size.Width, l.p.switcher.Content
	if len(switcher.Objects) > 0 {
		room -= switcherRoom
	}
	var end fyne.CanvasObject = l.p.barEnd
	if end.MinSize().Width > room && l.p.tools.Visible() {
		end = l.menu
	}
	widgets.SetVisible(l.p.barEnd, end == l.p.barEnd)
	widgets.SetVisible(l.menu, end == l.menu)
	width := end.MinSize().Width
	end.Move(fyne.NewPos(size.Width-width, 0))
	end.Resize(fyne.NewSize(width, size.Height))
	switcher.Resize(size.SubtractWidthHeight(width+theme.Padding(), 0))
}
