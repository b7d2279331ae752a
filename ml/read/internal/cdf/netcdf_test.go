package cdf

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func TestAbsentLibrarySaysHowToInstallIt(t *testing.T) {
	_, err := load([]string{filepath.Join(t.TempDir(), "absent")})
	if !errors.Is(err, ErrNoLibrary) || !strings.Contains(err.Error(), "apt install") {
		t.Errorf("got %v", err)
	}
}

func TestURLIsOnlyAFileName(t *testing.T) {
	if _, err := Open("file://" + t.TempDir() + "#mode=nczarr"); !errors.As(err, new(*fs.PathError)) {
		t.Errorf("got %v", err)
	}
}
