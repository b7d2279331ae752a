package widgets_test

import (
	"testing"

	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"ecotone/app/gui/widgets"
)

type refreshCounter struct {
	canvas.Rectangle
	refreshes int
}

func (c *refreshCounter) Refresh() { c.refreshes++ }

func TestAChangeOfTabRefreshesNone(t *testing.T) {
	test.NewTempApp(t)
	var contents [3]refreshCounter
	tabs := container.NewAppTabs()
	for i := range contents {
		tabs.Append(container.NewTabItem("Tab", widgets.TabContent(&contents[i])))
	}
	test.NewTempWindow(t, tabs)
	for i := range contents {
		contents[i].refreshes = 0
	}
	tabs.SelectIndex(1)
	for i := range contents {
		if contents[i].refreshes > 0 {
			t.Errorf("tab %d was refreshed %d times", i, contents[i].refreshes)
		}
	}
}
