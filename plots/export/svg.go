package export

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"io"
	"regexp"
	"slices"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"

	"ecotone/plots/internal/lettering"
)

// svgCanvas notes which letters are written in each font, so that only those are embedded.
type svgCanvas struct {
	*vgsvg.Canvas
	letters  map[font.Font][]rune
	pictures []image.Image
}

// DrawImage leaves a stand-in for writeSVG to replace, since vgsvg encodes pictures slowly and labels them as JPEG.
func (c *svgCanvas) DrawImage(r vg.Rectangle, img image.Image) {
	c.pictures = append(c.pictures, img)
	c.Canvas.DrawImage(r, image.NewGray(image.Rect(0, 0, 1, 1)))
}

var standIn = regexp.MustCompile(`href="data:image/jpg;base64,[^"]*"`)

func (c *svgCanvas) FillString(f font.Face, at vg.Point, text string) {
	c.Canvas.FillString(f, at, text)
	f.Font.Size = 0
	c.letters[f.Font] = append(c.letters[f.Font], []rune(text)...)
}

func writeSVG(ctx context.Context, w io.Writer, width, height vg.Length, paint func(vg.Canvas) error) error {
	canvas := &svgCanvas{Canvas: vgsvg.New(width, height), letters: map[font.Font][]rune{}}
	if err := paint(canvas); err != nil {
		return err
	}
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	styles := "<style>\n" + canvas.fontFace(lettering.Regular, "normal") + canvas.fontFace(lettering.Bold, "bold")
	parts := standIn.Split(strings.Replace(svg.String(), "<g ", styles+"</style>\n<g ", 1), -1)
	file := []byte(parts[0])
	for i, img := range canvas.pictures {
		picture, err := encodePNG(ctx, img)
		if err != nil {
			return err
		}
		file = append(file, `href="data:image/png;base64,`...)
		file = base64.StdEncoding.AppendEncode(file, picture)
		file = append(file, `"`+parts[i+1]...)
	}
	_, err := w.Write(file)
	return err
}

// fontFace returns the CSS that embeds the letters written in a font, if there are any.
func (c *svgCanvas) fontFace(f font.Font, weight string) string {
	letters := slices.Compact(slices.Sorted(slices.Values(c.letters[f])))
	letters = slices.DeleteFunc(letters, func(r rune) bool { return r > 0xFFFF })
	if len(letters) == 0 {
		return ""
	}
	subset := fpdf.UTF8CutFont(bytes.Clone(lettering.Files[f]), string(letters))
	return fmt.Sprintf("@font-face{font-family:\"DejaVu Sans\";font-weight:%s;src:url(data:font/ttf;base64,%s)}\n",
		weight, base64.StdEncoding.EncodeToString(subset))
}
