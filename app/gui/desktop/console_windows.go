//go:build !headless

package desktop

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// closeOwnConsole closes the console that Windows opens for a double-click. One that a shell shares stays.
func closeOwnConsole() {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	var process uint32
	if attached, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&process)), 1); attached == 1 {
		_, _, _ = kernel.NewProc("FreeConsole").Call() // at worst the console stays
	}
}
