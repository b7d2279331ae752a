package gui

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
)

// statusBar sums up the study, and shows work that is running or waiting.
type statusBar struct {
	w                *Window
	content          *fyne.Container
	summary, message *widget.Label
	about            *fyne.Container // those two
	readout          *widget.Label   // in their place, while the pointer is over a figure

	busy  *fyne.Container
	doing *widget.Label
	bar   *widget.ProgressBar

	selection *fyne.Container
	selected  *widget.Label
	uses      *selectionButtons

	idle    *fyne.Container
	waiting *widget.Label
	sample  *widget.Button

	// What the summary and the selection's text were made from.
	shownRows      *study.Rows
	shownSheet     *study.Sheet
	shownSelection *view.Selection
}

func newStatusBar(w *Window) *statusBar {
	run := func() { w.doc.Run() }
	deselect := func() { w.doc.Select(nil) }
	s := &statusBar{
		w:        w,
		summary:  &widget.Label{Importance: widget.LowImportance},
		message:  &widget.Label{Truncation: fyne.TextTruncateEllipsis},
		readout:  &widget.Label{Truncation: fyne.TextTruncateEllipsis},
		doing:    widget.NewLabel(""),
		bar:      widget.NewProgressBar(),
		waiting:  widget.NewLabel(""),
		selected: widget.NewLabel(""),
	}
	cancel := widget.NewButtonWithIcon("Cancel", theme.CancelIcon(), w.jobs.CancelAll)
	s.busy = container.NewHBox(s.doing, widgets.FixedWidth(160, s.bar), cancel)
	s.sample = widget.NewButton("Use a sample…", func() { askSample(w) })
	s.idle = container.NewHBox(s.waiting, s.sample, widgets.MainButton("Run", theme.MediaPlayIcon(), run))
	s.uses = newSelectionButtons(w)
	uses := container.NewHBox(s.uses.objects...)
	s.selection = container.NewHBox(s.selected, uses, widgets.Tool("Clear", theme.ContentClearIcon(), deselect))
	s.busy.Hidden, s.idle.Hidden, s.selection.Hidden = true, true, true
	right := container.New(steadyRow{}, s.selection, s.idle, s.busy)
	s.about = container.NewBorder(nil, nil, s.summary, nil, s.message)
	s.content = container.NewBorder(widget.NewSeparator(), nil, nil, right, container.NewStack(s.about, s.readout))
	return s
}

// steadyRow is as high as its highest object, shown or not.
// Otherwise, showing a drawing's progress would resize the figure and so restart the drawing.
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

func (s *statusBar) say(message string) {
	s.message.SetText(message)
	s.readOut("")
}

// readOut shows what lies under the pointer. With no text, the summary and the message are back.
func (s *statusBar) readOut(text string) {
	widgets.SetText(s.readout, text)
	widgets.SetVisible(s.about, text == "")
}

func (s *statusBar) refresh() {
	d := s.w.doc
	if facts := d.Facts(); facts.Rows != s.shownRows || facts.Sheet != s.shownSheet {
		s.showSummary(facts)
	}
	if d.Selection() != s.shownSelection {
		s.showSelection(d.Selection())
	}
	widgets.SetVisible(s.sample, d.Training().Long() && !s.w.domains.makeRows())
	s.showWaiting(d.Training().Waiting())
}

func (s *statusBar) showSelection(selection *view.Selection) {
	s.shownSelection = selection
	if selection == nil {
		s.announce(s.selection, s.selected, "")
		return
	}
	s.uses.refresh()
	s.announce(s.selection, s.selected, "Selected: "+domain.Views.Selected(s.w.doc.Study(), selection))
}

func (s *statusBar) showSummary(f document.Facts) {
	s.shownRows, s.shownSheet = f.Rows, f.Sheet
	text := ""
	if f.Sheet != nil {
		text = words.Count(f.Sheet.Rows, "row") + ", " + words.Count(len(f.Sheet.Columns), "column")
	}
	if f.Rows != nil {
		text = view.Summary(f.Rows)
		if left := f.Sheet.Rows - f.Rows.Data.X.Rows; left > 0 {
			text += " (" + words.Count(left, "row") + " left out)"
		}
	}
	s.summary.SetText(text)
	widgets.Relayout(s.content)
}

func (s *statusBar) showProgress(label string, done float64) {
	if done = math.Floor(100*done) / 100; label != "" && done != s.bar.Value { // any change repaints the whole window
		s.bar.SetValue(done)
	}
	s.announce(s.busy, s.doing, widgets.Shorten(label, 50))
}

func (s *statusBar) showWaiting(text string) { s.announce(s.idle, s.waiting, text) }

// announce shows a group with the text in its label, or hides it if there is none.
func (s *statusBar) announce(group *fyne.Container, label *widget.Label, text string) {
	if text != label.Text {
		label.SetText(text)
		widgets.SetVisible(group, text != "")
		widgets.Relayout(s.content)
	}
}
