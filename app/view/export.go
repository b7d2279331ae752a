package view

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"ecotone/app/safefile"
	"ecotone/app/study"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
	"ecotone/plots"
	"ecotone/plots/export"
)

// Export writes a figure to a file, in the format that its extension names.
func Export(ctx context.Context, f *plots.Figure, path string, o plots.Options) error {
	format, err := export.FormatOf(path)
	if err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return export.Write(ctx, w, f, format, o) })
}

// Built is what a view gave for a study: its output, or an error.
type Built struct {
	View View
	*Output
	Err error
}

// Build prepares the view and builds it.
func (v View) Build(ctx context.Context, s *study.Study) (*Output, error) {
	p, err := v.Prepare(ctx, s, nil)
	if err != nil {
		return nil, err
	}
	return p.Build(ctx)
}

// BuildAll builds each view that matches and applies to the study. It fails if none applies.
func (c *Catalog) BuildAll(ctx context.Context, s *study.Study, match func(View) bool) ([]Built, error) {
	var all []Built
	var lacks error
	for _, v := range c.Select(s.Recipe(), match) {
		if v.Kind == Sheet && v.SheetFigures(s.Recipe()) == nil { // it would only repeat the others
			continue
		}
		out, err := v.Build(ctx, s)
		switch {
		case study.Lacks(err):
			lacks = cmp.Or(lacks, err)
		case ctx.Err() != nil:
			return nil, ctx.Err()
		default:
			all = append(all, Built{View: v, Output: out, Err: err})
		}
	}
	if all == nil {
		return nil, lacks
	}
	return all, nil
}

// ExportAll writes every figure that applies into a folder, and returns their paths. Their captions go in one file.
// All are built before any is written, so that a fault in the study leaves no files.
func (c *Catalog) ExportAll(ctx context.Context, s *study.Study,
	folder string, format export.Format, o plots.Options,
) ([]string, error) {
	all, err := c.BuildAll(ctx, s, func(v View) bool { return v.Kind.IsFigure })
	if err != nil {
		return nil, err
	}
	for _, b := range all {
		if b.Err != nil {
			return nil, fmt.Errorf("%s: %w", b.View.Name, b.Err)
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	paths := make([]string, len(all))
	var captions strings.Builder
	for i, b := range all {
		paths[i] = filepath.Join(folder, b.View.Name+"."+string(format))
		fmt.Fprintf(&captions, "%s\n%s\n\n", b.View.Name, b.Figure.FullCaption())
	}
	meter := progress.Start(ctx, "Drawing", int64(len(all)))
	err = parallel.For(ctx, len(all), func(i int) error {
		defer meter.Add(1)
		return Export(ctx, all[i].Figure, paths[i], o)
	})
	if err != nil {
		return nil, err
	}
	return paths, safefile.Write(filepath.Join(folder, "captions.txt"), func(w io.Writer) error {
		_, err := io.WriteString(w, captions.String())
		return err
	})
}
