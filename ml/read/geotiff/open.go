// Package geotiff reads a GeoTIFF file, or a folder of them, as a grid, and writes the classes of a grid as one.
//
// It follows TIFF 6.0, BigTIFF and GeoTIFF 1.1, and GDAL where they are silent: on scales, units, missing values,
// sparse files and the names of classes.
package geotiff

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml/grid"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/format"
)

// Reader explains why a GeoTIFF that did not open as a grid is no table either.
var Reader = format.Reader{
	Matches: format.StartsWith(Magic...),
	Open: func(*format.Input) (*format.Content, error) {
		return nil, errors.New("a GeoTIFF opens only as a whole grid, from a file on disk; unpack it, and ask for no slice")
	},
}

// stack is the bands of some rasters that align.
type stack struct {
	header grid.Header
	layers []layer // by variable
	cache  *cache
	files  []*os.File
}

// layer is a variable and where its values come from: the mean of some bands, which is nearly always of one.
type layer struct {
	grid.Variable
	terms   []term
	isMonth bool // it has the name by which models know it, which no other may take
}

// term is one of the bands of a layer.
type term struct {
	band    *band
	convert func(float64) float64 // nil if it is in the layer's unit
}

func (t term) values(ctx context.Context, c *cache, w grid.Window, dst []float64) error {
	if err := t.band.values(ctx, c, w, dst); err != nil || t.convert == nil {
		return err
	}
	for i, v := range dst {
		dst[i] = t.convert(v)
	}
	return nil
}

// Open returns the bands of a file as a grid, or those of all the [Layers] of a folder.
func Open(ctx context.Context, path string) (grid.Grid, error) {
	s := &stack{header: grid.Header{Name: filepath.Base(path), Format: "GeoTIFF"}}
	if err := s.open(ctx, path); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *stack) open(ctx context.Context, path string) error {
	folder, names := filepath.Dir(path), []string{filepath.Base(path)}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		folder, names = path, Layers(path)
		s.header.Format = "Folder of GeoTIFF layers"
	}
	switch {
	case len(names) == 0:
		return errors.New("the folder has no .tif files")
	case len(names) > maxFiles:
		return fmt.Errorf("the folder has %d rasters, and the limit is %d", len(names), maxFiles)
	}
	var rasters []*raster
	bands := 0
	for _, name := range names {
		r, err := s.openRaster(folder, name)
		if err != nil && folder == path {
			err = fmt.Errorf("%s: %w", name, err)
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		rasters = append(rasters, r)
		if bands += len(r.bands); bands > grid.MaxVariables {
			return fmt.Errorf("the folder has more than the limit of %d bands", grid.MaxVariables)
		}
	}
	return s.assemble(ctx, rasters)
}

func (s *stack) openRaster(folder, name string) (*raster, error) {
	path := filepath.Join(folder, name)
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	s.files = append(s.files, f)
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	r, err := readRaster(name, f, int(info.Size()))
	if err != nil {
		return nil, err
	}
	return r, readSidecar(path, r.bands)
}

// assemble makes the grid of some rasters.
func (s *stack) assemble(ctx context.Context, rasters []*raster) error {
	var images []*image
	for _, r := range rasters {
		if err := checkAligned(rasters[0], r); err != nil {
			return err
		}
		images = append(images, r.image)
		s.header.Notes = append(s.header.Notes, r.notes...)
	}
	s.cache = newCache(images)
	var note string
	s.header.Geometry, note = rasters[0].place.geometry(rasters[0].image)
	if note != "" {
		s.header.Notes = append(s.header.Notes, note)
	}
	for _, r := range rasters {
		if err := s.addBands(ctx, r, len(rasters) > 1); err != nil {
			return err
		}
	}
	if err := s.nameMonths(ctx, rasters); err != nil {
		return err
	}
	taken := map[string]bool{}
	for _, l := range s.layers {
		taken[l.Name] = taken[l.Name] || l.isMonth
	}
	for _, l := range s.layers {
		if !l.isMonth {
			l.Name = phrase.FreeName(l.Name, taken)
		}
		s.header.Variables = append(s.header.Variables, l.Variable)
	}
	return nil
}

// addBands adds a layer for each band of a raster.
func (s *stack) addBands(ctx context.Context, r *raster, inFolder bool) error {
	if inFolder {
		for _, b := range r.bands {
			b.fileName = r.name
		}
	}
	if err := r.maskByAlpha(ctx, s.cache); err != nil {
		return err
	}
	for _, b := range r.bands {
		classes, err := b.classes(ctx, s.cache)
		if err != nil {
			return err
		}
		v := grid.Variable{Name: r.nameOf(b, inFolder), Unit: b.unit, Classes: classes, Layered: true}
		s.layers = append(s.layers, layer{Variable: v, terms: []term{{band: b}}})
	}
	return nil
}

// Layers returns the rasters in a folder, by their paths within it. If it has none, they are those of the folders
// just inside it, since each variable of a data set often comes in an archive of its own.
func Layers(folder string) []string {
	names, inner := listRasters(folder, "")
	if names != nil {
		return names
	}
	for _, name := range inner[:min(len(inner), maxFiles)] {
		found, _ := listRasters(folder, name)
		names = append(names, found...)
	}
	return names
}

// listRasters returns the rasters and the folders in a part of a folder, leaving out any that are hidden.
func listRasters(folder, part string) (rasters, folders []string) {
	entries, _ := os.ReadDir(filepath.Join(folder, part)) // one that cannot be listed has none
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
		case entry.IsDir():
			folders = append(folders, name)
		case IsName(name):
			rasters = append(rasters, filepath.Join(part, name))
		}
	}
	return rasters, folders
}

// IsName reports whether a file's name is that of a GeoTIFF.
func IsName(name string) bool {
	return slices.Contains([]string{".tif", ".tiff"}, strings.ToLower(filepath.Ext(name)))
}

func (s *stack) Header() *grid.Header { return &s.header }

func (s *stack) Read(ctx context.Context, variable int, w grid.Window, dst []float64) error {
	terms := s.layers[variable].terms
	dst = dst[:w.Cells()]
	if err := terms[0].values(ctx, s.cache, w, dst); err != nil || len(terms) == 1 {
		return err
	}
	more := make([]float64, len(dst))
	for _, t := range terms[1:] {
		if err := t.values(ctx, s.cache, w, more); err != nil {
			return err
		}
		floats.Add(dst, more)
	}
	floats.Scale(1/float64(len(terms)), dst)
	return nil
}

// Close also empties the cache, which would otherwise last as long as anyone keeps the header.
func (s *stack) Close() (err error) {
	if s.cache != nil {
		s.cache.empty()
	}
	for _, f := range s.files {
		err = errors.Join(err, f.Close())
	}
	return err
}
