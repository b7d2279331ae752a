package theme

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
)

func TestAMenusShortcutsCanBeRead(t *testing.T) {
	a := test.NewTempApp(t)
	for _, appearance := range []Appearance{Light, Dark} {
		Choose(a, appearance)
		item := &fyne.MenuItem{Label: "Save", Shortcut: &desktop.CustomShortcut{KeyName: fyne.KeyS}}
		texts := 0
		for _, o := range test.LaidOutObjects(widget.NewMenu(fyne.NewMenu("File", item))) {
			if text, ok := o.(*canvas.Text); ok {
				texts++
				if _, _, _, alpha := text.Color.RGBA(); alpha < 0xA000 {
					t.Errorf("%s: %q has an alpha of only %#x", appearance, text.Text, alpha)
				}
			}
		}
		if texts < 2 {
			t.Errorf("%s: the menu has no shortcut", appearance)
		}
	}
}
