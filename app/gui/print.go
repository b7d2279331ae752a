package gui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/names"
	"ecotone/plots"
	"ecotone/plots/export"
)

type preset struct {
	name          string
	width, height float64 // in millimetres
}

var presets = []preset{{"One column, 85 mm", 85, 80}, {"Two columns, 175 mm", 175, 120}, {"Slide, 16:9", 254, 142.875}}

// printForm asks for the format and the size of exported figures.
type printForm struct {
	items                    []*widget.FormItem
	format, unit             *widget.Select
	width, height, dpi, font *widgets.Field
	summary                  *widget.Label
	inUnit                   string // of the width and height as typed
}

func newPrintForm(p recipe.Print) *printForm {
	f := &printForm{format: widgets.Select([]string{"PNG", "SVG", "PDF"}, "PNG", nil), summary: widgets.Note("")}
	for _, entry := range []**widgets.Field{&f.width, &f.height, &f.dpi, &f.font} {
		*entry = widgets.Entry("", f.describe)
	}
	f.font.PlaceHolder = "to suit the size"
	f.unit = widgets.Select(recipe.PrintUnits(), "", func(unit string) {
		if p, _, err := f.read(); err == nil {
			f.show(p.In(unit))
		}
		f.inUnit = unit
	})
	sizes := widgets.Select(names.Of(presets, func(p preset) string { return p.name }), "", nil)
	sizes.PlaceHolder, sizes.OnChanged = "as below", func(string) {
		p, _, _ := f.read()
		p.Width, p.Height, p.Unit = presets[sizes.SelectedIndex()].width, presets[sizes.SelectedIndex()].height, "mm"
		f.show(p.Filled())
	}
	f.show(p.Filled())
	f.items = []*widget.FormItem{
		widget.NewFormItem("Format", f.format),
		widget.NewFormItem("Size", sizes),
		widget.NewFormItem("Width", container.NewBorder(nil, nil, nil, widgets.FixedWidth(80, f.unit), f.width)),
		widget.NewFormItem("Height", f.height),
		widget.NewFormItem("Resolution (dpi)", f.dpi),
		widget.NewFormItem("Font size (pt)", f.font),
		widget.NewFormItem("", f.summary),
	}
	return f
}

func (f *printForm) show(p recipe.Print) {
	text := func(v float64) string {
		return strings.TrimPrefix(strconv.FormatFloat(math.Round(v*1000)/1000, 'f', -1, 64), "0")
	}
	f.inUnit, f.unit.Selected = p.Unit, p.Unit
	f.unit.Refresh()
	f.dpi.SetText(strconv.Itoa(p.DPI))
	f.font.SetText(text(p.FontSize))
	f.width.SetText(text(p.Width))
	f.height.SetText(text(p.Height))
	f.describe("")
}

func (f *printForm) read() (p recipe.Print, o plots.Options, err error) {
	var errs [4]error
	p.Unit = f.inUnit
	p.Width, errs[0] = parseNumber(f.width.Text)
	p.Height, errs[1] = parseNumber(f.height.Text)
	p.DPI, errs[2] = strconv.Atoi(strings.TrimSpace(f.dpi.Text))
	p.FontSize, errs[3] = parseNumber(cmp.Or(strings.TrimSpace(f.font.Text), "0"))
	if cmp.Or(errs[:]...) != nil || p.Width <= 0 || p.Height <= 0 || p.DPI <= 0 {
		return p, o, errors.New("the width, the height and the resolution must be numbers above 0, and the last a whole one")
	}
	o, err = p.Options()
	return p, o, err
}

func (f *printForm) check() error {
	_, _, err := f.read()
	return err
}

func (f *printForm) describe(string) {
	text := ""
	if p, o, err := f.read(); err == nil {
		text = fmt.Sprintf("%.0f × %.0f mm in print, and %d × %d pixels", p.In("mm").Width, p.In("mm").Height, o.Width, o.Height)
	}
	f.summary.SetText(text)
}

// keep records the answers in the study, and returns how to draw.
func (f *printForm) keep(w *Window) plots.Options {
	p, o, _ := f.read() // checked before the form closed
	if p != w.doc.Recipe().Print.Filled() {
		w.doc.Edit("", func(r *recipe.Recipe) { r.Print = p })
	}
	return o
}

// figure asks for a file and a size, and writes the figure as it is zoomed.
func (e exports) figure(name string, f *plots.Figure, zoom plots.View) {
	w := e.w
	form := newPrintForm(w.doc.Recipe().Print)
	w.files.chooseToWrite(destination{
		title: "Export the figure", verb: "Export", name: e.name("-" + name), items: form.items, check: form.check,
		extension: func(typed string) string {
			if _, err := export.FormatOf(typed); err == nil {
				return filepath.Ext(typed)
			}
			return "." + strings.ToLower(form.format.Selected)
		},
		write: func(path string) {
			o := form.keep(w)
			o.View = zoom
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
			o, format := form.keep(w), export.Format(strings.ToLower(form.format.Selected))
			s := w.doc.Study()
			w.doc.Export(folder, func(ctx context.Context) error {
				_, err := domain.Views.ExportAll(ctx, s, folder, format, o)
				return err
			}, w.refresh)
		},
	})
}
