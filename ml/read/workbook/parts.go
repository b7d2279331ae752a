package workbook

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

func newDecoder(part io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(bufio.NewReaderSize(part, 64<<10))
	decoder.CharsetReader = charset.NewReaderLabel
	return decoder
}

// readStrings returns the texts that cells refer to by number.
func (w *workbook) readStrings() (all []string, err error) {
	part, err := w.openEntry("sharedStrings.xml")
	if err != nil {
		return nil, err
	}
	defer part.Close() //nolint:errcheck // nothing was written
	tokens := &tokens{decoder: newDecoder(part)}
	for w.ctx.Err() == nil {
		_, found, err := tokens.find("si", 0)
		if !found {
			return all, err
		}
		text, err := tokens.text()
		if err != nil {
			return nil, err
		}
		all = append(all, unescape(text))
	}
	return nil, w.ctx.Err()
}

// openPart opens the XML of a sheet, which the workbook's relationships name (ECMA-376 part 2).
func (w *workbook) openPart(sheet string) (io.ReadCloser, error) {
	links, err := w.openEntry("workbook.xml.rels")
	if err != nil {
		return nil, err
	}
	defer links.Close() //nolint:errcheck // nothing was written
	var parsed struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	if err := newDecoder(links).Decode(&parsed); err != nil {
		return nil, err
	}
	id := w.WorkBook.Sheets.Sheet[slices.Index(w.GetSheetList(), sheet)].ID
	for _, link := range parsed.Relationship {
		if link.ID == id {
			return w.openEntry(link.Target)
		}
	}
	return nil, fmt.Errorf("the sheet %q has no part", sheet)
}

// openEntry opens the first file in the workbook whose path ends with the given one.
func (w *workbook) openEntry(tail string) (io.ReadCloser, error) {
	archive, err := zip.NewReader(bytes.NewReader(w.packed), int64(len(w.packed)))
	if err != nil {
		return nil, err
	}
	rooted := func(name string) string { return path.Clean("/" + strings.ReplaceAll(strings.ToLower(name), `\`, "/")) }
	for _, f := range archive.File {
		if strings.HasSuffix(rooted(f.Name), rooted(tail)) {
			return f.Open()
		}
	}
	return nil, fmt.Errorf("it lacks %s", tail)
}
