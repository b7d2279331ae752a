package parallel_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"ecotone/ml/parallel"
)

func TestInOrderUsesResultsInOrderUpToAFailure(t *testing.T) {
	broken := errors.New("broken")
	produce := func(i int) (int, error) {
		time.Sleep(time.Duration(i%3) * time.Millisecond)
		if i == 5 {
			return 0, broken
		}
		return i, nil
	}
	var used []int
	err := parallel.InOrder(t.Context(), 20, produce, func(i int) error {
		used = append(used, i)
		return nil
	})
	if !errors.Is(err, broken) || !slices.Equal(used, []int{0, 1, 2, 3, 4}) {
		t.Errorf("used %v, and gave %v", used, err)
	}
}
