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
	askReading(w, source, apply)
}

const detect = "detect"

// readingForm is the dialog in which a person overrides how a file is read.
type readingForm struct {
	w            *Window
	source       recipe.Source // with the options as they stand in the form
	looking      document.Lane
	lines        *fileLines
	header, data *widgets.Field
	sheets       *widget.SelectEntry
	columns      *widget.Select // of which one is given a unit
}

// askReading lets a person override how a file is read, beside its first lines.
func askReading(w *Window, source recipe.Source, apply func(read.Options)) {
	const optionsWidth = 400
	f := &readingForm{w: w, source: source}
	f.lines = newFileLines(f.place)
	content := container.NewBorder(nil, nil, nil, widgets.FixedWidth(optionsWidth, f.options()), f.lines.view)
	w.dialogs.Wide().Form("How to read "+source.FileName(), "Read", content, func() (func(), error) {
		o, err := f.chosen()
		return func() { apply(o) }, err
	})
	f.look()
}

func (f *readingForm) options() *widget.Form {
	o := &f.source.Options
	choice := func(label string, field *string, values []string) *widget.FormItem {
		choices := append([]string{detect}, values...)
		return widget.NewFormItem(label, widgets.Select(choices, cmp.Or(*field, detect), func(v string) {
			*field = strings.TrimPrefix(v, detect)
			f.look()
		}))
	}
	f.header = f.lineEntry(o.HeaderLine, "detect; -1 for none")
	f.data = f.lineEntry(o.DataLine, detect)
	names := widgets.Entry(strings.Join(o.Names, ", "), func(text string) {
		o.Names = splitNames(text)
		f.look()
	})
	names.PlaceHolder = "from the left, with commas"
	slice := widgets.Entry(o.Slice, func(text string) {
		o.Slice = strings.TrimSpace(text)
		f.look()
	})
	slice.PlaceHolder = "of a grid, such as longitude=-25.5"
	period := widgets.Entry(o.Period, func(text string) {
		o.Period = strings.TrimSpace(text)
		f.look()
	})
	period.PlaceHolder = "of a grid's months, such as 1991-2020"
	f.sheets = widget.NewSelectEntry(nil)
	f.sheets.Text = o.Sheet
	f.sheets.PlaceHolder = "of a workbook"
	f.sheets.OnChanged = func(name string) {
		o.Sheet = name
		f.look()
	}
	keep := widgets.Check("Keep the values flagged as bad", o.KeepFlagged, func(on bool) { o.KeepFlagged = on })
	return widget.NewForm(
		widget.NewFormItem("Header on line", f.header),
		widget.NewFormItem("Data from line", f.data),
		widget.NewFormItem("Column names", names),
		choice("Encoding", &o.Encoding, read.Encodings()),
		choice("Separator", &o.Separator, read.Separators()),
		choice("Decimal mark", &o.Decimal, read.Decimals()),
		choice("Date order", &o.DateOrder, read.DateOrders()),
		widget.NewFormItem("Sheet", f.sheets),
		widget.NewFormItem("Slice", slice),
		widget.NewFormItem("Period", period),
		missingItem(o),
		widget.NewFormItem("Quality flags", keep),
		f.unitItem())
}

func (f *readingForm) lineEntry(line int, placeholder string) *widgets.Field {
	entry := widgets.Entry(strings.TrimPrefix(strconv.Itoa(line), "0"), func(string) { f.look() })
	entry.PlaceHolder = placeholder
	return entry
}

func splitNames(text string) (names []string) {
	text = strings.TrimRight(text, ", ")
	if text == "" {
		return nil
	}
	for name := range strings.SplitSeq(text, ",") {
		names = append(names, strings.TrimSpace(name))
	}
	return names
}

// chosen returns the options as they stand, or what is wrong with them.
func (f *readingForm) chosen() (read.Options, error) {
	o := f.source.Options
	o.Units = maps.Clone(o.Units) // the form goes on changing its own
	var headerErr, dataErr error
	o.HeaderLine, headerErr = strconv.Atoi(cmp.Or(strings.TrimSpace(f.header.Text), "0"))
	o.DataLine, dataErr = strconv.Atoi(cmp.Or(strings.TrimSpace(f.data.Text), "0"))
	if headerErr != nil || dataErr != nil {
		return o, errors.New("a line must be a whole number, or -1 if there is no header")
	}
	return o, o.Validate()
}

// place moves the header or the data to a line. The other is detected again if it is in the way, and a second
// click on the header takes it away.
func (f *readingForm) place(what string, line int) {
	o, _ := f.chosen() // a line that is no number counts as unset
	if what == movesData {
		if o.HeaderLine >= line {
			f.header.SetText("")
		}
		f.data.SetText(strconv.Itoa(line))
		return
	}
	if line == o.HeaderLine {
		line = read.NoHeader
	}
	if o.DataLine <= line {
		f.data.SetText("")
	}
	f.header.SetText(strconv.Itoa(line))
}

// look reads the top of the file in the background, with the options as they stand.
func (f *readingForm) look() {
	source := f.source
	var err error
	if source.Options, err = f.chosen(); err != nil {
		f.looking.Stop()
		f.lines.show(read.Preview{Lines: f.lines.preview.Lines, Err: err})
		return
	}
	work := func(ctx context.Context) (read.Preview, error) { return study.Look(ctx, source), nil }
	document.Start(f.w.jobs, &f.looking, "", work, func(p read.Preview, err error) {
		p.Err = cmp.Or(err, p.Err)
		f.lines.show(p)
		if len(p.Names) > 0 {
			f.sheets.SetOptions(p.Sheets)
			f.columns.SetOptions(p.Names)
		}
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
func (f *readingForm) unitItem() *widget.FormItem {
	units := map[string]string{}
	maps.Copy(units, f.source.Units)
	f.source.Units = units
	stated := widgets.Note("")
	list := func() {
		var parts []string
		for _, column := range slices.Sorted(maps.Keys(units)) {
			parts = append(parts, column+" in "+units[column])
		}
		stated.SetText(strings.Join(parts, ", "))
	}
	list()
	unit := widgets.Select(append([]string{detect}, quantity.Units()...), detect, func(chosen string) {
		units[f.columns.Selected] = chosen
		if chosen == detect {
			delete(units, f.columns.Selected)
		}
		list()
	})
	unit.Disable()
	f.columns = widgets.Select(nil, "", func(name string) {
		unit.Enable()
		unit.SetSelected(cmp.Or(units[name], detect))
	})
	pair := container.NewGridWithColumns(2, f.columns, unit)
	return widget.NewFormItem("Unit of a column", container.NewVBox(pair, stated))
}
