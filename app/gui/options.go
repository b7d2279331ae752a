package gui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/names"
)

// optionsForm has a control for each option of a figure, in a row if inline and otherwise in a column.
type optionsForm struct {
	w       *Window
	content *fyne.Container
	inline  bool
	of      view.View
	options []view.Option // as the controls show them

	unfolded map[string]bool                   // by heading
	omits    func(view.View, view.Option) bool // if set, says which options the tab has other controls for
}

func newOptionsForm(w *Window, inline bool) *optionsForm {
	return &optionsForm{w: w, inline: inline, content: container.NewVBox(), unfolded: map[string]bool{}}
}

// show rebuilds the controls, unless they show these options already and may be in use.
func (f *optionsForm) show(of view.View, options []view.Option) {
	if of == f.of && fmt.Sprint(options) == fmt.Sprint(f.options) {
		return
	}
	// A control's list may stay open after the controls are rebuilt, so each notes its changes in its own set of options.
	shown := slices.Clone(options)
	f.of = of
	f.options = shown
	var controls, folded []fyne.CanvasObject
	folds := map[string]*fyne.Container{}
	for i, o := range options {
		if o.Hidden || f.omits != nil && f.omits(of, o) {
			continue
		}
		labelled := f.labelled(o, f.control(o, func(value any) {
			shown[i].Value = value
			f.w.doc.Edit(of.Name+o.Name, func(r *recipe.Recipe) { of.Choose(r, o, value) })
		}))
		if o.Fold == "" || f.inline {
			controls = append(controls, labelled...)
			continue
		}
		if folds[o.Fold] == nil {
			folds[o.Fold] = container.NewVBox()
			folded = append(folded, f.foldButton(o.Fold, folds[o.Fold]), folds[o.Fold])
		}
		folds[o.Fold].Objects = append(folds[o.Fold].Objects, labelled...)
	}
	if f.inline && controls != nil {
		controls = []fyne.CanvasObject{container.NewHScroll(container.NewHBox(controls...))}
	}
	widgets.SetContent(f.content, append(controls, folded...)...)
	if tab := f.w.currentTab(); tab != nil { // whatever lies beneath the controls must make room
		widgets.Relayout(container.NewWithoutLayout(tab.content))
	}
}

// shownModels returns the names of the models that the figure shows side by side.
func (f *optionsForm) shownModels() []string {
	for _, o := range f.options {
		if models, ok := o.Value.([]string); ok && o.Name == "models" && !o.Hidden {
			return models
		}
	}
	return nil
}

func (f *optionsForm) labelled(o view.Option, control fyne.CanvasObject) []fyne.CanvasObject {
	switch _, isCheck := control.(*widget.Check); {
	case isCheck, o.Stops != nil:
		return []fyne.CanvasObject{control}
	case f.inline:
		return []fyne.CanvasObject{widget.NewLabel(o.Label), widgets.FixedWidth(inlineWidth(o), control)}
	}
	return []fyne.CanvasObject{widgets.Labelled(o.Label, control)}
}

// foldButton returns the heading that shows and hides some controls. They stay as they were left.
func (f *optionsForm) foldButton(heading string, controls *fyne.Container) *widget.Button {
	b := widgets.Tool(widgets.Shorten(heading, 28), nil, nil)
	b.Alignment = widget.ButtonAlignLeading
	show := func() {
		widgets.SetVisible(controls, f.unfolded[heading])
		if f.unfolded[heading] {
			b.SetIcon(theme.MenuDropDownIcon())
		} else {
			b.SetIcon(theme.MenuExpandIcon())
		}
	}
	b.OnTapped = func() {
		f.unfolded[heading] = !f.unfolded[heading]
		show()
		widgets.Relayout(f.content)
	}
	show()
	return b
}

func inlineWidth(o view.Option) float32 {
	longest := 12
	for _, choice := range slices.Concat(o.Choices, o.Titles) {
		longest = max(longest, len(choice))
	}
	if _, several := o.Value.([]string); several || o.Choices == nil {
		longest = 23
	}
	return float32(min(longest, 44))*7 + 44
}

func (f *optionsForm) control(o view.Option, set func(any)) fyne.CanvasObject {
	titles := widgets.Titles{Names: o.Choices, Titles: o.Titles}
	switch v := o.Value.(type) {
	case bool:
		return widgets.Check(o.Label, v, func(on bool) { set(on) })
	case string:
		return widgets.Select(titles.All(), titles.Of(v), func(title string) { set(titles.Name(title)) })
	case []string:
		changed := func(chosen []string) { set(names.Of(chosen, titles.Name)) }
		return widgets.Picker(f.w.Canvas(), titles.All(), names.Of(v, titles.Of), "none", changed)
	case []float64:
		return newNumbersEntry(o, v, set)
	case int:
		return newSlider(o, float64(v), 1, func(v float64) { set(int(v)) })
	case float64:
		if o.Stops != nil {
			return newStopSlider(o, v, func(v float64) { set(v) })
		}
		return newSlider(o, v, o.Range.Span()/200, func(v float64) { set(v) })
	}
	return widget.NewLabel(fmt.Sprint(o.Value))
}

// newSlider returns a slider with its value beside it.
func newSlider(o view.Option, value, step float64, changed func(float64)) fyne.CanvasObject {
	text := func(v float64) string { return words.Rounded(v, 4) }
	label := &widget.Label{Text: text(value), Alignment: fyne.TextAlignTrailing}
	slider := &widget.Slider{Min: o.Range.Min, Max: o.Range.Max, Step: step, Value: value, OnChanged: func(v float64) {
		label.SetText(text(v))
		changed(v)
	}}
	return container.NewBorder(nil, nil, nil, widgets.FixedWidth(52, label), slider)
}

// newStopSlider returns a slider that moves from stop to stop, beneath its label and the name of the stop that it is at.
func newStopSlider(o view.Option, value float64, changed func(float64)) fyne.CanvasObject {
	at := o.NearestStop(value)
	name := &widget.Label{Text: o.Stops[at].Name, Alignment: fyne.TextAlignTrailing}
	slider := &widget.Slider{Max: float64(len(o.Stops) - 1), Step: 1, Value: float64(at), OnChanged: func(v float64) {
		stop := o.Stops[int(v)]
		name.SetText(stop.Name)
		changed(stop.Value)
	}}
	return container.NewVBox(container.NewBorder(nil, nil, widget.NewLabel(o.Label), nil, name), slider)
}

// newNumbersEntry returns a box for an option's numbers. It passes on only what the option accepts.
func newNumbersEntry(o view.Option, numbers []float64, changed func(any)) fyne.CanvasObject {
	text := strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
	fault := widgets.Fault()
	entry := widgets.Entry(text, func(typed string) {
		value, err := o.Accept(typed)
		widgets.ShowFault(fault, err)
		if err == nil {
			changed(value)
		}
	})
	entry.PlaceHolder = "automatic"
	return container.NewVBox(entry, fault)
}
