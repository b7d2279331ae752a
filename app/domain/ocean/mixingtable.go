package ocean

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/ml/names"
)

// Mixing is the recipe's table of that name.
var Mixing = &recipe.Table[MixingTable]{Key: "mixing", Check: checkMixing}

// SetMixing replaces a recipe's sources and tracers.
func SetMixing(r *recipe.Recipe, m MixingTable) {
	*Mixing.In(r) = m
	r.Set(mixingName, sourcesOption, nil) // so that new ones show
}

// MixingTable says of which source waters the section is a mixture.
type MixingTable struct {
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
func (m MixingTable) IsSet() bool { return len(m.Tracers)+len(m.Weights)+len(m.Sources) > 0 }

// Weight returns a tracer's weight.
func (m MixingTable) Weight(tracer string) float64 {
	if w, ok := m.Weights[tracer]; ok {
		return w
	}
	return 1
}

func checkMixing(_ recipe.Recipe, m MixingTable) error {
	if m.IsSet() && len(m.Tracers) == 0 {
		return recipe.At("mixing", errors.New("mixing needs tracers, such as temperature and salinity"))
	}
	for j, name := range m.Tracers {
		if slices.ContainsFunc(m.Tracers[:j], func(other string) bool { return strings.EqualFold(other, name) }) {
			return recipe.At("mixing.tracers", fmt.Errorf("the tracer %s is listed twice", name))
		}
	}
	byTracer := func(key string, values map[string]float64) error {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if !slices.Contains(m.Tracers, name) {
				return recipe.At(key, names.Unknown("tracer", name, m.Tracers))
			}
		}
		return nil
	}
	for i, w := range m.Sources {
		key := fmt.Sprintf("mixing.source.%d", i)
		if strings.TrimSpace(w.Name) == "" || slices.ContainsFunc(m.Sources[:i], func(other Water) bool { return strings.EqualFold(other.Name, w.Name) }) {
			return recipe.At(key, fmt.Errorf("each source needs a name of its own, and %q is blank or taken", w.Name))
		}
		if err := byTracer(key+".values", w.Values); err != nil {
			return err
		}
	}
	return byTracer("mixing.weights", m.Weights)
}
