package gui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/widget"

	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/plots"
)

// exportFigure asks for a file and a size, and writes the figure as it is zoomed.
func (w *Window) exportFigure(name string, f *plots.Figure, view plots.View) {
	o, prefs := plots.ForPrint(), w.app.Preferences()
	o.View = view
	fields := []struct {
		label, key string
		value      *int
		entry      *widget.Entry
	}{{label: "Width (pixels)", key: "export.width", value: &o.Width}, {label: "Height (pixels)", key: "export.height", value: &o.Height}, {label: "Resolution (dpi)", key: "export.dpi", value: &o.DPI}}
	printed := newNote("")
	read := func() error {
		for _, field := range fields {
			var err error
			if *field.value, err = strconv.Atoi(strings.TrimSpace(field.entry.Text)); err != nil {
				return errors.New(field.label + " must be a whole number")
			}
		}
		return o.Validate()
	}
	describe := func(string) {
		if printed.SetText(""); read() == nil {
			printed.SetText(fmt.Sprintf("%.0f × %.0f mm in print", 25.4*float64(o.Width)/float64(o.DPI), 25.4*float64(o.Height)/float64(o.DPI)))
		}
	}
	format := newSelect([]string{"PNG", "SVG", "PDF"}, "PNG", func(string) {})
	items := []*widget.FormItem{widget.NewFormItem("Format", format)}
	for i, field := range fields {
		fields[i].entry = newEntry(strconv.Itoa(prefs.IntWithFallback(field.key, *field.value)), describe)
		items = append(items, widget.NewFormItem(field.label, fields[i].entry))
	}
	describe("")
	w.chooseToWrite(destination{
		title: "Export the figure", verb: "Export", name: w.doc.stem() + "-" + name, items: append(items, widget.NewFormItem("", printed)), check: read,
		extension: func(typed string) string {
			if _, err := plots.FormatOf(typed); err == nil {
				return filepath.Ext(typed)
			}
			return "." + strings.ToLower(format.Selected)
		},
		write: func(path string) {
			for _, field := range fields {
				prefs.SetInt(field.key, *field.value)
			}
			w.write(path, func(ctx context.Context) error { return figures.Export(ctx, f, path, o) }, nil)
		},
	})
}

func csvExtension(string) string { return ".csv" }

func (w *Window) exportListing(name string, l study.Listing) {
	s := w.doc.study
	w.chooseToWrite(destination{
		title: "Export the table", verb: "Export", name: w.doc.stem() + "-" + name + ".csv", extension: csvExtension,
		write: func(path string) {
			w.write(path, func(ctx context.Context) error { return s.WriteListing(ctx, l, path) }, nil)
		},
	})
}

func (w *Window) exportTransformed() {
	s := w.doc.study
	w.chooseToWrite(destination{
		title: "Export the features after the steps", verb: "Export", name: w.doc.stem() + "-transformed.csv", extension: csvExtension,
		write: func(path string) {
			w.write(path, func(ctx context.Context) error { return s.WriteTransformed(ctx, path) }, nil)
		},
	})
}

// classifyFile asks for rows to classify, a model and a file for the result.
func (w *Window) classifyFile() {
	w.chooseToOpen("Choose the rows to classify", func(path string) {
		s, input := w.doc.study, recipe.Source{File: path}
		model := newSelect(append([]string{"the best"}, w.recipe().ModelNames()...), "the best", func(string) {})
		w.chooseToWrite(destination{
			title: "Classify " + input.Name(), verb: "Classify", name: stem(input.Name()) + "-classified.csv", extension: csvExtension,
			items: []*widget.FormItem{widget.NewFormItem("Model", model)},
			write: func(output string) {
				var name string
				var notes []string
				if model.SelectedIndex() > 0 {
					name = model.Selected
				}
				w.write(output, func(ctx context.Context) error {
					m, err := s.Model(ctx, name)
					if err == nil {
						notes, err = s.Predict(ctx, m, input, output)
					}
					return err
				}, func() {
					if len(notes) > 0 {
						w.ask("Wrote "+filepath.Base(output), strings.Join(notes, "\n"), action{"Close", nil})
					}
				})
			},
		})
	})
}
