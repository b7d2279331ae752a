//go:build windows || (darwin && cgo)

package chooser

import (
	"context"
	"errors"
	"runtime"
	"strings"

	"github.com/sqweek/dialog"
)

// HasSystem reports whether the system has dialogs for files.
func HasSystem(context.Context) bool { return true }

// System shows the system's dialog, and waits for the path. That is empty if the person cancels.
func System(_ context.Context, _ any, r Request) (path string, err error) {
	defer holdThread()()
	switch r.Mode {
	case OpenFile:
		path, err = r.fileDialog().Load()
	case SaveFile:
		path, err = r.fileDialog().Save()
	case OpenFolder:
		path, err = dialog.Directory().Title(r.Title).SetStartDir(r.Folder).Browse()
	}
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}

func (r Request) fileDialog() *dialog.FileBuilder {
	d := dialog.File().Title(r.Title).SetStartDir(r.Folder).SetStartFile(r.Name)
	if runtime.GOOS == "darwin" && r.Mode == OpenFile {
		return d // its dialog has no list of types, so a file of any other could not be opened
	}
	for _, t := range r.Types {
		var extensions []string
		for _, extension := range t.Extensions {
			extensions = append(extensions, strings.TrimPrefix(extension, "."))
		}
		d = d.Filter(t.Name, extensions...)
	}
	return d
}
