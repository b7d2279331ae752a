// Package workbook reads a sheet of an Excel workbook.
package workbook

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/xuri/excelize/v2"

	"ecotone/ml/internal/notation"
	"ecotone/ml/names"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// OpenDocument and XLS refuse their files by name.
var (
	OpenDocument = format.Reader{
		Matches: zipStartsWith("mimetypeapplication/vnd.oasis"),
		Open:    refuse("an OpenDocument file"),
	}
	XLS = format.Reader{
		Matches: format.StartsWith("\xd0\xcf\x11\xe0"),
		Open:    refuse("an old .xls workbook or one with a password"),
	}
)

func refuse(what string) func(*format.Input) (*format.Content, error) {
	return func(*format.Input) (*format.Content, error) {
		return nil, fmt.Errorf("this is %s, which cannot be read; save its data as .xlsx or CSV", what)
	}
}

// maxWorkbookBytes limits the unpacked size of a workbook.
const maxWorkbookBytes = 2 << 30

// zipStartsWith matches a zip archive by the name of its first file.
func zipStartsWith(prefixes ...string) func(*format.Input) bool {
	const nameAt = 30
	return func(in *format.Input) bool {
		return format.HasPrefix(in.Head, "PK\x03\x04") && len(in.Head) > nameAt &&
			format.HasPrefix(in.Head[nameAt:], prefixes...)
	}
}

// Is reports whether a zip archive is a workbook, or some other file of Microsoft Office.
func Is(archive *zip.Reader) bool {
	return slices.ContainsFunc(archive.File, func(f *zip.File) bool {
		return strings.EqualFold(f.Name, "[Content_Types].xml") || f.Name == "xl/workbook.xml"
	})
}

// workbook is an open .xlsx file. The library checks it, and gives its sheets and styles. Cells are
// read here, since the library would take two slow passes to give both a value and its style.
type workbook struct {
	*excelize.File
	ctx      context.Context
	packed   []byte                   // the file
	shows    []showing                // by style
	shared   func() ([]string, error) // the texts that cells share, read when the first is needed
	date1904 bool
}

// Open presents one sheet of a workbook as text, with a line for each row.
func Open(ctx context.Context, data []byte, sheet string) (*format.Content, error) {
	// The library cannot be stopped while it unpacks, so a cancelled read leaves it to finish.
	type result struct {
		content *format.Content
		err     error
	}
	done := make(chan result)
	go func() {
		c, err := readWorkbook(ctx, data, sheet)
		select {
		case done <- result{c, err}:
		case <-ctx.Done():
			if err == nil {
				_ = c.Close() // nobody is left to tell
			}
		}
	}()
	select {
	case r := <-done:
		return r.content, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func readWorkbook(ctx context.Context, data []byte, sheet string) (c *format.Content, err error) {
	w := &workbook{ctx: ctx, packed: data}
	defer func() {
		if err != nil && w.File != nil {
			err = errors.Join(err, w.Close())
		}
	}()
	defer catchDamage(&err)
	limit := min(maxWorkbookBytes, max(32<<20, format.MaxPackRatio*int64(len(data))))
	if w.File, err = excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: limit}); err != nil {
		return nil, fmt.Errorf("the workbook is damaged, truncated or over the limit of %d MB unpacked: %w", limit>>20, err)
	}
	properties, err := w.GetWorkbookProps()
	if err != nil {
		return nil, fmt.Errorf("the workbook is damaged: %w", err)
	}
	w.date1904 = properties.Date1904 != nil && *properties.Date1904
	w.shows = w.readStyles()
	w.shared = sync.OnceValues(w.readStrings)
	c = &format.Content{Sheets: w.GetSheetList(), Separator: '\t'}
	if sheet, c.Notes, err = w.chooseSheet(sheet); err != nil {
		return nil, err
	}
	text, err := w.openSheet(sheet)
	if err != nil {
		return nil, err
	}
	c.Name = fmt.Sprintf("Excel workbook, sheet %q", sheet)
	c.Text = text
	c.Close = func() error { return errors.Join(text.close(), w.Close()) }
	return c, nil
}

// catchDamage turns the library's panic on a malformed workbook into an error.
func catchDamage(err *error) {
	if recover() != nil {
		*err = errors.New("the workbook is damaged; save it again, or save its data as CSV")
	}
}

// chooseSheet returns the named sheet, or else the first that looks most like a table.
func (w *workbook) chooseSheet(name string) (sheet string, notes []string, err error) {
	all := w.GetSheetList()
	switch {
	case len(all) == 0:
		return "", nil, errors.New("this Office file has no sheets; save its data as .xlsx or CSV")
	case name != "":
		i, err := names.Find("sheet", name, all)
		if err != nil {
			return "", nil, err
		}
		return all[i], nil, nil
	case len(all) == 1:
		return all[0], nil, nil
	case len(all) > format.MaxFiles:
		return "", nil, fmt.Errorf("the workbook has more than the limit of %d sheets", format.MaxFiles)
	}
	var others []string
	best := -1
	for _, candidate := range all {
		rank, err := w.rank(candidate)
		if err != nil {
			return "", nil, err
		}
		if rank > best {
			candidate, sheet, rank, best = sheet, candidate, best, rank
		}
		if rank > 0 {
			others = append(others, strconv.Quote(candidate))
		}
	}
	if len(others) > 0 {
		notes = []string{fmt.Sprintf("Read the sheet %q; to read %s instead, set sheet.",
			sheet, strings.Join(others, " or "))}
	}
	return sheet, notes, nil
}

// rank rates a sheet as a table: 0 if it is empty or prose, and more if it is visible and has rows of numbers.
func (w *workbook) rank(sheet string) (int, error) {
	text, err := w.openSheet(sheet)
	if err != nil {
		return 0, err
	}
	wide, numeric := 0, 0
	for _, row := range text.ahead {
		if filled := slices.DeleteFunc(row, isEmpty); len(filled) > 1 {
			wide++
			if slices.ContainsFunc(filled, func(cell string) bool { return notation.IsValue([]byte(cell)) }) {
				numeric++
			}
		}
	}
	rank := 0
	if wide > 1 {
		rank++
		if 2*numeric >= wide {
			rank++
		}
		if visible, _ := w.GetSheetVisible(sheet); visible {
			rank += 2
		}
	}
	return rank, text.close()
}

func isEmpty(cell string) bool { return cell == "" }

// showing is what a style shows a number as.
type showing int

const (
	asNumber showing = iota
	asDate
	asTime
)

func (w *workbook) readStyles() []showing {
	if w.Styles == nil || w.Styles.CellXfs == nil {
		return nil
	}
	codes := map[int]string{}
	if custom := w.Styles.NumFmts; custom != nil {
		for _, f := range custom.NumFmt {
			codes[f.NumFmtID] = f.FormatCode
		}
	}
	shows := make([]showing, len(w.Styles.CellXfs.Xf))
	for i, style := range w.Styles.CellXfs.Xf {
		if i > 0 && style.NumFmtID != nil { // the first is that of cells with no style
			shows[i] = showingOf(*style.NumFmtID, codes[*style.NumFmtID])
		}
	}
	return shows
}

// formatLiterals are the parts of a number format that say nothing of its kind.
var formatLiterals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general`)

// showingOf judges a number format (ECMA-376 part 1, 18.8.30 and 18.8.31).
func showingOf(id int, code string) showing {
	code = strings.ToLower(code)
	if code != "" {
		switch letters := formatLiterals.ReplaceAllString(code, ""); {
		case strings.Contains(code, "[h"): // a duration
		case strings.ContainsAny(letters, "yd") || strings.Contains(letters, "mmm"):
			return asDate
		case strings.ContainsAny(letters, "hs"):
			return asTime
		}
		return asNumber
	}
	switch {
	case id >= 18 && id <= 21, id == 32, id == 33, id == 45, id == 47:
		return asTime
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 50 && id <= 58:
		return asDate
	}
	return asNumber
}

// spell returns a number as its style has it: as it is, or as a date or a time.
func (w *workbook) spell(value string, style int) string {
	if style < 0 || style >= len(w.shows) || w.shows[style] == asNumber {
		return value
	}
	serial, err := strconv.ParseFloat(value, 64)
	if err != nil || !(math.Abs(serial) < 3e6) { // beyond the year 9999
		return value
	}
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	switch {
	case w.shows[style] == asTime && serial < 1:
		return table.Time(serial).Format("15:04:05.999")
	case w.date1904:
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case serial >= 1 && serial < 60: // before the 29 February that Excel gives 1900
		serial++
	}
	return string(notation.AppendDate(nil, table.Days(epoch)+serial))
}
