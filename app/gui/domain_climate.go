package gui

import (
	"errors"

	"fyne.io/fyne/v2"

	"ecotone/app/domain/climate"
	"ecotone/app/recipe"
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
