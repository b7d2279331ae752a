package geotiff

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"ecotone/ml/grid"
	"ecotone/ml/mltest"
)

// encodeCells returns a file of 2 × 1 cells of a type, with some fields added or replaced.
func encodeCells(format int, cells field, changes directory) string {
	d := directory{
		tagWidth:           integers(typeLong, 2),
		tagHeight:          integers(typeLong, 1),
		tagBitsPerSample:   integers(typeShort, 8*typeSizes[cells.kind]),
		tagSampleFormat:    integers(typeShort, format),
		tagStripOffsets:    integers(typeLong, 8),
		tagStripByteCounts: integers(typeLong, len(cells.data)),
		tagPixelScale:      doubles(1, 1, 0),
		tagTiepoints:       doubles(0, 0, 0, 10, 50, 0),
		tagGeoKeys:         geoKeys(modelGeographic, keyGeographicCRS, epsgWGS84, keyAngularUnit, epsgDegree),
	}
	maps.Copy(d, changes)
	at := 8 + len(cells.data)
	return string(appendInteger([]byte(Magic[0]), at, 4)) + string(cells.data) + string(d.encode(at, 4))
}

func changed(changes directory) string { return encodeCells(formatFloat, doubles(1, 2), changes) }

func TestBadFilesAreRefusedAsTheyOpen(t *testing.T) {
	long := func(v int) field { return integers(typeLong, v) }
	sound := mltest.Read("testdata/plain-uint8.tif")
	for want, content := range map[string]string{
		"not a TIFF file":              "a,b\n1,2\n",
		"cut short":                    sound[:len(sound)-1],
		"has no image":                 Magic[0] + string(make([]byte, 20)),
		"JPEG compression":             mltest.Read("testdata/jpeg.tif"),
		"compression number 77":        changed(directory{tagCompression: long(77)}),
		"complex numbers":              changed(directory{tagSampleFormat: long(6)}),
		"samples of 24 bits":           changed(directory{tagBitsPerSample: long(24)}),
		"bands of different types":     changed(directory{tagBitsPerSample: integers(typeShort, 32, 64)}),
		"has no size":                  changed(directory{tagWidth: long(0)}),
		"along one axis":               changed(directory{tagWidth: long(4e9)}),
		"1000000000000 cells":          changed(directory{tagWidth: long(1e6), tagHeight: long(1e6)}),
		"60000 bands":                  changed(directory{tagSamplesPerPixel: long(60000)}),
		"lists 1 of its 9 strips":      changed(directory{tagHeight: long(9), tagRowsPerStrip: long(1)}),
		"each tile claims":             changed(directory{tagTileWidth: long(1e9), tagTileHeight: long(1e9)}),
		"over the limit of 16 MB":      changed(directory{tagWidth: long(1e6), tagSamplesPerPixel: long(100)}),
		`nodata is "none"`:             changed(directory{tagNoData: text("none")}),
		"metadata, which may hold a s": changed(directory{tagMetadata: text("<GDALMetadata><Item")}),
	} {
		_, err := Open(t.Context(), mltest.Write(t, t.TempDir(), "a.tif", content))
		mltest.Refused(t, err, want)
	}
}

func TestDamagedBlocksAreNamed(t *testing.T) {
	folder := t.TempDir()
	content := []byte(mltest.Read("testdata/deflate-uint32-bigtiff.tif"))
	mltest.Write(t, folder, "a.tif", string(content))
	content[len(content)-1]++ // in the checksum
	mltest.Write(t, folder, "b.tif", string(content))
	s := open(t, folder)
	w := s.header.Layer(0, 0, 1)
	mltest.Refused(t, s.Read(t.Context(), 2, w, make([]float64, w.Cells())), "b.tif: the file is damaged: tile 6")

	s = open(t, mltest.Write(t, folder, "c.tif", changed(directory{tagStripByteCounts: integers(typeLong, 9)})))
	mltest.Refused(t, s.Read(t.Context(), 0, s.header.Layer(0, 0, 1), make([]float64, 2)), "strip 1 ends too soon")
}

func TestLayersMustAlign(t *testing.T) {
	for want, changes := range map[string]directory{
		"it has 1 × 1 cells, not 2 × 1":              {tagWidth: integers(typeLong, 1)},
		"its corner is at (10.5, 50), not (10, 50)":  {tagTiepoints: doubles(0, 0, 0, 10.5, 50, 0)},
		"its cells step by (0.5, -0.5), not (1, -1)": {tagPixelScale: doubles(0.5, 0.5, 0)},
		"only one of them says where":                {tagPixelScale: {}},
		"it is in EPSG:3035, not EPSG:4326": {
			tagGeoKeys: geoKeys(modelProjected, keyProjectedCRS, 3035, keyLinearUnit, epsgMetre),
		},
	} {
		folder := t.TempDir()
		mltest.Write(t, folder, "a.tif", changed(nil))
		mltest.Write(t, folder, "b.tif", changed(directory{tagTiepoints: doubles(1, 0, 0, 11.0001, 50, 0)}))
		mltest.Write(t, folder, "c.tif", changed(changes))
		_, err := Open(t.Context(), folder)
		mltest.Refused(t, err, "c.tif does not align with a.tif: "+want)
	}
}

func FuzzRead(f *testing.F) {
	for _, path := range mltest.Must(filepath.Glob("testdata/*.tif")) {
		f.Add(mltest.Must(os.ReadFile(path)))
	}
	f.Add([]byte(mltest.Read(writeCodes(f, layeredHeader(), someClasses))))
	f.Fuzz(func(t *testing.T, content []byte) {
		r, err := readRaster("tavg.tif", bytes.NewReader(content), len(content))
		var s stack
		if err != nil || s.assemble(t.Context(), []*raster{r}) != nil {
			return
		}
		h := &s.header
		w := grid.Window{Width: min(h.X.Len(), 50), Height: min(h.Y.Len(), 50), Step: 1}
		w.X = h.X.Len() - w.Width
		values := make([]float64, w.Cells())
		first, again := s.Read(t.Context(), len(s.layers)-1, w, values), s.Read(t.Context(), len(s.layers)-1, w, values)
		if (first == nil) != (again == nil) {
			t.Errorf("got %v, and then %v", first, again)
		}
	})
}
