package recipe

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"ecotone/assets"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
)

// Builtin starts the name of a data file that is built into the program.
const Builtin = "builtin:"

// DataSource is the name of the source to learn from.
const DataSource = "data"

// Source is a data file, with corrections to how it is read, columns to add to it, and the rows to use.
type Source struct {
	File string `toml:"file,omitempty"`
	read.Options
	Line
	Roles map[string]quantity.Quantity `toml:"roles,omitempty"` // by column name
	// FeaturesFrom is a grid, of whose variables each row takes the values at its place.
	FeaturesFrom string `toml:"features_from,omitempty"`

	Columns []Column `toml:"column,omitempty"`
	Filter
	// Edition tells apart readings of one file, which may have changed between them.
	Edition int64 `toml:"-"`
}

// FileName returns the file's name without its folder.
func (s Source) FileName() string { return filepath.Base(strings.TrimPrefix(s.File, Builtin)) }

// Paths returns the places in the source that name a file or a folder.
func (s *Source) Paths() []*string {
	if s.FeaturesFrom == "" {
		return []*string{&s.File}
	}
	return []*string{&s.File, &s.FeaturesFrom}
}

// Credit returns the words that must be shown with a built-in file, or "".
func (s Source) Credit() string {
	var credits []string
	for _, path := range s.Paths() {
		if name, builtin := strings.CutPrefix(*path, Builtin); builtin {
			credits = append(credits, assets.Credit(name))
		}
	}
	return strings.TrimSpace(strings.Join(credits, " "))
}

// PathFrom returns how a recipe or a study at one path names a file: from its own folder, if that can be done.
func PathFrom(from, file string) string {
	folder, err := filepath.Abs(filepath.Dir(from))
	if err != nil {
		return file
	}
	relative, err := filepath.Rel(folder, file)
	if err != nil { // as for a built-in file, or one on another drive
		return file
	}
	return filepath.ToSlash(relative)
}

var editions atomic.Int64

// Afresh returns the source as one that no study has read yet.
func (s Source) Afresh() Source {
	s.Edition = editions.Add(1)
	return s
}

// SetRole corrects a column's role, taking it from any column that had it alone.
func (s *Source) SetRole(column string, q quantity.Quantity) {
	if s.Roles == nil {
		s.Roles = map[string]quantity.Quantity{}
	}
	maps.DeleteFunc(s.Roles, func(name string, other quantity.Quantity) bool {
		return strings.EqualFold(name, column) || other.Role == q.Role && !q.Role.Repeatable()
	})
	s.Roles[column] = q
}

// SetDataRole is SetRole for the table to learn from. A new label stops being a feature.
func (r *Recipe) SetDataRole(column string, q quantity.Quantity) {
	isColumn := func(name string) bool { return strings.EqualFold(name, column) }
	r.Data.SetRole(column, q)
	if q.Role == quantity.Label {
		r.Labels = Labels{}
		r.Data.Label = column
		r.Data.Features = slices.DeleteFunc(r.Data.Features, isColumn)
	} else if isColumn(r.Data.Label) {
		r.Data.Label = ""
	}
}

// Sources returns the recipe's data files by name.
func (r *Recipe) Sources() map[string]*Source {
	sources := map[string]*Source{}
	for _, t := range r.grammar.Tables {
		maps.Copy(sources, t.sources(r))
	}
	for i := range r.Apply {
		sources[ApplySource(i)] = &r.Apply[i].Source
	}
	maps.DeleteFunc(sources, func(_ string, s *Source) bool { return s.File == "" })
	sources[DataSource] = &r.Data.Source
	return sources
}

// SourceNames returns the names of Sources, in order.
func (r Recipe) SourceNames() []string { return slices.Sorted(maps.Keys(r.Sources())) }
