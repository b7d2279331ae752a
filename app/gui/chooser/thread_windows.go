package chooser

import (
	"runtime"

	"golang.org/x/sys/windows"
)

// holdThread keeps the goroutine on one thread with COM started, as the shell's dialogs need, until release.
func holdThread() (release func()) {
	runtime.LockOSThread()
	started := windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED) == nil
	return func() {
		if started {
			windows.CoUninitialize()
		}
		runtime.UnlockOSThread()
	}
}
