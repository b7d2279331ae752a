// Package datafile writes the generated data of the built-in examples.
package datafile

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
)

// Write writes a file, compressed if its name ends in .gz.
func Write(path string, content []byte) error {
	if filepath.Ext(path) != ".gz" {
		return os.WriteFile(path, content, 0o666)
	}
	var packed bytes.Buffer
	w, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return err
	}
	if _, err := w.Write(content); err != nil {
		return err
	}
	if err := w.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, packed.Bytes(), 0o666)
}
