//go:build !windows

package cdf

import (
	"fmt"
	"runtime"

	"github.com/ebitengine/purego"
)

func libraryNames() []string {
	if runtime.GOOS == "darwin" {
		return []string{"/opt/homebrew/lib/libnetcdf.dylib", "/usr/local/lib/libnetcdf.dylib", "/opt/local/lib/libnetcdf.dylib"}
	}
	names := []string{"libnetcdf.so"}
	for version := 30; version >= 11; version-- { // without the development package, there is only a numbered name
		names = append(names, fmt.Sprintf("libnetcdf.so.%d", version))
	}
	return names
}

func openLibrary(name string) (uintptr, error) {
	return purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

// libraryPath returns a path as the library can open it.
func libraryPath(path string) (string, error) { return path, nil }
