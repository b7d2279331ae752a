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

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"

	"ecotone/plots"
	"ecotone/plots/internal/lettering"
)

// svgCanvas notes which letters are written in each font, so that only those are embedded.
type svgCanvas struct {
	*vgsvg.Canvas
	letters  map[font.Font][]rune
	pictures []*image.RGBA
}

// DrawImage leaves a stand-in for writeSVG to replace, since vgsvg encodes pictures slowly and labels them as JPEG.
func (c *svgCanvas) DrawImage(r vg.Rectangle, img image.Image) {
	picture, _ := img.(*image.RGBA) // layers paint no other kind
	c.pictures = append(c.pictures, picture)
	c.Canvas.DrawImage(r, image.NewGray(image.Rect(0, 0, 1, 1)))
}

var standIn = regexp.MustCompile(`href="data:image/jpg;base64,[^"]*"`)

func (c *svgCanvas) FillString(f font.Face, at vg.Point, text string) {
	c.Canvas.FillString(f, at, text)
	f.Font.Size = 0
	c.letters[f.Font] = append(c.letters[f.Font], []rune(text)...)
}

func writeSVG(ctx context.Context, w io.Writer, f *plots.Figure, o plots.Options) error {
	canvas := &svgCanvas{Canvas: vgsvg.New(o.Size()), letters: map[font.Font][]rune{}}
	if err := f.Draw(ctx, canvas, o); err != nil {
		return err
	}
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	var file []byte
	for i, part := range standIn.Split(svg.String(), len(canvas.pictures)+1) {
		if file = append(file, part...); i < len(canvas.pictures) {
			var picture bytes.Buffer
			if err := writePNG(ctx, &picture, canvas.pictures[i], o.DPI); err != nil {
				return err
			}
			file = append(base64.StdEncoding.AppendEncode(append(file, `href="data:image/png;base64,`...), picture.Bytes()), '"')
		}
	}
	_, err := w.Write(bytes.Replace(file, []byte("<g "), fmt.Appendf(nil, "<style>\n%s%s</style>\n<g ", canvas.fontFace(lettering.Regular, "normal"), canvas.fontFace(lettering.Bold, "bold")), 1))
	return err
}

func (c *svgCanvas) fontFace(f font.Font, weight string) string {
	letters := slices.Compact(slices.Sorted(slices.Values(c.letters[f])))
	if letters = slices.DeleteFunc(letters, func(r rune) bool { return r > 0xFFFF }); len(letters) == 0 {
		return ""
	}
	subset := fpdf.UTF8CutFont(bytes.Clone(lettering.Files[f]), string(letters))
	return fmt.Sprintf("@font-face{font-family:\"DejaVu Sans\";font-weight:%s;src:url(data:font/ttf;base64,%s)}\n", weight, base64.StdEncoding.EncodeToString(subset))
}
