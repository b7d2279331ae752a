package safefile

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// rename replaces a file. Windows refuses while either is open, and a virus scanner or a program that copies
// to the cloud opens each new file for a moment, so it is tried for a second or two.
func rename(from, to string) error {
	const longestPause = time.Second
	for pause := 5 * time.Millisecond; ; pause *= 2 {
		err := os.Rename(from, to)
		if !isInUse(err) && !errors.Is(err, windows.ERROR_ACCESS_DENIED) {
			return err
		}
		if pause > longestPause {
			return errInUse // the old file could be written, and the new one made, so it is no matter of permission
		}
		time.Sleep(pause)
	}
}

func isInUse(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
