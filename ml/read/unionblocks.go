package read

import (
	"bytes"
	"errors"
	"path"
	"slices"

	"ecotone/ml/internal/notation"
	"ecotone/ml/read/internal/format"
)

var errChanged = errors.New("the file changed while it was read")

// unionRows are blocks of some of a union's files, set out under the union's columns.
type unionRows struct {
	own, width int // the number of the files' own columns, and of all
	pieces     []piece
}

// piece is a block of one file.
type piece struct {
	format.Block
	part  *part
	style notation.Style
}

// Next joins the blocks of one file after another, until they reach size.
func (u *union) Next(size int, _ format.Rows) (format.Block, error) {
	rows := &unionRows{own: u.width, width: len(u.Fields)}
	b := format.Block{Rows: rows}
	for b.Bytes < size && u.current < len(u.parts) {
		p, err := u.nextPiece()
		if err != nil {
			return b, err
		}
		rows.pieces = append(rows.pieces, p)
		b.MostRows += p.MostRows
		b.Bytes += p.Bytes + p.MostRows*(rows.width-len(p.part.columns)) // a byte for each cell that is added
	}
	b.Last = u.current == len(u.parts)
	return b, nil
}

// nextPiece returns the next block of the current file, which it opens before the first and closes after the last.
func (u *union) nextPiece() (p piece, err error) {
	if err := u.ctx.Err(); err != nil {
		return p, err
	}
	p.part = &u.parts[u.current]
	if u.file == nil {
		if u.file, err = p.part.read(u.ctx, u.options); err != nil {
			return p, err
		}
		if len(u.file.content.Fields) != len(p.part.columns) {
			return p, inMember(p.part.name, errChanged)
		}
		p.Block = u.file.head
	} else if p.Block, err = u.file.blocks.Next(format.BlockBytes, nil); err != nil {
		return p, inMember(p.part.name, err)
	}
	p.style = u.file.sample.Style
	if !p.Last {
		return p, nil
	}
	const mostNotes = 20
	for _, note := range slices.Concat(u.file.content.Notes, u.file.notes) {
		if len(u.Notes) < mostNotes && u.isNew(note) {
			u.Notes = append(u.Notes, p.part.name+": "+note)
		}
	}
	u.current++
	return p, u.closePart()
}

func (r *unionRows) Each(visit func(*format.Row) error) ([]format.Skipped, error) {
	for _, p := range r.pieces {
		s := spreader{piece: p, own: r.own, name: []byte(p.part.name)}
		s.stem = bytes.TrimSuffix(s.name, []byte(path.Ext(p.part.name)))
		s.row.Cells = make([][]byte, r.width)
		_, err := p.Each(func(row *format.Row) error { return visit(s.spread(row)) })
		if err != nil {
			return nil, inMember(p.part.name, err)
		}
	}
	return nil, nil
}

// spreader sets out the rows of a piece under the union's columns.
type spreader struct {
	piece
	own        int
	name, stem []byte // of the file
	row        format.Row
	text       []byte // the cells of row that are not the file's own bytes
}

func (s *spreader) spread(from *format.Row) *format.Row {
	row := &s.row
	row.Line = from.Line
	s.text = s.text[:0]
	if from.Values != nil && row.Values == nil {
		row.Values = make([]format.Value, len(row.Cells))
	}
	for i, to := range s.part.columns {
		row.Cells[to] = s.withPoint(format.TrimCell(from.Cells[i]))
		if from.Values != nil {
			row.Values[to] = from.Values[i]
		}
	}
	added := row.Cells[s.own:]
	if len(added) > 0 {
		added[0] = s.name
	}
	if len(added) > 1 {
		added[1] = s.station(from)
	}
	return row
}

// withPoint respells a number that has a decimal comma.
func (s *spreader) withPoint(cell []byte) []byte {
	if s.style.Decimal == '.' {
		return cell
	}
	start := len(s.text)
	text, isNumber := s.style.AppendStandard(s.text, cell)
	if !isNumber {
		return cell
	}
	s.text = text
	return text[start:]
}

// station names a row's station by its file, and by the file's own station if it has them.
func (s *spreader) station(row *format.Row) []byte {
	if s.part.station < 0 {
		return s.stem
	}
	start := len(s.text)
	s.text = append(s.text, s.stem...)
	s.text = append(s.text, ':')
	s.text = append(s.text, row.Text(s.part.station)...)
	return s.text[start:]
}
