package ocean

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"ecotone/app/recipe"
)

// TransectTable says which casts are the section, and how they are gridded.
type TransectTable struct {
	recipe.Source // with no file, the section is the study's own table

	Occupation string `toml:"occupation,omitempty"`
	Compare    string `toml:"compare,omitempty"` // a second occupation
	Leg        string `toml:"leg,omitempty"`

	// These are as in ocean.Gridding.
	Bridge      float64 `toml:"bridge,omitempty"`
	Carry       float64 `toml:"carry,omitempty"`
	SmoothAlong float64 `toml:"smooth_along,omitempty"`
	SmoothDown  float64 `toml:"smooth_down,omitempty"`
}

// Transect is the recipe's section.
var Transect = &recipe.Table[TransectTable]{
	Key: SectionSource,
	Sources: func(t *TransectTable) map[string]*recipe.Source {
		return map[string]*recipe.Source{SectionSource: &t.Source}
	},
	Check: checkTransect,
}

// distance is a key of the table that holds one.
type distance struct {
	key, label string
	value      *float64
}

func (t *TransectTable) distances() []distance {
	return []distance{
		{"bridge", "Bridge up to (km)", &t.Bridge},
		{"carry", "Carry down (m)", &t.Carry},
		{"smooth_along", "Smooth along (km)", &t.SmoothAlong},
		{"smooth_down", "Smooth down (m)", &t.SmoothDown},
	}
}

func checkTransect(_ recipe.Recipe, t TransectTable) error {
	if t.File == "" && !isBlank(t.Source) {
		return recipe.At(SectionSource, errors.New(`the section has no file; it needs file = "…"`))
	}
	if key, err := t.CheckRows(); err != nil {
		return recipe.At(SectionSource+"."+key, err)
	}
	for _, d := range t.distances() {
		if !(*d.value >= 0) || math.IsInf(*d.value, 1) {
			return recipe.At(SectionSource+"."+d.key, fmt.Errorf("%s must be a distance, of 0 or more", d.key))
		}
	}
	return nil
}

// isBlank reports whether a source says nothing that needs a file of its own, as a filter does not.
func isBlank(s recipe.Source) bool {
	s.Filter = recipe.Filter{}
	return reflect.ValueOf(s).IsZero()
}
