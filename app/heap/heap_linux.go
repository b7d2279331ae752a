package heap

import (
	"runtime"
	"runtime/debug"
	"syscall"
)

// prepare calls weigh, and then asks for huge pages under the next part of the
// heap. It does so by allocating that part, advising the kernel, and freeing it untouched.
func prepare(weigh func()) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	weigh()
	_ = syscall.Madvise(make([]byte, 384<<20), syscall.MADV_HUGEPAGE) // a kernel without them refuses
	runtime.GC()
}
