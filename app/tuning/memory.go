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
