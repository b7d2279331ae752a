package gui

import (
	"cmp"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/ml/names"
	"ecotone/plots"
	"ecotone/plots/export"
)

type preset struct {
	name          string
	width, height float64 // in millimetres; a height of 0 suits the figure
}

var presets = []preset{{"One column, 85 mm", 85, 0}, {"Two columns, 175 mm", 175, 0}, {"Slide, 16:9", 254, 142.875}}

// printForm asks for the format and the size of exported figures.
type printForm struct {
	items                    []*widget.FormItem
	format, size, unit       *widget.Select
	width, height, dpi, font *widgets.Field
	notes                    *widget.Check
	inUnit                   string // of the width and height as typed
	changed                  func() // is told of any new answer
}

func newPrintForm(p recipe.Print) *printForm {
	f := &printForm{format: widgets.Select([]string{"PNG", "SVG", "PDF"}, "PNG", nil), changed: func() {}}
	for _, entry := range []**widgets.Field{&f.width, &f.height, &f.dpi, &f.font} {
		*entry = widgets.Entry("", func(string) { f.follow() })
	}
	f.height.PlaceHolder = "to suit the figure"
	f.font.PlaceHolder = "to suit the size"
	f.notes = widgets.Check("Notes on the figure", p.Notes, func(bool) { f.follow() })
	f.unit = widgets.Select(recipe.PrintUnits(), "", func(unit string) {
		if p, _, err := f.read(); err == nil {
			f.show(p.In(unit))
		}
		f.inUnit = unit
		f.follow()
	})
	f.size = widgets.Select(names.Of(presets, func(p preset) string { return p.name }), "", func(string) {
		p, _, _ := f.read()
		f.show(presets[f.size.SelectedIndex()].applied(p))
	})
	f.size.PlaceHolder = "as below"
	if p.Width == 0 && p.Height == 0 {
		p = presets[1].applied(p)
	}
	f.show(p.Filled())
	f.items = []*widget.FormItem{
		widget.NewFormItem("Format", f.format),
		widget.NewFormItem("Size", f.size),
		widget.NewFormItem("Width", container.NewBorder(nil, nil, nil, widgets.FixedWidth(80, f.unit), f.width)),
		widget.NewFormItem("Height", f.height),
		widget.NewFormItem("Dots per inch", f.dpi),
		widget.NewFormItem("Text (pt)", f.font),
		widget.NewFormItem("", f.notes),
	}
	return f
}

func (s preset) applied(p recipe.Print) recipe.Print {
	p.Width, p.Height, p.Unit = s.width, s.height, "mm"
	return p.Filled()
}

func (f *printForm) show(p recipe.Print) {
	text := func(v float64) string {
		if v == 0 {
			return ""
		}
		return strconv.FormatFloat(math.Round(v*1000)/1000, 'f', -1, 64)
	}
	f.inUnit, f.unit.Selected = p.Unit, p.Unit
	f.unit.Refresh()
	f.dpi.SetText(strconv.Itoa(p.DPI))
	f.font.SetText(text(p.FontSize))
	f.width.SetText(text(p.Width))
	f.height.SetText(text(p.Height))
	f.follow()
}

// follow names the preset that the answers come to, if there is one, and tells of the change.
func (f *printForm) follow() {
	p, _, _ := f.read()
	f.size.Selected = ""
	if i := slices.IndexFunc(presets, func(s preset) bool { return s.applied(p) == p }); i >= 0 {
		f.size.Selected = presets[i].name
	}
	f.size.Refresh()
	f.changed()
}

func (f *printForm) read() (p recipe.Print, o plots.Options, err error) {
	orZero := func(entry *widgets.Field) string { return cmp.Or(strings.TrimSpace(entry.Text), "0") }
	var errs [4]error
	p.Unit, p.Notes = f.inUnit, f.notes.Checked
	p.Width, errs[0] = parseNumber(f.width.Text)
	p.Height, errs[1] = parseNumber(orZero(f.height))
	p.DPI, errs[2] = strconv.Atoi(orZero(f.dpi))
	p.FontSize, errs[3] = parseNumber(orZero(f.font))
	if cmp.Or(errs[:]...) != nil || p.Width <= 0 || p.Height < 0 || p.DPI <= 0 {
		return p, o, errors.New("the sizes must be numbers above 0, and the dots per inch a whole one")
	}
	o, err = p.Options()
	return p, o, err
}

func (f *printForm) check() error {
	_, _, err := f.read()
	return err
}

func (f *printForm) chosenFormat() export.Format {
	return export.Format(strings.ToLower(f.format.Selected))
}

// keep records the answers in the study, as one edit with another, and returns how to draw.
func (f *printForm) keep(w *Window, also func(*recipe.Recipe)) plots.Options {
	p, o, _ := f.read() // checked before the form closed
	before := w.doc.Recipe()
	after := before.Edited(also)
	after.Print = p
	if p != before.Print || !reflect.DeepEqual(after.Figures, before.Figures) {
		w.doc.SetRecipe("", after)
	}
	return o
}
