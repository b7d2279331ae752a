package gui

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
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
	"ecotone/ml/earth/mixing"
	"ecotone/ml/names"
)

// mixingForm is a table with a row for each source and a column for each tracer.
type mixingForm struct {
	w  *Window
	in *ocean.Ingredients

	sources, tracers []string
	start            string
	file             recipe.Source // of sources
	remineralises    bool
	showsSpreads     bool
	typed            map[mixingCell]string

	entries              map[mixingCell]*widgets.Field
	choices, table       *fyne.Container
	fault                *widget.Label
	checking, estimating document.Lane
}

// mixingCell names a value by what it is, and by its source and its tracer as far as it has them.
type mixingCell struct {
	kind           cellKind
	source, tracer string
}

type cellKind string

const (
	valueCell   cellKind = "Value"
	spreadCell  cellKind = "Spread"
	weightCell  cellKind = "Weight"
	ratioCell   cellKind = "Ratio"
	depthCell   cellKind = "Depth (m)"
	densityCell cellKind = "σ0"
)

func newMixingForm(w *Window, in *ocean.Ingredients) *mixingForm {
	m := ocean.Mixing.Of(w.doc.Recipe())
	f := &mixingForm{
		w: w, in: in, tracers: m.Tracers, start: m.Start, file: m.Table, remineralises: len(m.Remineralisation) > 0,
		typed:   map[mixingCell]string{},
		choices: container.NewVBox(), table: container.NewVBox(), fault: widgets.Fault(),
	}
	fill := func(kind cellKind, source string, values map[string]float64) {
		for tracer, v := range values {
			f.typed[mixingCell{kind, source, tracer}] = exactly(v)
		}
	}
	fill(weightCell, "", m.Weights)
	if f.remineralises {
		for _, tracer := range m.Tracers {
			f.typed[mixingCell{ratioCell, "", tracer}] = exactly(m.Remineralisation[tracer])
		}
	}
	for _, source := range m.Sources {
		f.sources = append(f.sources, source.Name)
		fill(valueCell, source.Name, source.Values)
		fill(spreadCell, source.Name, source.Spread)
		f.typed[mixingCell{depthCell, source.Name, ""}] = strings.Join(names.Of(source.Depth, exactly), " to ")
		f.typed[mixingCell{densityCell, source.Name, ""}] = strings.Join(names.Of(source.Sigma0, exactly), " to ")
	}
	if !m.IsSet() {
		f.tracers = in.Usual()
		if len(in.Classes) <= len(f.tracers)+1 {
			f.sources = f.classes()
		}
	}
	return f
}

func (f *mixingForm) classes() []string {
	return names.Of(f.in.Classes, func(c study.Class) string { return c.Label })
}

func exactly(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func (f *mixingForm) content() fyne.CanvasObject {
	name := widgets.Entry("", nil)
	add := func() {
		if text := strings.TrimSpace(name.Text); text != "" {
			f.sources = union(f.sources, []string{text})
			name.SetText("")
			f.showChoices()
		}
	}
	name.PlaceHolder = "The name of a source to type in"
	name.OnSubmitted = func(string) { add() }
	f.showChoices()
	scroll := container.NewScroll(f.table)
	scroll.SetMinSize(fyne.NewSize(0, 240))
	buttons := container.NewHBox(widget.NewButton("Add", add), widget.NewButton("From a table…", f.chooseFile))
	another := widgets.Labelled("Another", container.NewBorder(nil, nil, nil, buttons, name))
	help := widgets.Note("Type over any grey value. Each source after the first needs a tracer, and so does " +
		"remineralisation. A source takes part only within its limits, such as 500 to 1500.")
	return container.NewVBox(f.choices, another, widgets.Wheeled(scroll), f.fault, help)
}

func (f *mixingForm) chooseFile() {
	f.w.files.chooseToOpen("Open a table of sources", func(path string) {
		f.setFile(recipe.Source{File: path}.Afresh())
	})
}

// setFile takes the sources of a table in place of all others, or of no table.
func (f *mixingForm) setFile(file recipe.Source) {
	f.file = file
	f.sources = nil
	maps.DeleteFunc(f.typed, func(c mixingCell, _ string) bool { return c.source != "" })
	f.showChoices()
}

func (f *mixingForm) showChoices() {
	picker := func(label string, all []string, chosen *[]string) fyne.CanvasObject {
		changed := func(now []string) {
			*chosen = now
			f.showTable()
		}
		return widgets.Labelled(label, widgets.Picker(f.w.Canvas(), union(all, *chosen), *chosen, "None", changed))
	}
	toggle := func(label string, on *bool) fyne.CanvasObject {
		return widgets.Check(label, *on, func(now bool) {
			*on = now
			f.showTable()
		})
	}
	starts := []string{ocean.AtExtremes, ocean.AtMeans}
	start := widgets.Select(starts, cmp.Or(f.start, ocean.AtExtremes), func(now string) {
		f.start = now
		f.showTable()
	})
	toggles := container.NewHBox(toggle("Remineralisation", &f.remineralises), toggle("Show spreads", &f.showsSpreads))
	if f.file.File != "" {
		forget := func() { f.setFile(recipe.Source{}) }
		toggles.Add(widgets.Tool(widgets.Shorten(f.file.FileName(), 20), theme.DeleteIcon(), forget))
	}
	widgets.SetContent(f.choices, container.NewGridWithColumns(2,
		picker("Tracers", f.in.Tracers.Names(), &f.tracers), picker("Sources", f.classes(), &f.sources),
		widgets.Labelled("Start at", start), toggles))
	f.showTable()
}

func (f *mixingForm) showTable() {
	f.entries = map[mixingCell]*widgets.Field{}
	newRow := func() *fyne.Container { return container.NewGridWithColumns(len(f.tracers) + 2) }
	header := newRow()
	for _, text := range append(slices.Clone(f.tracers), string(depthCell), string(densityCell)) {
		title := widgets.Note(text)
		title.Wrapping = fyne.TextWrapOff
		title.Truncation = fyne.TextTruncateEllipsis
		title.Importance = widget.MediumImportance
		header.Add(widgets.FixedWidth(leastCellWidth, title))
	}
	rows := []fyne.CanvasObject{widgets.Labelled("", header)}
	addRow := func(kind cellKind, source string) *fyne.Container {
		row := newRow()
		for _, tracer := range f.tracers {
			row.Add(f.entry(mixingCell{kind, source, tracer}))
		}
		rows = append(rows, widgets.Labelled(cmp.Or(source, string(kind)), row))
		return row
	}
	shown := valueCell
	if f.showsSpreads {
		shown = spreadCell
	}
	for _, source := range f.sources {
		row := addRow(shown, source)
		row.Add(f.entry(mixingCell{depthCell, source, ""}))
		row.Add(f.entry(mixingCell{densityCell, source, ""}))
	}
	addRow(weightCell, "")
	if f.remineralises {
		addRow(ratioCell, "")
	}
	widgets.SetContent(f.table, rows...)
	f.estimate()
}

// leastCellWidth is the width below which the table scrolls sideways.
const leastCellWidth = 72

func (f *mixingForm) entry(cell mixingCell) fyne.CanvasObject {
	entry := widgets.Entry(f.typed[cell], func(text string) {
		f.typed[cell] = text
		f.estimate()
	})
	switch cell.kind {
	case weightCell:
		entry.PlaceHolder = "1"
	case ratioCell:
		entry.PlaceHolder = exactly(f.in.UsualRatio(cell.tracer))
	case depthCell, densityCell:
		entry.PlaceHolder = "any"
	}
	f.entries[cell] = entry
	return entry
}

// estimate works out in the background the values that are not typed, and shows them in grey.
func (f *mixingForm) estimate() {
	f.estimating.Stop()
	m, err := f.read()
	if err != nil || len(m.Tracers) == 0 {
		return // half a number is no fault until the form is submitted
	}
	s := f.studyWith(m)
	if s.Recipe().Check() != nil {
		return
	}
	work := func(ctx context.Context) ([]mixing.Source, error) { return ocean.SourcesOf(ctx, s) }
	document.Start(f.w.jobs, &f.estimating, "", work, func(sources []mixing.Source, err error) {
		widgets.ShowFault(f.fault, err)
		if len(f.sources) == 0 && len(sources) > 0 { // they are the table's
			f.sources = names.Of(sources, func(s mixing.Source) string { return s.Name })
			f.showChoices()
			return
		}
		for _, source := range sources {
			for j, tracer := range m.Tracers {
				f.suggest(mixingCell{valueCell, source.Name, tracer}, source.Values[j])
				f.suggest(mixingCell{spreadCell, source.Name, tracer}, source.Spread[j])
			}
		}
	})
}

func (f *mixingForm) suggest(cell mixingCell, value float64) {
	entry := f.entries[cell]
	if entry == nil {
		return
	}
	text := ""
	if !math.IsNaN(value) {
		text = fmt.Sprintf("%.5g", value)
	}
	entry.SetPlaceHolder(text)
}

func (f *mixingForm) studyWith(m ocean.MixingTable) *study.Study {
	return f.w.doc.Study().Edited(func(r *recipe.Recipe) { ocean.SetMixing(r, m) })
}

// read returns what the form says, and the fault of some cell if any has one.
func (f *mixingForm) read() (m ocean.MixingTable, err error) {
	values := func(kind cellKind, source string) map[string]float64 {
		typed, fault := f.numbers(kind, source)
		err = cmp.Or(err, fault)
		return typed
	}
	limits := func(kind cellKind, source string) []float64 {
		typed, fault := f.limits(mixingCell{kind, source, ""})
		err = cmp.Or(err, fault)
		return typed
	}
	m = ocean.MixingTable{Tracers: f.tracers, Weights: values(weightCell, ""), Start: f.start, Table: f.file}
	for _, source := range f.sources {
		m.Sources = append(m.Sources, ocean.Water{
			Name: source, Values: values(valueCell, source), Spread: values(spreadCell, source),
			Depth: limits(depthCell, source), Sigma0: limits(densityCell, source),
		})
	}
	if f.remineralises {
		m.Remineralisation = values(ratioCell, "")
		for _, tracer := range f.tracers {
			if _, typed := m.Remineralisation[tracer]; !typed {
				m.Remineralisation[tracer] = f.in.UsualRatio(tracer)
			}
		}
		maps.DeleteFunc(m.Remineralisation, func(_ string, ratio float64) bool { return ratio == 0 })
	}
	return m, err
}

// numbers returns what is typed in a row, by tracer.
func (f *mixingForm) numbers(kind cellKind, source string) (map[string]float64, error) {
	typed := map[string]float64{}
	for _, tracer := range f.tracers {
		text := strings.TrimSpace(f.typed[mixingCell{kind, source, tracer}])
		if text == "" {
			continue
		}
		v, err := parseNumber(text)
		if err != nil {
			row := cmp.Or(source, string(kind))
			return typed, fmt.Errorf("%s, %s: %q is not a number such as 34.9", row, tracer, text)
		}
		typed[tracer] = v
	}
	return typed, nil
}

func (f *mixingForm) limits(cell mixingCell) ([]float64, error) {
	text := strings.TrimSpace(f.typed[cell])
	if text == "" {
		return nil, nil
	}
	from, to, _ := strings.Cut(strings.NewReplacer("to", "–", "-", "–").Replace(text), "–")
	least, err1 := parseNumber(strings.TrimSpace(from))
	most, err2 := parseNumber(strings.TrimSpace(to))
	if err1 != nil || err2 != nil {
		return nil, fmt.Errorf("%s, %s: %q is not two numbers, as in 500 to 1500", cell.source, cell.kind, text)
	}
	return []float64{least, most}, nil
}
