package gui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// The preferences that hold the folders last read from and written to.
const (
	readFolderKey  = "folder.read"
	writeFolderKey = "folder.write"
)

// folder returns where a dialog starts: the first of the remembered folders that exists, or else the working one.
func (w *Window) folder(keys ...string) string {
	for _, key := range keys {
		if folder := w.app.Preferences().String(key); exists(folder) {
			return folder
		}
	}
	folder, _ := os.Getwd()
	return folder
}

func (w *Window) browse(d *dialog.FileDialog, title, folder string) {
	if start, err := storage.ListerForURI(storage.NewFileURI(folder)); err == nil {
		d.SetLocation(start)
	}
	d.SetTitleText(title)
	d.SetView(dialog.ListView)
	d.Show()
	d.Resize(fyne.NewSize(820, 560).Min(w.Canvas().Size()))
}

func (w *Window) chooseToOpen(title string, open func(path string)) {
	w.browse(dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if w.showError(err); file == nil || err != nil {
			return
		}
		file.Close()
		w.app.Preferences().SetString(readFolderKey, filepath.Dir(file.URI().Path()))
		open(file.URI().Path())
	}, w), title, w.folder(readFolderKey))
}

func (w *Window) chooseFolder(title, from string, choose func(path string)) {
	w.browse(dialog.NewFolderOpen(func(chosen fyne.ListableURI, err error) {
		if w.showError(err); chosen != nil {
			choose(chosen.Path())
		}
	}, w), title, from)
}

// destination describes a file to be written.
type destination struct {
	title, verb string
	name        string                    // to propose
	extension   func(typed string) string // that the name must end in
	items       []*widget.FormItem        // further questions
	check       func() error              // of their answers; may be nil
	write       func(path string)
}

// chooseToWrite asks where to write. Fyne's own save dialog will not do, since it empties the chosen file at once.
func (w *Window) chooseToWrite(d destination) {
	name, folder := newEntry(d.name, nil), newEntry(w.folder(writeFolderKey, readFolderKey), nil)
	pick := widget.NewButtonWithIcon("", theme.FolderOpenIcon(), func() { w.chooseFolder("Choose a folder", folder.Text, folder.SetText) })
	form := widget.NewForm(append([]*widget.FormItem{
		widget.NewFormItem("Name", name), widget.NewFormItem("Folder", container.NewBorder(nil, nil, nil, pick, folder)),
	}, d.items...)...)
	submit := w.form(d.title, d.verb, form, func() (func(), error) {
		path, err := d.path(folder.Text, name.Text)
		if err != nil {
			return nil, err
		}
		write := func() {
			w.app.Preferences().SetString(writeFolderKey, filepath.Dir(path))
			d.write(path)
		}
		if !exists(path) {
			return write, nil
		}
		return func() {
			w.ask("Replace "+filepath.Base(path)+"?", "A file of that name is already in "+filepath.Dir(path)+".", action{"Cancel", nil}, action{"Replace", write})
		}, nil
	})
	name.OnSubmitted = func(string) { submit() }
	w.Canvas().Focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// path checks the answers, and returns the file that they name.
func (d destination) path(folder, name string) (string, error) {
	if name = strings.TrimSpace(name); name == "" {
		return "", errors.New("give the file a name")
	}
	if extension := d.extension(name); !strings.EqualFold(filepath.Ext(name), extension) {
		name += extension
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	if !exists(filepath.Dir(name)) {
		return "", fmt.Errorf("there is no folder %s", filepath.Dir(name))
	}
	if d.check != nil {
		return name, d.check()
	}
	return name, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
