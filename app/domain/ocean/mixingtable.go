package ocean

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/ml/names"
)

// WatersSource is the name of the table of source waters among a recipe's sources.
const WatersSource = "mixing.table"

// Mixing is the recipe's table of that name.
var Mixing = &recipe.Table[MixingTable]{
	Key: "mixing", Check: checkMixing,
	Sources: func(m *MixingTable) map[string]*recipe.Source {
		return map[string]*recipe.Source{WatersSource: &m.Table}
	},
}

// SetMixing replaces a recipe's sources and tracers.
func SetMixing(r *recipe.Recipe, m MixingTable) {
	*Mixing.In(r) = m
	r.Set(mixingName, sourcesOption, nil) // so that new ones show
}

// Where in its class a source lies.
const (
	AtExtremes = "extremes"
	AtMeans    = "means"
)

// MixingTable says of which source waters the section is a mixture.
type MixingTable struct {
	Tracers []string           `toml:"tracers,omitempty"`        // of the training table, or else of the section
	Weights map[string]float64 `toml:"weights,inline,omitempty"` // by tracer; 1 where absent
	// Remineralisation has the ratio in which decay changes each tracer that it does change.
	Remineralisation map[string]float64 `toml:"remineralisation,inline,omitempty"`
	Start            string             `toml:"start,omitempty"`  // default: AtExtremes
	Table            recipe.Source      `toml:"table,omitempty"`  // one or more rows for each source
	Sources          []Water            `toml:"source,omitempty"` // default: all those of Table
}

// Water is a source water. A tracer that it gives no value takes one from the table, or else the class, of its name.
type Water struct {
	Name   string             `toml:"name"`
	Values map[string]float64 `toml:"values,inline,omitempty"` // by tracer
	Spread map[string]float64 `toml:"spread,inline,omitempty"` // the standard deviation of a value, by tracer
	// It takes part only within these, each from the first to just short of the second.
	Depth  []float64 `toml:"depth,omitempty"`
	Sigma0 []float64 `toml:"sigma0,omitempty"`
}

// IsSet reports whether the recipe asks for mixing.
func (m MixingTable) IsSet() bool {
	return len(m.Tracers)+len(m.Weights)+len(m.Remineralisation)+len(m.Sources) > 0 || m.Table.File != ""
}

// Weight returns a tracer's weight.
func (m MixingTable) Weight(tracer string) float64 {
	if w, ok := m.Weights[tracer]; ok {
		return w
	}
	return 1
}

// keepMeans leaves the sources of a format-1 study where they were.
func keepMeans(r *recipe.Recipe) {
	if m := Mixing.In(r); m.IsSet() && m.Start == "" {
		m.Start = AtMeans
	}
}

func checkMixing(_ recipe.Recipe, m MixingTable) error {
	if m.IsSet() && len(m.Tracers) == 0 {
		return recipe.At("mixing", errors.New("mixing needs tracers, such as temperature and salinity"))
	}
	if starts := []string{AtExtremes, AtMeans}; m.Start != "" && !slices.Contains(starts, m.Start) {
		return recipe.At("mixing.start", names.Unknown("start", m.Start, starts))
	}
	for j, name := range m.Tracers {
		if slices.ContainsFunc(m.Tracers[:j], func(other string) bool { return strings.EqualFold(other, name) }) {
			return recipe.At("mixing.tracers", fmt.Errorf("the tracer %s is listed twice", name))
		}
	}
	for i, w := range m.Sources {
		key := fmt.Sprintf("mixing.source.%d", i)
		isNamesake := func(other Water) bool { return strings.EqualFold(other.Name, w.Name) }
		if strings.TrimSpace(w.Name) == "" || slices.ContainsFunc(m.Sources[:i], isNamesake) {
			return recipe.At(key, fmt.Errorf("each source needs a name of its own, and %q is blank or taken", w.Name))
		}
		err := cmp.Or(
			m.checkTracers(key+".values", w.Values),
			m.checkTracers(key+".spread", w.Spread),
			checkBounds(key+".depth", w.Depth, "depth = [500, 1500]"),
			checkBounds(key+".sigma0", w.Sigma0, "sigma0 = [27.2, 27.8]"))
		if err != nil {
			return err
		}
	}
	return cmp.Or(
		m.checkTracers("mixing.weights", m.Weights),
		m.checkTracers("mixing.remineralisation", m.Remineralisation))
}

// checkTracers refuses a value for anything but a tracer.
func (m MixingTable) checkTracers(key string, values map[string]float64) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(m.Tracers, name) {
			return recipe.At(key, names.Unknown("tracer", name, m.Tracers))
		}
		if math.IsNaN(values[name]) {
			return recipe.At(key, fmt.Errorf("%s needs a number, not nan", name))
		}
	}
	return nil
}

// checkBounds refuses all but none, or two that rise.
func checkBounds(key string, bounds []float64, example string) error {
	if len(bounds) == 0 || len(bounds) == 2 && bounds[0] < bounds[1] {
		return nil
	}
	return recipe.At(key, errors.New("limits are the lesser and then the greater, as in "+example))
}
