// Package study runs recipes. The window and the commands both work through it.
//
// A [Study] is one recipe and whatever has been worked out from it so far.
// Each stage is computed when first asked for, and kept:
//
//	sources → Sheet → Rows → Prepared → Model → Applied
//	                       ↘ Split → Leaderboard
package study

import (
	"context"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
)

// Study is a recipe with its results. It is safe for concurrent use, and its recipe never changes.
type Study struct {
	domains *Domains
	recipe  recipe.Recipe
	cache   *stage.Cache
	idle    bool

	sheet stage.Stage[*Sheet]
	rows  stage.Stage[*Rows] // before the recipe's names and colours
	split stage.Stage[*Split]
}

// ErrPending is what an idle study returns in place of training anything.
var ErrPending = stage.ErrPending

// New returns the study of a recipe, with nothing worked out yet.
func (ds *Domains) New(r recipe.Recipe) *Study {
	s := &Study{domains: ds, recipe: r, cache: new(stage.Cache)}
	s.sheet = s.sheetStage()
	s.rows = s.rowsStage()
	s.split = s.splitStage(r.Validation)
	return s
}

// Domains returns the domains that the study runs with.
func (s *Study) Domains() *Domains { return s.domains }

// Recipe returns the study's recipe. Change it only through its Edited method.
func (s *Study) Recipe() recipe.Recipe { return s.recipe }

// With returns the study of another recipe. It keeps every result of s that still holds, and any that the others have.
func (s *Study) With(r recipe.Recipe, others ...*Study) *Study {
	next := s.domains.New(r)
	next.cache = s.cache.Keep(next.wanted()...)
	for _, other := range others {
		next.cache.Borrow(other.cache)
	}
	return next
}

// Edited is With for the recipe after an edit.
func (s *Study) Edited(edit func(*recipe.Recipe)) *Study { return s.With(s.recipe.Edited(edit)) }

// Amended returns the study with whatever else the domains change because it was edited from another, and why.
func (s *Study) Amended(before *Study) (amended *Study, why []string) {
	for _, d := range s.domains.list {
		if d.Amend == nil {
			continue
		}
		if edit, reason := d.Amend(before, s); edit != nil {
			s = s.Edited(edit)
			why = append(why, reason)
		}
	}
	return s.withColorsOf(before), why
}

// wanted returns the last stages that the recipe asks for. All others are their ancestors or by-products.
func (s *Study) wanted() []stage.Any {
	stages := []stage.Any{s.styledStage()}
	for _, name := range s.recipe.SourceNames() {
		stages = append(stages, s.SourceStage(name))
	}
	steps, _ := s.recipe.SharedSteps() // a recipe with faults can ask for nothing more
	stages = append(stages, s.preparedStage(steps))
	return slices.Concat(stages, s.training())
}

// training returns the stages of the folds, the fits and the scores.
func (s *Study) training() []stage.Any {
	var stages []stage.Any
	candidates, _ := s.recipe.Candidates()
	for _, c := range candidates {
		stages = append(stages, s.fitStage(c.Pipeline))
	}
	for _, v := range s.validations() {
		stages = append(stages, v.split)
		for _, c := range candidates {
			stages = append(stages, v.outcomeStage(c.Pipeline))
		}
	}
	return stages
}

// TrainingKey is equal for studies whose models and scores are the same.
func (s *Study) TrainingKey() stage.Key {
	return stage.KeyOf([]any{s.training(), s.recipe.ModelNames()})
}

// Idle returns a view of s that trains nothing: where s would, it returns
// ErrPending. It sees each result as soon as s has it.
func (s *Study) Idle() *Study {
	idle := *s
	idle.idle = true
	return &idle
}

// Is reports whether other is s, or an idle view of it.
func (s *Study) Is(other *Study) bool { return s.cache == other.cache }

// Get returns a stage's result, which the study keeps. An error names the line of the recipe that is at fault.
func Get[T any](ctx context.Context, s *Study, of stage.Stage[T]) (T, error) {
	value, err := of.Get(ctx, s.cache)
	return value, s.recipe.Locate(err)
}

// Has reports whether the study has worked out a stage already.
func Has[T any](s *Study, of stage.Stage[T]) bool { return of.Known(s.cache) }
