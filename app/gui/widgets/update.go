package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// SetText changes a label's text, and repaints nothing if it is so already.
func SetText(l *widget.Label, text string) {
	if text != l.Text {
		l.SetText(text)
	}
}

// SetVisible shows or hides an object, and repaints nothing if it is so already.
func SetVisible(o fyne.CanvasObject, visible bool) {
	switch {
	case visible == o.Visible():
	case visible:
		o.Show()
		Repaint(o)
	default:
		o.Hide()
	}
}

// SetEnabled enables or disables a control, and repaints nothing if it is so already.
func SetEnabled(o fyne.Disableable, enabled bool) {
	switch {
	case enabled != o.Disabled():
	case enabled:
		o.Enable()
	default:
		o.Disable()
	}
}

// SetContent replaces a container's objects.
func SetContent(c *fyne.Container, objects ...fyne.CanvasObject) {
	c.Objects = objects
	c.Refresh()
}

// Repaint is canvas.Refresh, which does nothing for an object that has never been on screen.
func Repaint(o fyne.CanvasObject) {
	for _, w := range fyne.CurrentApp().Driver().AllWindows() {
		w.Canvas().Refresh(o)
	}
}

// Relayout places a container's objects again, all the way down. Refresh would also draw their text and images anew.
func Relayout(c *fyne.Container) {
	if c.Layout != nil {
		c.Layout.Layout(c.Objects, c.Size())
	}
	for _, o := range c.Objects {
		if scroll, ok := o.(*container.Scroll); ok {
			o = scroll.Content
		}
		if inner, ok := o.(*fyne.Container); ok && inner.Visible() {
			Relayout(inner)
		}
	}
}
