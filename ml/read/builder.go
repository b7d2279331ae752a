package read

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/parallel"
	"ecotone/ml/read/internal/column"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// builder gathers the blocks of a file into a table.
type builder struct {
	file         *file
	rows         int
	whole        bool // the last block is in
	drafts       []column.Draft
	flagged      []int // by rule
	skipped      int
	firstSkipped format.Skipped
}

func newBuilder(f *file) *builder {
	b := &builder{file: f, flagged: f.newFlagCounts(), drafts: make([]column.Draft, len(f.columns))}
	for i := range b.drafts {
		b.drafts[i].Plan = f.columns[i]
	}
	return b
}

func (b *builder) table(ctx context.Context) (*table.Table, error) {
	if b.rows == 0 {
		return nil, format.ErrNoRows
	}
	t := &table.Table{Name: b.file.name, Rows: b.rows, Format: b.file.format()}
	t.Notes = slices.Concat(b.file.content.Notes, b.file.notes)
	if t.Format.Encoding == "windows-1252" {
		t.Notes = append(t.Notes, "The text was read as Windows-1252; if its letters look wrong, set encoding.")
	}
	var scope string // of the notes that count
	if !b.whole {
		scope = "In the first " + phrase.Count(b.rows, "row") + ": "
	}
	if b.skipped > 0 {
		t.Notes = append(t.Notes, scope+fmt.Sprintf("Skipped %s of comments or totals, starting with %q on line %d.",
			phrase.Count(b.skipped, "line"), b.firstSkipped.Text, b.firstSkipped.Line))
	}
	t.Columns = make([]*table.Column, len(b.drafts))
	err := parallel.For(ctx, len(b.drafts), func(i int) (err error) {
		t.Columns[i], err = b.drafts[i].Finish(ctx, b.rows)
		return err
	})
	if err != nil {
		return nil, err
	}
	for i := range b.drafts {
		for _, note := range b.drafts[i].Notes {
			t.Notes = append(t.Notes, scope+note)
		}
	}
	b.file.reportUnits(t)
	b.file.reportFlags(t, b.flagged, b.whole)
	return t, nil
}

// blockParser parses one block at a time into drafts of its own.
type blockParser struct {
	into    *builder
	skipped []format.Skipped
	rows    int
	drafts  []column.Draft
	flagged []int
}

func (b *builder) newWorker() worker {
	return &blockParser{into: b, flagged: make([]int, len(b.flagged)), drafts: newBuilder(b.file).drafts}
}

func (p *blockParser) process(b block) (err error) {
	most := min(b.MostRows, b.Bytes/len(p.drafts)+1) // every cell but the file's last takes at least a byte
	for i := range p.drafts {
		p.drafts[i].Reset(most)
	}
	clear(p.flagged)
	p.rows = 0
	p.skipped, err = b.Each(func(row *format.Row) error {
		p.into.file.applyFlags(row, p.flagged)
		column.AddRow(p.drafts, row, p.rows)
		p.rows++
		return nil
	})
	return err
}

func (p *blockParser) commit(b block) error {
	into := p.into
	limit := min(MaxRows, MaxCells/len(p.drafts))
	rows := into.rows + p.rows
	if rows > limit {
		return fmt.Errorf("the table is over the limit of %d rows or %d cells", MaxRows, MaxCells)
	}
	room := 2 * rows
	if b.Last {
		room = rows
	} else if b.done > 0 {
		room = int(math.Ceil(1.1 * float64(rows) / min(1, b.done)))
		if b.done < 0.03 { // too early to tell: falling short later would mean copying nearly all
			room = max(2*rows, room/20)
		}
	}
	for i := range p.drafts {
		into.drafts[i].Merge(&p.drafts[i], into.rows, p.rows, min(room, limit))
	}
	into.rows, into.whole = rows, b.Last
	for i, n := range p.flagged {
		into.flagged[i] += n
	}
	if skipped := p.skipped; len(skipped) > 0 && into.skipped == 0 {
		into.firstSkipped = slices.MinFunc(skipped, func(a, b format.Skipped) int { return cmp.Compare(a.Line, b.Line) })
	}
	into.skipped += len(p.skipped)
	return nil
}
