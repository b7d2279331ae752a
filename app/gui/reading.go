package gui

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
)

// reread lets a person change how one of the study's files is read, by its key in Recipe.Sources.
func reread(w *Window, key string) {
	s, r := w.doc.Study(), w.doc.Recipe()
	source := *r.Sources()[key]
	if s.Holds(source) {
		w.dialogs.Ask("The table is part of the study",
			"A saved study holds "+source.FileName()+" as it was read. To read it another way, open the file itself.",
			widgets.Action{Label: "Close"})
		return
	}
	apply := func(o read.Options) { w.doc.Edit("", func(r *recipe.Recipe) { r.Sources()[key].Options = o }) }
	work := func(ctx context.Context) (*study.Sheet, error) { return s.File(ctx, key) }
	document.Start(w.jobs, &w.session.Opening, "Reading", work, func(sheet *study.Sheet, _ error) {
		if s == w.doc.Study() {
			askReading(w, source.Options, sheet, apply)
		}
	})
}

const detect = "detect"

// askReading lets a person override how a file is read. sheet is the file as it is read now, or nil if it cannot be.
func askReading(w *Window, o read.Options, sheet *study.Sheet, apply func(read.Options)) {
	choice := func(label string, field *string, values []string) *widget.FormItem {
		choices := append([]string{detect}, values...)
		return widget.NewFormItem(label, widgets.Select(choices, cmp.Or(*field, detect), func(v string) {
			*field = strings.TrimPrefix(v, detect)
		}))
	}
	line := widgets.Entry(strings.TrimPrefix(strconv.Itoa(o.HeaderLine), "0"), nil)
	slice := widgets.Entry(o.Slice, func(text string) { o.Slice = strings.TrimSpace(text) })
	line.PlaceHolder, slice.PlaceHolder = detect, "of a grid, such as longitude=-25.5"
	sheets := widget.NewSelectEntry(nil)
	sheets.Text, sheets.PlaceHolder, sheets.OnChanged = o.Sheet, "of a workbook", func(name string) { o.Sheet = name }
	keep := widgets.Check("Keep the values flagged as bad", o.KeepFlagged, func(on bool) { o.KeepFlagged = on })
	form := widget.NewForm(
		choice("Encoding", &o.Encoding, read.Encodings()), choice("Separator", &o.Separator, read.Separators()),
		choice("Decimal mark", &o.Decimal, read.Decimals()), choice("Date order", &o.DateOrder, read.DateOrders()),
		widget.NewFormItem("Header on line", line),
		widget.NewFormItem("Sheet", sheets),
		widget.NewFormItem("Slice", slice),
		missingItem(&o),
		widget.NewFormItem("Quality flags", keep))
	if sheet != nil {
		sheets.SetOptions(sheet.Format.Sheets)
		form.AppendItem(unitItem(&o, sheet.Names()))
	}
	w.dialogs.Form("How to read the file", "Read", form, func() (func(), error) {
		var err error
		if o.HeaderLine, err = strconv.Atoi(cmp.Or(strings.TrimSpace(line.Text), "0")); err != nil {
			return nil, errors.New("the header's line must be a whole number, or -1 if there is no header")
		}
		return func() { apply(o) }, o.Validate()
	})
}

// missingItem lets a person name the words that stand for no value, between commas.
func missingItem(o *read.Options) *widget.FormItem {
	const none = "(none)"
	text := strings.Join(o.MissingWords, ", ")
	if o.MissingWords != nil {
		text = cmp.Or(text, none)
	}
	entry := widgets.Entry(text, func(text string) {
		o.MissingWords = nil
		if strings.TrimSpace(text) == "" {
			return
		}
		for word := range strings.SplitSeq(strings.TrimPrefix(text, none), ",") {
			o.MissingWords = append(o.MissingWords, strings.TrimSpace(word))
		}
	})
	entry.PlaceHolder = "the usual ones; or n.a., -99; or " + none
	return widget.NewFormItem("Missing words", entry)
}

// unitItem lets a person state the unit of one column after another.
func unitItem(o *read.Options, columns []string) *widget.FormItem {
	units := map[string]string{}
	maps.Copy(units, o.Units)
	o.Units = units
	name, stated := columns[0], widgets.Note("")
	list := func() {
		var parts []string
		for _, column := range slices.Sorted(maps.Keys(units)) {
			parts = append(parts, column+" in "+units[column])
		}
		stated.SetText(strings.Join(parts, ", "))
	}
	list()
	choices := append([]string{detect}, quantity.Units()...)
	unit := widgets.Select(choices, cmp.Or(units[name], detect), func(chosen string) {
		if units[name] = chosen; chosen == detect {
			delete(units, name)
		}
		list()
	})
	column := widgets.Select(columns, name, func(chosen string) {
		name = chosen
		unit.SetSelected(cmp.Or(units[name], detect))
	})
	return widget.NewFormItem("Unit of a column", container.NewVBox(container.NewGridWithColumns(2, column, unit), stated))
}
