// Package plotter has plotters for gonum/plot that stay quick on millions of points, pass over NaN, and are right on
// inverted and logarithmic axes. Each can be added to a stock plot.Plot.
//
// A [Layer] is dense, and is painted as one picture, so its canvas must be able to draw images, as all of gonum/plot's
// but EPS can. The other plotters stay vectors in SVG and PDF.
//
// To choose the theme or the resolution, to cancel, or to learn of a layer's error, draw on a [Canvas].
package plotter

import (
	"context"
	"image"
	imagedraw "image/draw"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/palette"
)

// Canvas is a vg.Canvas that tells this package's plotters how to draw.
type Canvas struct {
	vg.Canvas
	Style
	Context context.Context // cancels the layers; may be nil
	// Image, if not nil, is the pixels that the canvas draws on, untransformed. Layers then paint it directly.
	Image *image.RGBA
	// Err is the first error of a layer. A layer that fails is left out, or left unfinished.
	Err error

	labels []vg.Rectangle // where plotters have put labels that could have gone elsewhere
}

// vectorDPI is the resolution of layers on a canvas that has none of its own.
const vectorDPI = 300

// canvasOf returns the Canvas beneath c, or else one with the light theme and text of the size of p's labels.
func canvasOf(c vg.Canvas, p *plot.Plot) *Canvas {
	style := Style{Theme: palette.Light, Em: p.X.Label.TextStyle.Font.Size, DPI: vectorDPI}
	switch c := c.(type) {
	case *Canvas:
		return c
	case draw.Canvas:
		return canvasOf(c.Canvas, p)
	case *draw.Canvas:
		return canvasOf(c.Canvas, p)
	case imageCanvas:
		style.DPI = int(c.DPI())
	}
	return &Canvas{Canvas: c, Style: style}
}

// imageCanvas is any of vgimg's canvases.
type imageCanvas interface {
	DPI() float64
	Image() imagedraw.Image
}
