package gui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/study"
)

// explain says why there is nothing to show, and offers what would mend that.
func (p *pane) explain(err error) {
	p.setShown(built{})
	waiting := errors.Is(err, study.ErrPending) && p.w.doc.Training().Busy()
	if waiting && p.view.Visible() {
		return // the old picture fades, and keeps its zoom
	}
	remedy := remedyFor(p.w, p.tab, p.w.log.record(err))
	if waiting && p.waiting && p.notice.Visible() {
		return // it says so already
	}
	p.waiting = waiting
	text := widgets.Paragraph(remedy.message)
	text.Alignment = fyne.TextAlignCenter
	row := container.NewHBox(layout.NewSpacer())
	for i, a := range remedy.actions {
		b := widget.NewButton(a.Label, a.Do)
		if i == 0 {
			b.Importance = widget.HighImportance
		}
		row.Add(b)
	}
	row.Add(layout.NewSpacer())
	widgets.SetContent(p.notice, container.NewVBox(widgets.FixedWidth(min(480, p.content.Size().Width-20), text), row))
	p.view.dim()
	p.display(p.notice)
}
