package chooser

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/ml/names"
)

// Browser is our own dialog for opening a file or a folder. Its one field keeps the keyboard: what is typed there
// narrows the list, or is a path. Disks are read in the background, since one may be far away.
type Browser struct {
	request Request
	jobs    *document.Jobs
	dialogs widgets.Dialogs
	submit  func()

	field *widgets.Field
	place *widget.Label
	list  *widget.List
	empty *widget.Label // says why the list is

	folder  string // that typed names are within
	sort    Type
	listed  string // the folder whose entries show, which typing a path changes
	entries []entry
	fault   error   // of listing them
	shown   []entry // those that match
	marked  int     // an index into shown, or -1

	listing, checking document.Lane
}

// Browse shows a Browser, and calls chosen with the path unless it is cancelled.
func Browse(dialogs widgets.Dialogs, jobs *document.Jobs, r Request, chosen func(path string)) {
	b := &Browser{request: r, jobs: jobs, dialogs: dialogs, sort: AnyFile}
	if len(r.Types) > 0 {
		b.sort = r.Types[0]
	}
	verb := "Open"
	if r.Mode == OpenFolder {
		verb = "Choose"
	}
	b.submit = dialogs.Width(640).SlowForm(r.Title, verb, b.content(), func(answer widgets.Answer) {
		b.check(func(path string) { answer(func() { chosen(path) }, nil) }, func(err error) { answer(nil, err) })
	})
	b.enter(r.Folder)
}

func (b *Browser) content() fyne.CanvasObject {
	b.field = widgets.Entry("", func(string) { b.follow() })
	b.field.PlaceHolder = "Type a name, or paste a path"
	b.field.OnKey = b.typedKey
	b.place = widgets.Heading("")
	b.empty = widgets.Note("")
	b.empty.Alignment = fyne.TextAlignCenter
	b.list = widget.NewList(
		func() int { return len(b.shown) },
		func() fyne.CanvasObject { return widgets.NewRowView() },
		func(i int, o fyne.CanvasObject) { o.(*widgets.RowView).Set(b.row(i)) })
	b.list.HideSeparators = true

	up := widgets.Tool("", theme.MoveUpIcon(), func() { b.enter(filepath.Dir(b.listed)) })
	home := widgets.Tool("", theme.HomeIcon(), func() { b.enter(Typed("", "~")) })
	top := container.NewBorder(nil, nil, container.NewHBox(up, home), nil, b.place)
	var types fyne.CanvasObject
	if all := b.request.Types; len(all) > 1 {
		choice := widgets.Select(names.Of(all, func(t Type) string { return t.Name }), b.sort.Name, nil)
		choice.OnChanged = func(string) {
			b.sort = all[choice.SelectedIndex()]
			b.follow()
		}
		types = widgets.FixedWidth(190, choice)
	}
	height := min(340, b.dialogs.Window.Canvas().Size().Height/2)
	entries := widgets.AtLeastHigh(height, container.NewStack(b.list, b.empty))
	return container.NewBorder(top, container.NewBorder(nil, nil, nil, types, b.field), nil, nil, entries)
}

func (b *Browser) row(i int) widgets.Row {
	e := b.shown[i]
	row := widgets.Row{Text: e.name, Icon: theme.FolderIcon(), Marked: i == b.marked}
	if !e.isFolder {
		row.Icon = theme.FileIcon()
		row.Quiet = b.request.Mode == OpenFolder
	}
	row.OnTapped = func() { // a second click opens, however soon it comes
		if i == b.marked {
			b.open()
		} else {
			b.mark(i)
		}
	}
	return row
}

// enter goes to a folder.
func (b *Browser) enter(folder string) {
	b.folder = folder
	b.field.SetText("")
	b.follow()
}

// typed returns the folder that the field points into, and the start of a name there.
func (b *Browser) typed() (folder, name string) {
	text := strings.TrimSpace(b.field.Text)
	path := Typed(b.folder, text)
	if text == "" || text == "~" || text == ".." || os.IsPathSeparator(text[len(text)-1]) {
		return path, ""
	}
	if text == "." {
		return path, text
	}
	return filepath.Dir(path), filepath.Base(path)
}

// follow brings the list up to date with the field.
func (b *Browser) follow() {
	folder, name := b.typed()
	if folder != b.listed {
		b.listed, b.entries, b.fault = folder, nil, nil
		b.place.SetText(widgets.ShortenStart(folder, 68))
		work := func(context.Context) ([]entry, error) { return list(folder) }
		document.Start(b.jobs, &b.listing, "", work, func(entries []entry, err error) {
			b.entries, b.fault = entries, err
			b.follow()
		})
	}
	b.shown = matching(b.entries, b.sort, name)
	b.empty.SetText(b.whyEmpty())
	b.list.ScrollToTop()
	if name != "" && len(b.shown) > 0 && (b.shown[0].isFolder || b.request.Mode == OpenFile) {
		b.mark(0)
	} else {
		b.mark(-1)
	}
}

func (b *Browser) whyEmpty() string {
	switch {
	case len(b.shown) > 0 || b.listing.Busy():
		return ""
	case errors.Is(b.fault, fs.ErrNotExist):
		return "There is no such folder."
	case b.fault != nil:
		return widgets.Sentence(b.fault)
	case len(b.entries) == 0:
		return "This folder is empty."
	}
	return "Nothing here has such a name and type."
}

func (b *Browser) mark(i int) {
	b.marked = i
	b.list.Refresh()
	if i >= 0 {
		b.list.ScrollTo(i)
	}
	b.dialogs.Window.Canvas().Focus(b.field)
}

// typedKey reports whether a key is the list's, and if so acts on it.
func (b *Browser) typedKey(key fyne.KeyName) bool {
	steps := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -10, fyne.KeyPageDown: 10}
	switch {
	case steps[key] != 0:
		b.mark(min(max(b.marked+steps[key], 0), len(b.shown)-1))
	case key == fyne.KeyReturn || key == fyne.KeyEnter:
		b.open()
	case key == fyne.KeyBackspace && b.field.Text == "":
		b.enter(filepath.Dir(b.folder))
	default:
		return false
	}
	return true
}

// open goes into the marked folder, and otherwise does what the main button does.
func (b *Browser) open() {
	if b.marked >= 0 && b.shown[b.marked].isFolder {
		b.enter(b.path())
	} else {
		b.submit()
	}
}

// path returns what is marked, or else what is typed.
func (b *Browser) path() string {
	if b.marked >= 0 {
		return filepath.Join(b.listed, b.shown[b.marked].name)
	}
	return Typed(b.folder, b.field.Text)
}

// check accepts the path if it is what is wanted. Where a file is, it goes into a folder.
func (b *Browser) check(accept func(path string), refuse func(error)) {
	path := b.path()
	work := func(context.Context) (fs.FileInfo, error) { return os.Stat(path) }
	document.Start(b.jobs, &b.checking, "", work, func(info fs.FileInfo, err error) {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			refuse(fmt.Errorf("there is no %s", path))
		case err != nil:
			refuse(err)
		case info.IsDir() == (b.request.Mode == OpenFolder):
			accept(path)
		case info.IsDir():
			b.enter(path)
		default:
			accept(filepath.Dir(path)) // a file stands for its folder
		}
	})
}
