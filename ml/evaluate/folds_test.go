package evaluate

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/mltest"
)

func TestGroupsNeverStraddleFolds(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		groups, count := rapid.SliceOfN(rapid.IntRange(0, 20), 1, 80).Draw(t, "groups"), rapid.IntRange(2, 6).Draw(t, "folds")
		folds, err := Grouped(groups, count, rapid.Uint64().Draw(t, "seed"))
		if (err != nil) != (distinct(groups) < count) || err == nil && distinct(folds.Of) != count {
			t.Fatalf("got %v, %v", folds, err)
		}
		for row, fold := range folds.Of {
			if fold != folds.Of[slices.Index(groups, groups[row])] {
				t.Fatalf("group %d straddles folds", groups[row])
			}
		}
	})
}

func TestShuffledDealsEachClassEvenly(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		y := rapid.SliceOfN(rapid.Int32Range(0, 3), 4, 80).Draw(t, "classes")
		for class, byFold := range NewConfusion(y, mltest.Must(Shuffled(y, 4, rapid.Uint64().Draw(t, "seed"))).Of, 4) {
			if slices.Max(byFold)-slices.Min(byFold) > 1 {
				t.Fatalf("class %d is dealt as %v", class, byFold)
			}
		}
	})
}

func TestGivenFoldsAscend(t *testing.T) {
	if got := mltest.Must(Given([]int32{9, 2, 9, 5})); !slices.Equal(got.Of, []int32{2, 0, 2, 1}) || got.Count != 3 {
		t.Errorf("got %v", got)
	}
}

func TestImpossibleFoldsAreRefused(t *testing.T) {
	y := []int32{0, 1, 0}
	mltest.Refused(t, mltest.Err(Shuffled(y, 0, 1)), "from 2 to")
	mltest.Refused(t, mltest.Err(Grouped(y, 1, 1)), "from 2 to")
	mltest.Refused(t, mltest.Err(Given(y[:1])), "from 2 to")
	mltest.Refused(t, mltest.Err(Shuffled(y, 4, 1)), "4 folds need 4 rows")
	mltest.Refused(t, mltest.Err(Search{Data: mltest.Blobs(3, 1, 2, 1), Folds: Folds{Of: []int32{0, 1, 2}, Count: 2}}.Run(t.Context(), nil)), "do not match")
}

// distinct counts the different values.
func distinct[T comparable](values []T) int {
	seen := map[T]bool{}
	for _, v := range values {
		seen[v] = true
	}
	return len(seen)
}
