package geotiff

import (
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"html"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecotone/ml/grid"
)

// describe returns the fields of the file, but for the places of its strips.
func (w *writer) describe(v grid.Variable) (directory, error) {
	g, bands := w.geometry, layersOf(w.geometry)
	described, err := xml.MarshalIndent(metadataOf(g, v), "", "  ")
	if err != nil {
		return nil, err
	}
	d := directory{
		tagWidth:           integers(typeLong, g.X.Len()),
		tagHeight:          integers(typeLong, g.Y.Len()),
		tagBitsPerSample:   integers(typeShort, slices.Repeat([]int{8 * w.size}, bands)...),
		tagCompression:     integers(typeShort, compressionDeflate),
		tagPhotometric:     integers(typeShort, photometricPalette),
		tagSamplesPerPixel: integers(typeShort, bands),
		tagRowsPerStrip:    integers(typeLong, w.stripRows),
		tagColorMap:        colorMap(v.Classes, w.noData()+1),
		tagMetadata:        text(string(described)),
		tagNoData:          text(strconv.Itoa(w.noData())),
	}
	if bands > 1 {
		d[tagPlanar] = integers(typeShort, planarSeparate)
		d[tagExtraSamples] = integers(typeShort, make([]int, bands-1)...)
	}
	maps.Copy(d, w.layout.place)
	return d, nil
}

func colorMap(classes []grid.Class, codes int) field {
	table := make([]int, 3*codes)
	for _, class := range classes {
		for i, part := range []uint8{class.Color.R, class.Color.G, class.Color.B} {
			table[i*codes+class.Code] = int(part) * 257
		}
	}
	return integers(typeShort, table...)
}

// metadataOf describes each band, and names the classes twice: in an attribute table, which GDAL has read from this
// tag since 3.12, and in items such as CLASS_3, which any version shows.
func metadataOf(g *grid.Geometry, v grid.Variable) (m metadata) {
	for band := range layersOf(g) {
		description := html.EscapeString(v.Name + layerName(g, band))
		m.Items = append(m.Items, item{Name: "DESCRIPTION", Sample: &band, Role: "description", Text: description})
	}
	first := 0
	table := &attributeTable{Type: "thematic", Columns: []attributeColumn{
		{0, "Value", columnInteger, usageValue},
		{1, "Class", columnText, usageName},
		{2, "Red", columnInteger, usageRed},
		{3, "Green", columnInteger, usageGreen},
		{4, "Blue", columnInteger, usageBlue},
	}}
	for i, class := range v.Classes {
		key := fmt.Sprint("CLASS_", class.Code)
		m.Items = append(m.Items, item{Name: key, Sample: &first, Text: html.EscapeString(class.Name)})
		c := class.Color
		cells := []string{fmt.Sprint(class.Code), class.Name, fmt.Sprint(c.R), fmt.Sprint(c.G), fmt.Sprint(c.B)}
		table.Rows = append(table.Rows, attributeRow{i, cells})
	}
	m.Items = append(m.Items, item{Name: "DEFAULT_RASTER_ATTRIBUTE_TABLE", Sample: &first, Role: "rat", Table: table})
	return m
}

// layerName says when and how deep a layer is, as far as the grid has several: " 2012-01-16 100 m".
func layerName(g *grid.Geometry, layer int) (name string) {
	if g.Time.Len() > 1 {
		const secondsInDay = 24 * 60 * 60
		seconds := math.Round(g.Time.Values[layer/g.Depth.Len()] * secondsInDay)
		name = strings.TrimSuffix(time.Unix(int64(seconds), 0).UTC().Format(" 2006-01-02 15:04"), " 00:00")
	}
	if g.Depth.Len() > 1 {
		name += fmt.Sprintf(" %.6g m", g.Depth.Values[layer%g.Depth.Len()])
	}
	return name
}

func integers(kind uint16, values ...int) field {
	f := field{kind: kind}
	for _, v := range values {
		f.data = appendInteger(f.data, v, typeSizes[kind])
	}
	return f
}

func doubles(values ...float64) field {
	f := field{kind: typeDouble}
	for _, v := range values {
		f.data = binary.LittleEndian.AppendUint64(f.data, math.Float64bits(v))
	}
	return f
}

func text(s string) field { return field{typeText, []byte(s + "\x00")} }

func appendInteger(b []byte, v, size int) []byte {
	return binary.LittleEndian.AppendUint64(b, uint64(v))[:len(b)+size]
}

// encode returns the directory as the last of a little-endian file, given its offset there and the size of offsets.
func (d directory) encode(at, word int) []byte {
	countSize, entrySize := directorySizes(word)
	valuesAt := at + countSize + len(d)*entrySize + word
	entries := appendInteger(nil, len(d), countSize)
	var values []byte
	for _, t := range slices.Sorted(maps.Keys(d)) {
		f := d[t]
		entries = appendInteger(entries, int(t), 2)
		entries = appendInteger(entries, int(f.kind), 2)
		entries = appendInteger(entries, f.count(), word)
		if len(f.data) <= word {
			entries = append(entries, f.data...)
			entries = append(entries, make([]byte, word-len(f.data))...)
			continue
		}
		entries = appendInteger(entries, valuesAt+len(values), word)
		values = append(values, f.data...)
		values = append(values, make([]byte, len(values)%2)...) // each starts at an even offset
	}
	return append(appendInteger(entries, 0, word), values...)
}
