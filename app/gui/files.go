package gui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ecotone/app/gui/widgets"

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

// fileDialogs asks for files and folders, and remembers those last used.
type fileDialogs struct{ w *Window }

const (
	recentKey  = "recent"
	mostRecent = 8
)

func (f fileDialogs) recent() []string { return f.w.app.Preferences().StringList(recentKey) }

// remember puts a file at the top of the recent ones.
func (f fileDialogs) remember(path string) {
	others := slices.DeleteFunc(slices.Clone(f.recent()), func(other string) bool { return other == path })
	recent := append([]string{path}, others...)
	f.w.app.Preferences().SetString(readFolderKey, filepath.Dir(path))
	f.w.app.Preferences().SetStringList(recentKey, recent[:min(len(recent), mostRecent)])
}

// folder returns where a dialog starts: the first of the remembered folders that exists, or else the working one.
func (f fileDialogs) folder(keys ...string) string {
	for _, key := range keys {
		if folder := f.w.app.Preferences().String(key); exists(folder) {
			return folder
		}
	}
	folder, _ := os.Getwd()
	return folder
}

func (f fileDialogs) browse(d *dialog.FileDialog, title, folder string) {
	if start, err := storage.ListerForURI(storage.NewFileURI(folder)); err == nil {
		d.SetLocation(start)
	}
	d.SetTitleText(title)
	d.SetView(dialog.ListView)
	d.Show()
	d.Resize(fyne.NewSize(820, 560).Min(f.w.Canvas().Size()))
}

func (f fileDialogs) chooseToOpen(title string, open func(path string)) {
	f.browse(dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if f.w.showError(err); file == nil || err != nil {
			return
		}
		file.Close()
		f.w.app.Preferences().SetString(readFolderKey, filepath.Dir(file.URI().Path()))
		open(file.URI().Path())
	}, f.w.Window), title, f.folder(readFolderKey))
}

func (f fileDialogs) chooseFolder(title, from string, choose func(path string)) {
	f.browse(dialog.NewFolderOpen(func(chosen fyne.ListableURI, err error) {
		if f.w.showError(err); chosen != nil {
			choose(chosen.Path())
		}
	}, f.w.Window), title, from)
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

// always returns the extension of a destination that has only one.
func always(extension string) func(string) string { return func(string) string { return extension } }

// chooseToWrite asks where to write. Fyne's own save dialog will not do, since it empties the chosen file at once.
func (f fileDialogs) chooseToWrite(d destination) {
	name, folder := widgets.Entry(d.name, nil), widgets.Entry(f.folder(writeFolderKey, readFolderKey), nil)
	pick := widget.NewButtonWithIcon("", theme.FolderOpenIcon(), func() {
		f.chooseFolder("Choose a folder", folder.Text, folder.SetText)
	})
	form := widget.NewForm(append([]*widget.FormItem{
		widget.NewFormItem("Name", name),
		widget.NewFormItem("Folder", container.NewBorder(nil, nil, nil, pick, folder)),
	}, d.items...)...)
	submit := f.w.dialogs.Form(d.title, d.verb, form, func() (func(), error) {
		path, err := d.path(folder.Text, name.Text)
		if err != nil {
			return nil, err
		}
		write := func() {
			f.w.app.Preferences().SetString(writeFolderKey, filepath.Dir(path))
			d.write(path)
		}
		if !exists(path) {
			return write, nil
		}
		return func() {
			f.w.dialogs.Ask("Replace "+filepath.Base(path)+"?",
				"A file of that name is already in "+filepath.Dir(path)+".",
				widgets.Action{Label: "Cancel"}, widgets.Action{Label: "Replace", Do: write})
		}, nil
	})
	name.OnSubmitted = func(string) { submit() }
	f.w.Canvas().Focus(name)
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
