package study

import (
	"context"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/plots/palette"
)

// ownColors returns the colour of each class that a recipe itself makes, by its name in lower case.
// A class takes the colour of its place in the recipe, so that adding another changes none.
// If a style has given that colour to another class, it takes the first that is free.
func ownColors(names []string, styles []recipe.ClassStyle) map[string]color.NRGBA {
	colors, taken := map[string]color.NRGBA{}, map[color.NRGBA]bool{}
	for _, style := range styles {
		if c, ok := style.RGB(); ok && slices.Contains(names, style.Label) {
			colors[strings.ToLower(style.Label)] = c
			taken[c] = true
		}
	}
	usual := palette.ClassColors(2 * len(names))
	for i, name := range names {
		if _, styled := colors[strings.ToLower(name)]; styled {
			continue
		}
		c := usual[i]
		if taken[c] {
			c = usual[slices.IndexFunc(usual, func(c color.NRGBA) bool { return !taken[c] })]
		}
		colors[strings.ToLower(name)] = c
		taken[c] = true
	}
	return colors
}

// colorOwn gives classes their own colours. Any other, such as one that merges some, takes the first that is left.
func colorOwn(classes []Class, own map[string]color.NRGBA) {
	if len(own) == 0 {
		return
	}
	taken := slices.Collect(maps.Values(own))
	left := slices.DeleteFunc(palette.ClassColors(len(own)+len(classes)), func(c color.NRGBA) bool {
		return slices.Contains(taken, c)
	})
	given := map[color.NRGBA]bool{} // classes may differ only in letter case
	for i, class := range classes {
		c, has := own[strings.ToLower(class.Label)]
		if !has || given[c] {
			c, left = left[0], left[1:]
		}
		classes[i].Color = c
		given[c] = true
	}
}

// ownClasses returns the names of the classes that a recipe itself makes, in its order.
func ownClasses(r recipe.Recipe) []string {
	if !r.Labels.OnDiagram() && r.Labels.By != recipe.ByRules {
		return nil
	}
	return r.Labels.DistinctNames()
}

// withColorsOf returns the study with the colours that its classes had in another, if an edit has moved them.
func (s *Study) withColorsOf(before *Study) *Study {
	old, now := ownClasses(before.recipe), ownClasses(s.recipe)
	if len(old) == len(now) || before.recipe.Labels.By != s.recipe.Labels.By { // a class that is renamed stays in place
		return s
	}
	was, is := ownColors(old, before.recipe.Classes), ownColors(now, s.recipe.Classes)
	var kept []Class
	moved := false
	for _, name := range now {
		if c, existed := was[strings.ToLower(name)]; existed {
			kept = append(kept, Class{Label: name, Color: c})
			moved = moved || c != is[strings.ToLower(name)]
		}
	}
	if !moved {
		return s
	}
	return s.Edited(func(r *recipe.Recipe) { stateColors(r, kept) })
}

// WithColorsByName returns the study with the colours of format 1, in which all classes took them in order of name.
func (s *Study) WithColorsByName(ctx context.Context) *Study {
	if ownClasses(s.recipe) == nil {
		return s
	}
	plain, err := s.rows.Get(ctx, s.cache)
	if err != nil {
		return s // it has no classes yet
	}
	return s.Edited(func(r *recipe.Recipe) { stateColors(r, plain.Classes) })
}

// stateColors writes the colours of some classes into a recipe, unless it states them already.
func stateColors(r *recipe.Recipe, classes []Class) {
	for _, class := range classes {
		i := slices.IndexFunc(r.Classes, func(style recipe.ClassStyle) bool { return style.Label == class.Label })
		if i < 0 {
			i = len(r.Classes)
			r.Classes = append(r.Classes, recipe.ClassStyle{Label: class.Label})
		}
		if c := class.Color; r.Classes[i].Color == "" {
			r.Classes[i].Color = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
		}
	}
}
