package tuning

import (
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// UseHugePages asks for huge pages under the next 384 MB of the heap, and is called once, at the start. A quick model
// on a large table otherwise spends a third of its time on page faults. Go has no setting for this,
// so the memory is allocated, marked for the kernel, and freed untouched.
func UseHugePages() {
	const blocks, size = 48, 8 << 20 // Go clears a whole block if any of it has been used before
	usual := debug.SetGCPercent(-1)
	var block []byte
	for range blocks {
		block = make([]byte, size)
		_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // a kernel without them refuses
	}
	runtime.GC()
	runtime.KeepAlive(block) // it counts as in use, which spares a small heap its first few collections
	debug.SetGCPercent(usual)
}

// AvoidHugePages gives them up, for a program that must answer at once. The collector stops
// it until every thread has paused, which none can while such a page is cleared for it.
func AvoidHugePages() { _ = unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0) }
