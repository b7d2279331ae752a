//go:build wine

package mltest

import _ "unsafe" // for linkname

// Wine 8 lacks the call by which os.RemoveAll deletes files, so every test with a temporary folder would fail.
// This is Go's own switch to the call that older versions of Windows have.
//
//go:linkname deleteAsOldWindows internal/syscall/windows.TestDeleteatFallback
var deleteAsOldWindows bool

func init() { deleteAsOldWindows = true }
