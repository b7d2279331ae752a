package geotiff

import (
	"context"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/grid"
)

// attributeTable is GDAL's table of the meanings of a band's values.
type attributeTable struct {
	Type    string            `xml:"tableType,attr,omitempty"`
	Columns []attributeColumn `xml:"FieldDefn"`
	Rows    []attributeRow    `xml:"Row"`
}

type attributeColumn struct {
	Index int `xml:"index,attr"`
	Name  string
	Type  int
	Usage int
}

type attributeRow struct {
	Index int      `xml:"index,attr"`
	Cells []string `xml:"F"`
}

// The types and usages of the columns of an attribute table.
const (
	columnInteger = 0
	columnText    = 2

	usageName  = 2
	usageMin   = 3
	usageValue = 5
	usageRed   = 6
	usageGreen = 7
	usageBlue  = 8
)

// classes returns the rows that give a name to a code. The table may be nil.
func (t *attributeTable) classes() (classes []grid.Class) {
	if t == nil || t.Type == "athematic" || t.column(usageMin) >= 0 { // its rows are ranges
		return nil
	}
	value, name := t.column(usageValue), t.column(usageName)
	if value < 0 {
		value = slices.IndexFunc(t.Columns, func(c attributeColumn) bool { return strings.EqualFold(c.Name, "value") })
	}
	if name < 0 {
		name = slices.IndexFunc(t.Columns, func(c attributeColumn) bool { return c.Type == columnText })
	}
	red, green, blue := t.column(usageRed), t.column(usageGreen), t.column(usageBlue)
	for _, row := range t.Rows {
		class := grid.Class{Code: row.Index, Name: row.cell(name)}
		if value >= 0 {
			class.Code = row.integer(value)
		}
		if min(red, green, blue) >= 0 {
			class.Color = color.NRGBA{uint8(row.integer(red)), uint8(row.integer(green)), uint8(row.integer(blue)), 255}
		}
		if class.Name != "" {
			classes = append(classes, class)
		}
	}
	return classes
}

func (t *attributeTable) column(usage int) int {
	return slices.IndexFunc(t.Columns, func(c attributeColumn) bool { return c.Usage == usage })
}

func (r attributeRow) cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

func (r attributeRow) integer(column int) int {
	v, _ := parseNumber(strings.TrimSpace(r.cell(column))) // a cell that is no number is 0, as in GDAL
	return int(v)
}

// classesNamed returns the classes of a list of names by code, in which a code that is not used has none.
func classesNamed(names []string) (classes []grid.Class) {
	for code, name := range names {
		if name != "" {
			classes = append(classes, grid.Class{Code: code, Name: name})
		}
	}
	return classes
}

func (b *band) setCategories(classes []grid.Class) {
	if classes != nil {
		b.categories = classes
	}
}

// paletteOf returns the colours of a directory by code. It lists all the reds, then the greens, then the blues.
func paletteOf(d directory) []color.NRGBA {
	table := d[tagColorMap]
	if table.kind != typeShort { // GDAL may write one without changing tagPhotometric
		return nil
	}
	shift := 0 // some programs write 8 bits where TIFF has 16
	for i := range table.count() {
		if table.integer(i) > 255 {
			shift = 8
		}
	}
	palette := make([]color.NRGBA, min(table.count()/3, 1<<16))
	for code := range palette {
		part := func(i int) uint8 { return uint8(table.integer(i*len(palette)+code) >> shift) }
		palette[code] = color.NRGBA{part(0), part(1), part(2), 255}
	}
	return palette
}

// classes returns the meanings of the band's codes, or nil if it holds measurements.
func (b *band) classes(ctx context.Context, c *cache) (classes []grid.Class, err error) {
	if b.scale != 1 || b.offset != 0 {
		return nil, nil
	}
	classes = slices.Clone(b.categories)
	if classes == nil && b.palette != nil {
		if classes, err = b.coloredCodes(ctx, c); err != nil {
			return nil, err
		}
	}
	classes = slices.DeleteFunc(classes, func(c grid.Class) bool { return b.hasNoData && float64(c.Code) == b.noData })
	if len(classes) == 0 || len(classes) > maxClasses {
		return nil, nil
	}
	for i, class := range classes {
		if class.Color.A == 0 && class.Code >= 0 && class.Code < len(b.palette) {
			classes[i].Color = b.palette[class.Code]
		}
	}
	return classes, nil
}

// coloredCodes returns a class for each code of the palette that is in use, named by its number.
// A palette is padded with black, so a black code counts only if it is found in the band.
func (b *band) coloredCodes(ctx context.Context, c *cache) (classes []grid.Class, err error) {
	values, err := b.sample(ctx, c)
	found := make([]bool, len(b.palette))
	for _, v := range values {
		if v >= 0 && v < float64(len(found)) {
			found[int(v)] = true
		}
	}
	for code, colour := range b.palette {
		if found[code] || colour != (color.NRGBA{A: 255}) {
			classes = append(classes, grid.Class{Code: code, Name: strconv.Itoa(code)})
		}
	}
	return classes, err
}
