package parallel

import (
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestBlocksCoverEachItemOnce(t *testing.T) {
	for _, n := range []int{0, 1, 8, 9, 100} {
		visits := make([]int, n)
		err := Blocks(t.Context(), n, 8, func(lo, hi int) error {
			for i := lo; i < hi; i++ {
				visits[i]++
			}
			return nil
		})
		if err != nil || !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Errorf("got %v, %v", visits, err)
		}
	}
}

func TestTheFirstFailureIsReturnedEvenIfAPanic(t *testing.T) {
	err := Few(t.Context(), 50, func(i int) error {
		if i == 0 {
			panic("bug")
		}
		return fmt.Errorf("job %d", i)
	})
	if crash, ok := errors.AsType[*PanicError](err); !ok || crash.Value != "bug" {
		t.Errorf("got %v", err)
	}
}
