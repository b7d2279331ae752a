package geotiff

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
)

// raster is one file: its first image, and where that lies.
type raster struct {
	name  string // within the folder that was opened
	image *image
	place georeferencing
	bands []*band
	notes []string

	claimsAlpha bool // it calls its last band opacity
}

func readRaster(name string, r io.ReaderAt, size int) (*raster, error) {
	f, directories, err := readDirectories(r, size)
	if err != nil {
		return nil, err
	}
	var images, masks []directory
	for _, d := range directories {
		switch d.integer(tagSubfileType, 0) & (subfileOverview | subfileMask) {
		case 0:
			images = append(images, d)
		case subfileMask:
			masks = append(masks, d)
		}
	}
	if images == nil {
		images = directories[:1] // a file of overviews
	}
	d := images[0]
	m, err := newImage(f, d)
	if err != nil {
		return nil, err
	}
	own := &raster{name: name, image: m, place: georeferencingOf(d)}
	if len(images) > 1 {
		own.notes = append(own.notes, fmt.Sprintf("%s holds several images, and only the first was read.", name))
	}
	mask, err := maskOf(m, masks)
	if err != nil {
		return nil, err
	}
	for i := range m.bands {
		own.bands = append(own.bands, &band{plane: plane{m, i}, mask: mask, scale: 1})
	}
	own.bands[0].palette = paletteOf(d)
	if extra := d[tagExtraSamples]; m.bands > 1 && extra.count() > 0 {
		last := extra.integer(extra.count() - 1)
		own.claimsAlpha = last == extraAlpha || last == extraPremultiplied
	}
	return own, readMetadata(d, own.bands)
}

// maskOf returns the plane that says which cells of an image have data, if there is one.
func maskOf(m *image, masks []directory) (plane, error) {
	if masks == nil {
		return plane{}, nil
	}
	mask, err := newImage(m.file, masks[0])
	if err == nil && (mask.width != m.width || mask.height != m.height) {
		err = damaged("its mask is not of its size")
	}
	return plane{image: mask}, err
}

// maskByAlpha makes a last band of opacity the mask of the others. GDAL says that of the fourth of any four bands
// of bytes, such as the infrared of an aerial photograph, so it is believed only if all is either clear or opaque.
func (r *raster) maskByAlpha(ctx context.Context, c *cache) error {
	if !r.claimsAlpha {
		return nil
	}
	alpha := r.bands[len(r.bands)-1]
	values, err := alpha.sample(ctx, c)
	isPartial := func(v float64) bool { return v > 0 && v != math.MaxUint8 && v != math.MaxUint16 }
	if err != nil || slices.ContainsFunc(values, isPartial) {
		return err
	}
	r.bands = r.bands[:len(r.bands)-1]
	for _, b := range r.bands {
		b.mask = alpha.plane
	}
	return nil
}

// stem returns the file's name without its extension.
func (r *raster) stem() string { return strings.TrimSuffix(r.name, filepath.Ext(r.name)) }

// nameOf returns what a band is called. In a folder that is by its file, since files often share descriptions.
func (r *raster) nameOf(b *band, inFolder bool) string {
	own := b.description
	switch {
	case len(r.bands) == 1 && (inFolder || own == ""):
		return filepath.Base(r.stem())
	case own != "":
		return own
	case inFolder:
		return fmt.Sprintf("%s_%d", filepath.Base(r.stem()), b.index+1)
	}
	return fmt.Sprintf("Band %d", b.index+1)
}
