package gui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study"
	"ecotone/app/study/figures"
)

// selectRows lights a selection up in every view. One that is nil or empty clears the last.
func (w *Window) selectRows(s *figures.Selection) {
	var parts []string
	if s != nil {
		rows, samples := s.Count()
		if rows > 0 {
			parts = append(parts, study.Count(rows, "row"))
		}
		if r := w.recipe(); samples > 0 && r.Transect.File != r.Data.File {
			parts = append(parts, study.Count(samples, "sample")+" of the section")
		}
	}
	text := strings.Join(parts, " and ")
	if text == "" {
		s = nil
	} else {
		text = "Selected: " + text
	}
	w.doc.selection = s
	w.status.announce(w.status.selection, w.status.selected, text)
	w.refresh()
}

// explainAt shows text by the pointer, until the next click or Escape.
func (w *Window) explainAt(at fyne.Position, text string) {
	popup := widget.NewPopUp(widget.NewLabel(text), w.Canvas())
	popup.ShowAtPosition(at.AddXY(12, 12))
	w.onEscape(popup.Hide)
}
