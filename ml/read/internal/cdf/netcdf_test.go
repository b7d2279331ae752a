package cdf

import (
	"errors"
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAbsentLibrarySaysHowToInstallIt(t *testing.T) {
	_, err := load([]string{filepath.Join(t.TempDir(), "absent")})
	if !errors.Is(err, ErrNoLibrary) || !strings.Contains(err.Error(), installing(runtime.GOOS)) {
		t.Errorf("got %v", err)
	}
	ways := map[string]string{"linux": "apt install", "darwin": "brew install", "windows": "installer"}
	for system := range ways {
		for other, way := range ways {
			if strings.Contains(installing(system), way) != (other == system) {
				t.Errorf("on %s: %s", system, installing(system))
			}
		}
	}
}

func TestURLIsOnlyAFileName(t *testing.T) {
	if _, err := Open("file://" + t.TempDir() + "#mode=nczarr"); !errors.As(err, new(*fs.PathError)) {
		t.Errorf("got %v", err)
	}
}
