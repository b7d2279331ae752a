// Package domain lists the fields of science that Ecotone knows, and opens studies that run with them.
package domain

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"

	"ecotone/app/archive"
	"ecotone/app/domain/casts"
	"ecotone/app/domain/climate"
	"ecotone/app/domain/events"
	"ecotone/app/domain/labels"
	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/assets"
)

// Views is every figure and table, and through its Studies all else that the domains add.
var Views = view.NewCatalog(
	casts.Domain,
	labels.Domain,
	ocean.Domain,
	climate.Domain,
	events.Domain,
)

// IsRecipe reports whether a path names a recipe.
func IsRecipe(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// IsData reports whether a path names neither a recipe nor a saved study.
func IsData(path string) bool { return !IsRecipe(path) && !archive.IsStudy(path) }

// Open returns the study in a saved study or a recipe, or a new study of a data file.
// Its notes say what a saved study has lost.
func Open(path string) (s *study.Study, notes []string, err error) {
	path, err = filepath.Abs(path)
	switch {
	case err != nil:
		return nil, nil, err
	case archive.IsStudy(path):
		return archive.Load(Views.Studies, path)
	case IsData(path):
		return Views.Studies.New(Views.Studies.Grammar.New(path)), nil, nil
	}
	r, err := Views.Studies.Grammar.Load(path)
	if err != nil {
		return nil, nil, err
	}
	return Views.Studies.New(r).WithUsualTrack(context.Background(), ocean.SectionSource), nil, nil
}

// OpenExample returns the study of a built-in example.
func OpenExample(e assets.Example) (*study.Study, error) {
	text, err := e.Recipe()
	if err != nil {
		return nil, err
	}
	r, err := Views.Studies.Grammar.Read(bytes.NewReader(text), e.Name, recipe.Builtin)
	if err != nil {
		return nil, err
	}
	return Views.Studies.New(r), nil
}
