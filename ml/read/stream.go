package read

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/column"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// Stream passes once over a file of any length, in little memory.
type Stream struct {
	file        *file
	closer      io.Closer
	path        string
	isPipe      bool
	headSurveys []column.Survey // by column
	head        *table.Table
	usual       []map[string]string // for each column, the spellings that the head replaced
	spent       bool
}

// OpenStream opens a file as File does, but reads only its first rows.
func OpenStream(ctx context.Context, path string, o Options) (*Stream, error) {
	name := filepath.Base(path)
	r, size, err := openPath(path)
	if err != nil {
		return nil, inFile(name, err)
	}
	s := &Stream{closer: r, path: path, isPipe: size == 0 && !isFolder(r)}
	if s.file, err = openFile(ctx, newSource(name, r, size), o); err != nil {
		return nil, errors.Join(inFile(name, err), r.Close())
	}
	if err := s.readHead(ctx); err != nil {
		return nil, errors.Join(inFile(name, err), s.Close())
	}
	return s, nil
}

func (s *Stream) readHead(ctx context.Context) error {
	b := newBuilder(s.file)
	head := block{Block: s.file.head, done: 1}
	parser := b.newWorker()
	err := parser.process(head)
	if err == nil {
		err = parser.commit(head)
	}
	if err == nil {
		s.head, err = b.table(ctx)
	}
	all := make([]int, len(b.drafts))
	for i := range b.drafts {
		s.file.columns[i].Order = b.drafts[i].Order
		s.usual = append(s.usual, b.drafts[i].Usual)
		all[i] = i
	}
	if err != nil {
		return err
	}
	s.headSurveys = make([]column.Survey, len(all))
	return s.file.measure(s.file.head, all, s.headSurveys)
}

// Head returns the first rows, so that the caller can guess and match columns.
func (s *Stream) Head() *table.Table { return s.head }

// Close releases the file.
func (s *Stream) Close() error { return errors.Join(s.file.close(), s.closer.Close()) }

// Extend writes every row to w as standard CSV, with its cells as they were and
// then the added columns. An input column that has an added name is renamed.
//
// For each block of rows it calls fill, from several goroutines at once, with a batch of the inputs columns.
// They have the names, types and units of Head, and a flagged value is missing. Each batch numbers its levels
// afresh. fill returns a column as long as the batch for each added name, and must not keep the batch.
// Extend can be called once.
func (s *Stream) Extend(ctx context.Context, w io.Writer, inputs []int, added []string,
	fill func(batch *table.Table) ([]*table.Column, error)) error {
	if s.spent {
		return inFile(s.file.name, errors.New("the stream has already been read"))
	}
	if i := slices.IndexFunc(inputs, func(i int) bool { return i < 0 || i >= len(s.file.columns) }); i >= 0 {
		return inFile(s.file.name, fmt.Errorf("there is no column %d", inputs[i]+1))
	}
	s.spent = true
	s.offerSurveys(ctx, inputs)
	if _, err := w.Write(notation.AppendHeader(nil, ExtendedNames(s.head.Names(), added))); err != nil {
		return err
	}
	return s.file.forBlocks(ctx, "Processing "+s.file.name, func() worker {
		return &extender{
			stream:  s,
			w:       w,
			batch:   newBatch(s, inputs),
			added:   len(added),
			fill:    fill,
			flagged: s.file.newFlagCounts(),
		}
	})
}

// ExtendedNames returns names, which it changes where one is among those added, and then the added ones.
func ExtendedNames(names, added []string) []string {
	taken := map[string]bool{}
	for _, name := range slices.Concat(names, added) {
		taken[name] = true
	}
	for i, name := range names {
		if slices.ContainsFunc(added, func(a string) bool { return strings.EqualFold(a, name) }) {
			names[i] = phrase.FreeName(name+"_input", taken)
		}
	}
	return append(names, added...)
}

// extender extends one block at a time.
type extender struct {
	stream *Stream
	w      io.Writer
	added  int
	fill   func(batch *table.Table) ([]*table.Column, error)

	flagged []int
	batch   *batch
	copied  []byte // the input's cells, each followed by a comma
	ends    []int  // of each row in copied
	out     []byte
}

func (e *extender) process(b block) error {
	if err := e.parse(b); err != nil {
		return inFile(e.stream.file.name, err)
	}
	e.out = e.out[:0]
	if len(e.ends) == 0 {
		return nil
	}
	columns, err := e.fill(e.batch.table(len(e.ends)))
	if err != nil {
		return err
	}
	if len(columns) != e.added {
		return fmt.Errorf("got %s to add in place of %d", phrase.Count(len(columns), "column"), e.added)
	}
	if e.added > 0 {
		if err := (&table.Table{Rows: len(e.ends), Columns: columns}).Validate(); err != nil {
			return err
		}
	}
	out, from, added := e.out, 0, table.NewCells(columns)
	for row, end := range e.ends {
		start := len(out)
		out = append(out, e.copied[from:end]...)
		out = notation.EndRow(added.Append(out, row), start)
		from = end
	}
	e.out = out
	return nil
}

func (e *extender) commit(block) error {
	_, err := e.w.Write(e.out)
	return err
}

// parse fills batch and copied from a block.
func (e *extender) parse(b block) error {
	e.copied = e.copied[:0]
	e.ends = e.ends[:0]
	e.batch.reset()
	_, err := b.Each(func(row *format.Row) error {
		e.copyRow(row)
		e.stream.file.applyFlags(row, e.flagged)
		return e.batch.add(row)
	})
	return err
}

func (e *extender) copyRow(row *format.Row) {
	copied := e.copied
	points := e.stream.file.sample.Style.Decimal == '.'
	for i, cell := range row.Cells {
		switch _, plain := row.PlainNumber(i); {
		case row.HasValue(i):
			copied = row.Values[i].Append(copied)
		case points && (plain || isPlainNumber(cell)):
			copied = append(copied, cell...)
		default:
			copied = e.appendCopy(copied, i, cell)
		}
		copied = append(copied, ',')
	}
	e.copied = copied
	e.ends = append(e.ends, len(copied))
}

// appendCopy appends a cell as it was, but a number with a decimal point.
func (e *extender) appendCopy(dst []byte, column int, cell []byte) []byte {
	if e.stream.head.Columns[column].Type == table.Number {
		if out, ok := e.stream.file.sample.Style.AppendStandard(dst, cell); ok {
			return out
		}
	}
	return notation.AppendText(dst, cell)
}

// isPlainNumber reports whether cell has only digits and points after any minus sign.
func isPlainNumber(cell []byte) bool {
	if len(cell) > 1 && cell[0] == '-' {
		cell = cell[1:]
	}
	for _, b := range cell {
		if b-'0' > 9 && b != '.' {
			return false
		}
	}
	return true
}
