package gui

import (
	"context"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/domain/ocean"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/words"
)

// mixingPanel leads back to the rules and to the mixing, once each has been set up, beside their figures.
func (d oceanDomain) mixingPanel(of *pane) *panel {
	state := func(r recipe.Recipe) string { return fmt.Sprint(r.Labels.By, ocean.Mixing.Of(r), of.current) }
	return newPanel(d.w, state, func(*panel) (objects []fyne.CanvasObject) {
		if labelledBy(d.w, recipe.ByRules) && !ocean.ShowsMixing(of.current.Kind) {
			objects = append(objects, widget.NewButton("Names and rules…", d.askRules))
		}
		m := ocean.Mixing.Of(d.w.doc.Recipe())
		if !m.IsSet() || !ocean.ShowsMixing(of.current.Kind) {
			return objects
		}
		sources := words.Count(len(m.Sources), "source")
		if len(m.Sources) == 0 && m.Table.File != "" {
			sources = "a table's sources"
		}
		open := widget.NewButton("Mixing of "+sources+"…", d.askMixing)
		remove := widgets.Tool("", theme.DeleteIcon(), func() { d.setMixing(ocean.MixingTable{}) })
		return append(objects, container.NewBorder(nil, nil, nil, remove, open))
	})
}

func (d oceanDomain) setMixing(m ocean.MixingTable) {
	d.w.doc.Edit("", func(r *recipe.Recipe) { ocean.SetMixing(r, m) })
}

// askMixing asks for the sources, the tracers and their weights.
func (d oceanDomain) askMixing() {
	w, s := d.w, d.w.doc.Study()
	work := func(ctx context.Context) (*ocean.Ingredients, error) { return ocean.IngredientsOf(ctx, s) }
	document.Start(w.jobs, &w.session.Opening, "Reading", work, func(in *ocean.Ingredients, err error) {
		if err != nil {
			w.showError(err)
			return
		}
		f := newMixingForm(w, in)
		check := func(answer widgets.Answer) { d.checkMixing(f, answer) }
		w.dialogs.Wide().SlowForm("Mixing", "Apply", f.content(), check)
	})
}

// checkMixing works out in the background whether the form's sources can be told apart.
func (d oceanDomain) checkMixing(f *mixingForm, answer widgets.Answer) {
	f.checking.Stop()
	m, err := f.read()
	if err == nil && f.remineralises && len(m.Remineralisation) == 0 {
		err = errors.New("remineralisation needs a tracer with a ratio, such as oxygen, nitrate or phosphate")
	}
	if err != nil {
		answer(nil, err)
		return
	}
	s := f.studyWith(m)
	work := func(ctx context.Context) (any, error) {
		if err := s.Recipe().Check(); err != nil {
			return nil, err
		}
		return ocean.WatersOf(ctx, s)
	}
	apply := func() { d.setMixing(m) }
	document.Start(d.w.jobs, &f.checking, "", work, func(_ any, err error) { answer(apply, err) })
}
