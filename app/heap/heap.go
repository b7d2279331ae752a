// Package heap prepares the program's memory when it is imported, which is
// before most libraries fill their tables. A short command otherwise spends a
// fifth of its time on page faults and on collecting a heap that only grows.
package heap

import (
	"os"
	"runtime"
)

// ballast is never touched, so it takes no memory. The collector counts it as
// live, and so waits for that much more garbage.
var ballast []byte //nolint:unused // being held is its use

func init() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return // the user is in charge
	}
	var once []byte // puts off the first collection only, so that a short command has none
	prepare(func() { ballast, once = make([]byte, 24<<20), make([]byte, 16<<20) })
	runtime.KeepAlive(once)
}
