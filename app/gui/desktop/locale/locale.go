// Package locale keeps Fyne from printing an error under the C locale, as on
// servers, where it would soil the output of every command.
//
// Fyne reads the locale while it is initialised. This package comes first
// because it needs only the standard library and its import path sorts earlier.
package locale

import (
	"cmp"
	"os"
	"strings"
)

func init() {
	name, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), "C"), ".")
	if name == "C" || name == "POSIX" {
		_ = os.Unsetenv("LC_ALL") // at worst the message shows
		_ = os.Setenv("LC_MESSAGES", "en_US.UTF-8")
	}
}
