package gui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml/table"
)

// extension is what one domain adds to the window. Each embeds noDomain, and has only the methods it needs.
type extension interface {
	tabs() []tab
	// openItems returns further ways to open a study, for the File menu.
	openItems() []widgets.Action
	// attachItems returns ways to add a file to the open study, for the File menu.
	attachItems() []widgets.Action
	// claims attaches a file that was just opened to the open study, if it belongs there, and reports whether it did.
	claims(source recipe.Source, facts document.Facts) bool
	// remedy returns what would mend an error of this domain's, and nil for any other.
	remedy(err error) *remedy

	// dataButtons returns buttons for the top of the Data tab.
	dataButtons() []menuButton
	// offer returns what the Data tab shows in place of a fault that the domain can mend.
	offer(fault error) []fyne.CanvasObject
	// dataForms returns panels for the side of the Data tab, which show while a domain makes the rows.
	dataForms() []*panel
	// exploreControls returns a part for the side of the Explore tab, or nil.
	exploreControls() (refresher, fyne.CanvasObject)
	// filterColumn returns a column that rows are often chosen by, or nil, with its item for the Filter menu.
	filterColumn(*study.Sheet) (label string, column *table.Column)
	// opensOn returns the tab on which a table with no labels is best seen first, or "".
	opensOn(recipe.Recipe, *study.Sheet) view.Tab
	// resultTab returns the tab that has the result of a study of its own sort, and "" for any other.
	resultTab() view.Tab
	// selectionUses returns further things to do with the selected rows.
	selectionUses() []selectionUse
	// madeRows names what is held out together if the domain makes the study's rows, and is "" if it does not.
	// Such rows have no roles to correct, no order of classes and no sample.
	madeRows() string
	// groupKinds returns what a group of columns can hold.
	groupKinds() []groupKind
	// comparisons returns sets of models for the Train tab.
	comparisons() []comparison

	// builtinGrids returns the grids within the program that the study's models could classify.
	builtinGrids() []recipe.Apply

	// labellers returns ways to label the table.
	labellers() []labeller
}

// menuButton is a button that opens a menu.
type menuButton struct {
	label string
	items func() []*fyne.MenuItem
}

func (b menuButton) build(w *Window) fyne.CanvasObject {
	return widgets.MenuButton(w.Canvas(), b.label, theme.MenuDropDownIcon(), b.items)
}

// groupKind is what a group of columns can hold.
type groupKind struct {
	holds recipe.Holds
	words string // as in "12 columns of …"
	help  string // on what such a group is good for; may be empty
}

// comparison is a set of models that one button adds and runs.
type comparison struct {
	label   string
	add     func(*study.Rows, *recipe.Recipe)
	applies func(recipe.Recipe) bool
}

// labeller is a way to label the table.
type labeller struct {
	item  *fyne.MenuItem
	offer string // the item as a button for a table with no labels; may be empty
	// polygons is set if the labels are polygons to go on editing, and lists the sets of them to start from.
	polygons *menuButton
	asks     bool // the person has to say how, so it is no likelier than drawing
}

// noDomain adds nothing.
type noDomain struct{}

func (noDomain) tabs() []tab                                       { return nil }
func (noDomain) openItems() []widgets.Action                       { return nil }
func (noDomain) attachItems() []widgets.Action                     { return nil }
func (noDomain) claims(recipe.Source, document.Facts) bool         { return false }
func (noDomain) remedy(error) *remedy                              { return nil }
func (noDomain) dataButtons() []menuButton                         { return nil }
func (noDomain) offer(error) []fyne.CanvasObject                   { return nil }
func (noDomain) dataForms() []*panel                               { return nil }
func (noDomain) exploreControls() (refresher, fyne.CanvasObject)   { return nil, nil }
func (noDomain) filterColumn(*study.Sheet) (string, *table.Column) { return "", nil }
func (noDomain) opensOn(recipe.Recipe, *study.Sheet) view.Tab      { return "" }
func (noDomain) resultTab() view.Tab                               { return "" }
func (noDomain) selectionUses() []selectionUse                     { return nil }
func (noDomain) madeRows() string                                  { return "" }
func (noDomain) groupKinds() []groupKind                           { return nil }
func (noDomain) comparisons() []comparison                         { return nil }
func (noDomain) builtinGrids() []recipe.Apply                      { return nil }
func (noDomain) labellers() []labeller                             { return nil }

type domains []extension

// gather joins what each domain adds.
func gather[T any](all domains, adds func(extension) []T) []T {
	var joined []T
	for _, d := range all {
		joined = append(joined, adds(d)...)
	}
	return joined
}

// madeRows is that of the domain which makes the study's rows, or "" if they are the file's own.
func (all domains) madeRows() string {
	for _, d := range all {
		if heldOut := d.madeRows(); heldOut != "" {
			return heldOut
		}
	}
	return ""
}

func (all domains) makeRows() bool { return all.madeRows() != "" }

// resultTab returns the tab that best shows what was learnt.
func (all domains) resultTab() view.Tab {
	for _, d := range all {
		if tab := d.resultTab(); tab != "" {
			return tab
		}
	}
	return view.RegionsTab
}

// firstTab returns the tab to show for a document that has nothing to learn from.
func (all domains) firstTab(d *document.Document) view.Tab {
	if facts := d.Facts(); errors.Is(facts.Fault, study.LacksLabel) {
		for _, domain := range all {
			if tab := domain.opensOn(d.Recipe(), facts.Sheet); tab != "" {
				return tab
			}
		}
	}
	return view.DataTab
}
