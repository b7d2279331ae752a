package gui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
	"ecotone/ml/names"
	"ecotone/plots"
)

// tapIcon taps the n'th button that has an icon and no text.
func (u *user) tapIcon(icon fyne.Resource, nth int) {
	u.t.Helper()
	others := func(o fyne.CanvasObject) bool {
		b, ok := o.(*widget.Button)
		return !ok || b.Text != "" || b.Icon == nil || b.Icon.Name() != icon.Name()
	}
	test.Tap(slices.DeleteFunc(u.visible(), others)[nth].(fyne.Tappable))
	u.settle()
}

func TestFromARawCruiseToASheetOfFourPanels(t *testing.T) {
	u := newUser(t)
	u.open(u.file("cruise.toml", "[data]\nfile = 'builtin:woce-a03-bottles.csv'\n"))
	if u.page(view.SheetTab).applies() {
		t.Error("an empty sheet has a tab")
	}
	add := func(figure string) {
		u.showFigure(figure)
		u.settle()
		u.tap("Add to sheet")
	}
	section := func(column string) {
		u.doc.Edit("", func(r *recipe.Recipe) { r.Set("transect", "panels", []string{column}) })
		add("transect")
	}
	add("scatter")
	add("stations")
	add("histograms")
	section("Oxygen_umol_kg")
	section("Salinity_PSU")
	u.doesNotSee("Transect on sheet")

	u.goTo(view.SheetTab)
	u.doesNotSee("Axes…")
	u.showFigure("Transect on sheet")
	u.settle()
	u.sees("Transect on sheet")
	u.sees("Axes…")
	u.goTo(view.SheetTab)
	u.tapIcon(theme.MoveUpIcon(), 1)
	u.tapIcon(theme.DeleteIcon(), 2)
	if u.doc.Recipe().Figures["Histograms on sheet"] != nil {
		t.Error("a figure that has left the sheet leaves its copy behind")
	}
	u.tap("Export…")
	u.pick("Format", "SVG")
	u.pick("Size", presets[0].name)
	u.sees("85 × ")
	after[*widgets.Field](u, "(c)").SetText("Dissolved oxygen")
	u.tap("Copy caption")
	mltest.Holds(t, u.app.Clipboard().Content(), "(a) Map.", "(c) Dissolved oxygen. woce-a03-bottles.csv")
	u.tap("Export…")
	u.fill("Name", "figure1")
	u.tap("Export")
	mltest.Holds(t, mltest.Read(u.path("figure1.svg")), ">(d)<", ">Dissolved oxygen<", `width="240.96pt"`)

	u.tapIcon(theme.MoveDownIcon(), 2)
	u.saveAs("sheet")
	s := mltest.Must(studytest.Open(u.path("sheet.ecotone")))
	sheet := mltest.Must(u.currentTab().pane.current.Build(t.Context(), s)).Figure
	titles := names.Of(sheet.Panels, func(p plots.Panel) string { return p.Title })
	if want := []string{"", "", "Practical salinity", "Dissolved oxygen"}; !slices.Equal(titles, want) {
		t.Errorf("the saved sheet has the titles %q, want %q", titles, want)
	}
}

func TestThePreviewIsAsLargeAsThePrint(t *testing.T) {
	u := newUser(t)
	p := newPreview(u.Window)
	f := &plots.Figure{Panels: []plots.Panel{plots.Columns("Rows", []string{"A"}, []float64{1}, plots.Key{}.Color)}}
	p.show(f, mltest.Must(recipe.Print{Width: 4, Height: 3, Unit: "in", DPI: 600}.Options()))
	if p.picture.Image != nil {
		t.Error("the preview was drawn on the window's thread")
	}
	u.settle()
	if got := p.picture.MinSize(); got != fyne.NewSize(4*unitsPerInch, 3*unitsPerInch) {
		t.Errorf("4 × 3 inches are shown as %v", got)
	}
}
