//go:build !headless

package desktop

import (
	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// beforeEscape calls pressed ahead of Fyne whenever Escape goes down in a window that is showing.
// Fyne has no hook for a key while a control has the focus, so this one is GLFW's.
func beforeEscape(w fyne.Window, pressed func()) {
	drawn, ok := w.(interface{ RunWithContext(func()) })
	if !ok {
		return
	}
	drawn.RunWithContext(func() {
		window := glfw.GetCurrentContext()
		if window == nil {
			return
		}
		var fynes glfw.KeyCallback
		fynes = window.SetKeyCallback(func(w *glfw.Window, key glfw.Key, code int, a glfw.Action, m glfw.ModifierKey) {
			if key == glfw.KeyEscape && a == glfw.Press {
				pressed()
			}
			fynes(w, key, code, a, m)
		})
	})
}
