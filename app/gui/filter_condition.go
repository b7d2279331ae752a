package gui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/formula"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// conditionItems lists the columns that rows are most often chosen by, and then all of them.
func (b *filterBar) conditionItems() []*fyne.MenuItem {
	sheet := b.target.shown()
	if sheet == nil {
		return []*fyne.MenuItem{{Label: "The file cannot be read", Disabled: true}}
	}
	var items []*fyne.MenuItem
	offer := func(label string, c *table.Column) {
		if c != nil {
			items = append(items, fyne.NewMenuItem(label, func() { b.askCondition(c.Name) }))
		}
	}
	for _, d := range b.w.domains {
		offer(d.filterColumn(sheet))
	}
	offer("By Station…", sheet.First(quantity.Station))
	offer("By Depth…", sheet.First(quantity.Depth))
	offer("By Date…", cmp.Or(sheet.First(quantity.Date), sheet.First(quantity.Year)))
	return append(items, widgets.Submenu("By Any Column", sheet.Names(), strings.Clone, b.askCondition))
}

// columnValues is what a column holds, for a person to choose among.
type columnValues struct {
	*table.Column
	levels   []string // nil if there are too many to tick
	min, max string
}

// mostTicked is the most values that are listed to be ticked.
const mostTicked = 2000

func valuesOf(ctx context.Context, s *study.Study, of filterTarget, name string) (v columnValues, err error) {
	sheet, err := of.sheet(ctx, s)
	if err != nil {
		return v, err
	}
	if v.Column, err = sheet.Named(ctx, name); err != nil {
		return v, err
	}
	summary := v.Summary()
	v.min = words.Number(summary.Min)
	v.max = words.Number(summary.Max)
	if v.Type == table.Date {
		v.min = words.Date(summary.Min)
		v.max = words.Date(summary.Max)
	}
	isFraction := func(value float64) bool { return value > math.Floor(value) }
	if v.Type == table.Date || slices.ContainsFunc(v.Values, isFraction) {
		return v, nil
	}
	if _, levels := v.Categories(); len(levels) <= mostTicked {
		v.levels = study.Sorted(levels)
	}
	return v, nil
}

// askCondition asks which values of a column to keep, and adds that to the condition.
func (b *filterBar) askCondition(column string) {
	w, s := b.w, b.w.doc.Study()
	work := func(ctx context.Context) (columnValues, error) { return valuesOf(ctx, s, b.target, column) }
	document.Start(w.jobs, &b.checking, "Reading", work, func(values columnValues, err error) {
		if err != nil || s != w.doc.Study() {
			w.showError(err)
			return
		}
		form := &conditionForm{columnValues: values}
		w.dialogs.SlowForm("Filter by "+column, "Apply", form.content(w), func(answer widgets.Answer) {
			condition, err := form.condition()
			if err != nil {
				answer(nil, err)
				return
			}
			b.try(b.settingWhere(formula.And(b.filter(w.doc.Recipe()).Where, condition)), answer)
		})
	})
}

// conditionForm asks for a range of a column's values, for some of them, or for a part of its text.
type conditionForm struct {
	columnValues
	from, to, part string
	ticked         []string
	leaveOut       bool
}

func (f *conditionForm) content(w *Window) fyne.CanvasObject {
	form := container.NewVBox()
	entry := func(label, example string, field *string) {
		e := widgets.Entry("", func(text string) { *field = strings.TrimSpace(text) })
		e.PlaceHolder = example
		form.Add(widgets.Labelled(label, e))
	}
	if _, err := f.Numbers(); err == nil {
		entry("From", f.min, &f.from)
		entry("To", f.max, &f.to)
	} else {
		entry("Containing", "any text", &f.part)
	}
	if f.levels != nil {
		picker := widgets.Picker(w.Canvas(), f.levels, nil, "any", func(ticked []string) { f.ticked = ticked })
		form.Add(widgets.Labelled("One of", picker))
	}
	form.Add(widgets.Check("Leave these rows out, and keep the others", false, func(on bool) { f.leaveOut = on }))
	return form
}

// condition writes the answers as a formula.
func (f *conditionForm) condition() (string, error) {
	name := formula.Name(f.Name)
	var parts []string
	for _, bound := range [][2]string{{">=", f.from}, {"<=", f.to}} {
		if bound[1] == "" {
			continue
		}
		value, err := f.literal(bound[1])
		if err != nil {
			return "", err
		}
		parts = append(parts, name+" "+bound[0]+" "+value)
	}
	if f.part != "" {
		parts = append(parts, name+" contains "+formula.Literal(f.Column, f.part))
	}
	if len(f.ticked) > 0 {
		parts = append(parts, formula.Among(f.Column, f.ticked))
	}
	condition := strings.Join(parts, " and ")
	switch {
	case condition == "":
		return "", errors.New("say which values to keep")
	case f.leaveOut && f.Summary().Missing > 0:
		return "missing(" + name + ") or not (" + condition + ")", nil
	case f.leaveOut:
		return "not (" + condition + ")", nil
	}
	return condition, nil
}

func (f *conditionForm) literal(typed string) (string, error) {
	if f.Type == table.Date {
		return formula.Literal(f.Column, typed), nil
	}
	v, err := parseNumber(typed)
	if err != nil {
		return "", fmt.Errorf("%q is not a number", typed)
	}
	return fmt.Sprint(v), nil
}
