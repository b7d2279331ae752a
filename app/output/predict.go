package output

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"

	"ecotone/app/recipe"
	"ecotone/app/safefile"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/progress"
	"ecotone/ml/table"
)

// Prediction asks for a file's rows to be classified.
type Prediction struct {
	Model         *study.Model
	Input         recipe.Source
	Probabilities bool // also write each class's
}

// Write writes the input's rows to a CSV file, each followed by the model's answer. It returns notes for the user.
func (p Prediction) Write(ctx context.Context, s *study.Study, path string) ([]string, error) {
	if err := cmp.Or(CheckCSV(path), safefile.Spare(path, append(s.Inputs(), p.Input.File)...)); err != nil {
		return nil, err
	}
	stream, err := s.OpenStream(ctx, p.Input)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	predictor, err := s.Predictor(ctx, p.Model)
	if err != nil {
		return nil, err
	}
	predictor.Probabilities = p.Probabilities
	binding, err := stream.Sheet.Bind(p.Model.Schema)
	if err != nil {
		return nil, err
	}

	var mu sync.Mutex
	var tally study.Tally
	quiet := progress.With(ctx, nil)
	answer := func(batch *table.Table) ([]*table.Column, error) {
		x, err := binding.Batch(quiet, batch)
		if err != nil {
			return nil, err
		}
		a, err := predictor.Answer(quiet, x)
		if err != nil {
			return nil, err
		}
		mu.Lock()
		defer mu.Unlock()
		tally.Add(a.Tally)
		return a.Columns, nil
	}
	err = safefile.Write(path, func(w io.Writer) error {
		return stream.Extend(ctx, w, binding.Inputs, predictor.Header(), answer)
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(stream.Notes, binding.Notes, predictor.Notes, tallyNotes(tally)), nil
}

func tallyNotes(t study.Tally) (notes []string) {
	if t.Unclassified > 0 {
		rows := words.Count(t.Unclassified, "row")
		notes = append(notes, "Left with an empty label: "+rows+" with a missing feature.")
	}
	if t.Filled > 0 {
		rows := words.Count(t.Filled, "row")
		notes = append(notes, "Classified with gaps filled: "+rows+". The column "+study.FilledColumn+" says how many in each.")
	}
	if t.Unfamiliar > 0 {
		rows := words.Count(t.Unfamiliar, "row")
		notes = append(notes, "Marked as unfamiliar: "+rows+" unlike any that the model was trained on.")
	}
	return notes
}
