package study

import (
	"context"
	"slices"
)

// Notes says which rows and columns were left out, and then how the file was read.
func (s *Study) Notes(ctx context.Context) []string {
	var notes []string
	if rows, err := s.Rows(ctx); err == nil {
		notes = append(notes, rows.Notes...)
	}
	if sheet, err := s.Sheet(ctx); err == nil {
		notes = append(notes, sheet.Notes...)
	}
	return notes
}

// Warnings returns all that deserves attention before the scores are believed, the worst first:
// what the folds cannot test, and then the Notes.
func (s *Study) Warnings(ctx context.Context) []string {
	split, err := s.Split(ctx)
	if err != nil {
		return s.Notes(ctx)
	}
	return slices.Concat(split.Notes, s.Notes(ctx))
}
