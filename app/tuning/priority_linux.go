package tuning

import (
	"runtime"
	"syscall"
)

// lowerPriority gives the goroutine a thread of low priority. A priority cannot be raised
// again, so the thread stays locked, and ends with the goroutine.
func lowerPriority() {
	const nice = 15
	runtime.LockOSThread()
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), nice) // at worst the others wait longer
}
