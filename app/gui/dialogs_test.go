package gui

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/view"
	"ecotone/assets"
)

func TestEscapeClosesOneDialogAtATime(t *testing.T) {
	u := newUser(t)
	u.dialogs.Inform("First", widget.NewLabel("beneath"))
	u.dialogs.Ask("Second", "on top", widgets.Action{Label: "Cancel"}, widgets.Action{Label: "Replace", Do: func() { t.Error("Escape must not accept") }})
	for _, want := range []int{1, 0, 0} {
		u.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: fyne.KeyEscape})
		if got := len(u.Canvas().Overlays().List()); got != want {
			t.Fatalf("%d dialogs are open, and not %d", got, want)
		}
	}
}

func TestEscapeClosesADialogWhateverHasTheFocus(t *testing.T) {
	u, name := newUser(t), widgets.Entry("typed", nil)
	list, tick := widgets.Select([]string{"a", "b"}, "a", nil), widgets.Check("on", false, nil)
	for _, focused := range []fyne.Focusable{name, list, tick} {
		content := container.NewVBox(name, list, tick)
		accept := func() (func(), error) { return func() { t.Error("Escape must not accept") }, nil }
		u.dialogs.Form("Name", "Apply", content, accept)
		u.Canvas().Focus(focused)
		u.key(fyne.KeyEscape)
		if u.Canvas().Overlays().Top() != nil {
			t.Fatalf("the dialog stays open while a %T has the focus", focused)
		}
	}
}

// key presses a key as the real window does.
func (u *user) key(name fyne.KeyName) {
	if name == fyne.KeyEscape {
		u.BeforeEscape()
	}
	if focused := u.Canvas().Focused(); focused != nil {
		focused.TypedKey(&fyne.KeyEvent{Name: name})
	} else {
		u.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: name})
	}
	u.settle()
}

func TestAControlThatOutlivesItsFormStillUpdatesIt(t *testing.T) {
	u := newUser(t)
	u.session.OpenExample(assets.Examples[0])
	u.settle()
	form, kind := newOptionsForm(u.Window, false), u.currentTab().pane.current
	option := func(on bool) view.Option { return view.Option{Name: "a", Label: "A", Value: on} }
	first := func() *widget.Check { check, _ := form.content.Objects[0].(*widget.Check); return check }
	other := view.Option{Name: "b", Label: "B", Value: true}
	form.show(kind, []view.Option{option(false)})
	old := first()
	form.show(kind, []view.Option{option(false), other})
	test.Tap(old)
	if form.show(kind, []view.Option{option(true), other}); !first().Checked {
		t.Error("the form still shows the old value")
	}
}
