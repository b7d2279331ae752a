package tuning

import (
	"runtime"
	"syscall"
)

// nice leaves a thread a tenth of the usual share of a core. With much less, it is slow to
// reach a pause for the collector when other programs are busy, and the window waits with it.
const nice = 10

// lowerPriority gives the goroutine a thread of low priority. A priority cannot be raised
// again, so the thread stays locked, and ends with the goroutine.
func lowerPriority() {
	runtime.LockOSThread()
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), nice) // at worst the others wait longer
}
