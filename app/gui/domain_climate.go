package gui

import (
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
	item := labelItem(d.w, "By the Köppen Rules", climate.ByKoppen)
	item.Disabled = !d.hasMonths()
	return []labeller{{item: item, offer: "Label by the Köppen rules"}}
}

func (d climateDomain) hasMonths() bool {
	sheet := d.w.doc.Facts().Sheet
	if sheet == nil {
		return false
	}
	_, err := climate.MonthsOf(sheet)
	return err == nil
}
