package output

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"ecotone/app/apply"
	"ecotone/app/recipe"
	"ecotone/app/safefile"
	"ecotone/app/study"
	"ecotone/app/words"
)

// Prediction asks for the rows of a table, or the cells of a grid, to be classified.
type Prediction struct {
	Model         *study.Model
	Input         recipe.Apply
	Probabilities bool // also write each class's
	Scored        bool // compare the answers with any labels that the input has
}

// Predicted is what came of a Prediction.
type Predicted struct {
	Rows int // of a grid, its cells that have values
	study.Tally
	Score *apply.Score // nil unless it was scored
	Notes []string
}

// CheckPrediction refuses a name that promises a format in which answers are not written.
func CheckPrediction(path string) error {
	if isGridName(path) {
		return nil
	}
	return CheckCSV(path)
}

// Write writes the answers in the format that the path's extension names: CSV, NetCDF or GeoTIFF.
func (p Prediction) Write(ctx context.Context, s *study.Study, path string) (*Predicted, error) {
	if err := CheckPrediction(path); err != nil {
		return nil, err
	}
	if err := safefile.Spare(path, append(s.Inputs(), p.Input.File)...); err != nil {
		return nil, err
	}
	predictor, err := s.Predictor(ctx, p.Model)
	if err != nil {
		return nil, err
	}
	predictor.Probabilities = p.Probabilities
	stream, err := apply.OpenStream(ctx, s, predictor, p.Input)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	if !p.Scored {
		stream.Match.Label = -1
	}
	result := &Predicted{Score: stream.NewScore()}
	switch {
	case !isGridName(path):
		err = safefile.Write(path, func(w io.Writer) error { return stream.WriteCSV(ctx, w, result.add) })
	case stream.Grid == nil:
		err = fmt.Errorf("%s is a table and not a grid, so the name of %s should end in .csv", stream.Title, filepath.Base(path))
	default:
		err = writeGrid(ctx, stream.Target, path, result.add)
	}
	if err != nil {
		return nil, err
	}
	result.Notes = slices.Concat(stream.Notes(), result.notes(stream.Noun()))
	return result, nil
}

func (p *Predicted) add(part *apply.Part) {
	p.Rows += part.Sheet.Rows
	p.Add(part.Answer.Tally)
	p.Score.Add(part)
}

// notes says what became of the rows, which go by the given noun.
func (p *Predicted) notes(noun string) (notes []string) {
	if p.Unclassified > 0 {
		notes = append(notes, "Left with an empty label: "+words.Count(p.Unclassified, noun)+" with a missing feature.")
	}
	if p.Filled > 0 {
		const format = "Classified with gaps filled: %s. The column %s says how many in each."
		notes = append(notes, fmt.Sprintf(format, words.Count(p.Filled, noun), study.FilledColumn))
	}
	if p.Unfamiliar > 0 {
		const format = "Marked as unfamiliar: %s unlike any that the model was trained on."
		notes = append(notes, fmt.Sprintf(format, words.Count(p.Unfamiliar, noun)))
	}
	if p.Score != nil {
		notes = append(notes, p.Score.Findings()...)
	}
	return notes
}
