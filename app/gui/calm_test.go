package gui

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"ecotone/app/domain/labels"
	"ecotone/app/domain/ocean"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/table"
)

func TestALabelledFileShowsItsScoreAtOnce(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.sees("% right, against 11.1% with no learning")
	u.tap("See the regions")
	u.picture()
}

func TestTrainShowsTheSettingsAndTheFiguresOfOneModel(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.goTo(view.TrainTab)
	u.doesNotSee("Smallest leaf")
	u.doesNotSee("How many neighbours vote")
	u.fill("Neighbours (k)", "500") // which makes the tree the best
	u.sees("Neighbours (k)")
	if title := u.currentTab().pane.shown.Figure.Title; title != "Nearest neighbours" {
		t.Errorf("the figure is of %s, and not of the model that is edited", title)
	}
	u.tap("Decision tree")
	u.sees("Smallest leaf")
	u.doesNotSee("Neighbours (k)")
	u.tap("Reliability")
	if title := u.currentTab().pane.shown.Figure.Title; !strings.HasSuffix(title, "Decision tree") {
		t.Errorf("the figure is %s", title)
	}
}

func TestEveryFigureCanBeReachedInANarrowWindow(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.Resize(fyne.NewSize(900, 600))
	u.goTo(view.TrainTab)
	u.doesNotSee("Splits")
	u.tap("More")
	u.doesNotSee("Loss") // there is no network
	u.tap("Splits")
	u.sees("Splits")
	u.picture()
}

func TestASidePanelHasOnlyTheModelsThatShow(t *testing.T) {
	u := newUser(t)
	u.tap("Water masses")
	u.goTo(ocean.Tab)
	u.sees("Neighbours (k)")
	u.tap("Mixing")
	u.doesNotSee("Neighbours (k)")
}

func TestAWellLogIsOfferedNoSeawater(t *testing.T) {
	u := newUser(t)
	u.open(u.file("log.csv", "Facies,Depth,GR\nsand,1,20.5\nsand,2,25.1\nshale,3,90.2\nshale,4,95.3\n"))
	u.doesNotSee("Derive")
	u.doesNotSee("none")
	u.tap("number")
	u.sees("latitude")
	u.doesNotSee("salinity")
}

func TestATableThatShrinksOrGrowsStillShows(t *testing.T) {
	u, g := newUser(t), newGrid()
	u.SetContent(g.Table)
	cell := func(row, _ int) string { return fmt.Sprint("row ", row, ".") }
	g.show([]string{"Rows"}, 500, 40, cell)
	g.ScrollToBottom()
	g.show([]string{"Rows"}, 20, 40, cell)
	u.sees("row 0.")

	u.Resize(fyne.NewSize(400, 200))
	g.ScrollToBottom()
	u.Resize(screenSize)
	u.sees("row 0.")
}

func TestTheWheelScrollsAPanelOverATextBox(t *testing.T) {
	u := newUser(t)
	u.open(u.path(samples))
	u.Resize(fyne.NewSize(1000, 350))
	u.goTo(view.TrainTab)
	field := after[*widgets.Field](u, "Neighbours (k)")
	before := u.app.Driver().AbsolutePositionForObject(field)
	test.Scroll(u.Canvas(), before.AddXY(10, 10), 0, -40)
	if now := u.app.Driver().AbsolutePositionForObject(field); now.Y != before.Y-40 {
		t.Errorf("the box moved from %v to %v", before, now)
	}
}

func TestAMapWithNoLabelsAsksOnceAndItsSelectionShowsInTheLabels(t *testing.T) {
	u := newUser(t)
	u.tap("Unlabelled cruise")
	u.goTo(view.MapTab)
	if n := len(slices.DeleteFunc(u.visible(), func(o fyne.CanvasObject) bool {
		button, _ := o.(fyne.Disableable)
		return button == nil || textOf(o) != "Draw polygons"
	})); n != 1 {
		t.Fatalf("the prompt shows %d times", n)
	}
	labelBy(u.Window, recipe.ByClusters)
	u.settle()
	before, sheet := u.picture(), u.doc.Facts().Sheet
	u.doc.Select(view.Select(sheet, view.Where(sheet.Rows, func(row int) bool { return row < 100 })))
	u.settle()
	if u.currentTab().pane.current.Name != labels.Figure || bytes.Equal(before.Pix, u.picture().Pix) {
		t.Error("the selection does not show where labels are drawn")
	}
}

func TestComputedCellsAreRounded(t *testing.T) {
	c := &table.Column{Type: table.Number, Values: []float64{0.1 + 0.7, 26.123456789012345, -63.123456, 5432109.25}}
	for row, want := range []string{"0.8", "26.1235", "-63.123456", "5432109.25"} {
		if got := cellText(c, row); got != want {
			t.Errorf("%v shows as %s", c.Values[row], got)
		}
	}
}
