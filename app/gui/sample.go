package gui

import (
	"strings"

	"fyne.io/fyne/v2/container"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
)

// askSample lets a person train on a random part of the rows, and proposes one that would not take long.
func askSample(w *Window) {
	rows, sample := w.doc.Facts().Rows, w.doc.Recipe().Data.Sample
	if rows == nil {
		return
	}
	if training := w.doc.Training(); training.Long() {
		sample = training.QuickSample(len(rows.Source))
	}
	count := widgets.Entry(countText(sample), nil)
	count.PlaceHolder = "all"
	note := widgets.Note("Models learn from, and are scored on, this many rows chosen at random, " +
		"with every class among them. Leave it empty for all rows.")
	change := func(r *recipe.Recipe) error { return parseCount(&r.Data.Sample, strings.TrimSpace(count.Text)) }
	apply := func() {
		w.doc.Edit("", func(r *recipe.Recipe) { _ = change(r) }) // it has been tried
		w.doc.RunUnlessLong()
	}
	content := container.NewVBox(widgets.Labelled("Rows", count), note)
	w.dialogs.Form("Use a sample of the rows", "Apply", content, func() (func(), error) {
		return apply, w.doc.Recipe().Try(change)
	})
}
