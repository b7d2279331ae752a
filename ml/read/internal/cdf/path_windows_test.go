package cdf

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"ecotone/ml/mltest"
)

// TestPathsReachTheLibraryInItsCodePage turns each path back as the library does, with no need of the library.
func TestPathsReachTheLibraryInItsCodePage(t *testing.T) {
	long := strings.Repeat(`a long name\`, 25)
	for _, name := range []string{"plain", "été", "Température de surface", "海面水温 Łódź", long} {
		folder := filepath.Join(t.TempDir(), name)
		mltest.OK(t, os.MkdirAll(folder, 0o777))
		path, err := libraryPath(mltest.Write(t, folder, "sst.nc", name))
		if err != nil {
			mltest.Refused(t, err, "rename the file") // there are no short names on this disk
			continue
		}
		ansi, wide := mltest.Must(windows.BytePtrFromString(path)), make([]uint16, len(path)+1)
		mltest.Must(windows.MultiByteToWideChar(0, 0, ansi, -1, &wide[0], int32(len(wide))))
		mltest.Holds(t, mltest.Read(windows.UTF16ToString(wide)), name)
	}
}

func TestALetterIsNeverSwappedForALikeOne(t *testing.T) {
	const westernEurope = 1252
	if windows.GetACP() != westernEurope {
		t.Skip("this computer has another code page")
	}
	if ansi, ok := inCodePage(`\\nas\été`); !ok || ansi != "\\\\nas\\\xe9t\xe9" {
		t.Errorf("got %q", ansi)
	}
	if ansi, ok := inCodePage("Łódź"); ok {
		t.Errorf("got %q", ansi)
	}
}
