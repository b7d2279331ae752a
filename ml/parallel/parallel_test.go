package parallel

import (
	"context"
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
	err := Oversubscribe(t.Context(), 50, func(i int) error {
		if i == 0 {
			panic("bug")
		}
		return fmt.Errorf("job %d", i)
	})
	if crash, ok := errors.AsType[*PanicError](err); !ok || crash.Value != "bug" {
		t.Errorf("got %v", err)
	}
}

func TestDetachedWorkIsLeftBehind(t *testing.T) {
	if got, err := Detached(t.Context(), func() int { return 7 }); got != 7 || err != nil {
		t.Errorf("got %d and %v", got, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if got, err := Detached(ctx, func() int { cancel(); <-t.Context().Done(); return 7 }); got != 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d and %v, want a cancellation", got, err)
	}
}

func TestTheLowestFailureIsReturnedEvenIfItComesLast(t *testing.T) {
	for workers := 2; workers <= 8; workers++ {
		lowest, otherFailed := errors.New("lowest"), make(chan struct{})
		err := AtMost(t.Context(), 50, workers, func(i int) error {
			switch i {
			case 3:
				<-otherFailed
				return lowest
			case 9:
				defer close(otherFailed)
				return errors.New("other")
			}
			return nil
		})
		if !errors.Is(err, lowest) {
			t.Errorf("%d workers: got %v", workers, err)
		}
	}
}

func TestNoJobStartsAfterAFailureOrACancellation(t *testing.T) {
	failure, started := errors.New("failure"), 0
	err := AtMost(t.Context(), 9, 1, func(int) error {
		started++
		return failure
	})
	if !errors.Is(err, failure) || started != 1 {
		t.Errorf("got %v after %d jobs", err, started)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := AtMost(ctx, 9, 3, func(int) error { return failure }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}
