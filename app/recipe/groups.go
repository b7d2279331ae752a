package recipe

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
)

// Group is columns that are picked, transformed and plotted as one.
type Group struct {
	Name    string   `toml:"name"`
	Columns []string `toml:"columns"` // names, globs or runs such as "2..13"
	Holds   Holds    `toml:"holds,omitempty"`
}

// Holds says what a group of twelve months measures.
type Holds string

// What a group can hold.
const (
	Celsius            Holds = "temperature"
	Tenths             Holds = "temperature in tenths"
	Fahrenheit         Holds = "temperature in fahrenheit"
	Kelvin             Holds = "temperature in kelvin"
	Precipitation      Holds = "precipitation" // millimetres a month
	Inches             Holds = "precipitation in inches"
	DailyPrecipitation Holds = "precipitation in mm/day"
)

// IsTemperature reports whether the group holds temperature, in any unit.
func (h Holds) IsTemperature() bool { return strings.HasPrefix(string(h), string(Celsius)) }

// IsPrecipitation reports whether the group holds precipitation, in any unit.
func (h Holds) IsPrecipitation() bool { return strings.HasPrefix(string(h), string(Precipitation)) }

// Unit returns the unit of the group's values, as package quantity spells it.
func (h Holds) Unit() string {
	if h == Precipitation {
		return quantity.Millimetres
	}
	if _, unit, ok := strings.Cut(string(h), " in "); ok {
		return unit
	}
	return quantity.Celsius
}

// HoldsIn returns what a group holds whose values are in a unit, or "" if that is the unit of none.
func HoldsIn(unit string) Holds {
	wanted, known := quantity.ParseUnit(unit)
	for _, h := range AllHolds() {
		if own, _ := quantity.ParseUnit(Holds(h).Unit()); known && own == wanted {
			return Holds(h)
		}
	}
	return ""
}

// AllHolds lists what a group can hold.
func AllHolds() []string {
	all := []Holds{Celsius, Tenths, Fahrenheit, Kelvin, Precipitation, Inches, DailyPrecipitation}
	return names.Of(all, func(h Holds) string { return string(h) })
}

// Expand replaces each name of a group with the group's columns.
func (r Recipe) Expand(patterns []string) []string {
	var expanded []string
	for _, pattern := range patterns {
		if i := r.groupIndex(pattern); i >= 0 {
			expanded = append(expanded, r.Data.Groups[i].Columns...)
		} else {
			expanded = append(expanded, pattern)
		}
	}
	return expanded
}

// RemoveGroup removes a group. Whatever named it names its columns instead.
func (r *Recipe) RemoveGroup(i int) {
	only := Recipe{Data: Data{Groups: r.Data.Groups[i : i+1]}}
	r.Data.Features = only.Expand(r.Data.Features)
	expand := func(steps []Entry) {
		for s := range steps {
			steps[s].Columns = only.Expand(steps[s].Columns)
		}
	}
	expand(r.Steps)
	for _, m := range r.Models {
		expand(m.Steps)
	}
	r.Data.Groups = slices.Delete(r.Data.Groups, i, i+1)
}

func (r Recipe) checkGroups() error {
	for i, g := range r.Data.Groups {
		var err error
		switch {
		case strings.TrimSpace(g.Name) == "" || r.groupIndex(g.Name) != i:
			err = errors.New("each group needs a name of its own")
		case len(g.Columns) == 0:
			err = fmt.Errorf("the group %s needs columns", g.Name)
		case g.Holds != "" && !slices.Contains(AllHolds(), string(g.Holds)):
			err = names.Unknown("content of a group", string(g.Holds), AllHolds())
		}
		if err != nil {
			return r.Blame(fmt.Sprintf("data.group.%d", i), err)
		}
	}
	return nil
}

// groupIndex returns the index of the first group of that name, in any letter case, or -1.
func (r Recipe) groupIndex(name string) int {
	return slices.IndexFunc(r.Data.Groups, func(g Group) bool { return strings.EqualFold(g.Name, name) })
}
