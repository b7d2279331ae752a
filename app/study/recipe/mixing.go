package recipe

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ecotone/ml/names"
)

// Mixing says of which source waters the section is a mixture. An edit replaces it whole.
type Mixing struct {
	Tracers []string           `toml:"tracers,omitempty"`        // columns of the training table, or else of the section
	Weights map[string]float64 `toml:"weights,inline,omitempty"` // by tracer; 1 where absent
	Sources []Water            `toml:"source,omitempty"`
}

// Water is a source water. Any tracer that it gives no value is the mean of the class of its name.
type Water struct {
	Name   string             `toml:"name"`
	Values map[string]float64 `toml:"values,inline,omitempty"` // by tracer
}

// IsSet reports whether the recipe asks for mixing.
func (m Mixing) IsSet() bool { return len(m.Tracers)+len(m.Weights)+len(m.Sources) > 0 }

// Weight returns a tracer's weight.
func (m Mixing) Weight(tracer string) float64 {
	if w, ok := m.Weights[tracer]; ok {
		return w
	}
	return 1
}

func (r Recipe) checkMixing() error {
	m := r.Mixing
	if m.IsSet() && len(m.Tracers) == 0 {
		return r.Blame("mixing", errors.New("mixing needs tracers, such as temperature and salinity"))
	}
	for j, name := range m.Tracers {
		if slices.ContainsFunc(m.Tracers[:j], func(other string) bool { return strings.EqualFold(other, name) }) {
			return r.Blame("mixing.tracers", fmt.Errorf("the tracer %s is listed twice", name))
		}
	}
	byTracer := func(key string, values map[string]float64) error {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if !slices.Contains(m.Tracers, name) {
				return r.Blame(key, names.Unknown("tracer", name, m.Tracers))
			}
		}
		return nil
	}
	for i, w := range m.Sources {
		key := fmt.Sprintf("mixing.source.%d", i)
		if strings.TrimSpace(w.Name) == "" || slices.ContainsFunc(m.Sources[:i], func(other Water) bool { return strings.EqualFold(other.Name, w.Name) }) {
			return r.Blame(key, fmt.Errorf("each source needs a name of its own, and %q is blank or taken", w.Name))
		}
		if err := byTracer(key+".values", w.Values); err != nil {
			return err
		}
	}
	return byTracer("mixing.weights", m.Weights)
}
