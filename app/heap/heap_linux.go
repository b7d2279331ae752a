package heap

import (
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// prepare calls weigh, and then asks for huge pages under the next part of the
// heap. It does so by allocating that part, advising the kernel, and freeing it untouched.
func prepare(weigh func()) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	weigh()
	_ = unix.Madvise(make([]byte, 384<<20), unix.MADV_HUGEPAGE) // a kernel without them refuses
	runtime.GC()
}

// AvoidPauses gives up huge pages, for a program that must answer at once. The collector
// stops it until every thread has paused, which none can while such a page is cleared for it.
func AvoidPauses() { _ = unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0) }
