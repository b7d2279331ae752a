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

// crashLog is the file that internal errors are written to.
type crashLog struct {
	path string
	last *parallel.PanicError
}

func (l *crashLog) open() (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(l.path), 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}

func (l *crashLog) catchCrashes() error {
	f, err := l.open()
	if err != nil {
		return err
	}
	defer f.Close()
	return debug.SetCrashOutput(f, debug.CrashOptions{})
}

// record writes a panic to the log, and returns err with a word on where that is. Other errors pass through.
func (l *crashLog) record(err error) error {
	crash, ok := errors.AsType[*parallel.PanicError](err)
	if !ok {
		return err
	}
	if crash != l.last { // a study keeps its errors, and shows them again and again
		f, failed := l.open()
		if failed != nil {
			return err
		}
		defer f.Close()
		fmt.Fprintf(f, "%s %v\n%s\n", time.Now().Format(time.RFC3339), crash, crash.Stack)
		l.last = crash
	}
	return fmt.Errorf("%w. Your study is unharmed. The details are in %s", err, l.path)
}
