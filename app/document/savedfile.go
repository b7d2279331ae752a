package document

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
)

// savedFile is a study's file, and what it held when the document last read or wrote it.
type savedFile struct {
	path   string // absolute; empty if the study has no file yet
	digest string // SHA-256 of the content; empty if that is not known
}

// savedFileAt returns the file at an absolute path as it is now.
func savedFileAt(path string) (savedFile, error) {
	f, err := os.Open(path)
	if err != nil {
		return savedFile{}, err
	}
	defer f.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, f); err != nil {
		return savedFile{}, err
	}
	return savedFile{path: path, digest: hex.EncodeToString(hash.Sum(nil))}, nil
}

// changedError reports that a file holds something other than what the document knows of.
type changedError struct{ now savedFile }

func (e changedError) Error() string { return e.now.path + " has changed" }

// check returns a changedError if writing the file would replace anything but what it held.
func (f savedFile) check() error {
	now, err := savedFileAt(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case now != f:
		return changedError{now}
	}
	return nil
}
