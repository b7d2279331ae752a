package gui

import (
	"bytes"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"ecotone/app/domain/ocean"
	"ecotone/app/view"
)

// box drags a box between two data points of the current figure.
func (u *user) box(x0, y0, x1, y1 float64) {
	p := u.currentTab().pane
	p.tool.SetSelected(string(boxTool))
	from, to := u.pointAt(x0, y0), u.pointAt(x1, y1)
	p.view.Dragged(&fyne.DragEvent{PointEvent: *to, Dragged: fyne.NewDelta(to.Position.X-from.Position.X, to.Position.Y-from.Position.Y)})
	p.view.DragEnd()
	u.settle()
}

func TestASelectionLightsUpEverywhere(t *testing.T) {
	u := newUser(t)
	u.tap("Water masses")
	plain := map[view.Tab][]byte{}
	for _, tab := range []view.Tab{ocean.Tab, view.MapTab, view.RegionsTab} {
		u.goTo(tab)
		plain[tab] = u.picture().Pix
	}
	u.box(35, 21.2, 37.5, 28.5) // the subtropical surface water, and nothing else
	u.sees("Selected: 80 rows and ")
	for tab, before := range plain {
		if u.goTo(tab); bytes.Equal(before, u.picture().Pix) {
			t.Errorf("%s does not light up", tab)
		}
	}
	u.goTo(view.RegionsTab)
	u.tap("Clear")
	if !bytes.Equal(plain[view.RegionsTab], u.picture().Pix) {
		t.Error("Clear does not bring back the plain figure")
	}

	figure := u.currentTab().pane.view
	mow := figure.keys[4].Min
	figure.Tapped(&fyne.PointEvent{Position: fyne.NewPos(float32(mow.X+5), float32(mow.Y+5))})
	u.settle()
	u.goTo(view.DataTab)
	if cells, _ := u.currentTab().parts[2].(*dataGrid); cells.lit != 80 || cells.cell(0, 1) != "MOW" || cells.cell(80, 1) == "MOW" {
		t.Errorf("the table should start with the 80 rows of MOW, and has %d of %s", cells.lit, cells.cell(0, 1))
	}

	u.goTo(view.TrainTab)
	u.clickFigure(0, 0) // AABW taken for AABW
	u.sees("Selected: 80 rows")
}

func TestAClickExplainsAPoint(t *testing.T) {
	u := newUser(t)
	u.tap("Water masses")
	u.goTo(view.RegionsTab)
	u.clickFigure(36.5, 26)
	u.sees("Nearest neighbours says STUW, by the votes of\n    STUW, 20%: row ")
	u.Canvas().Overlays().Top().Hide()

	view := u.currentTab().pane.view
	x, y := view.frames[1].Locate(36.5, 26)
	view.Tapped(&fyne.PointEvent{Position: fyne.NewPos(float32(x), float32(y))})
	u.settle()
	u.sees("tree says STUW, because\n    Theta_C > 6.3475\n    Theta_C > 21.0295")
}

func TestMovingOverTheSectionTracesItsCast(t *testing.T) {
	u := newUser(t)
	u.tap("Water masses")
	u.goTo(ocean.Tab)
	u.tap("T–S diagram beside it")
	diagram, _ := u.currentTab().parts[len(u.currentTab().parts)-1].(*pane)
	u.currentTab().pane.view.MouseMoved(&desktop.MouseEvent{PointEvent: *u.pointAt(-10.5, 1000)})
	u.settle()
	if lines := len(diagram.view.overlay.Objects); lines != 2*19 {
		t.Errorf("the atlas's 20 levels in two panels should be 38 lines, not %d", lines)
	}
	if u.currentTab().pane.view.MouseOut(); len(diagram.view.overlay.Objects) != 0 {
		t.Error("the cast stays after the pointer has left")
	}
}
