package read

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/workbook"
)

const zipMagic = "PK\x03\x04"

// openZip presents a sheet of a workbook, or else the files of a zip archive, as one table.
func (f *file) openZip(ctx context.Context) error {
	var packed io.ReaderAt
	size := f.size
	if f.input.Path != "" {
		packed = f.file.Reader.(io.ReaderAt)
	} else {
		data, err := f.input.Bytes()
		if err != nil {
			return err
		}
		packed = bytes.NewReader(data)
		size = int64(len(data))
	}
	archive, err := zip.NewReader(packed, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written under its names
		return fmt.Errorf("the zip archive or workbook is damaged or truncated: %w", err)
	}
	if workbook.Is(archive) {
		return f.openWorkbook(ctx, io.NewSectionReader(packed, 0, size))
	}
	if f.nested {
		return errors.New("this is a zip archive within a folder or another archive; unpack it first")
	}
	if len(archive.File) > format.MaxFiles {
		return errTooManyFiles
	}
	var members []member
	var unpacked int64
	for _, entry := range archive.File {
		// The library holds each file to the size that it declares.
		unpacked += int64(min(entry.UncompressedSize64, MaxUnpackedBytes+1))
		if err := checkUnpacked(size, unpacked); err != nil {
			return err
		}
		if entry.Flags&1 != 0 {
			return errors.New("the zip archive has a password; unpack it first")
		}
		if entry.Mode().IsRegular() {
			members = append(members, member{name: entry.Name, size: int64(entry.UncompressedSize64), open: entry.Open})
		}
	}
	return f.openCollection(ctx, "zip", members)
}

func (f *file) openWorkbook(ctx context.Context, packed *io.SectionReader) (err error) {
	if packed.Size() > format.MaxHeldBytes {
		return format.ErrTooLargeToHold
	}
	data := make([]byte, packed.Size())
	if _, err := io.ReadFull(packed, data); err != nil {
		return err
	}
	f.content, err = workbook.Open(ctx, data, f.options.Sheet)
	return err
}
