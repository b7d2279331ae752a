package gui

import (
	"context"

	"ecotone/app/domain/casts"
	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml/table"
)

// sectionTarget is the rows of the section.
var sectionTarget = filterTarget{
	filter: func(r *recipe.Recipe) *recipe.Filter { return &ocean.Transect.In(r).Filter },
	sheet:  ocean.SectionSheet,
}

func (oceanDomain) filterColumn(sheet *study.Sheet) (string, *table.Column) {
	return "By Cruise…", ocean.CruiseColumn(sheet)
}

func (oceanDomain) opensOn(r recipe.Recipe, sheet *study.Sheet) view.Tab {
	if casts.IsCruise(r, sheet) {
		return view.ExploreTab
	}
	return ""
}

func (d oceanDomain) selectionUses() []selectionUse {
	applies := func() bool {
		sheet := d.w.doc.Facts().Sheet
		return sheet != nil && ocean.IsSection(sheet)
	}
	show := func() { d.w.showTab(ocean.Tab) }
	return []selectionUse{{label: "Use as section", applies: applies, edit: asSection, done: show}}
}

// asSection returns the edit that makes the selected rows the whole of the section.
func asSection(ctx context.Context, s *study.Study, selection *view.Selection) (func(*recipe.Recipe), error) {
	filter, err := selection.AsPart(ctx, s)
	return func(r *recipe.Recipe) {
		t := ocean.Transect.In(r)
		t.Source = recipe.Source{Filter: filter}
		t.Occupation = ""
		t.Compare = ""
		t.Leg = ""
	}, err
}
