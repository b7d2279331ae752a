//go:build !linux && !windows && !(darwin && cgo)

package chooser

import (
	"context"
	"errors"
)

// HasSystem reports whether the system has dialogs for files.
func HasSystem(context.Context) bool { return false }

// System fails, since the system has no dialogs.
func System(context.Context, any, Request) (string, error) { return "", errors.ErrUnsupported }
