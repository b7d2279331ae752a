package gui

import (
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/output"
	"ecotone/app/recipe"
	"ecotone/app/report"
	"ecotone/app/study"
	"ecotone/app/view"
)

// exports asks for, and writes, the files that are made from the open study.
type exports struct{ w *Window }

// name proposes a name for a file.
func (e exports) name(ending string) string { return document.Stem(e.w.doc.Name()) + ending }

// file asks where to write a file that needs no further answers. Its name ends as proposed.
func (e exports) file(title, ending string, write func(ctx context.Context, path string) error) {
	e.w.files.chooseToWrite(destination{
		title: title, verb: "Export", name: e.name(ending), extension: always(filepath.Ext(ending)),
		write: func(path string) {
			work := func(ctx context.Context) error { return write(ctx, path) }
			e.w.doc.Export(path, work, e.w.refresh) // writing may have trained a model
		},
	})
}

func (e exports) recipe() {
	s := e.w.doc.Study()
	e.file("Export the recipe, for the commands", ".toml", func(ctx context.Context, path string) error {
		return output.Recipe(ctx, domain.Views.Pruned(ctx, s), path)
	})
}

func (e exports) listing(name string, l view.Listing) {
	s := e.w.doc.Study()
	e.file("Export the table", "-"+name+".csv", func(ctx context.Context, path string) error {
		return output.Table(ctx, s, l.Table(), path)
	})
}

func (e exports) transformed() {
	s := e.w.doc.Study()
	e.file("Export the features after the steps", "-transformed.csv", func(ctx context.Context, path string) error {
		return output.Transformed(ctx, s, path)
	})
}

func (e exports) report() {
	s, title, version := e.w.doc.Study(), e.name(""), e.w.app.Metadata().Version
	e.file("Export the report", "-report.html", func(ctx context.Context, path string) error {
		page, err := report.New(ctx, domain.Views, s, title, version)
		if err != nil {
			return err
		}
		return page.Save(path)
	})
}

// classified asks for rows to classify, a model and a file for the result.
func (e exports) classified() {
	w := e.w
	w.files.chooseToOpen("Choose the rows to classify", func(path string) {
		s, input := w.doc.Study(), recipe.Source{File: path}
		model := widgets.Select(append([]string{"the best"}, s.Recipe().ModelNames()...), "the best", nil)
		probabilities := widgets.Check("Each class's probability", false, nil)
		w.files.chooseToWrite(destination{
			title:     "Classify " + input.FileName(),
			verb:      "Classify",
			name:      document.Stem(input.FileName()) + "-classified.csv",
			extension: always(".csv"),
			items: []*widget.FormItem{
				widget.NewFormItem("Model", model),
				widget.NewFormItem("Also write", probabilities),
			},
			write: func(path string) {
				var name string
				if model.SelectedIndex() > 0 {
					name = model.Selected
				}
				e.classify(s, name, output.Prediction{Input: input, Probabilities: probabilities.Checked}, path)
			},
		})
	})
}

// classify writes a model's answers for the input, and shows any notes on them.
func (e exports) classify(s *study.Study, model string, p output.Prediction, path string) {
	var notes []string
	work := func(ctx context.Context) (err error) {
		if p.Model, err = s.Model(ctx, model); err != nil {
			return err
		}
		notes, err = p.Write(ctx, s, path)
		return err
	}
	e.w.doc.Export(path, work, func() {
		if len(notes) > 0 {
			text := container.NewVScroll(widgets.Paragraph(strings.Join(notes, "\n")))
			text.SetMinSize(fyne.NewSize(0, min(float32(len(notes))*40+16, 320)))
			e.w.dialogs.Inform("Wrote "+filepath.Base(path), text)
		}
	})
}
