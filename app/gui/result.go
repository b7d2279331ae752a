package gui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/view"
)

// resultLine gives the best score beside the task, and leads on to the figures.
type resultLine struct {
	standings
	content *fyne.Container
	score   *widget.Label
	onward  *widget.Button
}

func newResultLine(w *Window) *resultLine {
	l := &resultLine{score: &widget.Label{TextStyle: fyne.TextStyle{Bold: true}}}
	l.standings = standings{w: w, changed: l.show}
	l.onward = widgets.MainButton("", theme.NavigateNextIcon(), func() { w.showTab(w.domains.resultTab()) })
	l.onward.IconPlacement = widget.ButtonIconTrailingText
	scores := widget.NewButton("See the scores", func() { w.showTab(view.TrainTab) })
	l.content = container.NewHBox(l.score, scores, l.onward)
	l.content.Hidden = true
	return l
}

func (l *resultLine) show() {
	best, found := l.bestOf("")
	found = found && best.Err == nil
	if found {
		text := fmt.Sprintf("%s right, against %s with no learning", l.merit(best), l.merit(l.baseline()))
		if l.board.ByF1 {
			text = fmt.Sprintf("%s, against %.3f with no learning", l.merit(best), l.baseline().F1)
		}
		if !l.board.Complete() {
			text = "So far " + text
		}
		widgets.SetText(l.score, text)
		if label := "See the " + strings.ToLower(string(l.w.domains.resultTab())); label != l.onward.Text {
			l.onward.SetText(label)
		}
	}
	widgets.SetVisible(l.content, found)
}
