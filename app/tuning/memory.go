// Package tuning holds all that the program asks of Go's runtime and of the system. No result depends on it.
package tuning

import (
	"math"
	"runtime/debug"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// MemoryLimit returns the bytes that the machine has, or the fewer that a container or GOMEMLIMIT allows.
func MemoryLimit() float64 { return min(systemMemory(), float64(debug.SetMemoryLimit(-1))) }

var systemMemory = sync.OnceValue(func() float64 { return least(memlimit.FromSystem, memlimit.FromCgroup) })

// least returns the least limit among the providers that know of one.
func least(providers ...memlimit.Provider) float64 {
	limit := math.Inf(1)
	for _, provider := range providers {
		if bytes, err := provider(); err == nil {
			limit = min(limit, float64(bytes))
		}
	}
	return limit
}

// frugal counts the callers of SpareMemory that have not ended.
var frugal struct {
	sync.Mutex
	callers, usualPercent int
}

// SpareMemory collects garbage when the heap has grown by a fifth, and not when it has doubled, until restore is called.
// It suits long work on a stream, which holds large caches and few pointers.
func SpareMemory() (restore func()) {
	frugal.Lock()
	defer frugal.Unlock()
	if frugal.callers == 0 {
		frugal.usualPercent = debug.SetGCPercent(20)
	}
	frugal.callers++
	return func() {
		frugal.Lock()
		defer frugal.Unlock()
		frugal.callers--
		if frugal.callers == 0 {
			debug.SetGCPercent(frugal.usualPercent)
		}
	}
}
