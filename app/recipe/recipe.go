// Package recipe reads, checks and writes recipes: what a study does, as a value.
package recipe

import (
	"fmt"
	"slices"

	"github.com/tiendc/go-deepcopy"

	"ecotone/ml/catalog"
	"ecotone/ml/quantity"
)

// Recipe says what to do: data, steps, models and validation. Domains add tables of their own to it.
type Recipe struct {
	Data       Data
	Labels     Labels
	Steps      []Entry
	Models     []Entry
	Validation Validation
	Apply      []Apply
	Print      Print
	Classes    []ClassStyle
	Figures    map[string]Settings

	tables  map[string]any // a pointer to each of the grammar's tables, by its key
	grammar *Grammar       `copy:"-"`
	origin  origin         `copy:"-"`
}

// Data is the table to learn from.
type Data struct {
	Source
	Label      string              `toml:"label,omitempty"`       // default: the column whose role is label
	Features   []string            `toml:"features,omitempty"`    // names or globs
	Missing    Missing             `toml:"missing,omitempty"`     // default: by how many rows would be lost
	KeepCase   bool                `toml:"keep_case,omitempty"`   // labels that differ only in letter case differ
	ClassOrder []string            `toml:"class_order,omitempty"` // labels to put first
	Sample     int                 `toml:"sample,omitempty"`      // use about this many random rows only
	Derive     []quantity.Quantity `toml:"derive,omitempty"`      // columns to compute from the others
	Groups     []Group             `toml:"group,omitempty"`
	Merge      map[string][]string `toml:"merge,omitempty"` // by the name of a class, the labels that it stands for
}

// Missing says what becomes of a row that lacks a feature.
type Missing string

// The ways to treat such a row.
const (
	Fill Missing = "fill"
	Drop Missing = "drop"
)

// Validation says which rows are held out together. With no way named, the safest is chosen.
type Validation struct {
	Folds        int     `toml:"folds,omitempty"`
	Seed         *int64  `toml:"seed,omitempty"`
	Group        string  `toml:"group,omitempty"`
	BlockDegrees float64 `toml:"block_degrees,omitempty"`
	BlockKm      float64 `toml:"block_km,omitempty"`
	FoldColumn   string  `toml:"fold_column,omitempty"`
	Shuffle      bool    `toml:"shuffle,omitempty"`
	// PastOnly predicts each of the last years from earlier ones alone. Folds is then the number of those years.
	PastOnly bool `toml:"past_only,omitempty"`
	// AlsoShuffled adds the accuracy in shuffled folds, to show how much those flatter.
	AlsoShuffled bool `toml:"also_shuffled,omitempty"`
}

// DefaultFolds is the number of folds where a recipe gives none.
const DefaultFolds = 5

// WithNoWay returns v without its choice of what to hold out.
func (v Validation) WithNoWay() Validation {
	return Validation{Folds: v.Folds, Seed: v.Seed, AlsoShuffled: v.AlsoShuffled}
}

// RandomSeed returns the seed of the folds and of every random step and model.
func (v Validation) RandomSeed() uint64 {
	if v.Seed == nil {
		return 1
	}
	return uint64(*v.Seed)
}

// Entry is one step or model.
type Entry struct {
	Kind    string
	Name    string         // of a model
	Columns []string       // of a step
	Params  map[string]any // a value, or a []any of values to search
	Steps   []Entry        // of a model: its own, after the recipe's
	Alone   bool           // of a model: it skips the recipe's steps
	Chosen  bool           // of a model: it answers when none is named
}

// Settings is the choices made for one figure.
type Settings map[string]any

// New returns the recipe for a data file that has just been opened.
func (g *Grammar) New(file string) Recipe {
	r := g.blank()
	r.Data.File = file
	r.Steps = []Entry{{Kind: "standard"}}
	r.Models = []Entry{
		{Kind: "knn", Name: "knn", Params: map[string]any{"k": 5}},
		{Kind: "tree", Name: "tree", Params: map[string]any{"depth": 10}},
	}
	return r
}

// Kinds returns the kinds of step and model that the recipe can name.
func (r Recipe) Kinds() catalog.Catalog { return r.grammar.Kinds }

// Edited returns a changed copy of r. The copy shares nothing with r, so the edit may alter anything in place.
func (r Recipe) Edited(edit func(*Recipe)) Recipe {
	var next Recipe
	if err := deepcopy.Copy(&next, &r); err != nil {
		panic(fmt.Sprintf("recipe: a table holds what is not plain data: %v", err))
	}
	next.grammar = r.grammar
	if next.Figures == nil {
		next.Figures = map[string]Settings{}
	}
	edit(&next)
	return next
}

// SetParam sets a parameter of the step or model, or removes it if the value is nil.
func (e *Entry) SetParam(name string, value any) {
	e.Params = assigned(e.Params, name, value)
}

// Set records one choice for a figure, or removes it if the value is nil.
func (r *Recipe) Set(figure, option string, value any) {
	r.Figures[figure] = assigned(r.Figures[figure], option, value)
}

// assigned returns m, which may be nil, with a value set or with a nil one removed.
func assigned(m map[string]any, key string, value any) map[string]any {
	if m == nil {
		m = map[string]any{}
	}
	m[key] = value
	if value == nil {
		delete(m, key)
	}
	return m
}

// ModelNames returns the name of each model.
func (r Recipe) ModelNames() []string {
	all := make([]string, len(r.Models))
	for i, m := range r.Models {
		all[i] = m.Name
	}
	return all
}

// Chosen returns the name of the model that a person has adopted, or "".
func (r Recipe) Chosen() string {
	if i := slices.IndexFunc(r.Models, func(m Entry) bool { return m.Chosen }); i >= 0 {
		return r.Models[i].Name
	}
	return ""
}

// StepsOf returns all the steps of a model.
func (r Recipe) StepsOf(model Entry) []Entry {
	if model.Alone {
		return slices.Clone(model.Steps)
	}
	return slices.Concat(r.Steps, model.Steps)
}

// FreeName returns base, numbered if a model has that name already.
func (r Recipe) FreeName(base string) string {
	name := base
	for n := 2; slices.Contains(r.ModelNames(), name); n++ {
		name = fmt.Sprintf("%s %d", base, n)
	}
	return name
}

// ReplaceModel adds a model that has only its own steps, in place of any of the same name.
func (r *Recipe) ReplaceModel(name string, m Entry) {
	m.Name = name
	m.Alone = true
	r.Models = slices.DeleteFunc(r.Models, func(old Entry) bool { return old.Name == name })
	r.Models = append(r.Models, m)
}
