package gui

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/assets"
	"ecotone/ml/read"
)

// Open opens a data file, a recipe or a study in place of the open one. If it cannot, the open one stays.
func (w *Window) Open(path string) {
	w.unlessUnsaved(func() {
		w.load(filepath.Base(path), path, func() (*study.Study, error) { return study.Open(path) })
	})
}

func (w *Window) openExample(e assets.Example) {
	w.unlessUnsaved(func() { w.load(e.Title, "", func() (*study.Study, error) { return study.OpenExample(e) }) })
}

// load reads a study and its table in the background, and only then shows it.
func (w *Window) load(name, path string, open func() (*study.Study, error)) {
	var before *study.Study
	if w.doc != nil {
		before = w.doc.study
	}
	install := func(d *document) {
		if w.doc == nil || w.doc.study == before {
			w.install(d, path)
		} else { // it was edited while the file was being read
			w.unlessUnsaved(func() { w.install(d, path) })
		}
	}
	start(w.jobs, &w.opening, "Opening "+name, func(ctx context.Context) (*document, error) {
		s, err := open()
		if err != nil {
			return nil, err
		}
		f, err := factsOf(ctx, s)
		return &document{study: s, clean: s, facts: f, name: name}, err
	}, func(d *document, err error) {
		switch {
		case err != nil:
			w.showError(err)
		case d.facts.file != nil && d.facts.file.IsEvents() && w.doc != nil && errors.Is(w.doc.facts.fault, study.LacksEvents):
			w.openEvents(d.study.Recipe().Data.Source)
		case d.facts.file == nil:
			w.offerReading(d.facts.fault, d.study.Recipe().Data.Options, func(o read.Options) {
				w.load(name, path, func() (*study.Study, error) {
					return d.study.With(d.study.Recipe().Edited(func(r *recipe.Recipe) { r.Data.Options = o })), nil
				})
			})
		case d.facts.fault != nil && w.doc != nil && !figures.DoesNotApply(d.facts.fault):
			w.ask("Nothing can be trained on "+name+" as it is", sentence(d.facts.fault),
				action{"Keep the open study", nil}, action{"Open anyway", func() { install(d) }})
		default:
			install(d)
		}
	})
}

func (w *Window) install(d *document, path string) {
	if w.doc != nil {
		w.doc.reading.stop()
	}
	if study.IsSaved(path) {
		d.path = path
	}
	w.doc, w.training.key = d, ""
	w.remember(path)
	w.setMenu()
	for _, t := range w.pages {
		t.pane.clear()
		for _, part := range t.parts {
			if p, ok := part.(*pane); ok {
				p.clear()
			}
		}
	}
	w.welcome.Hide()
	w.tabs.Show()
	w.status.say("")
	w.selectRows(nil)
	w.show(d.study)
	if d.facts.fault != nil {
		w.showTab(figures.DataTab)
	}
}

func (w *Window) chooseFile() { w.chooseToOpen("Open a data file, recipe or study", w.Open) }

func (w *Window) chooseSection() {
	w.chooseToOpen("Open a section", func(path string) { w.openSection(recipe.Source{File: path}) })
}

func (w *Window) openSection(source recipe.Source) {
	w.attach("transect", source, figures.TransectTab, func(r *recipe.Recipe, source recipe.Source) { r.Transect = source })
}

// attach adds a file to the open study under a key of Recipe.Sources, if it can be read, and shows a tab.
func (w *Window) attach(key string, source recipe.Source, tab figures.Tab, put func(*recipe.Recipe, recipe.Source)) {
	add := func(r *recipe.Recipe) { put(r, source) }
	// A study of its own reads the file afresh, even if the open one has read it before.
	s := study.New(w.recipe().Edited(add))
	start(w.jobs, &w.opening, "Opening "+source.Name(), func(ctx context.Context) (*study.Sheet, error) { return s.SourceSheet(ctx, key) }, func(_ *study.Sheet, err error) {
		if err != nil {
			w.offerReading(err, source.Options, func(o read.Options) {
				source.Options = o
				w.attach(key, source, tab, put)
			})
			return
		}
		w.training.key = "" // the file may have changed under the same name
		w.adopt("", w.doc.study.WithFileOf(w.recipe().Edited(add), key, s))
		w.showTab(tab)
	})
}

// drop opens a file dropped on the window: as what the tab that shows is waiting for, and otherwise as Open does.
func (w *Window) drop(files []fyne.URI) {
	if len(files) == 0 {
		return
	}
	path := files[0].Path()
	switch source := (recipe.Source{File: path}); {
	case w.doc == nil || study.IsSaved(path) || study.IsRecipe(path):
		w.Open(path)
	case w.currentTab().name == figures.TransectTab:
		w.openSection(source)
	case w.currentTab().name == figures.ForecastTab && w.recipe().IsEventStudy():
		w.openSeason(source)
	default:
		w.Open(path)
	}
}

const (
	recentKey  = "recent"
	mostRecent = 8
)

func (w *Window) recent() []string { return w.app.Preferences().StringList(recentKey) }

// remember puts a file at the top of the recent ones.
func (w *Window) remember(path string) {
	if path == "" {
		return
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	w.app.Preferences().SetString(readFolderKey, filepath.Dir(path))
	recent := append([]string{path}, slices.DeleteFunc(slices.Clone(w.recent()), func(p string) bool { return p == path })...)
	w.app.Preferences().SetStringList(recentKey, recent[:min(len(recent), mostRecent)])
	w.setMenu()
}
