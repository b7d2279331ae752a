package cdf

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// libraryNames are full paths, so that a DLL among a person's data is never loaded.
func libraryNames() (names []string) {
	installed, _ := filepath.Glob(filepath.Join(os.Getenv("ProgramFiles"), "netCDF*", "bin"))
	for _, dir := range append(installed, filepath.SplitList(os.Getenv("PATH"))...) {
		if filepath.IsAbs(dir) {
			names = append(names, filepath.Join(dir, "netcdf.dll"))
		}
	}
	return names
}

func openLibrary(name string) (uintptr, error) {
	handle, err := windows.LoadLibraryEx(name, 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH)
	return uintptr(handle), err
}
