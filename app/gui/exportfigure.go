package gui

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/plots"
	"ecotone/plots/export"
)

// figureDialog shows a figure as it will be exported, and asks for its size and its titles.
type figureDialog struct {
	w    *Window
	view view.View
	out  view.Output
	zoom plots.View

	form    *printForm
	titles  *titlesForm
	preview *preview
	caption *widget.Label
}

// figure exports a figure as it is zoomed.
func (e exports) figure(v view.View, out view.Output, zoom plots.View) {
	w := e.w
	d := &figureDialog{w: w, view: v, out: out, zoom: zoom, preview: newPreview(w), caption: widgets.Note("")}
	d.form = newPrintForm(w.doc.Recipe().Print)
	d.titles = newTitlesForm(out.Figure, d.refresh)
	d.form.changed = d.refresh

	w.dialogs.Wide().Form("Export "+v.Title(), "Export…", d.layOut(), func() (func(), error) {
		return d.askWhere, d.form.check()
	})
	d.refresh()
}

func (d *figureDialog) layOut() fyne.CanvasObject {
	const sideWidth, captionHeight, aroundDialog = 310, 58, 170
	copies := widgets.Tool("Copy caption", theme.ContentCopyIcon(), nil)
	copies.OnTapped = func() {
		d.w.app.Clipboard().SetContent(d.caption.Text)
		copies.SetIcon(theme.ConfirmIcon())
	}
	caption := container.NewVScroll(d.caption)
	caption.SetMinSize(fyne.NewSize(0, captionHeight))
	foot := container.NewBorder(widget.NewSeparator(), nil, nil, container.NewVBox(copies), caption)

	side := container.NewVScroll(container.NewPadded(container.NewVBox(
		widget.NewForm(d.form.items...), widgets.Heading("Titles"), d.titles.content)))
	side.SetMinSize(fyne.NewSize(sideWidth, max(d.w.Canvas().Size().Height-aroundDialog, 200)))
	return container.NewBorder(nil, nil, nil, side, container.NewBorder(nil, foot, nil, nil, d.preview.content))
}

// figure returns the figure with the titles that have been typed.
func (d *figureDialog) figure() *plots.Figure { return view.Retitled(d.out.Figure, d.titles.changes()) }

func (d *figureDialog) refresh() {
	f := d.figure()
	d.caption.SetText(f.FullCaption())
	_, o, err := d.form.read()
	if err != nil {
		d.preview.refuse(err)
		return
	}
	o.View = d.zoom
	d.preview.show(f, o)
}

// askWhere keeps the answers in the study, and asks for the file.
func (d *figureDialog) askWhere() {
	w, f := d.w, d.figure()
	d.preview.drawing.Stop()
	o := d.form.keep(w, func(r *recipe.Recipe) { d.view.Retitle(r, d.out.Origins, d.titles.changes()) })
	o.View = d.zoom
	w.files.chooseToWrite(destination{
		title: "Export the figure", verb: "Export", name: exports{w}.name("-" + d.view.Name),
		extension: func(typed string) string {
			if _, err := export.FormatOf(typed); err == nil {
				return filepath.Ext(typed)
			}
			return "." + string(d.form.chosenFormat())
		},
		write: func(path string) {
			w.doc.Export(path, func(ctx context.Context) error { return view.Export(ctx, f, path, o) }, nil)
		},
	})
}

// allFigures writes every figure that applies into a folder.
func (e exports) allFigures() {
	w := e.w
	form := newPrintForm(w.doc.Recipe().Print)
	w.files.chooseToWrite(destination{
		title:     "Export all figures into a folder",
		verb:      "Export",
		name:      e.name("-figures"),
		items:     form.items,
		check:     form.check,
		extension: filepath.Ext,
		write: func(folder string) {
			o, format := form.keep(w, func(*recipe.Recipe) {}), form.chosenFormat()
			s := w.doc.Study()
			w.doc.Export(folder, func(ctx context.Context) error {
				_, err := domain.Views.ExportAll(ctx, s, folder, format, o)
				return err
			}, w.refresh)
		},
	})
}

// titlesForm has a box for the title of a figure and for that of each panel.
type titlesForm struct {
	content *widget.Form
	figure  *plots.Figure
	whole   *widgets.Field
	panels  []*widgets.Field
	letters *widget.Check
}

func newTitlesForm(f *plots.Figure, changed func()) *titlesForm {
	typed := func(string) { changed() }
	t := &titlesForm{figure: f, content: widget.NewForm(), whole: widgets.Entry(printedTitle(f), typed)}
	t.whole.PlaceHolder = "none"
	t.content.Append("Figure", t.whole)
	shown := f.Shown()
	for nth, i := range shown {
		entry, label := widgets.Entry(f.Panels[i].Title, typed), "("+plots.Letter(nth)+")"
		entry.PlaceHolder = "none"
		if len(shown) == 1 {
			label = "Panel"
		}
		t.panels = append(t.panels, entry)
		if len(shown) > 1 || entry.Text != "" { // a lone panel needs no second title
			t.content.Append(label, entry)
		}
	}
	t.letters = widgets.Check("Letter the panels", f.Letters != plots.Never, func(bool) { changed() })
	if len(shown) > 1 {
		t.content.Append("", t.letters)
	}
	return t
}

func printedTitle(f *plots.Figure) string {
	if f.KeepsTitle {
		return f.Title
	}
	return ""
}

// changes returns the settings of whatever has been changed. One that is nil is to be removed.
func (t *titlesForm) changes() recipe.Settings {
	changes := recipe.Settings{}
	if t.whole.Text != printedTitle(t.figure) {
		changes[view.TitleKey] = typedSetting(t.whole)
	}
	for nth, i := range t.figure.Shown() {
		if typed := t.panels[nth].Text; typed != t.figure.Panels[i].Title {
			changes[view.PanelTitleKey(nth)] = typed
		}
	}
	if t.letters.Checked != (t.figure.Letters != plots.Never) {
		changes[view.LettersKey] = t.letters.Checked
	}
	return changes
}
