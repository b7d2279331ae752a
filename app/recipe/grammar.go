package recipe

import (
	"reflect"

	"ecotone/ml/catalog"
)

// Grammar is all that a recipe can say: the general keys, and what the domains add to them.
type Grammar struct {
	Kinds     catalog.Catalog
	Tables    []AnyTable
	Labellers []string // the values of by under [labels]
}

// Table declares a table that a domain adds to recipes. The fields of T, by their toml tags, are its keys.
type Table[T any] struct {
	Key string
	// MakesLabels says that the table decides what the labels are. It is written before the steps,
	// and is emptied when a person chooses other labels.
	MakesLabels bool
	// Sources, if set, returns the table's data files, each under a name that is unique in the recipe.
	Sources func(t *T) map[string]*Source
	// Check, if set, reports what is wrong with the table, as far as that shows without the data.
	Check func(r Recipe, t T) error
}

// Of returns the table as a recipe has it. The caller must not change what it refers to.
func (t *Table[T]) Of(r Recipe) T { return *t.In(&r) }

// In returns the table for an edit to change.
func (t *Table[T]) In(r *Recipe) *T {
	value, ok := r.tables[t.Key].(*T)
	if !ok {
		panic("recipe: no domain declares the table " + t.Key)
	}
	return value
}

// AnyTable is a Table of any type.
type AnyTable interface {
	key() string
	blank() any
	makesLabels() bool
	sources(r *Recipe) map[string]*Source
	check(r Recipe) error
}

func (t *Table[T]) key() string       { return t.Key }
func (t *Table[T]) blank() any        { return new(T) }
func (t *Table[T]) makesLabels() bool { return t.MakesLabels }

func (t *Table[T]) sources(r *Recipe) map[string]*Source {
	if t.Sources == nil {
		return nil
	}
	return t.Sources(t.In(r))
}

func (t *Table[T]) check(r Recipe) error {
	if t.Check == nil {
		return nil
	}
	return t.Check(r, t.Of(r))
}

func (g *Grammar) blank() Recipe {
	r := Recipe{grammar: g, tables: map[string]any{}}
	for _, t := range g.Tables {
		r.tables[t.key()] = t.blank()
	}
	return r
}

// part is a top-level key of a recipe, with a pointer to its value.
type part struct {
	key   string
	value any
}

// parts returns what is written before the steps and the models, and what is written after them.
func (r *Recipe) parts() (before, after []part) {
	before = []part{{"data", &r.Data}}
	after = []part{{"validation", &r.Validation}}
	for _, t := range r.grammar.Tables {
		p := part{t.key(), r.tables[t.key()]}
		if t.makesLabels() {
			before = append(before, p)
		} else {
			after = append(after, p)
		}
	}
	before = append(before, part{"labels", &r.Labels})
	after = append(after, part{"apply", &r.Apply})
	after = append(after, part{"print", &r.Print}, part{"class", &r.Classes}, part{"figure", &r.Figures})
	return before, after
}

// document returns a struct with a field for each part, as the TOML library needs to read and write them strictly.
func document(parts []part) reflect.Value {
	fields := make([]reflect.StructField, len(parts))
	for i, p := range parts {
		fields[i] = reflect.StructField{
			Name: "Part_" + p.key,
			Type: reflect.TypeOf(p.value).Elem(),
			Tag:  reflect.StructTag(`toml:"` + p.key + `,omitempty"`),
		}
	}
	doc := reflect.New(reflect.StructOf(fields)).Elem()
	for i, p := range parts {
		doc.Field(i).Set(reflect.ValueOf(p.value).Elem())
	}
	return doc
}
