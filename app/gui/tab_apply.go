package gui

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/apply"
	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/output"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/names"
)

// applyTab classifies other tables and whole grids.
type applyTab struct{ w *Window }

func (t applyTab) build() *page {
	w := t.w
	state := func(r recipe.Recipe) string { return fmt.Sprint(r.AppliedTitles(), view.ShownApplied(r)) }
	files, pane, notes := newPanel(w, state, t.files), newPane(w, view.ApplyTab, false), newNoteList(w, 0)
	pane.noted = notes.show
	side := widgets.Scrolling(files.content, pane.options.content, notes.content)
	return &page{
		name:     view.ApplyTab,
		pane:     pane,
		parts:    []refresher{files},
		content:  widgets.WithSide(sideWidth, side, pane.content),
		applies:  t.applies,
		drop:     t.add,
		dropsAs:  "a file to classify",
		remedies: t.remedies,
	}
}

func (t applyTab) applies() bool {
	r := t.w.doc.Recipe()
	return len(r.Apply) > 0 || len(r.Models) > 0 && t.w.hasLabel() && !t.w.domains.makeRows()
}

// files returns the list of the files that are classified, and what can be done with the one that shows.
func (t applyTab) files(*panel) []fyne.CanvasObject {
	r := t.w.doc.Recipe()
	var objects []fyne.CanvasObject
	for i, title := range r.AppliedTitles() {
		show := func() { t.w.doc.Edit("applied", func(r *recipe.Recipe) { view.ShowApplied(r, title) }) }
		name := widgets.Tool(widgets.Shorten(title, 27), nil, show)
		name.Alignment = widget.ButtonAlignLeading
		if i == view.ShownApplied(r) {
			name.Importance = widget.HighImportance
		}
		remove := widgets.Tool("", theme.CancelIcon(), func() { t.remove(i) })
		objects = append(objects, container.NewBorder(nil, nil, nil, remove, name))
	}
	if len(r.Apply) == 0 {
		return []fyne.CanvasObject{widgets.Note("Drop a table, a NetCDF or GeoTIFF grid, or a folder of rasters here.")}
	}
	add := widgets.MenuButton(t.w.Canvas(), "Add", theme.ContentAddIcon(), func() []*fyne.MenuItem {
		return widgets.MenuItems(t.ways(), func(a widgets.Action) string { return a.Label }, func(a widgets.Action) { a.Do() })
	})
	return append(objects,
		container.NewGridWithColumns(2, add, widget.NewButtonWithIcon("Match…", theme.ListIcon(), t.askColumns)),
		widget.NewButtonWithIcon("Save the answers…", theme.DocumentSaveIcon(), t.saveAnswers),
		widget.NewSeparator())
}

// ways returns the ways to add a file.
func (t applyTab) ways() []widgets.Action {
	ways := []widgets.Action{{Label: "A table or a grid…", Do: t.choose}, {Label: "A folder…", Do: t.chooseFolder}}
	return append(ways, t.builtinWays()...)
}

// builtinWays returns a way to add each built-in grid that suits the study.
func (t applyTab) builtinWays() (ways []widgets.Action) {
	for _, a := range gather(t.w.domains, extension.builtinGrids) {
		ways = append(ways, widgets.Action{Label: a.Name, Do: func() { t.attach(a) }})
	}
	return ways
}

func (t applyTab) remedies() []widgets.Action {
	r := t.w.doc.Recipe()
	i := view.ShownApplied(r)
	switch {
	case i < 0:
		return t.ways()
	case t.w.doc.Study().IsGone(r.Apply[i].Source):
		return []widgets.Action{{Label: "Find it…", Do: func() { t.findAgain(i) }}}
	}
	return []widgets.Action{{Label: "Match the columns…", Do: t.askColumns}}
}

func (t applyTab) choose() { t.w.files.chooseToOpen("Choose a table or a grid to classify", t.add) }

func (t applyTab) chooseFolder() {
	t.w.files.chooseFolder("Choose a folder to classify", t.w.files.folder(readFolderKey), t.add)
}

func (t applyTab) add(path string) { t.attach(recipe.Apply{Source: recipe.Source{File: path}}) }

func (t applyTab) attach(a recipe.Apply) { t.put(len(t.w.doc.Recipe().Apply), a) }

// put opens a file as the i'th to classify, which may be a new one, and shows it.
func (t applyTab) put(i int, a recipe.Apply) {
	t.w.session.Attach(a.Source, document.Attachment{
		Key: recipe.ApplySource(i),
		Put: func(r *recipe.Recipe, source recipe.Source) {
			a.Source = source
			view.ReplaceApplied(r, min(i, len(r.Apply)), a)
		},
		Done: func() {
			if t.w.hasPlaces() || t.w.currentTab().name != view.MapTab { // or else that tab now shows it
				t.w.showTab(view.ApplyTab)
			}
		},
	})
}

// findAgain asks where a file is now that has gone from its place. A folder is found by any file in it.
func (t applyTab) findAgain(i int) {
	a := t.w.doc.Recipe().Apply[i]
	t.w.files.chooseToOpen("Find "+a.FileName(), func(path string) {
		if folder := filepath.Dir(path); filepath.Base(folder) == a.FileName() {
			path = folder
		}
		a.File = path
		t.put(i, a)
	})
}

func (t applyTab) remove(i int) {
	t.w.doc.Edit("", func(r *recipe.Recipe) { view.ReplaceApplied(r, i) })
}

// shownInput is the file that the tab shows, as it is read for the model that it shows.
type shownInput struct {
	*apply.Input
	index int      // among the recipe's
	found []string // the column of each feature
}

// withInput reads the file that shows, and then does something with it, unless the study has moved on.
func (t applyTab) withInput(do func(shownInput)) {
	d := t.w.doc
	s := d.Study().Idle()
	i := view.ShownApplied(s.Recipe())
	if i < 0 {
		return
	}
	work := func(ctx context.Context) (shownInput, error) {
		model, err := s.Model(ctx, view.AppliedModel(s.Recipe()))
		if err != nil {
			return shownInput{}, err
		}
		in, err := apply.Read(ctx, s, model, recipe.ApplySource(i), s.Recipe().Apply[i])
		if err != nil {
			return shownInput{}, err
		}
		return shownInput{Input: in, index: i, found: in.Found(ctx)}, nil
	}
	document.Start(t.w.jobs, new(document.Lane), "Reading", work, func(in shownInput, err error) {
		if t.w.showError(err); err == nil && t.w.doc == d && d.Study().Is(s) {
			do(in)
		}
	})
}

func (t applyTab) askColumns() { t.withInput(func(in shownInput) { askMatch(t.w, in) }) }

// answerFormat is a kind of file that answers can be written as.
type answerFormat struct{ name, extension string }

var answerFormats = []answerFormat{{"NetCDF", output.NetCDF}, {"GeoTIFF", output.GeoTIFF}, {"CSV", ".csv"}}

// saveAnswers asks where to write the answers for the file that shows.
func (t applyTab) saveAnswers() {
	t.withInput(func(in shownInput) {
		s := t.w.doc.Study()
		p := output.Prediction{Model: in.Model, Input: s.Recipe().Apply[in.index]}
		formats := answerFormats
		if in.Grid == nil {
			formats = formats[len(formats)-1:]
		}
		format := widgets.Select(names.Of(formats, func(f answerFormat) string { return f.name }), formats[0].name, nil)
		probabilities := widgets.Check("Each class's probability", false, nil)
		t.w.files.chooseToWrite(destination{
			title: "Save the answers for " + in.Title,
			verb:  "Save",
			name:  document.Stem(p.Input.FileName()) + "-classified",
			extension: func(typed string) string {
				for _, f := range formats {
					if strings.EqualFold(filepath.Ext(typed), f.extension) {
						return f.extension
					}
				}
				return formats[format.SelectedIndex()].extension
			},
			items: []*widget.FormItem{widget.NewFormItem("Format", format), widget.NewFormItem("Also write", probabilities)},
			write: func(path string) {
				p.Probabilities = probabilities.Checked
				t.w.doc.Export(path, func(ctx context.Context) error {
					_, err := p.Write(ctx, s, path) // the tab shows its notes already
					return err
				}, nil)
			},
		})
	})
}
