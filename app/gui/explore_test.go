package gui

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"ecotone/app/domain/ocean"
	"ecotone/app/gui/widgets"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
	"ecotone/ml/shape"
)

// openRocks opens a generated table whose row i has Nb = i and Y = 100 + i².
func (u *user) openRocks() {
	u.open(u.file("rocks.csv", studytest.Lines("Class,Nb,Y,Date", 30, func(i int) string {
		return fmt.Sprintf("%c,%d,%d,2002-04-%02d", 'a'+i%3, i, 100+i*i, i+1)
	})))
}

func (u *user) hasRows(n int) {
	u.t.Helper()
	u.settle()
	if f := u.doc.Facts(); f.Sheet == nil || f.Sheet.Rows != n {
		u.t.Fatalf("the sheet has not %d rows, with %v and the filter %v", n, f.Fault, u.doc.Recipe().Data.Filter)
	}
}

func (u *user) submit(label, text string) {
	u.fill(label, text)
	after[*widgets.Field](u, label).TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	u.settle()
}

func TestFilteringByAConditionAndByControls(t *testing.T) {
	u := newUser(t)
	u.openRocks()
	u.goTo(view.DataTab)
	u.submit("Rows", "Nb > 4 and Yy < 9")
	u.sees(`▸Yy < 9): unknown column "Yy"`)
	u.hasRows(30)
	u.submit("Rows", "Nb < 2 or Nb > 4")
	u.hasRows(27)
	u.tap("Filter")
	u.tap("By Date…")
	u.fill("To", "2002-04-10")
	u.tap("Apply")
	u.hasRows(7)
	if got := u.doc.Recipe().Data.Where; got != `(Nb < 2 or Nb > 4) and Date <= "2002-04-10"` {
		t.Error(got)
	}
	u.doc.Undo()
	u.hasRows(27)
}

func TestAFormulaAndAMerge(t *testing.T) {
	u := newUser(t)
	u.openRocks()
	u.goTo(view.DataTab)
	u.tap("Columns")
	u.tap("New Column by a Formula…")
	u.fill("Name", "NbY")
	u.submit("Formula", "Nb / Class")
	u.sees("(Nb / ▸Class)")
	u.submit("Formula", "Nb / Y")
	if !slices.Contains(u.doc.Facts().Features, "NbY") {
		t.Errorf("the features are %v", u.doc.Facts().Features)
	}
	u.tap("Columns")
	u.tap("Merge Classes…")
	u.tap("none")
	u.tap("a")
	u.tap("c")
	u.Canvas().Overlays().Top().Hide()
	u.tap("Merge")
	if got := u.doc.Facts().Rows.ClassNames(); !slices.Equal(got, []string{"a+c", "b"}) {
		t.Errorf("the classes are %v", got)
	}
}

func TestExcludingAndKeepingASelection(t *testing.T) {
	u := newUser(t)
	u.openRocks()
	u.goTo(view.ExploreTab)
	u.picture()
	u.clickFigure(10, 200)
	u.sees("Selected: 1 row")
	u.tap("Exclude")
	u.hasRows(29)
	if nb := u.doc.Facts().Sheet.Columns[1].Values; slices.Contains(nb, 10) || u.doc.Selection() != nil {
		t.Errorf("Nb is now %v", nb)
	}
	u.picture()
	u.currentTab().pane.tool.SetSelected(string(boxTool))
	u.dragThrough(shape.Point{4.5, 90}, shape.Point{14.5, 500})
	u.tap("Keep only")
	u.hasRows(9)
	u.tap("1 excluded…")
	u.sees("Nb 10")
	u.tap("Remove")
	u.tap("Close")
	u.tap("9 kept…")
	u.tap("Remove")
	u.hasRows(30)
}

func TestACruiseOpensLinkedAndASelectionBecomesTheSection(t *testing.T) {
	u := newUser(t)
	u.tap("Unlabelled cruise")
	pane := u.currentTab().pane
	if pane.current.Name != "cruise" {
		t.Fatalf("the cruise opens on %s", pane.current.Name)
	}
	u.tap("Stations")
	u.picture()
	u.clickFigure(-8.53, 36.88)
	u.tap("Profiles")
	u.picture()
	mltest.Holds(t, pane.shown.Figure.Caption, "Selected: station 3.")

	u.tap("Stations")
	u.picture()
	pane.tool.SetSelected(string(boxTool))
	u.dragThrough(shape.Point{-30, 34}, shape.Point{-7, 39})
	all := u.doc.Facts().Sheet.Rows
	selected := view.CountOf(u.doc.Selection().In(u.doc.Facts().Sheet))
	u.tap("Use as section")
	u.picture()
	section := mltest.Must(ocean.SectionSheet(t.Context(), u.doc.Study()))
	if u.currentTab().name != ocean.Tab || section.Rows != selected || selected > all/2 {
		t.Fatalf("%d rows were selected, and the section has %d", selected, section.Rows)
	}

	// A bottle that is excluded on the section goes from the study's table too.
	u.doc.Select(view.Select(section, view.Where(section.Rows, func(row int) bool { return row == 7 })))
	u.settle()
	u.tap("Exclude")
	u.hasRows(all - 1)
	if now := mltest.Must(ocean.SectionSheet(t.Context(), u.doc.Study())); now.Rows != selected-1 {
		t.Errorf("the section has %d rows", now.Rows)
	}
}
