package study_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/grid"
	"ecotone/ml/mltest"
	"ecotone/ml/names"
	"ecotone/ml/read"
)

func builtinGrid(t *testing.T, name string) *grid.Memory {
	t.Helper()
	source := recipe.Source{File: recipe.Builtin + name}
	if source.Credit() == "" {
		t.Errorf("%s has no credit", name)
	}
	g, err := study.OpenGrid(t.Context(), source)
	mltest.OK(t, err)
	return mltest.Must(grid.Load(t.Context(), g))
}

func TestAtlasIsBuiltIn(t *testing.T) {
	atlas := builtinGrid(t, "atlas")
	holds := names.Of(atlas.Head.Variables, func(v grid.Variable) string { return v.Holds.String() })
	if got := fmt.Sprintf("%q", holds); got != `["in-situ temperature" "practical salinity" "bottom depth"]` {
		t.Errorf("got %s", got)
	}
	wet := 0
	for _, v := range atlas.Values[0] {
		if !math.IsNaN(float64(v)) {
			wet++
		}
	}
	if wet != 718_725 {
		t.Errorf("%d cells have a temperature", wet)
	}
	_, err := study.OpenGrid(t.Context(), recipe.Source{File: "builtin:woce-a03-bottles.csv"})
	if !errors.Is(err, read.ErrNotGrid) {
		t.Errorf("got %v", err)
	}
}

func TestBuiltinGridsEqualTheirSources(t *testing.T) {
	for name, file := range map[string]string{
		"atlas":           "ocean/embeddable/levitus-annual-1deg.nc",
		"climate-plus-3c": "climate/embeddable/climate-plus-3c.nc",
	} {
		g, err := read.OpenGrid(t.Context(), mltest.Shared(t, file), read.Options{})
		if err != nil {
			t.Skip(err)
		}
		got, want := builtinGrid(t, name), mltest.Must(grid.Load(t.Context(), g))
		mltest.OK(t, g.Close())
		for variable, values := range want.Values {
			for i, v := range values {
				a, b := float64(got.Values[variable][i]), float64(v)
				if math.IsNaN(a) != math.IsNaN(b) || math.Abs(a-b) > 1e-5 {
					t.Fatalf("%s: value %d of variable %d is %v, not %v", name, i, variable, a, b)
				}
			}
		}
	}
}
