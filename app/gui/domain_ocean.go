package gui

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ecotone/app/document"
	"ecotone/app/domain/labels"
	"ecotone/app/domain/ocean"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/ml/quantity"
)

// oceanDomain adds sections, the mixing of water masses, their published ranges, and columns derived from seawater.
type oceanDomain struct {
	noDomain
	w *Window
}

func (d oceanDomain) tabs() []tab { return []tab{&transectTab{oceanDomain: d}} }

func (d oceanDomain) openItems() []widgets.Action {
	return []widgets.Action{{Label: "Open a Folder of Casts or Layers…", Do: func() { d.chooseCasts(d.w.Open) }}}
}

func (d oceanDomain) attachItems() []widgets.Action {
	return []widgets.Action{{Label: "Open Section…", Do: d.chooseSection}}
}

func (d oceanDomain) chooseCasts(open func(path string)) {
	d.w.files.chooseFolder("Open a folder", d.w.files.folder(readFolderKey), open)
}

func (d oceanDomain) chooseSection() { d.w.files.chooseToOpen("Open a section", d.openSection) }

func (d oceanDomain) openSection(path string) { d.attachSection(recipe.Source{File: path}) }

func (d oceanDomain) openAtlas() { d.openSection(ocean.Atlas) }

func (d oceanDomain) attachSection(source recipe.Source) {
	d.w.session.Attach(source, document.Attachment{
		Key: ocean.SectionSource, AlongTrack: true, Put: ocean.UseSection,
		Done: func() { d.w.showTab(ocean.Tab) },
	})
}

func (d oceanDomain) forgetLeg() {
	d.w.doc.Edit("", func(r *recipe.Recipe) {
		table := ocean.Transect.In(r)
		table.Leg, table.Occupation, table.Compare = "", "", ""
	})
}

func (d oceanDomain) remedy(err error) *remedy {
	switch {
	case errors.Is(err, ocean.LacksSection):
		return &remedy{
			message: "Draw a line anywhere on the world atlas, or open a section of your own: " +
				"a grid, or a table with position, depth or pressure, temperature and salinity.",
			actions: []widgets.Action{
				{Label: "World atlas", Do: d.openAtlas},
				{Label: "Open a section…", Do: d.chooseSection},
			},
		}
	case errors.Is(err, ocean.LacksPaint):
		return newRemedy("Paint classes onto the section by dragging around its samples. "+
			"They take the place of any present labels.", "Start painting", func() {
			d.w.doc.Edit("", func(r *recipe.Recipe) { r.LabelBy(recipe.ByRules) })
		})
	case errors.Is(err, labels.LacksRules):
		return newRemedy(widgets.Sentence(err), "Edit the rules…", d.askRules)
	case errors.As(err, new(ocean.CourseFault)):
		return newRemedy(widgets.Sentence(err), "Use the longest leg", d.forgetLeg)
	case errors.As(err, new(ocean.MixingFault)):
		message := strings.Replace(widgets.Sentence(err), ", or name them under [mixing]", "", 1)
		return newRemedy(message, "Set up mixing…", d.askMixing)
	}
	return nil
}

func (d oceanDomain) dataButtons() []menuButton {
	if !d.w.hasRole(quantity.Temperature) && d.w.doc.Recipe().Data.Derive == nil || len(d.deriveItems()) == 0 {
		return nil
	}
	return []menuButton{{"Derive", d.deriveItems}}
}

// deriveItems lists the columns that are computed from the file's own, and then those that could be.
func (d oceanDomain) deriveItems() []*fyne.MenuItem {
	w := d.w
	derived := w.doc.Recipe().Data.Derive
	all := derived
	if file := w.doc.Facts().File; file != nil && !w.domains.makeRows() {
		all = union(derived, file.Derivable())
	}
	items := widgets.MenuItems(all, quantity.Quantity.String, func(q quantity.Quantity) {
		w.doc.Edit("", func(r *recipe.Recipe) { w.doc.Study().Domains().ToggleDerived(r, q) })
	})
	for i := range derived {
		items[i].Checked = true
	}
	return items
}

// union returns a, followed by what only b has.
func union[T comparable](a, b []T) []T {
	return slices.Concat(a, slices.DeleteFunc(slices.Clone(b), func(v T) bool { return slices.Contains(a, v) }))
}

func (d oceanDomain) labellers() []labeller {
	ranges := &fyne.MenuItem{Label: "By Published Ranges…", Disabled: !d.hasSeawater(), Action: d.askRanges}
	rules := labeller{
		item: &fyne.MenuItem{Label: "By Rules…", Checked: labelledBy(d.w, recipe.ByRules), Action: d.askRules},
		asks: true,
	}
	if d.hasSeawater() {
		rules.item.Label = "By Density or Rules…"
		rules.offer = "Density or rules…"
	}
	masses := &menuButton{"Water masses", func() []*fyne.MenuItem { return []*fyne.MenuItem{ranges, rules.item} }}
	return []labeller{{item: ranges, offer: "Published ranges…", polygons: masses}, rules}
}

func (d oceanDomain) hasSeawater() bool {
	file := d.w.doc.Facts().File
	return file != nil && ocean.IsSeawater(file)
}

func (d oceanDomain) builtinGrids() []recipe.Apply {
	if sheet := d.w.doc.Facts().Table(); sheet == nil || !ocean.IsSeawater(sheet) {
		return nil
	}
	return []recipe.Apply{{Name: "The world ocean", Source: recipe.Source{File: recipe.Builtin + "atlas"}}}
}
