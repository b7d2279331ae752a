// Package apply puts a study's models to other tables and to grids: their answers, totals, scores and changes.
package apply

import (
	"context"
	"errors"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/ml/grid"
	"ecotone/ml/read"
)

// LacksFile is what a study lacks that has nothing to classify.
const LacksFile study.Lack = "there is nothing to classify yet; add a table or a grid"

// Input is new data, as it is read for a model.
type Input struct {
	Title string
	Model *study.Model
	// Sheet is the chosen rows of a table, or a sample of the cells of a grid.
	Sheet *study.Sheet
	// Grid is nil for a table.
	Grid *grid.Header

	study    *study.Study
	name     string // among the recipe's sources; empty if it is none of them
	settings recipe.Apply
	file     gridFile
	plain    *study.Sheet // of a grid: Sheet before its formulas

	// once says that it serves one job, to which it hands on the grid that it sampled, with the chunks that are inflated.
	once    bool
	sampled grid.Grid
}

// Read reads a table, or the outline of a grid. name is that of its table in the recipe, for errors.
func Read(ctx context.Context, s *study.Study, model *study.Model, name string, a recipe.Apply) (*Input, error) {
	in := &Input{Title: a.Title(), Model: model, study: s, name: name, settings: a}
	err := in.readGrid(ctx)
	if errors.Is(err, read.ErrNotGrid) {
		err = in.readTable(ctx)
	}
	return in, s.Recipe().Locate(err)
}

func (in *Input) readTable(ctx context.Context) error {
	sheet, err := in.study.NewData(ctx, in.settings.Source)
	if err != nil {
		return err
	}
	if sheet, err = sheet.Computed(ctx, in.name, in.settings.Source); err != nil {
		return err
	}
	in.Sheet, err = sheet.Filtered(ctx, in.name, in.settings.Filter)
	return err
}

// Noun returns what the input has many of: "row" or "cell".
func (in *Input) Noun() string {
	if in.Grid != nil {
		return "cell"
	}
	return "row"
}

// Credit returns the words that must be shown with a built-in input, or "".
func (in *Input) Credit() string { return in.settings.Credit() }

// IsAveraged reports whether the input's steps of time have become twelve months.
func (in *Input) IsAveraged() bool {
	return in.Grid != nil && in.file.Months && len(in.Grid.Variables) >= 12
}

// Found returns, by feature, the first column that it is read from, or "" if none is found.
func (in *Input) Found(ctx context.Context) []string {
	found := make([]string, len(in.Model.Schema))
	match, unmatched := in.study.Match(ctx, in.Model, in.Sheet, in.settings.Match)
	for i := range found {
		var columns []int
		if unmatched == nil {
			columns, _ = match.Origin(i)
		} else if alone, err := in.Sheet.Bind(in.Model.Schema[i : i+1]); err == nil {
			columns = alone.Inputs
		}
		if len(columns) > 0 {
			found[i] = in.Sheet.Columns[columns[0]].Name
		}
	}
	return found
}

// Target is an input with a model that has found its features there. It is safe for concurrent use.
type Target struct {
	*Input
	Predictor *study.Predictor
	Match     *study.Match
	Rows      *study.Rows // that the model learnt from
}

// Bind finds a model's features in the input.
func (in *Input) Bind(ctx context.Context, p *study.Predictor) (*Target, error) {
	rows, err := in.study.Rows(ctx)
	if err != nil {
		return nil, err
	}
	match, err := in.study.Match(ctx, p.Model, in.Sheet, in.settings.Match)
	if err != nil && in.name != "" {
		err = in.study.Recipe().Blame(in.name, err)
	}
	if err != nil {
		return nil, err
	}
	return &Target{Input: in, Predictor: p, Match: match, Rows: rows}, nil
}

// Open reads the i'th file that a study's recipe applies its models to, and binds it.
func Open(ctx context.Context, s *study.Study, p *study.Predictor, i int) (*Target, error) {
	in, err := Read(ctx, s, p.Model, recipe.ApplySource(i), s.Recipe().Apply[i])
	if err != nil {
		return nil, err
	}
	in.Title = s.Recipe().AppliedTitles()[i]
	return in.Bind(ctx, p)
}

// OwnData returns the study's own table as a target, so that it is classified just as new data are.
func OwnData(ctx context.Context, s *study.Study, p *study.Predictor) (*Target, error) {
	sheet, err := s.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	settings := recipe.Apply{Source: s.Recipe().Data.Source}
	in := &Input{Title: "Training data", Model: p.Model, Sheet: sheet, study: s, settings: settings}
	in.name = recipe.DataSource
	return in.Bind(ctx, p)
}

// Notes returns what a person should know of how the input was read and matched.
func (t *Target) Notes() []string {
	return slices.Concat(t.Sheet.Notes, t.Match.Notes, t.Predictor.Notes)
}

// Key implements stage.Keyed, so that a stage's specification can hold a target.
func (t *Target) Key() string {
	settings := t.settings
	settings.Name = ""
	key := stage.KeyOf([]any{t.Predictor, settings, t.file, t.Sheet.ID, t.Sheet.Quantities, t.Match.Label})
	return string(key[:])
}

// result returns the result of a specification, which lasts as long as the fit that it holds.
func result[T any](ctx context.Context, t *Target, spec stage.Spec[T]) (T, error) {
	return study.Get(ctx, t.study, stage.Byproduct(spec))
}
