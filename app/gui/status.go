package gui

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study"
)

// statusBar sums up the study, and shows work that is running or waiting.
type statusBar struct {
	content          *fyne.Container
	summary, message *widget.Label

	busy  *fyne.Container
	doing *widget.Label
	bar   *widget.ProgressBar

	selection *fyne.Container
	selected  *widget.Label

	idle    *fyne.Container
	waiting *widget.Label
	sample  *widget.Button
}

func newStatusBar(cancel, run, sample, deselect func()) *statusBar {
	s := &statusBar{
		summary: &widget.Label{Importance: widget.LowImportance}, message: &widget.Label{Truncation: fyne.TextTruncateEllipsis},
		doing: widget.NewLabel(""), bar: widget.NewProgressBar(), waiting: widget.NewLabel(""), selected: widget.NewLabel(""),
	}
	s.busy = container.NewHBox(s.doing, fixedWidth(160, s.bar), widget.NewButtonWithIcon("Cancel", theme.CancelIcon(), cancel))
	s.sample = widget.NewButton("Use a sample…", sample)
	s.idle = container.NewHBox(s.waiting, s.sample, &widget.Button{Text: "Run", Icon: theme.MediaPlayIcon(), Importance: widget.HighImportance, OnTapped: run})
	s.selection = container.NewHBox(s.selected, newTool("Clear", theme.ContentClearIcon(), deselect))
	s.busy.Hidden, s.idle.Hidden, s.selection.Hidden = true, true, true
	s.content = container.NewBorder(widget.NewSeparator(), nil, s.summary, container.New(steadyRow{}, s.selection, s.idle, s.busy), s.message)
	return s
}

// steadyRow is as high as its highest object, shown or not. Otherwise, showing a drawing's progress would resize the figure and so restart the drawing.
type steadyRow struct{}

func (steadyRow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	layout.NewHBoxLayout().Layout(objects, size)
}

func (steadyRow) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := layout.NewHBoxLayout().MinSize(objects)
	for _, o := range objects {
		size.Height = max(size.Height, o.MinSize().Height)
	}
	return size
}

func (s *statusBar) say(message string) { s.message.SetText(message) }

func (s *statusBar) showSummary(f facts) {
	text := ""
	if f.rows != nil {
		text = f.rows.Summary()
		if left := f.sheet.Rows - f.rows.Data.X.Rows; left > 0 {
			text += " (" + study.Count(left, "row") + " left out)"
		}
	}
	s.summary.SetText(text)
	relayout(s.content)
}

func (s *statusBar) showProgress(label string, done float64) {
	if done = math.Floor(100*done) / 100; label != "" && done != s.bar.Value { // any change repaints the whole window
		s.bar.SetValue(done)
	}
	s.announce(s.busy, s.doing, shorten(label, 50))
}

func (s *statusBar) showWaiting(text string) { s.announce(s.idle, s.waiting, text) }

// announce shows a group with the text in its label, or hides it if there is none.
func (s *statusBar) announce(group *fyne.Container, label *widget.Label, text string) {
	if text != label.Text {
		label.SetText(text)
		setVisible(group, text != "")
		relayout(s.content)
	}
}
