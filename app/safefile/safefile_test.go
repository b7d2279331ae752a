package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"ecotone/ml/mltest"
)

func writing(content string, err error) func(io.Writer) error {
	return func(w io.Writer) error { return errors.Join(mltest.Err(io.WriteString(w, content)), err) }
}

func TestAFailedWriteLeavesTheOldFileAlone(t *testing.T) {
	folder := t.TempDir()
	path := mltest.Write(t, folder, "a", "old")
	mltest.Refused(t, Write(path, writing(string(make([]byte, 1<<20)), errors.New("disk full"))), "disk full")
	mltest.Refused(t, Write(filepath.Join(folder, "no", "b"), writing("", nil)), "cannot write "+filepath.Join(folder, "no", "b"))
	if entries := mltest.Must(os.ReadDir(folder)); len(entries) != 1 || mltest.Read(path) != "old" {
		t.Errorf("left %v", entries)
	}
}

func TestWriteFollowsALinkAndKeepsTheMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no modes, and few users may make links")
	}
	path, link := mltest.Write(t, t.TempDir(), "a", "old"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Chmod(path, 0o600), os.Symlink(path, link)); err != nil {
		t.Skip(err)
	}
	mltest.OK(t, Write(link, writing("new", nil)))
	if mode := mltest.Must(os.Stat(path)).Mode(); mode != 0o600 || mltest.Read(path) != "new" {
		t.Errorf("got %q with mode %v", mltest.Read(path), mode)
	}
	mltest.Refused(t, Spare(link, path), "one of the input files")
}
