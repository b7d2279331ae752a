package gui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
)

// optionsForm has a control for each option of a figure, in a row if inline and otherwise in a column.
type optionsForm struct {
	w       *Window
	content *fyne.Container
	inline  bool
	of      view.View
	options []view.Option // as the controls show them
}

func newOptionsForm(w *Window, inline bool) *optionsForm {
	return &optionsForm{w: w, inline: inline, content: container.NewVBox()}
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
	var controls []fyne.CanvasObject
	for i, o := range options {
		control := f.control(o, func(value any) {
			shown[i].Value = value
			f.w.doc.Edit(of.Name+o.Name, func(r *recipe.Recipe) { of.Choose(r, o, value) })
		})
		switch _, isCheck := control.(*widget.Check); {
		case isCheck:
			controls = append(controls, control)
		case f.inline:
			controls = append(controls, widget.NewLabel(o.Label), widgets.FixedWidth(inlineWidth(o), control))
		default:
			controls = append(controls, widgets.Labelled(o.Label, control))
		}
	}
	if f.inline && controls != nil {
		controls = []fyne.CanvasObject{container.NewHScroll(container.NewHBox(controls...))}
	}
	widgets.SetContent(f.content, controls...)
}

func inlineWidth(o view.Option) float32 {
	longest := 12
	for _, choice := range o.Choices {
		longest = max(longest, len(choice))
	}
	if _, several := o.Value.([]string); several || o.Choices == nil {
		longest = 23
	}
	return float32(min(longest, 44))*7 + 44
}

func (f *optionsForm) control(o view.Option, set func(any)) fyne.CanvasObject {
	switch v := o.Value.(type) {
	case bool:
		return widgets.Check(o.Label, v, func(on bool) { set(on) })
	case string:
		return widgets.Select(o.Choices, v, func(choice string) { set(choice) })
	case []string:
		return widgets.Picker(f.w.Canvas(), o.Choices, v, "none", func(chosen []string) { set(chosen) })
	case int:
		return newSlider(o, float64(v), 1, func(v float64) { set(int(v)) })
	case float64:
		return newSlider(o, v, o.Range.Span()/200, func(v float64) { set(v) })
	}
	return widget.NewLabel(fmt.Sprint(o.Value))
}

// newSlider returns a slider with its value beside it.
func newSlider(o view.Option, value, step float64, changed func(float64)) fyne.CanvasObject {
	text := func(v float64) string { return fmt.Sprintf("%.4g", v) }
	label := &widget.Label{Text: text(value), Alignment: fyne.TextAlignTrailing}
	slider := &widget.Slider{Min: o.Range.Min, Max: o.Range.Max, Step: step, Value: value, OnChanged: func(v float64) {
		label.SetText(text(v))
		changed(v)
	}}
	return container.NewBorder(nil, nil, nil, widgets.FixedWidth(52, label), slider)
}
