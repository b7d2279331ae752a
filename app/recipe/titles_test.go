package recipe_test

import (
	"slices"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/recipe"
	"ecotone/ml/mltest"
	"ecotone/ml/names"
)

func TestCandidatesHaveTitlesThatTellThemApart(t *testing.T) {
	r := domain.Views.Studies.Grammar.New("rocks.csv")
	r.Models = []recipe.Entry{
		{Kind: "knn", Name: "knn", Params: map[string]any{"k": []any{3}}},
		{Kind: "knn", Name: "knn 2"},
		{Kind: "knn", Name: "all: knn"},
		{Kind: "knn", Name: "knn wide"},
		{Kind: "forest", Name: "all: forest", Params: map[string]any{"min_leaf": []any{4}}},
		{Kind: "svm", Name: "svm", Params: map[string]any{"scheme": []any{"ovr"}}},
		{Kind: "tree", Name: "tree"},
		{Kind: "lda", Name: "Decision tree"},
	}
	want := []string{
		"Nearest neighbours (k = 3)", "Nearest neighbours 2", "Nearest neighbours, preset", "knn wide",
		"Random forest (smallest leaf = 4)", "Support vector machine (scheme = one against the rest)",
		"tree", "Decision tree",
	}
	if got := names.Of(mltest.Must(r.Candidates()), recipe.Candidate.Title); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
