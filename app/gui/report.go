package gui

import (
	"context"

	"ecotone/app/report"
)

func (w *Window) exportReport() {
	s, title := w.doc.study, w.doc.stem()
	w.chooseToWrite(destination{
		title: "Export the report", verb: "Export", name: title + "-report.html", extension: func(string) string { return ".html" },
		write: func(path string) {
			w.write(path, func(ctx context.Context) error {
				page, err := report.New(ctx, s, title, w.app.Metadata().Version)
				if err != nil {
					return err
				}
				return page.Save(path)
			}, w.refresh)
		},
	})
}
