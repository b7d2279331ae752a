// Package report writes a study as one HTML page that needs no other file.
package report

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/safefile"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
	"ecotone/plots"
	"ecotone/plots/palette"
)

//go:embed page.html
var pageText string

var pageTemplate = template.Must(template.New("page").Parse(pageText))

// Page is a report, ready to write.
type Page struct {
	Title, Version string
	Summary        string   // of the data
	Notes          []string // what deserves attention
	Verdict        string   // how the models were validated, and which did best
	Scores         *Table
	Methods        string
	Chapters       []*Chapter
	Faults         []string // why a figure or table that applies is missing
	Recipe         string

	inputs []string
}

// Chapter is the figures and tables of one of the window's tabs.
type Chapter struct {
	Title string
	Items []Item
}

// Item is a figure or a table.
type Item struct {
	Title, Help string
	Picture     template.URL // as data
	Table       *Table
}

// Table is the start of a listing.
type Table struct {
	Header []Cell
	Rows   [][]Cell
	Cut    string // says what is left out, if anything is
}

// Cell is text, set to the right in a column of numbers.
type Cell struct {
	Text   string
	Number bool
	Span   int
}

// The limits that keep a page to a few megabytes.
const (
	mostRows    = 40
	mostColumns = 24
	mostLetters = 400     // in a cell
	mostPNG     = 250_000 // bytes; a larger picture becomes a JPEG
)

// New works out all that the study has to show, training whatever it has not yet.
func New(ctx context.Context, views *view.Catalog, s *study.Study, title, version string) (*Page, error) {
	sheet, err := s.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	p := &Page{Title: title, Version: version, Notes: s.Warnings(ctx), inputs: s.Inputs()}
	file, err := s.File(ctx, recipe.DataSource)
	if err != nil {
		return nil, err
	}
	rowCount, columnCount := words.Count(file.Rows, "row"), words.Count(len(file.Columns), "column")
	p.Summary = fmt.Sprintf("%s has %s and %s.", file.Name, rowCount, columnCount)
	rows, err := s.Rows(ctx)
	if err == nil {
		p.Summary += " To learn from: " + view.Summary(rows) + "."
	} else if !study.Lacks(err) {
		return nil, err
	}
	p.Notes = slices.Concat(p.Notes, views.Notes(ctx, s, views.Kinds...))
	board, err := s.Leaderboard(ctx)
	if err == nil {
		p.Verdict = strings.Join(view.Findings(board.Titled()), " ")
		p.Scores = newTable(view.Scores(board.Titled()), "leaderboard")
	} else if !study.Lacks(err) {
		return nil, err
	}
	// A page is passed around, and the folders of one computer mean nothing on another.
	text, err := s.Recipe().Edited(func(r *recipe.Recipe) {
		for _, source := range r.Sources() {
			for _, path := range source.Paths() {
				*path = filepath.Base(*path)
			}
		}
	}).Text()
	if err != nil {
		return nil, err
	}
	p.Recipe = string(text)
	if err := p.addChapters(ctx, views, s); err != nil {
		return nil, err
	}
	p.Methods = methods(ctx, views, s, sheet, board, version)
	return p, ctx.Err()
}

// addChapters adds every figure and table that applies. One that fails leaves a note, and spoils no other.
func (p *Page) addChapters(ctx context.Context, views *view.Catalog, s *study.Study) error {
	all, err := views.BuildAll(ctx, s, func(v view.View) bool { return v.Kind.Tab != "" })
	if err != nil {
		return err
	}
	items, meter := make([]Item, len(all)), progress.Start(ctx, "Drawing", int64(len(all)))
	err = parallel.For(ctx, len(all), func(i int) error {
		defer meter.Add(1)
		b := &all[i]
		items[i] = Item{Title: b.View.Title(), Help: b.View.Kind.Help}
		switch {
		case b.Err != nil:
		case b.Figure != nil:
			items[i].Picture, b.Err = picture(ctx, b.Figure)
		default:
			items[i].Table = newTable(*b.Listing, b.View.Name)
		}
		return nil
	})
	for n, b := range all {
		if b.Err != nil {
			p.Faults = append(p.Faults, fmt.Sprintf("%s is left out: %v.", b.View.Title(), b.Err))
			continue
		}
		i := slices.IndexFunc(p.Chapters, func(c *Chapter) bool { return c.Title == string(b.View.Kind.Tab) })
		if i < 0 {
			i, p.Chapters = len(p.Chapters), append(p.Chapters, &Chapter{Title: string(b.View.Kind.Tab)})
		}
		p.Chapters[i].Items = append(p.Chapters[i].Items, items[n])
	}
	return err
}

// picture returns a figure as a data URL.
func picture(ctx context.Context, f *plots.Figure) (template.URL, error) {
	r, err := f.Render(ctx, plots.Options{Width: 1440, Height: 1000, DPI: 144, Theme: palette.Light})
	if err != nil {
		return "", err
	}
	var encoded smallBuffer
	format, err := "png", png.Encode(&encoded, r.Image)
	if errors.Is(err, errLarge) {
		encoded.Reset()
		format, err = "jpeg", jpeg.Encode(&encoded.Buffer, r.Image, &jpeg.Options{Quality: 85})
	}
	return template.URL("data:image/" + format + ";base64," + base64.StdEncoding.EncodeToString(encoded.Bytes())), err
}

var errLarge = errors.New("the picture is too large for a PNG")

// smallBuffer stops an encoder as soon as it has written more than mostPNG.
type smallBuffer struct{ bytes.Buffer }

func (b *smallBuffer) Write(p []byte) (int, error) {
	if b.Len()+len(p) > mostPNG {
		return 0, errLarge
	}
	return b.Buffer.Write(p)
}

// newTable returns as much of the named listing as a page can hold.
func newTable(l view.Listing, name string) *Table {
	t := new(Table)
	rows, header := make([][]string, min(l.Len(), mostRows)), l.Header[:min(len(l.Header), mostColumns)]
	for i := range rows {
		rows[i] = l.Row(i)
	}
	if len(rows) < l.Len() || len(header) < len(l.Header) {
		t.Cut = fmt.Sprintf("Cut to %d of %s and %d of %s. For all of it: ecotone table STUDY %s -o FILE.csv",
			len(rows), words.Count(l.Len(), "row"), len(header), words.Count(len(l.Header), "column"), name)
	}
	for j, text := range header {
		t.Header = append(t.Header, Cell{Text: text, Number: !slices.ContainsFunc(rows, func(row []string) bool {
			if len(row) < len(l.Header) || row[j] == "" {
				return false
			}
			_, err := strconv.ParseFloat(strings.TrimSuffix(row[j], "%"), 64)
			return err != nil
		})})
	}
	for _, row := range rows {
		cells := make([]Cell, min(len(row), len(header)))
		for j := range cells {
			if cells[j] = (Cell{Text: row[j], Number: t.Header[j].Number}); len([]rune(row[j])) > mostLetters {
				cells[j].Text = string([]rune(row[j])[:mostLetters]) + "…"
			}
		}
		if n := len(cells); n > 0 && n < len(header) { // it ends in a message
			cells[n-1].Number, cells[n-1].Span = false, len(header)-n+1
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

// CheckName refuses a file name that a browser would not take for a page.
func CheckName(path string) error {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".html" && extension != ".htm" {
		return fmt.Errorf("%s would hold a web page, so its name should end in .html", filepath.Base(path))
	}
	return nil
}

// Save writes the page to a file.
func (p *Page) Save(path string) error {
	if err := cmp.Or(CheckName(path), safefile.Spare(path, p.inputs...)); err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return pageTemplate.Execute(w, p) })
}
