// Package study runs recipes. The window and the commands both work through it.
//
// A [Study] is one recipe and whatever has been worked out from it so far.
// Each stage is computed when first asked for, and kept:
//
//	file → Sheet → Rows → Prepared → Model
//	                    ↘ Split → Leaderboard
package study

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"strings"

	"ecotone/app/study/recipe"
	"ecotone/assets"
	"ecotone/ml"
)

// Study is a recipe with its results. It is safe for concurrent use, and its recipe never changes.
type Study struct {
	recipe recipe.Recipe
	memo   *memo
	idle   bool
}

// ErrPending is what an idle study returns in place of training anything.
var ErrPending = errors.New("not trained yet")

// New returns the study of a recipe, with nothing worked out yet.
func New(r recipe.Recipe) *Study { return &Study{recipe: r, memo: newMemo()} }

// Extension ends the name of a saved study.
const Extension = ".ecotone"

// IsSaved reports whether a path names a saved study.
func IsSaved(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// IsRecipe reports whether a path names a recipe.
func IsRecipe(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// Open returns the study in a saved study or a recipe, or a new study of a data file.
func Open(path string) (*Study, error) {
	path, err := filepath.Abs(path)
	switch {
	case err != nil:
		return nil, err
	case IsSaved(path):
		return load(path)
	case !IsRecipe(path):
		return New(recipe.New(path)), nil
	}
	r, err := recipe.Load(path)
	if err != nil {
		return nil, err
	}
	return New(r), nil
}

// OpenExample returns the study of a built-in example.
func OpenExample(e assets.Example) (*Study, error) {
	text, err := e.Recipe()
	if err != nil {
		return nil, err
	}
	r, err := recipe.Read(bytes.NewReader(text), e.Name, recipe.Builtin)
	if err != nil {
		return nil, err
	}
	return New(r), nil
}

// Recipe returns the study's recipe. Change it only through its Edited method.
func (s *Study) Recipe() recipe.Recipe { return s.recipe }

// With returns the study of another recipe, which keeps every result that still holds.
func (s *Study) With(r recipe.Recipe) *Study {
	next := &Study{recipe: r}
	next.memo = s.memo.keep(next.liveKeys())
	return next
}

// WithFileOf is With, but the file under one key of Recipe.Sources is as another study has read it, which may be more recently.
func (s *Study) WithFileOf(r recipe.Recipe, key string, other *Study) *Study {
	next := s.With(r)
	if file := tableKey(*r.Sources()[key]); file != tableKey(r.Data.Source) {
		next.memo.slots[file] = other.memo.slot(file)
		if key == "windows" { // all that follows from the old file has the same keys
			maps.DeleteFunc(next.memo.slots, func(k string, _ *slot) bool { return strings.HasPrefix(k, next.sheetKey()) })
		}
	}
	return next
}

// Idle returns a view of s that trains nothing: where s would, it returns
// ErrPending. It sees each result as soon as s has it.
func (s *Study) Idle() *Study { return &Study{recipe: s.recipe, memo: s.memo, idle: true} }

// Holds reports whether the study holds a source's table from a study file, and so has no file to read again.
func (s *Study) Holds(source recipe.Source) bool { return s.memo.pinned(tableKey(source)) }

// Inputs returns the paths of the files that the study reads.
func (s *Study) Inputs() []string {
	var paths []string
	for _, source := range s.recipe.Sources() {
		paths = append(paths, source.File)
	}
	return paths
}

// Prepared returns the training rows after the steps that all models have,
// fitted on all rows and with the first value of any list.
func (s *Study) Prepared(ctx context.Context) (*ml.Prepared, error) {
	steps, err := s.recipe.SharedSteps()
	if err != nil {
		return nil, err
	}
	if _, err := s.Rows(ctx); err != nil {
		return nil, err
	}
	p, err := s.prepared(ctx, steps)
	return p, s.blame(recipe.Candidate{Pipeline: ml.Pipeline{Steps: steps}}, err)
}

func (s *Study) prepared(ctx context.Context, steps []ml.Step) (*ml.Prepared, error) {
	rows, err := s.Rows(ctx)
	if err != nil {
		return nil, err
	}
	return remember(ctx, s.memo, s.preparedKey(steps), func() (*ml.Prepared, error) {
		return ml.Prepare(ctx, rows.Data, steps, s.recipe.Validation.RandomSeed())
	})
}

// Is reports whether other is s, or an idle view of it.
func (s *Study) Is(other *Study) bool { return s.memo == other.memo }
