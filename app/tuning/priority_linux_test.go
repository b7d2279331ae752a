package tuning

import (
	"context"
	"slices"
	"syscall"
	"testing"

	"ecotone/ml/parallel"
)

func TestOnlyYieldingJobsHaveALowPriority(t *testing.T) {
	niceness := func(ctx context.Context) (least, most int) {
		var of [8]int
		if err := parallel.AtMost(ctx, len(of), len(of), func(i int) (err error) {
			of[i], err = syscall.Getpriority(syscall.PRIO_PROCESS, 0)
			of[i] = 20 - of[i] // as the system call gives it
			return err
		}); err != nil {
			t.Error(err)
		}
		return slices.Min(of[:]), slices.Max(of[:])
	}
	_, usual := niceness(t.Context())
	_ = Yielding(t.Context(), func(ctx context.Context) error {
		if least, _ := niceness(ctx); least < nice {
			t.Errorf("a yielding job has a niceness of %d", least)
		}
		return nil
	})
	if _, most := niceness(t.Context()); most != usual {
		t.Errorf("a later job has a niceness of %d, not %d", most, usual)
	}
}
