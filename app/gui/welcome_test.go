package gui

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/draw"

	"ecotone/app/domain"
	"ecotone/assets"
	"ecotone/ml/mltest"
	"ecotone/plots"
	"ecotone/plots/palette"
)

// covers names the figure whose first panel is each example's picture.
var covers = map[string]string{"water-masses": "regions", "climates": "map", "blossom": "heat", "a03": "transect"}

// cover draws an example's picture: a panel, without its axes.
func cover(t *testing.T, e assets.Example, size image.Point) image.Image {
	t.Helper()
	s := mltest.Must(domain.OpenExample(e))
	f := *mltest.Must(build(t.Context(), mltest.Must(domain.Views.Figure(s.Recipe(), covers[e.Name])), s, nil)).Figure
	f = plots.Figure{Panels: f.Panels[:1]}
	o := plots.Options{Width: 5 * size.X / 2, Height: 5 * size.Y / 2, DPI: 260, FontSize: 8, Theme: palette.Light}
	drawn := mltest.Must(f.Render(t.Context(), o))
	frame := drawn.Frames[0].Rect.Inset(2)
	kept := frame.Size()
	if f.Panels[0].Aspect != 0 { // a map is cut, and not stretched
		kept = image.Pt(min(kept.X, kept.Y*size.X/size.Y), min(kept.Y, kept.X*size.Y/size.X))
	}
	middle := image.Rectangle{Max: kept}.Add(frame.Min).Add(frame.Size().Sub(kept).Div(2))
	small := image.NewRGBA(image.Rectangle{Max: size})
	draw.CatmullRom.Scale(small, small.Rect, drawn.Image, middle, draw.Src, nil)
	return small
}

func TestManualWelcome(t *testing.T) {
	size := image.Pt(int(2*pictureSize.Width), int(2*pictureSize.Height))
	for _, e := range assets.Examples {
		content := e.Picture()
		if *pictures {
			var file bytes.Buffer
			if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, cover(t, e, size)); err != nil {
				t.Fatal(err)
			}
			content = file.Bytes()
			path := filepath.Join("..", "..", "assets", "pictures", e.Name+".png")
			if err := os.WriteFile(path, content, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if has, err := png.DecodeConfig(bytes.NewReader(content)); err != nil || image.Pt(has.Width, has.Height) != size {
			t.Errorf("%s has no picture of %v: run make pictures", e.Name, size)
		}
	}
}

func TestWelcomeOpensARecentFile(t *testing.T) {
	u := newUser(t)
	u.files.remember(u.path(samples))
	u.showWelcome()
	u.settle()
	u.tap(samples)
	u.sees("720 rows, 2 features, 9 classes")
}
