package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
)

// styledSpec is the rows with the names and colours that the recipe gives their classes, on which no model depends.
type styledSpec struct {
	Rows   stage.Stage[*Rows]
	Styles []recipe.ClassStyle
	Own    []string // the classes that the recipe itself makes
}

func (s *Study) styledStage() stage.Stage[*Rows] {
	return stage.New(styledSpec{Rows: s.rows, Styles: s.recipe.Classes, Own: ownClasses(s.recipe)})
}

// Compute passes over a style for a class that is not there, since an edit may have removed it.
func (s styledSpec) Compute(ctx context.Context, c *stage.Cache) (*Rows, error) {
	plain, err := s.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	rows := *plain
	rows.Classes = slices.Clone(plain.Classes)
	colorOwn(rows.Classes, ownColors(s.Own, s.Styles))
	for _, style := range s.Styles {
		i := slices.IndexFunc(rows.Classes, func(c Class) bool { return c.Label == style.Label })
		if i < 0 {
			continue
		}
		class := &rows.Classes[i]
		class.Name = cmp.Or(style.Name, class.Name)
		if color, ok := style.RGB(); ok {
			class.Color = color
		}
	}
	names := rows.ClassNames()
	for i, name := range names {
		if slices.Index(names, name) != i {
			return nil, recipe.At("class.0", fmt.Errorf("two classes would both be called %q", name))
		}
	}
	return &rows, nil
}
