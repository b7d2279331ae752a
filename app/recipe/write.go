package recipe

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

// Text returns the recipe as TOML, in the order of its stages.
func (r Recipe) Text() ([]byte, error) {
	w := new(writer)
	before, after := r.parts()
	w.encode(document(before).Interface())
	w.entries("step", r.Steps)
	w.entries("model", r.Models)
	w.WriteByte('\n')
	w.encode(document(after).Interface())
	return append(bytes.TrimSpace(w.Bytes()), '\n'), w.err
}

// writer builds TOML, and keeps the first error.
type writer struct {
	bytes.Buffer
	err error
}

func (w *writer) encode(v any) {
	if w.err == nil {
		w.err = toml.NewEncoder(w).Encode(v)
	}
}

func (w *writer) entries(header string, entries []Entry) {
	for _, e := range entries {
		fmt.Fprintf(w, "\n[[%s]]\n", header)
		w.encode(map[string]any{"kind": e.Kind})
		if e.Name != "" && e.Name != e.Kind {
			w.encode(map[string]any{"name": e.Name})
		}
		w.encode(struct {
			Alone  bool `toml:"alone,omitempty"`
			Chosen bool `toml:"chosen,omitempty"`
		}{e.Alone, e.Chosen})
		if len(e.Columns) > 0 {
			w.encode(map[string]any{"columns": e.Columns})
		}
		for _, name := range slices.Sorted(maps.Keys(e.Params)) {
			w.encode(map[string]any{name: e.Params[name]})
		}
		w.entries(header+".step", e.Steps)
	}
}
