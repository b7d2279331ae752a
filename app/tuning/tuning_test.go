package tuning

import (
	"context"
	"errors"
	"math"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"ecotone/ml/parallel"
)

func TestTheLeastKnownLimitCounts(t *testing.T) {
	unknown := func() (uint64, error) { return 0, memlimit.ErrNoLimit }
	if got := least(memlimit.Limit(8), unknown, memlimit.Limit(5), memlimit.Limit(9)); got != 5 {
		t.Errorf("got %v, want 5", got)
	}
	if got := least(unknown); !math.IsInf(got, 1) {
		t.Errorf("got %v, want no limit", got)
	}
}

func TestMemoryLimitHeedsTheRuntime(t *testing.T) {
	const limit = 100 << 20
	usual := debug.SetMemoryLimit(limit)
	defer debug.SetMemoryLimit(usual)
	if got := MemoryLimit(); got != limit {
		t.Errorf("got %v, want %v", got, limit)
	}
}

func TestSpareThreadsAreNotForJobs(t *testing.T) {
	cores := parallel.Cores()
	restore := SpareThreads()
	if parallel.Cores() != cores || runtime.GOMAXPROCS(0) <= cores {
		t.Errorf("%d cores became %d, with %d threads", cores, parallel.Cores(), runtime.GOMAXPROCS(0))
	}
	restore()
	if runtime.GOMAXPROCS(0) != cores {
		t.Errorf("%d threads are left for %d cores", runtime.GOMAXPROCS(0), cores)
	}
}

func TestYieldingReturnsAPanic(t *testing.T) {
	err := Yielding(t.Context(), func(context.Context) error { panic("bug") })
	if crash, ok := errors.AsType[*parallel.PanicError](err); !ok || crash.Value != "bug" {
		t.Errorf("got %v", err)
	}
}

func TestSpareMemoryLastsUntilItsLastCallerEnds(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	first, second := SpareMemory(), SpareMemory()
	first()
	during := debug.SetGCPercent(20)
	second()
	if after := debug.SetGCPercent(100); during != 20 || after != 100 {
		t.Errorf("the percentage was %d, and then %d", during, after)
	}
}
