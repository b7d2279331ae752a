package geotiff

import (
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"strconv"
	"strings"

	"ecotone/ml/internal/phrase"
)

// metadata is what GDAL keeps in tagMetadata.
type metadata struct {
	XMLName xml.Name `xml:"GDALMetadata"`
	Items   []item   `xml:"Item"`
}

// item is one fact of a band, or of the whole file if it has no Sample. GDAL escapes its Text twice.
type item struct {
	Name   string          `xml:"name,attr"`
	Sample *int            `xml:"sample,attr"`
	Role   string          `xml:"role,attr,omitempty"`
	Text   string          `xml:",chardata"`
	Table  *attributeTable `xml:"GDALRasterAttributeTable"`
}

// sidecar is what GDAL keeps beside a raster, in a file whose name adds ".aux.xml".
type sidecar struct {
	Bands []struct {
		Number      int `xml:"band,attr"`
		Description string
		UnitType    string
		Scale       string
		Offset      string
		NoDataValue string
		Categories  []string        `xml:"CategoryNames>Category"`
		Table       *attributeTable `xml:"GDALRasterAttributeTable"`
	} `xml:"PAMRasterBand"`
}

func parseXML(text string, into any) error {
	if len(text) > maxXMLBytes {
		return fmt.Errorf("it is over the limit of %d MB", maxXMLBytes>>20)
	}
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(text, "\uFFFD")))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return decoder.Decode(into)
}

// readMetadata gives the bands what GDAL's tags say of them.
func readMetadata(d directory, bands []*band) error {
	for _, b := range bands {
		if err := b.set("nodata", d.text(tagNoData)); err != nil {
			return err
		}
	}
	if d.text(tagMetadata) == "" {
		return nil
	}
	var m metadata
	if err := parseXML(d.text(tagMetadata), &m); err != nil {
		return damaged("its metadata, which may hold a scale, cannot be read (%w)", err)
	}
	for _, it := range m.Items {
		if it.Sample == nil || *it.Sample < 0 || *it.Sample >= len(bands) {
			continue
		}
		b := bands[*it.Sample]
		if it.Role == "" && strings.EqualFold(it.Name, "units") && b.unit == "" { // as copied from a NetCDF file
			it.Role = "unittype"
		}
		if err := b.set(strings.ToLower(it.Role), html.UnescapeString(it.Text)); err != nil {
			return err
		}
		b.setCategories(it.Table.classes())
	}
	return nil
}

// readSidecar gives the bands what a file beside the raster says of them, which in GDAL too has the last word.
func readSidecar(path string, bands []*band) error {
	f, err := os.Open(path + ".aux.xml")
	if err != nil {
		return nil //nolint:nilerr // most rasters have none
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, maxXMLBytes+1))
	if err != nil || len(text) == 0 {
		return err
	}
	var s sidecar
	if err := parseXML(string(text), &s); err != nil {
		return fmt.Errorf("the .aux.xml file beside it cannot be read (%w); mend it or remove it", err)
	}
	for _, said := range s.Bands {
		if said.Number < 1 || said.Number > len(bands) {
			continue
		}
		b := bands[said.Number-1]
		for _, fact := range [][2]string{
			{"description", said.Description}, {"unittype", said.UnitType},
			{"scale", said.Scale}, {"offset", said.Offset}, {"nodata", said.NoDataValue},
		} {
			if err := b.set(fact[0], fact[1]); err != nil {
				return err
			}
		}
		b.setCategories(classesNamed(said.Categories))
		b.setCategories(said.Table.classes())
	}
	return nil
}

// set gives the band one fact, by GDAL's name for its role.
func (b *band) set(role, text string) (err error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil
	}
	switch role {
	case "description":
		b.description = text
	case "unittype":
		b.unit = text
	case "scale":
		b.scale, err = parseNumber(text)
	case "offset":
		b.offset, err = parseNumber(text)
	case "nodata":
		b.noData, err = parseNumber(text)
		b.noData = b.image.sample.nearest(b.noData)
		b.hasNoData = true
	}
	if err != nil {
		return damaged("its %s is %q, which is not a number", role, phrase.Excerpt(text))
	}
	return nil
}

// parseNumber also takes what C prints in other locales and on Windows: "0,1", "-nan" and "1.#QNAN".
func parseNumber(text string) (float64, error) {
	if lower := strings.ToLower(text); strings.Contains(lower, "nan") || strings.Contains(lower, ".#") {
		text = "NaN"
	}
	v, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if errors.Is(err, strconv.ErrRange) { // the largest number, rounded up
		return v, nil
	}
	return v, err
}
