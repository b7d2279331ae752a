package read

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/parallel"
	"ecotone/ml/table"
)

// File reads a table from a file in any known format, which may be compressed
// with gzip, or from a folder or a zip archive of such files.
// Its errors start with the file's base name.
func File(ctx context.Context, path string, o Options) (*table.Table, error) {
	name := filepath.Base(path)
	r, size, err := openPath(path)
	if err != nil {
		return nil, inFile(name, err)
	}
	defer r.Close()
	return readAll(ctx, name, r, size, o)
}

// From is File for the content of a file with the given name.
func From(ctx context.Context, name string, r io.Reader, o Options) (*table.Table, error) {
	var size int64
	if sized, ok := r.(interface{ Len() int }); ok {
		size = int64(sized.Len())
	}
	return readAll(ctx, name, r, size, o)
}

func readAll(ctx context.Context, name string, r io.Reader, size int64, o Options) (*table.Table, error) {
	f, err := openFile(ctx, name, r, size, o)
	if err != nil {
		return nil, inFile(name, err)
	}
	defer f.close() //nolint:errcheck // nothing was written
	b := newBuilder(f)
	if err := f.forBlocks(ctx, "Reading "+name, b.newWorker); err != nil {
		return nil, inFile(name, err)
	}
	t, err := b.table(ctx)
	if err != nil {
		return nil, inFile(name, err)
	}
	return t, nil
}

// builder gathers the blocks of a file into a table.
type builder struct {
	file         *file
	rows         int
	whole        bool // the last block is in
	drafts       []draft
	flagged      []int // by rule
	skipped      int
	firstSkipped skippedLine
}

func newBuilder(f *file) *builder {
	b := &builder{file: f, flagged: make([]int, len(f.flags)), drafts: make([]draft, len(f.columns))}
	for i := range b.drafts {
		b.drafts[i].plan = f.columns[i]
	}
	return b
}

func (b *builder) table(ctx context.Context) (*table.Table, error) {
	if b.rows == 0 {
		return nil, errNoRows
	}
	t := &table.Table{Name: b.file.name, Rows: b.rows, Format: b.file.format(), Notes: slices.Concat(b.file.content.notes, b.file.notes)}
	if t.Format.Encoding == "windows-1252" {
		t.Notes = append(t.Notes, "The text was read as Windows-1252; if its letters look wrong, set encoding.")
	}
	var scope string // of the notes that count
	if !b.whole {
		scope = "In the first " + phrase.Count(b.rows, "row") + ": "
	}
	if b.skipped > 0 {
		t.Notes = append(t.Notes, scope+fmt.Sprintf("Skipped %s of comments or totals, starting with %q on line %d.",
			phrase.Count(b.skipped, "line"), b.firstSkipped.text, b.firstSkipped.line))
	}
	t.Columns = make([]*table.Column, len(b.drafts))
	err := parallel.For(ctx, len(b.drafts), func(i int) (err error) {
		t.Columns[i], err = b.drafts[i].finish(ctx, b.rows)
		return err
	})
	if err != nil {
		return nil, err
	}
	for i := range b.drafts {
		for _, note := range b.drafts[i].notes {
			t.Notes = append(t.Notes, scope+note)
		}
	}
	b.file.convertUnits(t)
	b.file.reportFlags(t, b.flagged, b.whole)
	return t, nil
}

// blockParser parses one block at a time into drafts of its own.
type blockParser struct {
	into    *builder
	reader  rowReader
	rows    int
	drafts  []draft
	flagged []int
}

func (b *builder) newWorker() worker {
	return &blockParser{into: b, flagged: make([]int, len(b.flagged)), drafts: newBuilder(b.file).drafts}
}

func (p *blockParser) process(b block) error {
	// Every cell but the file's last takes at least a byte.
	most := min(countLines(b.text), len(b.text)/len(p.drafts)) + 1
	for i := range p.drafts {
		p.drafts[i].reset(most)
	}
	clear(p.flagged)
	r := &p.reader
	r.start(p.into.file, b)
	for p.rows = 0; r.next(); p.rows++ {
		p.into.file.applyFlags(r.cells, p.flagged)
		for i, cell := range r.cells {
			d := &p.drafts[i]
			if d.expect == table.Number && d.valueLine > 0 {
				if v, ok := d.style.Parse(cell); ok && !notation.IsFill(v) && (d.fills == nil || !d.blanks(v)) {
					d.values[p.rows] = v
					continue
				}
			}
			d.add(cell, p.rows, r.line)
		}
	}
	return r.err
}

func (p *blockParser) commit(b block) error {
	into := p.into
	limit := min(MaxRows, MaxCells/len(p.drafts))
	rows := into.rows + p.rows
	if rows > limit {
		return fmt.Errorf("the table is over the limit of %d rows or %d cells", MaxRows, MaxCells)
	}
	room := 2 * rows
	if b.last {
		room = rows
	} else if b.done > 0 {
		room = int(math.Ceil(1.1 * float64(rows) / min(1, b.done)))
		if b.done < 0.03 { // too early to tell: falling short later would mean copying nearly all
			room = max(2*rows, room/20)
		}
	}
	for i := range p.drafts {
		into.drafts[i].merge(&p.drafts[i], into.rows, p.rows, min(room, limit))
	}
	into.rows, into.whole = rows, b.last
	for i, n := range p.flagged {
		into.flagged[i] += n
	}
	if skipped := p.reader.skipped; len(skipped) > 0 && into.skipped == 0 {
		into.firstSkipped = slices.MinFunc(skipped, func(a, b skippedLine) int { return cmp.Compare(a.line, b.line) })
	}
	into.skipped += len(p.reader.skipped)
	return nil
}
