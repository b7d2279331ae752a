// Package plottest compares drawings with golden images, for tests.
package plottest

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"ecotone/ml/mltest"
)

var update = flag.Bool("update", false, "write the golden images again")

// Processors round differently, which moves a few edges by a pixel.
const (
	noticeable = 24    // of 255, in any channel
	mostUnlike = 0.001 // of the pixels
)

// Read returns the image in a PNG file.
func Read(t testing.TB, path string) image.Image {
	t.Helper()
	file, err := os.ReadFile(path)
	mltest.OK(t, err)
	img, err := png.Decode(bytes.NewReader(file))
	mltest.OK(t, err)
	return img
}

// Golden checks that an image looks like the one in a PNG file. If not, the -update flag writes the file again.
func Golden(t testing.TB, got image.Image, path string) {
	t.Helper()
	share := 1.0
	if _, err := os.Stat(path); err == nil {
		share = Unlike(got, Read(t, path))
	}
	if share <= mostUnlike {
		return
	}
	if !*update {
		drawn := filepath.Join(t.ArtifactDir(), filepath.Base(path))
		t.Errorf("%.2f%% of the pixels differ from %s; -artifacts keeps %s, and -update accepts it",
			100*share, path, drawn)
		path = drawn
	}
	var file bytes.Buffer
	mltest.OK(t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, got))
	mltest.OK(t, os.WriteFile(path, file.Bytes(), 0o666))
}

// Unlike returns the share of the pixels that differ noticeably between two images, or 1 if their sizes differ.
func Unlike(a, b image.Image) float64 {
	bounds := a.Bounds()
	if b.Bounds() != bounds {
		return 1
	}
	unlike := 0
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if distance(a.At(x, y), b.At(x, y)) > noticeable {
				unlike++
			}
		}
	}
	return float64(unlike) / float64(bounds.Dx()*bounds.Dy())
}

// distance returns the largest difference in any channel, from 0 to 255.
func distance(a, b color.Color) uint32 {
	apart := func(u, v uint32) uint32 { return max(u, v) - min(u, v) }
	r0, g0, b0, a0 := a.RGBA()
	r1, g1, b1, a1 := b.RGBA()
	return max(apart(r0, r1), apart(g0, g1), apart(b0, b1), apart(a0, a1)) >> 8
}
