package figures

import (
	"context"
	"io"

	"ecotone/app/safefile"
	"ecotone/plots"
)

// Export writes a figure to a file, in the format that its extension names.
func Export(ctx context.Context, f *plots.Figure, path string, o plots.Options) error {
	format, err := plots.FormatOf(path)
	if err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return f.Write(ctx, w, format, o) })
}
