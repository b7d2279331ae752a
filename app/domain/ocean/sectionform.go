package ocean

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/names"
)

// nothing is the choice of no second occupation.
const nothing = "nothing"

func chooseAlong(form *view.Form) ocean.Along {
	ways := []ocean.Along{ocean.Automatic, ocean.Latitude, ocean.Longitude, ocean.Distance, ocean.Time}
	choices := names.Of(ways, func(a ocean.Along) string { return string(a) })
	return ocean.Along(form.Axis("along", "Along", choices[0], choices))
}

// chooseCourse offers the section's occupations and legs, if it has several, and its horizontal axis.
// The first two are kept under [transect], since every figure and table of the section shares them.
func chooseCourse(ctx context.Context, form *view.Form) (ocean.Along, error) {
	along := chooseAlong(form)
	c, err := courseOf(ctx, form.Study, along)
	if err != nil {
		return along, err
	}
	choice := func(key, label, value string, choices []string, set func(*TransectTable, string)) {
		if !slices.Contains(choices, value) {
			choices = append(choices, value)
		}
		option := view.Option{Name: key, Label: label, Value: value, Choices: choices, MovesAxes: true}
		form.Shared(SectionSource, option, func(r *recipe.Recipe, value any) {
			name, _ := value.(string)
			set(Transect.In(r), name)
		})
	}
	if len(c.occupations) > 1 {
		all := names.Of(c.occupations, partName)
		choice("occupation", "Occupation", c.occupation.name, all, func(t *TransectTable, name string) {
			if t.Compare == name {
				t.Compare = c.occupation.name
			}
			if name != c.occupation.name { // its stations have other names
				t.Leg = ""
			}
			t.Occupation = name
		})
		others := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return name == c.occupation.name })
		choice("compare", "Compare with", cmp.Or(c.compared.name, nothing), append([]string{nothing}, others...),
			func(t *TransectTable, name string) {
				t.Compare = name
				if name == nothing {
					t.Compare = ""
				}
			})
	}
	legs := slices.Compact(append(names.Of(c.legs, partName), Everything))
	form.Unless(len(legs) == 1 && c.leg.name == Everything, func() {
		choice("leg", "Leg", c.leg.name, legs, func(t *TransectTable, name string) { t.Leg = name })
	})
	return along, nil
}

// chooseGridding offers the distances of the gridding, which are kept under [transect] too.
func chooseGridding(form *view.Form) {
	table := Transect.Of(form.Study.Recipe())
	form.Fold("Gridding", func() {
		for i, d := range table.distances() {
			given := []float64{}
			if *d.value != 0 {
				given = append(given, *d.value)
			}
			option := view.Option{Name: d.key, Label: d.label, Value: given, Count: 1}
			form.Shared(SectionSource, option, func(r *recipe.Recipe, value any) {
				typed, _ := value.([]float64)
				*Transect.In(r).distances()[i].value = floats.Sum(typed)
			})
		}
	})
}
