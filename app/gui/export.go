package gui

import (
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
)

func (w *Window) exportRecipe() {
	s := w.doc.study
	w.chooseToWrite(destination{
		title: "Export the recipe, for the commands", verb: "Export", name: w.doc.stem() + ".toml", extension: func(string) string { return ".toml" },
		write: func(path string) {
			w.write(path, func(ctx context.Context) error { return figures.Pruned(ctx, s.Idle()).WriteRecipe(ctx, path) }, nil)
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
		probabilities := newCheck("Each class's probability", false, func(bool) {})
		w.chooseToWrite(destination{
			title: "Classify " + input.Name(), verb: "Classify", name: stem(input.Name()) + "-classified.csv", extension: csvExtension,
			items: []*widget.FormItem{widget.NewFormItem("Model", model), widget.NewFormItem("Also write", probabilities)},
			write: func(output string) {
				var name string
				var notes []string
				options := study.PredictOptions{Probabilities: probabilities.Checked}
				if model.SelectedIndex() > 0 {
					name = model.Selected
				}
				w.write(output, func(ctx context.Context) error {
					m, err := s.Model(ctx, name)
					if err == nil {
						notes, err = s.Predict(ctx, m, input, output, options)
					}
					return err
				}, func() {
					if len(notes) > 0 {
						text := container.NewVScroll(newParagraph(strings.Join(notes, "\n")))
						text.SetMinSize(fyne.NewSize(0, min(float32(len(notes))*40+16, 320)))
						w.inform("Wrote "+filepath.Base(output), text)
					}
				})
			},
		})
	})
}
