//go:build !headless

// Package desktop opens Ecotone's window on the real screen. It is the only package that needs cgo.
package desktop

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"ecotone/app/gui"
	"ecotone/app/gui/chooser"
	_ "ecotone/app/gui/desktop/locale" // before Fyne reads it
	"ecotone/app/tuning"
	"ecotone/assets"
)

// Run opens the window, on a file if one is named, and returns when it closes.
func Run(id, name, version, file string) error {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display to open the window on; see ecotone --help for the commands that need none")
	}
	closeOwnConsole()
	tuning.AvoidHugePages()
	restore := tuning.SpareThreads()
	defer restore()
	app.SetMetadata(fyne.AppMetadata{
		ID: id, Name: name, Version: version, Icon: fyne.NewStaticResource("icon.png", assets.Icon), Migrations: map[string]bool{"fyneDo": true},
	})
	a := app.NewWithID(id)
	// Fyne ends on these signals, and then runs what it is handed at once, although the graphics are gone.
	ending, end := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer end()
	dispatch := func(f func()) {
		fyne.Do(func() {
			if ending.Err() == nil {
				f()
			}
		})
	}
	w := gui.New(a, a.Storage().RootURI().Path(), dispatch)
	w.SetOnClosed(end)
	if err := w.LogCrashes(); err != nil {
		slog.Warn("a crash will leave no log", "error", err)
	}
	a.Lifecycle().SetOnStarted(func() {
		beforeEscape(w.Window, w.BeforeEscape)
		go func() {
			if chooser.HasSystem(ending) {
				dispatch(func() { w.UseSystemDialogs(chooser.System) })
			}
		}()
		w.OfferRecovery(func() {
			if file != "" {
				w.Open(file)
			}
		})
	})
	w.ShowAndRun()
	return nil
}
