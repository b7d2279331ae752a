package gui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/domain/ocean"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/ml/quantity"
)

// rulesForm lists the rules that label the rows, each a name and a condition.
type rulesForm struct {
	w        *Window
	rules    []recipe.Rule
	list     *fyne.Container
	checking document.Lane
}

// askRules asks for the rules. For seawater, it offers to write those of layers of density.
func (d oceanDomain) askRules() {
	f := &rulesForm{w: d.w, rules: slices.Clone(d.w.doc.Recipe().Labels.ClassRules), list: container.NewVBox()}
	if len(f.rules) == 0 {
		f.rules = make([]recipe.Rule, 2)
	}
	f.show()
	scroll := container.NewVScroll(f.list)
	scroll.SetMinSize(fyne.NewSize(0, 260))
	add := widgets.Tool("Add a rule", theme.ContentAddIcon(), func() {
		f.rules = append(f.rules, recipe.Rule{})
		f.show()
	})
	content := container.NewVBox()
	if d.hasSeawater() {
		content.Add(f.layers())
	}
	content.Add(widgets.Wheeled(scroll))
	content.Add(container.NewHBox(add))
	content.Add(widgets.Note("A condition may name any column, and any that could be derived, such as Sigma0 or " +
		"Depth_m. Where several rules hold, the last wins. Rules of one name make one class."))
	d.w.dialogs.Wide().SlowForm("Label by rules", "Label", content, f.check)
}

// layers returns the controls that replace the conditions with layers of density.
func (f *rulesForm) layers() fyne.CanvasObject {
	kinds := []string{string(quantity.Sigma0), string(quantity.Sigma2), string(quantity.Sigma4)}
	kind, fault := widgets.Select(kinds, kinds[0], nil), widgets.Fault()
	var typed string
	bounds := widgets.Entry("", func(text string) { typed = text })
	bounds.PlaceHolder = "The densities that divide the layers, as in 27.0 27.7"
	divide := func() {
		rules, err := densityLayers(quantity.Kind(kind.Selected), typed)
		widgets.ShowFault(fault, err)
		if err == nil {
			painted := slices.DeleteFunc(f.rules, func(r recipe.Rule) bool { return len(r.Outline) == 0 })
			f.rules = slices.Concat(rules, painted)
			f.show()
		}
	}
	bounds.OnSubmitted = func(string) { divide() }
	buttons := container.NewHBox(widgets.FixedWidth(100, kind), widget.NewButton("Make layers", divide))
	row := container.NewBorder(nil, nil, nil, buttons, bounds)
	return container.NewVBox(widgets.Labelled("Density", row), fault, widget.NewSeparator())
}

func densityLayers(kind quantity.Kind, text string) ([]recipe.Rule, error) {
	var bounds []float64
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ";", " ")) {
		bound, err := parseNumber(strings.TrimSuffix(word, ","))
		if err != nil {
			return nil, fmt.Errorf("%q is not a number; leave a space between densities, as in 27.0 27.7", word)
		}
		bounds = append(bounds, bound)
	}
	return ocean.Layers(kind, bounds)
}

func (f *rulesForm) show() {
	var rows []fyne.CanvasObject
	for i, rule := range f.rules {
		name := widgets.Entry(rule.Name, func(text string) { f.rules[i].Name = strings.TrimSpace(text) })
		name.PlaceHolder = "Class"
		where := widgets.Entry(rule.Where, func(text string) { f.rules[i].Where = strings.TrimSpace(text) })
		where.PlaceHolder = "A condition, such as Sigma0 >= 27.7 and Depth_m > 1500"
		if len(rule.Outline) > 0 {
			where.PlaceHolder = "Painted on the section"
		}
		remove := widgets.Tool("", theme.DeleteIcon(), func() {
			f.rules = slices.Delete(f.rules, i, i+1)
			f.show()
		})
		rows = append(rows, container.NewBorder(nil, nil, widgets.FixedWidth(170, name), remove, where))
	}
	widgets.SetContent(f.list, rows...)
}

// check works out in the background whether the rules can be applied to the table.
func (f *rulesForm) check(answer widgets.Answer) {
	isBlank := func(r recipe.Rule) bool { return r.Name+r.Where == "" && len(r.Outline) == 0 }
	rules := slices.DeleteFunc(slices.Clone(f.rules), isBlank)
	if len(rules) == 0 {
		answer(nil, errors.New("type a rule, or make layers of density"))
		return
	}
	edit := func(r *recipe.Recipe) {
		r.LabelBy(recipe.ByRules)
		r.Labels.ClassRules = rules
		r.Data.ClassOrder = r.Labels.DistinctNames()
	}
	s := f.w.doc.Study().Edited(edit)
	work := func(ctx context.Context) (any, error) {
		if err := s.Recipe().Check(); err != nil {
			return nil, err
		}
		return s.Sheet(ctx)
	}
	apply := func() { relabel(f.w, edit) }
	document.Start(f.w.jobs, &f.checking, "", work, func(_ any, err error) { answer(apply, err) })
}
