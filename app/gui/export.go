package gui

import (
	"context"
	"path/filepath"

	"ecotone/app/document"
	"ecotone/app/domain"
	"ecotone/app/output"
	"ecotone/app/report"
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
