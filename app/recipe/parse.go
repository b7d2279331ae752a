package recipe

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ecotone/ml"
	"ecotone/ml/names"
)

// MaxBytes is the size of the largest recipe.
const MaxBytes = 1 << 20

// Load reads and checks a recipe file.
func (g *Grammar) Load(path string) (Recipe, error) {
	f, err := os.Open(path)
	if err != nil {
		return Recipe{}, err
	}
	defer f.Close()
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return Recipe{}, err
	}
	return g.Read(f, filepath.Base(path), folder)
}

// Read reads and checks a recipe. Its files are relative to folder, which may be Builtin.
func (g *Grammar) Read(from io.Reader, name, folder string) (Recipe, error) {
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(from, MaxBytes+1), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return Recipe{}, fmt.Errorf("%s: %w", name, err)
	}
	if len(text) > MaxBytes {
		return Recipe{}, fmt.Errorf("%s is over %d bytes, too large for a recipe", name, MaxBytes)
	}
	r := g.blank()
	if err := r.decode(name, text); err != nil {
		return Recipe{}, err
	}
	for _, source := range r.Sources() {
		for _, path := range source.Paths() {
			switch {
			case *path == "" || isRooted(*path) || strings.HasPrefix(*path, Builtin):
			case folder == Builtin:
				*path = Builtin + *path
			default:
				*path = filepath.Join(folder, *path)
			}
		}
	}
	return r, r.Check()
}

// isRooted reports whether a path starts at the top of a disk. On Windows, one that names no drive is not absolute.
func isRooted(path string) bool { return filepath.IsAbs(path) || os.IsPathSeparator(path[0]) }

// decode fills a blank recipe from the text of a file.
func (r *Recipe) decode(file string, text []byte) (err error) {
	var steps, models []map[string]any // their keys depend on their kinds
	before, after := r.parts()
	parts := slices.Concat(before, []part{{"step", &steps}, {"model", &models}}, after)
	doc := document(parts)
	decoder := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields()
	if err := decoder.Decode(doc.Addr().Interface()); err != nil {
		return explain(origin{file: file}, doc.Type(), err)
	}
	for i, p := range parts {
		reflect.ValueOf(p.value).Elem().Set(doc.Field(i))
	}
	r.origin = newOrigin(file, text)
	if r.Steps, err = r.entries("step", steps); err != nil {
		return err
	}
	if r.Models, err = r.entries("model", models); err != nil {
		return err
	}
	for i := range r.Models {
		if r.Models[i].Name == "" {
			r.Models[i].Name = r.FreeName(r.Models[i].Kind)
		}
	}
	return nil
}

// entries checks the tables of steps or of models, which lie under the dotted key at.
func (r Recipe) entries(at string, tables []map[string]any) ([]Entry, error) {
	var entries []Entry
	for i, fields := range tables {
		e, err := r.entry(fmt.Sprintf("%s.%d", at, i), strings.HasSuffix(at, "step"), fields)
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func (r Recipe) entry(at string, isStep bool, fields map[string]any) (Entry, error) {
	kind, ok := fields["kind"].(string)
	if !ok {
		err := errors.New(`every step and model needs a kind, such as kind = "standard" or kind = "knn"`)
		return Entry{}, r.Blame(at, err)
	}
	decl, err := r.Declaration(kind, isStep)
	if err != nil {
		return Entry{}, r.Blame(at+".kind", err)
	}
	valid := []string{"kind", "name", "step", "alone", "chosen"}
	if isStep {
		valid = []string{"kind", "columns"}
	}
	valid = append(valid, names.Of(decl.Params, func(p ml.Param) string { return p.Name })...)
	e := Entry{Kind: decl.Name}
	for _, written := range slices.Sorted(maps.Keys(fields)) {
		i, err := names.Find(decl.Name+" key", written, valid)
		if err != nil {
			return e, r.Blame(at+"."+written, err)
		}
		switch key, value := valid[i], fields[written]; key {
		case "kind":
		case "name":
			if e.Name, ok = value.(string); !ok {
				err = errors.New("name must be text in quotes")
			}
		case "alone":
			e.Alone, err = truth(key, value)
		case "chosen":
			e.Chosen, err = truth(key, value)
		case "columns":
			if e.Columns, ok = ListOf[string](value); !ok {
				err = errors.New("columns must be a list of names in quotes")
			}
		case "step":
			tables, ok := ListOf[map[string]any](value)
			if !ok {
				err = errors.New("a model's own steps start with [[model.step]]")
			} else if e.Steps, err = r.entries(at+".step", tables); err != nil {
				return e, err
			}
		default:
			value, err = accept(decl, key, value)
			e.SetParam(key, value)
		}
		if err != nil {
			return e, r.Blame(at+"."+written, err)
		}
	}
	return e, nil
}

func truth(key string, value any) (bool, error) {
	on, ok := value.(bool)
	if !ok {
		return false, errors.New(key + " must be true or false")
	}
	return on, nil
}

// Declaration returns what a kind of step, or else of model, says about itself.
func (r Recipe) Declaration(kind string, isStep bool) (*ml.Declaration, error) {
	if isStep {
		k, err := r.Kinds().Step(kind)
		if err != nil {
			return nil, err
		}
		return &k.Declaration, nil
	}
	k, err := r.Kinds().Model(kind)
	if err != nil {
		return nil, err
	}
	return &k.Declaration, nil
}

// accept checks a parameter's value, or each in a list of them.
func accept(decl *ml.Declaration, name string, value any) (any, error) {
	p, err := decl.Param(name)
	if err != nil {
		return nil, err
	}
	list, searched := value.([]any)
	if !searched {
		return p.Accept(value)
	}
	if len(list) == 0 {
		return nil, fmt.Errorf("the list for %s is empty", name)
	}
	accepted := make([]any, len(list))
	for i, v := range list {
		if accepted[i], err = p.Accept(v); err != nil {
			return nil, err
		}
	}
	return accepted, nil
}

// ListOf returns a TOML value as a list of T. A lone T is a list of one.
func ListOf[T any](value any) ([]T, bool) {
	if lone, ok := value.(T); ok {
		return []T{lone}, true
	}
	switch v := value.(type) {
	case []T:
		return v, true
	case []any:
		list := make([]T, len(v))
		for i, item := range v {
			var ok bool
			if list[i], ok = item.(T); !ok {
				return nil, false
			}
		}
		return list, true
	}
	return nil, false
}
