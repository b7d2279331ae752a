package apply_test

import (
	"testing"

	"ecotone/app/apply"
	"ecotone/app/recipe"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
)

// BenchmarkClassifyingTheAtlas converts and classifies 718,725 cells, with their confidence and familiarity.
func BenchmarkClassifyingTheAtlas(b *testing.B) {
	s := studytest.Waters().Edited(func(r *recipe.Recipe) {
		r.Apply = []recipe.Apply{{Source: recipe.Source{File: "builtin:atlas"}}}
	})
	p := mltest.Must(s.Predictor(b.Context(), mltest.Must(s.Model(b.Context(), "knn"))))
	target := mltest.Must(apply.Open(b.Context(), s, p, 0))
	for b.Loop() {
		mltest.OK(b, target.Each(b.Context(), func(*apply.Part) error { return nil }))
	}
}
