package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"

	"ecotone/ml/read/internal/format"
)

// checkEnd reports a sheet whose rows ended at malformed XML, which the library takes for the end of the sheet.
func (s *sheetText) checkEnd() error {
	part, err := s.book.openPart(s.name)
	if err != nil {
		return &format.PlacedError{Err: fmt.Errorf("the workbook is damaged: %w", err)}
	}
	defer part.Close() //nolint:errcheck // nothing was written
	decoder := xml.NewDecoder(part)
	decoder.CharsetReader = charset.NewReaderLabel
	for s.book.ctx.Err() == nil {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) || s.endsCheck(token) {
			return nil
		}
		if err != nil {
			const damaged = "the sheet is damaged part of the way down; save the workbook again, or save its data as CSV"
			return &format.PlacedError{Err: errors.New(damaged)}
		}
	}
	return s.book.ctx.Err()
}

// endsCheck reports whether a token shows that no cell was lost: it ends the rows, or it
// declares that the sheet's last cell is the one that was read last.
func (s *sheetText) endsCheck(token xml.Token) bool {
	switch element := token.(type) {
	case xml.EndElement:
		return element.Name.Local == "sheetData"
	case xml.StartElement:
		if element.Name.Local != "dimension" || len(element.Attr) == 0 {
			return false
		}
		_, corner, _ := strings.Cut(element.Attr[0].Value, ":")
		column, row, err := excelize.CellNameToCoordinates(corner)
		return err == nil && column == s.lastWidth && row == s.rows
	}
	return false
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
	decoder := xml.NewDecoder(links)
	decoder.CharsetReader = charset.NewReaderLabel
	if err := decoder.Decode(&parsed); err != nil {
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
	rooted := func(name string) string { return path.Clean("/" + strings.ReplaceAll(name, `\`, "/")) }
	for _, f := range archive.File {
		if strings.HasSuffix(rooted(f.Name), rooted(tail)) {
			return f.Open()
		}
	}
	return nil, fmt.Errorf("it lacks %s", tail)
}
