//go:build !headless

package desktop

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// favourMainThread lowers the priority of every other thread, so that the window answers during training.
// Go's later threads inherit that from these, and the graphics driver's inherit the main thread's.
func favourMainThread() {
	const nicer = 10
	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		if id, err := strconv.Atoi(thread.Name()); err == nil && id != os.Getpid() {
			_ = unix.Setpriority(unix.PRIO_PROCESS, id, nicer) // at worst the window is slower to answer
		}
	}
}
