// Package safefile writes files so that a failure leaves what was there before.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"ecotone/ml/read"
)

// Write replaces the file at path with what content writes, or leaves it as it was.
func Write(path string, content func(io.Writer) error) error {
	return replace(path, func(f *os.File) error {
		buffered := bufio.NewWriterSize(f, 1<<16)
		if err := content(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// Create is Write for a library that must open the file itself. It is given the path of a temporary one.
func Create(path string, create func(temporary string) error) error {
	return replace(path, func(f *os.File) error { return create(f.Name()) })
}

var errInUse = errors.New("it is open in another program; close it there, or choose another name")

func replace(path string, content func(*os.File) error) error {
	err := write(path, content)
	if errors.Is(err, errInUse) {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	// The cause, without the name of a temporary file that the user never sees.
	if failed, ok := errors.AsType[*fs.PathError](err); ok && filepath.Ext(failed.Path) == ".part" {
		return fmt.Errorf("cannot write %s: %w", path, failed.Err)
	}
	return err
}

func write(path string, content func(*os.File) error) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists {
		// Renaming would get round a read-only file, and would replace a device such as /dev/stdout.
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if isInUse(err) {
			return errInUse
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
		}
		if !old.Mode().IsRegular() {
			return errors.Join(content(f), f.Close())
		}
		f.Close()
		if path, err = followLink(path); err != nil {
			return err
		}
	}
	part, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".ecotone-"+rand.Text()[:10]+".part"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(part.Name())
	defer part.Close()
	if exists {
		_ = part.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	if err := content(part); err != nil {
		return err
	}
	if err := errors.Join(part.Sync(), part.Close()); err != nil {
		return err
	}
	return rename(part.Name(), path)
}

// followLink returns the file that a link leads to. Any other path stays as it is, since not all can be resolved
// on Windows, as on some network drives.
func followLink(path string) (string, error) {
	if info, err := os.Lstat(path); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return path, err
	}
	return filepath.EvalSymlinks(path)
}

// Spare returns an error if writing to path would destroy or add to the inputs: if it is one of them,
// or if one is a folder in which it would replace a data file or be read back as one.
func Spare(path string, inputs ...string) error {
	target, _ := os.Stat(path)
	for _, input := range inputs {
		source, err := os.Stat(input)
		switch {
		case err != nil:
		case target != nil && target.Mode().IsRegular() && os.SameFile(source, target):
			return fmt.Errorf("%s is one of the input files; choose another name for the output", path)
		case source.IsDir() && isDataIn(path, source):
			return fmt.Errorf("%s would be one of the input files in %s; choose another folder for the output", path, input)
		}
	}
	return nil
}

// isDataIn reports whether a path, or the file that it links to, would be read as part of a folder.
func isDataIn(path string, folder fs.FileInfo) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	parent, err := os.Stat(filepath.Dir(path))
	return err == nil && os.SameFile(parent, folder) && read.IsDataName(filepath.Base(path))
}

// Check reports at once why Write would fail or would harm the inputs, so that nobody waits for work that cannot be kept.
func Check(path string, inputs ...string) error {
	if err := Spare(path, inputs...); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // opening a pipe would end its reader
	}
	tried := errors.New("only tried")
	if err := Write(path, func(io.Writer) error { return tried }); !errors.Is(err, tried) {
		return err
	}
	return nil
}

// CheckFolder is Check for a folder of outputs, which is made if need be.
func CheckFolder(path string) error {
	for {
		if _, err := os.Stat(path); err == nil || filepath.Dir(path) == path {
			return Check(filepath.Join(path, "figure"))
		}
		path = filepath.Dir(path)
	}
}
