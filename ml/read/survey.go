package read

import (
	"context"
	"sync"

	"ecotone/ml/read/internal/column"
	"ecotone/ml/read/internal/format"
)

// offerSurveys lets the plans of some columns ask what the whole column is like. The first to ask reads the file.
func (s *Stream) offerSurveys(ctx context.Context, inputs []int) {
	surveys := sync.OnceValues(func() ([]column.Survey, error) { return s.survey(ctx, inputs) })
	for n, i := range inputs {
		s.file.columns[i].Whole = func() (*column.Survey, error) {
			all, err := surveys()
			if err != nil {
				return nil, err
			}
			return &all[n], nil
		}
	}
}

// survey passes over the file apart from the stream. A pipe cannot be read twice, so its first rows stand for it.
func (s *Stream) survey(ctx context.Context, inputs []int) ([]column.Survey, error) {
	surveys := make([]column.Survey, len(inputs))
	if s.file.head.Last || s.isPipe {
		for n, i := range inputs {
			surveys[n] = s.headSurveys[i]
		}
		return surveys, nil
	}
	again, err := OpenStream(ctx, s.path, s.file.options)
	if err != nil {
		return nil, err
	}
	defer again.Close()
	f := again.file
	if len(f.columns) != len(s.file.columns) {
		return nil, errChanged
	}
	for b := f.head; ctx.Err() == nil; {
		if err := f.measure(b, inputs, surveys); err != nil || b.Last {
			return surveys, err
		}
		if b, err = f.blocks.Next(blockSize(len(f.columns)), b.Rows); err != nil {
			return nil, err
		}
	}
	return nil, ctx.Err()
}

// measure adds some columns of a block to their surveys.
func (f *file) measure(b format.Block, inputs []int, surveys []column.Survey) error {
	flagged := make([]int, len(f.content.Flags))
	_, err := b.Each(func(row *format.Row) error {
		f.applyFlags(row, flagged)
		for n, i := range inputs {
			f.columns[i].Measure(&surveys[n], row, i)
		}
		return nil
	})
	return err
}
