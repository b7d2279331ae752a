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

	"golang.org/x/net/html/charset"

	"ecotone/ml/read/internal/format"
)

// checkEnd reports a sheet whose rows ended at malformed XML, which the library takes for the end of the sheet.
func (s *sheetText) checkEnd() error {
	// Most sheets number their rows, and then only the XML from the last row that was read needs checking.
	sound, err := s.checkPart(s.endsAtLastRow)
	if err == nil && !sound {
		sound, err = s.checkPart(s.isWellFormed)
	}
	switch {
	case s.book.ctx.Err() != nil:
		return s.book.ctx.Err()
	case err != nil:
		return &format.PlacedError{Err: fmt.Errorf("the workbook is damaged: %w", err)}
	case !sound:
		const damaged = "the sheet is damaged part of the way down; save the workbook again, or save its data as CSV"
		return &format.PlacedError{Err: errors.New(damaged)}
	}
	return nil
}

// checkPart applies a check to the XML of the sheet.
func (s *sheetText) checkPart(check func(io.Reader) bool) (bool, error) {
	part, err := s.book.openPart(s.name)
	if err != nil {
		return false, err
	}
	return check(part), part.Close()
}

// endsAtLastRow reports whether the XML has the last row that was read near its end, and is well formed from there.
func (s *sheetText) endsAtLastRow(part io.Reader) bool {
	const tailBytes = 256 << 10
	var tail bytes.Buffer
	for s.book.ctx.Err() == nil {
		tail.Next(max(0, tail.Len()-tailBytes))
		if _, err := io.CopyN(&tail, part, tailBytes); err != nil {
			break
		}
	}
	at := bytes.LastIndex(tail.Bytes(), fmt.Appendf(nil, `<row r="%d"`, s.rows))
	if at < 0 {
		return false
	}
	tail.Next(at)
	return s.isWellFormed(io.MultiReader(strings.NewReader("<sheetData>"), &tail))
}

// isWellFormed reports whether XML is sound as far as the end of its rows.
func (s *sheetText) isWellFormed(part io.Reader) bool {
	decoder := xml.NewDecoder(part)
	decoder.CharsetReader = charset.NewReaderLabel
	for s.book.ctx.Err() == nil {
		token, err := decoder.Token()
		if err != nil {
			return errors.Is(err, io.EOF)
		}
		if end, ok := token.(xml.EndElement); ok && end.Name.Local == "sheetData" {
			return true
		}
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
