package figures

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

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

// Built is what a kind gave for a study: a figure, a listing or an error.
type Built struct {
	Kind    *Kind
	Figure  *plots.Figure
	Listing study.Listing
	Err     error
}

// BuildAll builds each kind that matches and applies to the study. It fails if none applies.
func BuildAll(ctx context.Context, s *study.Study, match func(*Kind) bool) ([]Built, error) {
	var all []Built
	var lacks error
	for _, k := range Select(match) {
		b := Built{Kind: k}
		in, err := k.Prepare(ctx, s)
		if err == nil && k.Draw != nil {
			b.Figure, err = k.Build(ctx, in)
		} else if err == nil {
			b.Listing, err = k.List(ctx, in)
		}
		switch {
		case DoesNotApply(err):
			lacks = cmp.Or(lacks, err)
		case ctx.Err() != nil:
			return nil, ctx.Err()
		default:
			b.Err = err
			all = append(all, b)
		}
	}
	if all == nil {
		return nil, lacks
	}
	return all, nil
}

// ExportAll writes every figure that applies into a folder, and returns their paths.
// All are built before any is written, so that a fault in the study leaves no files.
func ExportAll(ctx context.Context, s *study.Study, folder string, format export.Format, o plots.Options) ([]string, error) {
	all, err := BuildAll(ctx, s, func(k *Kind) bool { return k.Draw != nil })
	if err != nil {
		return nil, err
	}
	for _, b := range all {
		if b.Err != nil {
			return nil, fmt.Errorf("%s: %w", b.Kind.Name, b.Err)
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	paths, meter := make([]string, len(all)), progress.Start(ctx, "Drawing", int64(len(all)))
	return paths, parallel.For(ctx, len(all), func(i int) error {
		defer meter.Add(1)
		paths[i] = filepath.Join(folder, all[i].Kind.Name+"."+string(format))
		return Export(ctx, all[i].Figure, paths[i], o)
	})
}
