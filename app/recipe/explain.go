package recipe

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"ecotone/ml/names"
)

// hints says what to do about the commonest TOML errors, by a phrase of each.
var hints = [][2]string{
	{"cannot store a table in", "steps and models start with double brackets: [[step]], [[model]]"},
	{"cannot store an array table in", "only steps and models start with double brackets"},
	{"escape", `write a path with / in place of \, or in single quotes`},
	{"U+00C2", "retype any no-break space, as pasted text may hold"}, // the parser names its first byte
	{"at start of value", `text needs straight quotes, as in kind = "knn"`},
}

// wanted describes the value of a key, by the kind of its field.
var wanted = map[reflect.Kind]string{
	reflect.String:  "text in quotes",
	reflect.Int:     "a whole number",
	reflect.Pointer: "a whole number",
	reflect.Float64: "a number",
	reflect.Bool:    "true or false",
	reflect.Slice:   `a list, as in ["a", "b"]`,
}

// explain rewords a TOML error with its line and, for an unknown key, the nearest valid one.
func explain(o origin, doc reflect.Type, err error) error {
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := strict.Errors[0].Position()
		if _, unknown := fieldAt(doc, strict.Errors[0].Key()); unknown != nil {
			err = unknown
		}
		return o.atLine(line, err)
	}
	failed, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %w", o.file, err)
	}
	line, _ := failed.Position()
	message := strings.TrimPrefix(failed.Error(), "toml: ")
	if rest, ok := strings.CutPrefix(message, "cannot decode TOML "); ok {
		found, _, _ := strings.Cut(rest, " into ")
		message = fmt.Sprintf("%s cannot be a TOML %s", strings.Join(failed.Key(), "."), found)
		if t, _ := fieldAt(doc, failed.Key()); wanted[t.Kind()] != "" && len(failed.Key()) > 1 {
			message += "; it must be " + wanted[t.Kind()]
		}
	} else if i := slices.IndexFunc(hints, func(h [2]string) bool { return strings.Contains(message, h[0]) }); i >= 0 {
		message += "; " + hints[i][1]
	}
	return o.atLine(line, errors.New(message))
}

// fieldAt follows a key through the fields of a document as far as it can, and reports the first part that is not one.
func fieldAt(t reflect.Type, key []string) (reflect.Type, error) {
	for ; len(key) > 0 && t.Kind() == reflect.Struct; key = key[1:] {
		fields := map[string]reflect.Type{}
		for _, f := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(f.Tag.Get("toml"), ","); name != "" && name != "-" {
				fields[name] = f.Type
			}
		}
		next, ok := fields[strings.ToLower(key[0])]
		if !ok {
			return t, names.Unknown("key", key[0], slices.Sorted(maps.Keys(fields)))
		}
		if t = next; len(key) > 1 && t.Kind() == reflect.Slice {
			t = t.Elem()
		}
	}
	return t, nil
}
