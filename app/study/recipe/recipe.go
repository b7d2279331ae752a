// Package recipe reads, checks and writes recipes: what a study does, as a value.
package recipe

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"ecotone/ml/earth/seawater"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
)

// Recipe says what to do: data, steps, models and validation.
type Recipe struct {
	Data       Data                `toml:"data"`
	Windows    Windows             `toml:"windows,omitempty"`
	Labels     Labels              `toml:"labels,omitempty"`
	Steps      []Entry             `toml:"-"`
	Models     []Entry             `toml:"-"`
	Validation Validation          `toml:"validation,omitempty"`
	Transect   Source              `toml:"transect,omitempty"`
	Mixing     Mixing              `toml:"mixing,omitempty"`
	Forecast   Source              `toml:"forecast,omitempty"` // an event study's weather so far this season
	Print      Print               `toml:"print,omitempty"`
	Classes    []ClassStyle        `toml:"class,omitempty"`
	Figures    map[string]Settings `toml:"figure,omitempty"`

	origin origin
}

// Builtin starts the name of a data file that is built into the program.
const Builtin = "builtin:"

// Source is a data file, and corrections to how it is read.
type Source struct {
	File string `toml:"file,omitempty"`
	read.Options
	Roles map[string]quantity.Quantity `toml:"roles,omitempty"` // by column name
}

// Name returns the file's name without its folder.
func (s Source) Name() string { return filepath.Base(strings.TrimPrefix(s.File, Builtin)) }

// Data is the table to learn from.
type Data struct {
	Source
	Label      string              `toml:"label,omitempty"`       // default: the column whose role is label
	Features   []string            `toml:"features,omitempty"`    // names or globs
	KeepCase   bool                `toml:"keep_case,omitempty"`   // labels that differ only in letter case are different classes
	ClassOrder []string            `toml:"class_order,omitempty"` // labels to put first
	Sample     int                 `toml:"sample,omitempty"`      // learn from and score about this many random rows only
	Derive     []quantity.Quantity `toml:"derive,omitempty"`      // columns to compute, such as potential temperature
	Groups     []Group             `toml:"group,omitempty"`
}

// Validation says which rows are held out together. With no way named, the safest is chosen.
type Validation struct {
	Folds        int     `toml:"folds,omitempty"`
	Seed         *int64  `toml:"seed,omitempty"`
	Group        string  `toml:"group,omitempty"`
	BlockDegrees float64 `toml:"block_degrees,omitempty"`
	FoldColumn   string  `toml:"fold_column,omitempty"`
	Shuffle      bool    `toml:"shuffle,omitempty"`
	// AlsoShuffled adds the accuracy in shuffled folds, to show how much those flatter.
	AlsoShuffled bool `toml:"also_shuffled,omitempty"`
}

// DefaultFolds is the number of folds where a recipe gives none.
const DefaultFolds = 5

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
func New(file string) Recipe {
	return Recipe{
		Data:   Data{Source: Source{File: file}},
		Steps:  []Entry{{Kind: "standard"}},
		Models: []Entry{{Kind: "knn", Name: "knn", Params: map[string]any{"k": 5}}, {Kind: "tree", Name: "tree", Params: map[string]any{"depth": 10}}},
	}
}

// Edited returns a changed copy of r. The edit may alter anything in place but the values of parameters and settings.
func (r Recipe) Edited(edit func(*Recipe)) Recipe {
	r.origin = origin{} // its lines no longer apply
	for _, source := range r.allSources() {
		source.Roles, source.Units = cloneMap(source.Roles), maps.Clone(source.Units)
	}
	r.Data.Derive, r.Classes = slices.Clone(r.Data.Derive), slices.Clone(r.Classes)
	r.Labels = r.Labels.clone()
	r.Data.Features, r.Data.Groups = slices.Clone(r.Data.Features), slices.Clone(r.Data.Groups)
	r.Steps, r.Models = cloneEntries(r.Steps), cloneEntries(r.Models)
	r.Figures = cloneMap(r.Figures)
	for name, settings := range r.Figures {
		r.Figures[name] = maps.Clone(settings)
	}
	edit(&r)
	return r
}

// cloneMap is maps.Clone with a result that can be assigned to.
func cloneMap[M ~map[string]V, V any](m M) M {
	clone := make(M, len(m))
	maps.Copy(clone, m)
	return clone
}

func cloneEntries(entries []Entry) []Entry {
	entries = slices.Clone(entries)
	for i := range entries {
		e := &entries[i]
		e.Columns, e.Params, e.Steps = slices.Clone(e.Columns), cloneMap(e.Params), cloneEntries(e.Steps)
	}
	return entries
}

// ToggleDerived adds a derived column, or removes it, from the features too.
func (r *Recipe) ToggleDerived(q quantity.Quantity) {
	i := slices.Index(r.Data.Derive, q)
	if i < 0 {
		r.Data.Derive = append(r.Data.Derive, q)
		return
	}
	r.Data.Derive = slices.Delete(r.Data.Derive, i, i+1)
	r.Data.Features = slices.DeleteFunc(r.Data.Features, func(name string) bool { return name == seawater.ColumnName(q) })
}

// Set records one choice for a figure, or removes it if the value is nil.
func (r *Recipe) Set(figure, option string, value any) {
	r.Figures[figure] = cloneMap(r.Figures[figure])
	if r.Figures[figure][option] = value; value == nil {
		delete(r.Figures[figure], option)
	}
}

// Sources returns the recipe's files, by the name of their table in it.
func (r *Recipe) Sources() map[string]*Source {
	sources := r.allSources()
	maps.DeleteFunc(sources, func(key string, s *Source) bool { return s.File == "" && key != "data" })
	return sources
}

func (r *Recipe) allSources() map[string]*Source {
	return map[string]*Source{"data": &r.Data.Source, "windows": r.Windows.Source(), "transect": &r.Transect, "forecast": &r.Forecast}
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
