package cdf

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unsafe"

	"golang.org/x/sys/windows"
)

// libraryPath returns a path as the library can open it. Go's are in UTF-8, but on Windows the library reads
// them in the system's ANSI code page, and its versions 4.7 and 4.8 mostly fail beyond ASCII even then.
// So the file's short name is best, though many disks and shares keep none.
func libraryPath(path string) (string, error) {
	if isPlain(path) {
		return path, nil
	}
	if short := shortPath(path); short != "" && isPlain(short) {
		return short, nil
	}
	if ansi, ok := inCodePage(path); ok {
		return ansi, nil
	}
	return "", errors.New("the netCDF library cannot open a path with letters from outside this computer's language; " +
		"rename the file and its folders in plain letters, or move it")
}

// isPlain reports whether any version of the library can open a path.
func isPlain(path string) bool {
	return len(path) < windows.MAX_PATH && !strings.ContainsFunc(path, func(r rune) bool { return r > unicode.MaxASCII })
}

// shortPath returns a path with the short names of any of its parts that have them, or "".
func shortPath(path string) string {
	const longestPath = 1 << 15
	if len(path) >= windows.MAX_PATH && !strings.HasPrefix(path, `\\`) {
		path = `\\?\` + path
	}
	short := make([]uint16, longestPath)
	if _, err := windows.GetShortPathName(windows.StringToUTF16Ptr(path), &short[0], longestPath); err != nil {
		return ""
	}
	return strings.TrimPrefix(windows.UTF16ToString(short), `\\?\`)
}

var wideCharToMultiByte = windows.NewLazySystemDLL("kernel32.dll").NewProc("WideCharToMultiByte")

// inCodePage returns text in the system's ANSI code page, if that has all its letters.
func inCodePage(text string) (string, bool) {
	const systemCodePage = 0
	wide := windows.StringToUTF16(text)
	ansi, back := make([]byte, 4*len(wide)), make([]uint16, len(wide))
	n, _, _ := wideCharToMultiByte.Call(systemCodePage, 0, uintptr(unsafe.Pointer(&wide[0])), uintptr(len(wide)),
		uintptr(unsafe.Pointer(&ansi[0])), uintptr(len(ansi)), 0, 0)
	// A letter that it lacks becomes a like one, which could name another file.
	_, err := windows.MultiByteToWideChar(systemCodePage, 0, &ansi[0], int32(n), &back[0], int32(len(back)))
	return windows.ByteSliceToString(ansi), err == nil && slices.Equal(back, wide)
}
