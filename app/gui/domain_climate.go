package gui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ecotone/app/domain/climate"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
)

// climateDomain adds groups of months, and the Köppen rules that label by them.
type climateDomain struct {
	noDomain
	w *Window
}

func (climateDomain) groupKinds() []groupKind {
	var kinds []groupKind
	for _, holds := range recipe.AllHolds() {
		kinds = append(kinds, groupKind{holds: recipe.Holds(holds), words: "monthly " + holds})
	}
	kinds[0].help = "Twelve months of temperature and of precipitation also give the Köppen rules."
	return kinds
}

func (d climateDomain) labellers() []labeller {
	return []labeller{
		{item: d.rulesItem("By the Köppen Rules", recipe.KottekRules), offer: "Label by the Köppen rules"},
		{item: d.rulesItem("By Beck's Köppen Rules", recipe.BeckRules)},
	}
}

// rulesItem returns the menu item that labels the table by a version of the rules.
func (d climateDomain) rulesItem(label, rules string) *fyne.MenuItem {
	inUse := labelledBy(d.w, climate.ByKoppen) && climate.RulesOf(d.w.doc.Recipe().Labels) == rules
	use := func(r *recipe.Recipe) {
		r.LabelBy(climate.ByKoppen)
		r.Labels.Rules = rules
	}
	return &fyne.MenuItem{Label: label, Checked: inUse, Disabled: !d.hasMonths(), Action: func() { relabel(d.w, use) }}
}

// remedy asks for the unit of the precipitation, if that is in doubt.
func (d climateDomain) remedy(err error) *remedy {
	doubt, ok := errors.AsType[*study.UnitDoubt](err)
	if !ok {
		return nil
	}
	answer := func(label string, holds recipe.Holds) widgets.Action {
		group := recipe.Group{Name: doubt.Group, Columns: []string{doubt.Group}, Holds: holds}
		add := func(r *recipe.Recipe) { r.Data.Groups = append(r.Data.Groups, group) }
		return widgets.Action{Label: label, Do: func() { d.w.doc.Edit("", add) }}
	}
	return &remedy{message: doubt.Finding(), actions: []widgets.Action{
		answer("Inches", recipe.Inches),
		answer("mm a day", recipe.DailyPrecipitation),
		answer("mm a month", recipe.Precipitation),
	}}
}

func (d climateDomain) offer(fault error) []fyne.CanvasObject {
	question := d.remedy(fault)
	if question == nil {
		return nil
	}
	buttons := container.NewGridWithColumns(len(question.actions))
	for _, a := range question.actions {
		buttons.Add(widgets.MainButton(a.Label, nil, a.Do))
	}
	return []fyne.CanvasObject{widgets.Paragraph(question.message), buttons}
}

func (d climateDomain) hasMonths() bool {
	sheet := d.w.doc.Facts().Sheet
	if sheet == nil {
		return false
	}
	_, err := climate.MonthsOf(sheet)
	return !errors.Is(err, climate.LacksMonths)
}

func (d climateDomain) builtinGrids() []recipe.Apply {
	if !d.hasMonths() {
		return nil
	}
	warmer := recipe.Source{File: recipe.Builtin + "climate-plus-3c"}
	return []recipe.Apply{{Name: "+3 °C, an illustration", Source: warmer}}
}
