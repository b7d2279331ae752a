package gui

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2/driver"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/chooser"
)

// SystemDialog shows one of the system's dialogs for files, as [chooser.System] does.
type SystemDialog func(ctx context.Context, window any, r chooser.Request) (path string, err error)

// UseSystemDialogs makes the window ask for files with the system's dialogs in place of its own.
func (w *Window) UseSystemDialogs(show SystemDialog) { w.files.system = show }

// askSystem waits for the system's dialog. If that fails, it calls otherwise, and our own serve from then on.
func (f *fileDialogs) askSystem(r chooser.Request, chosen func(path string), otherwise func()) {
	var window any
	if native, ok := f.w.Window.(driver.NativeWindow); ok {
		native.RunNative(func(context any) { window = context })
	}
	end := f.w.dialogs.Wait(r.Title, "Choose in the dialog that has opened.", f.asking.Stop)
	show := f.system
	work := func(ctx context.Context) (string, error) { return show(ctx, window, r) }
	document.Start(f.w.jobs, &f.asking, "", work, func(path string, err error) {
		end()
		switch {
		case err != nil:
			f.system = nil
			otherwise()
		case path != "":
			chosen(path)
		}
	})
}

// askSystemToWrite asks a destination's own questions, if it has any, and leaves the place to the system.
func (f *fileDialogs) askSystemToWrite(d destination) {
	ask := func() {
		extension := d.extension(d.name)
		r := chooser.Request{
			Mode: chooser.SaveFile, Title: d.title, Name: d.named(d.name),
			Folder: f.folder(writeFolderKey, readFolderKey),
		}
		if extension != "" {
			r.Types = []chooser.Type{{Name: "*" + extension, Extensions: []string{extension}}}
		}
		f.askSystem(r, func(chosen string) {
			path, err := d.path(filepath.Split(chosen))
			if f.w.showError(err); err == nil {
				f.write(d, path, path == chosen) // the system asked about replacing only the name as it was typed
			}
		}, func() { f.chooseToWrite(d) })
	}
	if d.items == nil {
		ask()
		return
	}
	f.w.dialogs.Form(d.title, d.verb+"…", widget.NewForm(d.items...), func() (func(), error) {
		if d.check == nil {
			return ask, nil
		}
		return ask, d.check()
	})
}
