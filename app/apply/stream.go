package apply

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/progress"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// Stream is an input that is passed over once. A table of any length then takes little memory, as a grid does.
type Stream struct {
	*Target
	rows *read.Stream // nil for a grid, and for a table that must be read whole
}

// OpenStream opens and binds a file. The caller closes it.
func OpenStream(ctx context.Context, s *study.Study, p *study.Predictor, a recipe.Apply) (*Stream, error) {
	in, stream := &Input{Title: a.Title(), Model: p.Model, study: s, settings: a, once: true}, new(Stream)
	err := in.readGrid(ctx)
	switch {
	case !errors.Is(err, read.ErrNotGrid):
	case s.Holds(a.Source) || a.Filters() || len(a.Columns) > 0:
		err = in.readTable(ctx)
	default:
		stream.rows, in.Sheet, err = s.OpenStream(ctx, a.Source)
	}
	if err == nil {
		stream.Target, err = in.Bind(ctx, p)
	}
	if err != nil {
		stream.Target = &Target{Input: in}
		return nil, errors.Join(err, stream.Close())
	}
	return stream, nil
}

// Close releases the file.
func (s *Stream) Close() error {
	s.closeSampled()
	if s.rows == nil {
		return nil
	}
	return s.rows.Close()
}

// WriteCSV writes each row, or each cell that has values, followed by its answers.
// It shows every part to seen, one at a time.
func (s *Stream) WriteCSV(ctx context.Context, w io.Writer, seen func(*Part)) error {
	quiet := progress.With(ctx, nil)
	if s.rows != nil {
		return s.extend(ctx, w, seen)
	}
	write := table.WriteCSV
	return s.Each(ctx, func(p *Part) error {
		seen(p)
		rows, err := p.Table(quiet)
		if err == nil {
			err = write(quiet, w, rows)
		}
		write = table.AppendCSV
		return err
	})
}

// extend copies the rows of a table as they are written, and adds the answers.
func (s *Stream) extend(ctx context.Context, w io.Writer, seen func(*Part)) error {
	columns, place := slices.Clone(s.Match.Inputs), make([]int, len(s.Sheet.Columns))
	if s.Match.Label >= 0 {
		columns = append(columns, s.Match.Label)
	}
	for i, j := range columns {
		place[j] = i
	}
	var mu sync.Mutex
	quiet := progress.With(ctx, nil)
	return s.rows.Extend(ctx, w, columns, s.Predictor.Header(), func(batch *table.Table) ([]*table.Column, error) {
		part, err := s.answer(quiet, &study.Sheet{Table: batch}, place)
		if err != nil {
			return nil, err
		}
		mu.Lock()
		defer mu.Unlock()
		seen(part)
		return part.Answer.Columns, nil
	})
}
