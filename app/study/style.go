package study

import (
	"cmp"
	"fmt"
	"slices"

	"ecotone/app/study/recipe"
)

// classOrder returns the labels that the recipe puts first. An event study's classes keep the order of their days.
func (s *Study) classOrder() []string {
	if s.recipe.IsEventStudy() {
		return nil
	}
	return s.recipe.Data.ClassOrder
}

// putFirst moves the classes with the given labels to the front, in that order. Each keeps its colour.
func (r *Rows) putFirst(labels []string) {
	place := func(c Class) int {
		if i := slices.Index(labels, c.Label); i >= 0 {
			return i
		}
		return len(labels)
	}
	before := slices.Clone(r.Classes)
	slices.SortStableFunc(r.Classes, func(a, b Class) int { return cmp.Compare(place(a), place(b)) })
	moved := make([]int32, len(before))
	for i, c := range before {
		moved[i] = int32(slices.Index(r.Classes, c))
	}
	for row, class := range r.Data.Y {
		r.Data.Y[row] = moved[class]
	}
}

// styled returns the rows with the names and colours that the recipe gives their classes.
// A style for a class that is not there is passed over, since an edit may have removed it.
func (r *Rows) styled(styles []recipe.ClassStyle) (*Rows, error) {
	next := *r
	next.Classes = slices.Clone(r.Classes)
	for _, style := range styles {
		if i := slices.IndexFunc(r.Classes, func(c Class) bool { return c.Label == style.Label }); i >= 0 {
			c := &next.Classes[i]
			c.Name = cmp.Or(style.Name, c.Name)
			if color, ok := style.RGB(); ok {
				c.Color = color
			}
		}
	}
	names := next.ClassNames()
	for i, name := range names {
		if slices.Index(names, name) != i {
			return nil, fmt.Errorf("two classes would both be called %q", name)
		}
	}
	return &next, nil
}
