// Package export writes figures as PNG, SVG and PDF files.
package export

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"ecotone/plots"
	"ecotone/plots/palette"
)

// Format is a kind of file that a figure can be written as.
type Format string

// The formats. In SVG and PDF, text and lines are vectors and dense layers are pictures.
const (
	PNG Format = "png"
	SVG Format = "svg"
	PDF Format = "pdf"
)

// Formats lists the formats.
var Formats = []Format{PNG, SVG, PDF}

// FormatOf returns the format that a file name's extension asks for.
func FormatOf(name string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(name), ".")))
	if !slices.Contains(Formats, format) {
		return "", fmt.Errorf("%s: a figure's file name must end in .png, .svg or .pdf", filepath.Base(name))
	}
	return format, nil
}

// The limits of an exported figure.
const (
	MinSide = 200 // pixels
	MaxSide = 12_000
	MinDPI  = 50
	MaxDPI  = 2400
)

// ForPrint returns the default options of an exported figure: 8 inches wide at 300 dpi, as high as suits it, and bare.
func ForPrint() plots.Options {
	return plots.Options{Width: 2400, DPI: 300, Theme: palette.Light, ForFile: true, Bare: true}
}

// Validate reports whether a figure can be exported with these options.
func Validate(o plots.Options) error {
	height, size := o.Height, fmt.Sprintf("%d×%d", o.Width, o.Height)
	if o.Height == 0 {
		height, size = o.Width, strconv.Itoa(o.Width)
	}
	switch {
	case min(o.Width, height) < MinSide || max(o.Width, height) > MaxSide:
		return fmt.Errorf("width and height must be from %d to %d pixels, not %s", MinSide, MaxSide, size)
	case o.DPI < MinDPI || o.DPI > MaxDPI:
		return fmt.Errorf("the resolution must be from %d to %d dpi, not %d", MinDPI, MaxDPI, o.DPI)
	case min(o.Width, height) < o.DPI*3/2:
		return fmt.Errorf("%s pixels at %d dpi is under 1.5 inches, too small for the text; "+
			"use more pixels or fewer dpi", size, o.DPI)
	}
	return nil
}

// Write draws the figure into a file's bytes.
func Write(ctx context.Context, w io.Writer, f *plots.Figure, format Format, o plots.Options) error {
	if err := Validate(o); err != nil {
		return err
	}
	o.ForFile = true
	sized, err := f.Sized(o)
	if err != nil {
		return err
	}
	if sized.Height > MaxSide {
		return fmt.Errorf("this figure would be %d pixels high, of %d at most; use fewer dpi", sized.Height, MaxSide)
	}
	paint := func(c vg.Canvas) error { return f.Draw(ctx, c, o) }
	width, height := sized.Size()
	switch format {
	case SVG:
		return writeSVG(ctx, w, width, height, paint)
	case PDF:
		return writePDF(ctx, w, width, height, paint)
	}
	r, err := f.Render(ctx, o)
	if err != nil {
		return err
	}
	return writePNG(ctx, w, r.Image, o.DPI)
}
