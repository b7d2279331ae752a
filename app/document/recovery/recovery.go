// Package recovery keeps a copy of unsaved work, and finds the copies that a crash or a kill left behind.
package recovery

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"ecotone/app/archive"
	"ecotone/app/safefile"
	"ecotone/app/study"
)

// Copy is one window's folder for its unsaved study. It is locked for as long as the process lives, and so a
// folder that can be locked was left behind.
type Copy struct {
	folder string
	lock   *flock.Flock
	About
}

// About says what a copy is of.
type About struct {
	Name   string
	Path   string   // where the study was last saved; empty if it never was, and perhaps relative in an old copy
	Digest string   // of the file at Path when it was last read or written; empty in an old copy
	Inputs []string // the files that the study was made from
	Saved  time.Time
}

const aboutFile = "about.json"

func locked(folder string) (*Copy, bool) {
	c := &Copy{folder: folder, lock: flock.New(filepath.Join(folder, "lock"))}
	ok, err := c.lock.TryLock()
	return c, ok && err == nil
}

// New makes an empty copy under root.
func New(root string) (*Copy, error) {
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(root, "")
	if err != nil {
		return nil, err
	}
	c, ok := locked(folder)
	if !ok {
		return nil, errors.New("cannot lock " + folder)
	}
	return c, nil
}

// Abandoned takes over a copy under root whose window is gone, or returns nil. It clears away any that hold no study.
func Abandoned(root string) *Copy {
	folders, _ := os.ReadDir(root) // there may be none yet
	for _, folder := range folders {
		c, ok := locked(filepath.Join(root, folder.Name()))
		if !ok {
			continue
		}
		if _, err := os.Stat(c.File()); errors.Is(err, os.ErrNotExist) {
			c.Discard()
			continue
		}
		c.Name = "A study"
		if text, err := os.ReadFile(filepath.Join(c.folder, aboutFile)); err == nil {
			_ = json.Unmarshal(text, &c.About) // the study is worth having without its name
		}
		return c
	}
	return nil
}

// File returns the path of the copy's study.
func (c *Copy) File() string { return filepath.Join(c.folder, "study"+archive.Extension) }

// Write replaces the copy's study.
func (c *Copy) Write(ctx context.Context, s *study.Study, about About) error {
	if err := archive.Save(ctx, s, c.File()); err != nil {
		return err
	}
	about.Saved = time.Now()
	return safefile.Write(filepath.Join(c.folder, aboutFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(about) })
}

// Release leaves the copy for another window to find.
func (c *Copy) Release() { _ = c.lock.Unlock() }

// Discard removes the copy. If that fails, it is offered again, which loses nothing.
func (c *Copy) Discard() {
	_ = os.Remove(c.File())
	c.Release()
	_ = os.RemoveAll(c.folder)
}
