package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/parallel"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Snapshot is all that must be stored of a study for it to open again without its files and without training.
type Snapshot struct {
	Recipe recipe.Recipe
	Files  map[string]File // by source
	// Elsewhere has the path of each source that is a grid, or a file that cannot be read.
	Elsewhere map[string]string
	Grids     map[string]string // those of them that are grids
	Partition *Partition        // if the recipe makes the labels
	Classes   []string          // nil if there are no rows to learn from
	Fits      []*ml.Fitted      // by candidate; nil where there is none
	// SchemasOfRows says that the fits know only the names of their variables, and take the rest from the rows.
	SchemasOfRows bool
	// Validations has the study's own, and then the shuffled one if the recipe asks for that too.
	Validations []Validation
}

// File is a source's table as it was read, with the roles that were guessed.
type File struct {
	Table      *table.Table
	Quantities []quantity.Quantity
}

// Validation is some folds, and what the candidates predicted in them.
type Validation struct {
	Split    *Split     // nil if it has not been made
	Outcomes []*Outcome // by candidate; nil where there is none
}

// Outcome is a candidate's held-out predictions, or why it has none.
type Outcome struct {
	Predicted     []int32
	Probabilities []float32
	Estimates     []float64
	Failure       string
}

// Snapshot returns the recipe, its data, and the models and scores that are known so far. It trains nothing.
func (s *Study) Snapshot(ctx context.Context) (*Snapshot, error) {
	rows, _ := s.Rows(ctx) // a study that cannot be trained yet is still worth keeping
	snap := &Snapshot{Recipe: s.portable(rows), Files: map[string]File{}, Elsewhere: map[string]string{}}
	snap.Grids = map[string]string{}
	if rows != nil {
		snap.Classes = rows.ClassNames()
	}
	for name, portable := range snap.Recipe.Sources() {
		source, file, err := s.stored(ctx, name)
		switch {
		case err == nil:
			snap.Files[name] = File{Table: file.Table, Quantities: file.Quantities}
			portable.Units = source.Units
			if source.HasLine() { // so that the line can still be moved
				snap.Elsewhere[name] = source.File
			}
		case name == recipe.DataSource:
			return nil, err
		case errors.Is(err, errIsGrid):
			snap.Elsewhere[name], snap.Grids[name] = source.File, source.File
		default: // another file that is missing must not cost the rest of the work
			snap.Elsewhere[name] = source.File
		}
	}
	if labeller := s.domains.Labeller(s.recipe.Labels.By); labeller != nil {
		snap.Partition, _ = labeller.Divide(s).Peek(s.cache)
	}
	candidates, err := s.recipe.Candidates()
	for _, c := range candidates {
		fitted, _ := s.fitStage(c.Pipeline).Peek(s.cache)
		snap.Fits = append(snap.Fits, fitted)
	}
	for _, v := range s.validations() {
		snap.Validations = append(snap.Validations, v.validation(candidates))
	}
	return snap, cmp.Or(err, ctx.Err())
}

func (s *Study) validation(candidates []recipe.Candidate) Validation {
	v := Validation{Outcomes: make([]*Outcome, len(candidates))}
	if split, err := s.split.Peek(s.cache); err == nil {
		v.Split = split
	}
	for i, c := range candidates {
		result, err := s.outcomeStage(c.Pipeline).Peek(s.cache)
		if err == nil {
			v.Outcomes[i] = &Outcome{
				Predicted: result.Predicted, Probabilities: result.Probabilities, Estimates: result.Estimates,
			}
		} else if !errors.Is(err, ErrPending) {
			v.Outcomes[i] = &Outcome{Failure: s.reword(err).Error()}
		}
	}
	return v
}

// portable returns the recipe with no folder of this machine in it, and with
// the label and the features spelled out, so that they never rest on a later guess.
func (s *Study) portable(rows *Rows) recipe.Recipe {
	return s.recipe.Edited(func(r *recipe.Recipe) {
		taken := map[string]stage.Key{}
		for _, name := range r.SourceNames() {
			source := r.Sources()[name]
			file, reading := source.FileName(), stage.KeyOf([]any{source.File, source.Edition})
			if other, ok := taken[file]; ok && other != reading {
				file = name + "-" + file
			}
			taken[file] = reading
			source.File = file
			if source.FeaturesFrom != "" {
				source.FeaturesFrom = filepath.Base(source.FeaturesFrom)
			}
		}
		if rows != nil {
			rows.settle(r)
		}
	})
}

// settle spells out in a recipe what was guessed in gathering the rows.
func (r *Rows) settle(to *recipe.Recipe) {
	for _, d := range r.Sheet.domains.list {
		if d.Settle != nil {
			d.Settle(r, to)
		}
	}
	if r.Sheet.Origin != nil {
		return
	}
	if len(to.Data.Features) == 0 {
		to.Data.Features = r.Data.Schema.Names()
	}
	to.Data.Missing = r.Missing
	if to.Labels.By == "" {
		to.Data.Label = r.Label
	}
}

// Restore returns the study of a snapshot, after checking that its parts fit together. It trains nothing.
func (ds *Domains) Restore(ctx context.Context, snap *Snapshot) (*Study, error) {
	s := ds.New(snap.Recipe)
	for name, source := range s.recipe.Sources() {
		if file, ok := snap.Files[name]; ok {
			sheet := &Sheet{Table: file.Table, Quantities: file.Quantities, ID: s.FileID(*source), domains: ds}
			ds.fileStage(*source).Pin(s.cache, sheet)
		}
	}
	if err := s.restorePartition(ctx, snap); err != nil {
		return nil, err
	}
	if snap.Classes == nil {
		return s, nil
	}
	rows, err := s.Rows(ctx)
	if err != nil {
		return nil, err
	}
	if !slices.Equal(rows.ClassNames(), snap.Classes) {
		return nil, errors.New("its classes do not match its data")
	}
	candidates, err := s.recipe.Candidates()
	if err != nil {
		return nil, err
	}
	for i, v := range s.validations() {
		if err := v.restoreValidation(ctx, rows, candidates, snap.Validations[i]); err != nil {
			return nil, err
		}
	}
	return s, s.restoreFits(rows, candidates, snap)
}

func (s *Study) restorePartition(ctx context.Context, snap *Snapshot) error {
	labeller, p := s.domains.Labeller(s.recipe.Labels.By), snap.Partition
	if labeller == nil || p == nil {
		return nil
	}
	names := p.Names
	if labeller.Names != nil {
		names, _ = labeller.Names(s.recipe.Labels)
	}
	sheet, err := s.Source(ctx, recipe.DataSource)
	if err != nil {
		return err
	}
	if !codesWithin(p.Of, sheet.Rows, ml.NoClass, len(names)) {
		return errors.New("its labels do not match its data")
	}
	labeller.Divide(s).Pin(s.cache, p)
	return nil
}

func (s *Study) restoreFits(rows *Rows, candidates []recipe.Candidate, snap *Snapshot) error {
	for i, fitted := range snap.Fits {
		if fitted == nil {
			continue
		}
		pipeline := candidates[i].Pipeline
		schema := rows.DataFor(pipeline.Model.Kind).Schema
		stored, given := fitted.Schema.Names(), schema.Names()
		// A domain's own input may have gained columns at its end, which an earlier fit does without.
		grown := pipeline.Model.Kind.Input != "" && len(given) > len(stored)
		if grown {
			given = given[:len(stored)]
		}
		if fitted.Classes != len(rows.Classes) || !slices.Equal(stored, given) {
			return fmt.Errorf("the model %s does not match its data", candidates[i])
		}
		if snap.SchemasOfRows || grown {
			fitted.Schema = schema
		}
		s.fitStage(pipeline).Put(s.cache, fitted, nil)
	}
	return nil
}

func (s *Study) restoreValidation(ctx context.Context, rows *Rows, candidates []recipe.Candidate, v Validation) error {
	if v.Split == nil {
		return nil
	}
	if err := v.Split.Folds.Validate(len(rows.Source)); err != nil {
		return err
	}
	if len(v.Split.Groups.Of) != len(rows.Source) {
		return errors.New("the held-out groups do not match the rows")
	}
	s.split.Put(s.cache, v.Split, nil)
	return parallel.For(ctx, len(v.Outcomes), func(i int) error {
		o, pipeline := v.Outcomes[i], candidates[i].Pipeline
		switch {
		case o == nil:
		case o.Failure != "":
			s.outcomeStage(pipeline).Put(s.cache, nil, errors.New(o.Failure))
		case !o.fits(rows, v.Split.Folds, pipeline):
			return fmt.Errorf("the scores of %s do not match its data", candidates[i])
		default:
			result := evaluate.NewResult(rows.Data.Y, o.Predicted, len(rows.Classes), v.Split.Folds)
			result.Probabilities = o.Probabilities
			result.Estimates = o.Estimates
			s.outcomeStage(pipeline).Put(s.cache, result, nil)
		}
		return nil
	})
}

// fits reports whether the outcome could be that of a pipeline on the rows.
func (o *Outcome) fits(rows *Rows, folds evaluate.Folds, p ml.Pipeline) bool {
	n, classes := len(rows.Source), len(rows.Classes)
	if o.Probabilities != nil && len(o.Probabilities) != n*classes {
		return false
	}
	if p.Model.Estimates() && (len(o.Estimates) != n || rows.Data.Targets == nil) {
		return false
	}
	if len(o.Predicted) != n {
		return false
	}
	scored := evaluate.Scored(folds, o.Predicted)
	return codesWithin(scored, len(scored), 0, classes)
}

// codesWithin reports whether there are so many codes, each from lowest up to but not including limit.
func codesWithin(codes []int32, length int, lowest int32, limit int) bool {
	outside := func(code int32) bool { return code < lowest || int(code) >= limit }
	return len(codes) == length && !slices.ContainsFunc(codes, outside)
}
