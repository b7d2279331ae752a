package gui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/archive"
	"ecotone/app/document"
	"ecotone/app/gui/chooser"
	"ecotone/app/gui/widgets"
	"ecotone/ml/read"
)

// The preferences that hold the folders last read from and written to.
const (
	readFolderKey  = "folder.read"
	writeFolderKey = "folder.write"
)

// fileDialogs asks for files and folders, and remembers those last used.
type fileDialogs struct {
	w      *Window
	system SystemDialog // nil while our own serve
	asking document.Lane
}

const (
	recentKey  = "recent"
	mostRecent = 8
)

func (f *fileDialogs) recent() []string { return f.w.app.Preferences().StringList(recentKey) }

// remember puts a file at the top of the recent ones.
func (f *fileDialogs) remember(path string) {
	others := slices.DeleteFunc(slices.Clone(f.recent()), func(other string) bool { return other == path })
	recent := append([]string{path}, others...)
	if folder := filepath.Dir(path); folder != (clipboard{f.w}).folder() { // which is no place to look, or to save
		f.w.app.Preferences().SetString(readFolderKey, folder)
	}
	f.w.app.Preferences().SetStringList(recentKey, recent[:min(len(recent), mostRecent)])
}

// folder returns where a dialog starts: the first of the remembered folders that exists, or else the working one.
func (f *fileDialogs) folder(keys ...string) string {
	for _, key := range keys {
		if folder := f.w.app.Preferences().String(key); exists(folder) {
			return folder
		}
	}
	folder, _ := os.Getwd()
	return folder
}

// The types of file that can be opened.
var (
	dataFiles  = chooser.Type{Name: "Tables and grids", Extensions: read.Extensions()}
	studyFiles = chooser.Type{Name: "Studies and recipes", Extensions: []string{archive.Extension, ".toml"}}
	ourFiles   = chooser.Type{
		Name: "Data and studies", Extensions: slices.Concat(dataFiles.Extensions, studyFiles.Extensions),
	}
)

// browse asks for a file or a folder to open.
func (f *fileDialogs) browse(r chooser.Request, chosen func(path string)) {
	own := func() { chooser.Browse(f.w.dialogs, f.w.jobs, r, chosen) }
	if f.system == nil {
		own()
		return
	}
	f.askSystem(r, chosen, own)
}

// chooseToOpen asks for a file of one of some types, which by default is any data file.
func (f *fileDialogs) chooseToOpen(title string, open func(path string), types ...chooser.Type) {
	if types == nil {
		types = []chooser.Type{dataFiles}
	}
	r := chooser.Request{Title: title, Folder: f.folder(readFolderKey), Types: append(types, chooser.AnyFile)}
	f.browse(r, func(path string) {
		f.w.app.Preferences().SetString(readFolderKey, filepath.Dir(path))
		open(path)
	})
}

func (f *fileDialogs) chooseFolder(title, from string, choose func(path string)) {
	f.browse(chooser.Request{Mode: chooser.OpenFolder, Title: title, Folder: from}, choose)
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
func (f *fileDialogs) chooseToWrite(d destination) {
	if f.system != nil {
		f.askSystemToWrite(d)
		return
	}
	name, folder := widgets.Entry(d.name, nil), widgets.Entry(f.folder(writeFolderKey, readFolderKey), nil)
	pick := widget.NewButtonWithIcon("", theme.FolderOpenIcon(), func() {
		f.chooseFolder("Choose a folder", chooser.Typed("", folder.Text), folder.SetText)
	})
	form := widget.NewForm(append([]*widget.FormItem{
		widget.NewFormItem("Name", name),
		widget.NewFormItem("Folder", container.NewBorder(nil, nil, nil, pick, folder)),
	}, d.items...)...)
	submit := f.w.dialogs.Form(d.title, d.verb, form, func() (func(), error) {
		path, err := d.path(folder.Text, name.Text)
		return func() { f.write(d, path, false) }, err
	})
	folder.OnSubmitted = func(string) { submit() }
	name.OnSubmitted = func(string) { submit() }
	f.w.Canvas().Focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// write writes to a path. It asks before replacing a file, unless the person has agreed to that.
func (f *fileDialogs) write(d destination, path string, agreed bool) {
	write := func() {
		f.w.app.Preferences().SetString(writeFolderKey, filepath.Dir(path))
		d.write(path)
	}
	if agreed || !exists(path) {
		write()
		return
	}
	f.w.dialogs.Ask("Replace "+filepath.Base(path)+"?", "A file of that name is already in "+filepath.Dir(path)+".",
		widgets.Action{Label: "Cancel"}, widgets.Action{Label: "Replace", Do: write})
}

// named returns a name with the extension that it must have.
func (d destination) named(name string) string {
	if extension := d.extension(name); !strings.EqualFold(filepath.Ext(name), extension) {
		return name + extension
	}
	return name
}

// path checks the answers, and returns the file that they name.
func (d destination) path(folder, name string) (string, error) {
	if strings.TrimSpace(name) == "" {
		return "", errors.New("give the file a name")
	}
	name = d.named(chooser.Typed(chooser.Typed("", folder), name))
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
