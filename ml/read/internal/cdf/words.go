package cdf

import (
	"bytes"
	"strings"
	"unsafe"
)

// maxWord is the length at which a variable's words are cut.
const maxWord = 256

// Words reads a variable of text, and returns the function that gives each word, with the last dimension running
// fastest. Characters make words of the given width.
func (v *Variable) Words(width int) (func(i int) string, error) {
	if v.kind == typeString {
		return v.readStrings()
	}
	const perValue = 8 // characters that take the room of a number
	size := Size(v.Dims)
	if err := v.Reserve(size / perValue); err != nil {
		return nil, err
	}
	characters := make([]byte, int(size)+1) // never empty
	err := call(func() error { return check(nc.getVarText(v.file.id, v.id, &characters[0])) })
	return func(i int) string { return cString(characters[i*width:][:min(width, maxWord)]) }, err
}

func (v *Variable) readStrings() (func(i int) string, error) {
	const perString = 8 // numbers that take about the room of a short string, in the library and here
	size := Size(v.Dims)
	if err := v.Reserve(size * perString); err != nil {
		return nil, err
	}
	var words []string
	err := call(func() error {
		pointers := make([]*byte, int(size)+1) // never empty
		if err := check(nc.getVarString(v.file.id, v.id, &pointers[0])); err != nil {
			return err
		}
		words = takeStrings(pointers, maxWord)
		return nil
	})
	return func(i int) string { return words[i] }, err
}

// takeStrings copies strings that the library allocated, up to a length, and frees them.
func takeStrings(pointers []*byte, longest int) []string {
	words := make([]string, len(pointers))
	for i, text := range pointers {
		n := 0
		for text != nil && n < longest && *(*byte)(unsafe.Add(unsafe.Pointer(text), n)) != 0 {
			n++
		}
		words[i] = cString(unsafe.Slice(text, n))
	}
	nc.freeString(uintptr(len(pointers)), &pointers[0])
	return words
}

func cString(text []byte) string {
	text, _, _ = bytes.Cut(text, []byte{0})
	return strings.TrimSpace(string(text))
}
