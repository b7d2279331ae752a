package gui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/domain/ocean"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/names"
)

// mixingPanel is empty until mixing has been set up.
func (d oceanDomain) mixingPanel() *panel {
	state := func(r recipe.Recipe) string { return fmt.Sprint(ocean.Mixing.Of(r)) }
	return newPanel(d.w, state, func(*panel) []fyne.CanvasObject {
		m := ocean.Mixing.Of(d.w.doc.Recipe())
		if !m.IsSet() {
			return nil
		}
		open := widget.NewButton("Mixing of "+words.Count(len(m.Sources), "source")+"…", d.askMixing)
		remove := widgets.Tool("", theme.DeleteIcon(), func() { d.setMixing(ocean.MixingTable{}) })
		return []fyne.CanvasObject{container.NewBorder(nil, nil, nil, remove, open)}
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
		w.dialogs.SlowForm("Mixing", "Apply", f.content(), func(answer widgets.Answer) { d.checkMixing(f, answer) })
	})
}

// checkMixing works out in the background whether the form's sources can be told apart.
func (d oceanDomain) checkMixing(f *mixingForm, answer widgets.Answer) {
	f.checking.Stop()
	m, err := f.read()
	if err != nil {
		answer(nil, err)
		return
	}
	s := d.w.doc.Study().Edited(func(r *recipe.Recipe) { ocean.SetMixing(r, m) })
	work := func(ctx context.Context) (any, error) {
		if err := s.Recipe().Check(); err != nil {
			return nil, err
		}
		return ocean.WatersOf(ctx, s)
	}
	apply := func() { d.setMixing(m) }
	document.Start(d.w.jobs, &f.checking, "", work, func(_ any, err error) { answer(apply, err) })
}

// mixingForm is a table with a row for each source and a column for each tracer.
type mixingForm struct {
	w                *Window
	in               *ocean.Ingredients
	classes, offered []string // the classes, and the tracers to choose from
	sources, tracers []string
	typed            map[mixingCell]string
	means            map[string][]float64 // by tracer, then by class
	pickers, table   *fyne.Container
	checking         document.Lane
}

// mixingCell names a value. With no source, it is the tracer's weight.
type mixingCell struct{ source, tracer string }

func newMixingForm(w *Window, in *ocean.Ingredients) *mixingForm {
	m := ocean.Mixing.Of(w.doc.Recipe())
	f := &mixingForm{
		w:       w,
		in:      in,
		classes: names.Of(in.Classes, func(c study.Class) string { return c.Label }),
		offered: in.Tracers.Names(),
		tracers: m.Tracers,
		typed:   map[mixingCell]string{},
		means:   map[string][]float64{},
		pickers: container.NewVBox(),
		table:   container.NewVBox(),
	}
	fill := func(source string, values map[string]float64) {
		for tracer, v := range values {
			f.typed[mixingCell{source, tracer}] = strconv.FormatFloat(v, 'f', -1, 64)
		}
	}
	fill("", m.Weights)
	for _, source := range m.Sources {
		f.sources = append(f.sources, source.Name)
		fill(source.Name, source.Values)
	}
	if !m.IsSet() {
		f.tracers = slices.DeleteFunc(in.Usual(), func(name string) bool { return !slices.Contains(f.offered, name) })
	}
	return f
}

func (f *mixingForm) content() fyne.CanvasObject {
	name := widgets.Entry("", nil)
	add := func() {
		if text := strings.TrimSpace(name.Text); text != "" {
			f.sources = union(f.sources, []string{text})
			name.SetText("")
			f.showPickers()
		}
	}
	name.PlaceHolder = "The name of a source to type in"
	name.OnSubmitted = func(string) { add() }
	f.showPickers()
	scroll := container.NewScroll(f.table)
	scroll.SetMinSize(fyne.NewSize(0, 240))
	another := container.NewBorder(nil, nil, nil, widget.NewButton("Add", add), name)
	help := widgets.Note("Grey values are class means; type over any. Each source after the first needs a tracer. " +
		"A tracer of more weight is fitted more closely.")
	return container.NewVBox(f.pickers, widgets.Labelled("Another", another), scroll, help)
}

func (f *mixingForm) showPickers() {
	picker := func(label string, all []string, chosen *[]string) fyne.CanvasObject {
		changed := func(now []string) {
			*chosen = now
			f.showTable()
		}
		return widgets.Labelled(label, widgets.Picker(f.w.Canvas(), union(all, *chosen), *chosen, "None", changed))
	}
	widgets.SetContent(f.pickers, picker("Tracers", f.offered, &f.tracers), picker("Sources", f.classes, &f.sources))
	f.showTable()
}

func (f *mixingForm) showTable() {
	const width = 92
	header := container.NewHBox(widgets.FixedWidth(96, widgets.Note("")))
	for _, tracer := range f.tracers {
		title := widgets.Note(tracer)
		title.Wrapping = fyne.TextWrapOff
		title.Truncation = fyne.TextTruncateEllipsis
		title.Importance = widget.MediumImportance
		header.Add(widgets.FixedWidth(width, title))
	}
	rows := []fyne.CanvasObject{header}
	for _, source := range append(slices.Clone(f.sources), "") {
		row := container.NewHBox()
		for _, tracer := range f.tracers {
			cell := mixingCell{source, tracer}
			entry := widgets.Entry(f.typed[cell], func(text string) { f.typed[cell] = text })
			entry.PlaceHolder = f.unset(cell)
			row.Add(widgets.FixedWidth(width, entry))
		}
		rows = append(rows, widgets.Labelled(cmp.Or(source, "Weight"), row))
	}
	widgets.SetContent(f.table, rows...)
}

// unset returns the value of a cell in which nothing is typed, if it has one.
func (f *mixingForm) unset(c mixingCell) string {
	if c.source == "" {
		return "1"
	}
	class, tracer := slices.Index(f.classes, c.source), slices.Index(f.offered, c.tracer)
	if class < 0 || tracer < 0 {
		return ""
	}
	if f.means[c.tracer] == nil {
		f.means[c.tracer] = f.in.Means(context.Background(), f.in.Tracers[tracer])
	}
	return words.Number(f.means[c.tracer][class])
}

func (f *mixingForm) read() (m ocean.MixingTable, err error) {
	values := func(source string) map[string]float64 {
		typed := map[string]float64{}
		for _, tracer := range f.tracers {
			if text := strings.TrimSpace(f.typed[mixingCell{source, tracer}]); text != "" {
				var unread error
				if typed[tracer], unread = parseNumber(text); unread != nil {
					err = fmt.Errorf("%s, %s: %q is not a number such as 34.9", cmp.Or(source, "Weight"), tracer, text)
				}
			}
		}
		return typed
	}
	m.Tracers, m.Weights = f.tracers, values("")
	for _, source := range f.sources {
		m.Sources = append(m.Sources, ocean.Water{Name: source, Values: values(source)})
	}
	return m, err
}
