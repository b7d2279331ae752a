package gui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"ecotone/ml/parallel"
)

func (w *Window) logPath() string { return filepath.Join(w.home, "ecotone.log") }

func (w *Window) openLog() (*os.File, error) {
	if err := os.MkdirAll(w.home, 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(w.logPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}

// LogCrashes makes a crash that ends the program leave its trace in the log.
func (w *Window) LogCrashes() error {
	f, err := w.openLog()
	if err != nil {
		return err
	}
	defer f.Close()
	return debug.SetCrashOutput(f, debug.CrashOptions{})
}

// logged writes a panic to the log, and returns err with a word on where that is. Other errors pass through.
func (w *Window) logged(err error) error {
	crash, ok := errors.AsType[*parallel.PanicError](err)
	if !ok {
		return err
	}
	if crash != w.lastCrash { // a study keeps its errors, and shows them again and again
		f, failed := w.openLog()
		if failed != nil {
			return err
		}
		defer f.Close()
		fmt.Fprintf(f, "%s %v\n%s\n", time.Now().Format(time.RFC3339), crash, crash.Stack)
		w.lastCrash = crash
	}
	return fmt.Errorf("%w. Your study is unharmed. The details are in %s", err, w.logPath())
}
