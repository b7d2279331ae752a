package geotiff

import (
	"errors"
	"fmt"
	"io"

	"ecotone/ml/read/internal/format"
)

// Magic lists the ways in which a TIFF or a BigTIFF starts.
var Magic = []string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}

// file is a TIFF file whose header has been read.
type file struct {
	io.ReaderAt
	size      int
	bigEndian bool
	word      int // the bytes in an offset: 4, or 8 in a BigTIFF
	tagBytes  int // read so far
}

func damaged(why string, arguments ...any) error {
	return fmt.Errorf("the file is damaged: "+why, arguments...)
}

var errCutShort = errors.New("the file is cut short, as when a download or a copy did not finish")

// readDirectories returns a file and the first directories in it, of which there is at least one.
func readDirectories(r io.ReaderAt, size int) (*file, []directory, error) {
	f := &file{ReaderAt: r, size: size, word: 4}
	head, err := f.bytes(0, min(size, 16))
	switch {
	case err != nil:
		return nil, nil, err
	case !format.HasPrefix(head, Magic...):
		return nil, nil, errors.New("it is not a TIFF file")
	case len(head) < 16:
		return nil, nil, errCutShort
	}
	f.bigEndian = head[0] == 'M'
	if f.integer(head[2:], 2) == versionBig {
		f.word = 8
	}
	var directories []directory
	seen := map[int]bool{}
	for next := f.integer(head[f.word:], f.word); next != 0 && !seen[next] && len(seen) < maxDirectories; {
		seen[next] = true
		var d directory
		if d, next, err = f.directory(next); err != nil {
			return nil, nil, err
		}
		directories = append(directories, d)
	}
	if directories == nil {
		return nil, nil, damaged("it has no image")
	}
	return f, directories, nil
}

// directory returns the directory at an offset, and the offset of the next.
func (f *file) directory(offset int) (d directory, next int, err error) {
	countSize, entrySize := directorySizes(f.word)
	head, err := f.bytes(offset, countSize)
	if err != nil {
		return nil, 0, err
	}
	count := f.integer(head, countSize)
	if count > maxTags {
		return nil, 0, damaged("an image claims to have %d tags", count)
	}
	entries, err := f.bytes(offset+countSize, count*entrySize+f.word)
	if err != nil {
		return nil, 0, err
	}
	d = directory{}
	for i := range count {
		entry := entries[i*entrySize:]
		if d[tag(f.integer(entry, 2))], err = f.field(entry[2:]); err != nil {
			return nil, 0, err
		}
	}
	return d, f.integer(entries[count*entrySize:], f.word), nil
}

// directorySizes returns the bytes in the count of a directory's entries, and in each entry.
func directorySizes(word int) (count, entry int) {
	if word == 8 {
		return 8, 20
	}
	return 2, 12
}

// field reads the values of an entry, given its type, count and offset. Those of an unused type are left out.
func (f *file) field(entry []byte) (field, error) {
	kind, count := uint16(f.integer(entry, 2)), f.integer(entry[2:], f.word)
	size := typeSizes[kind]
	if size == 0 {
		return field{}, nil
	}
	if count > (maxTagBytes-f.tagBytes)/size {
		return field{}, fmt.Errorf("the file is damaged, or its tags are over the limit of %d MB", maxTagBytes>>20)
	}
	f.tagBytes += count * size
	data := entry[2+f.word:][:f.word]
	if count*size > f.word {
		var err error
		if data, err = f.bytes(f.integer(data, f.word), count*size); err != nil {
			return field{}, err
		}
	}
	data = data[:count*size]
	if f.bigEndian {
		swapBytes(data, size)
	}
	return field{kind, data}, nil
}

// integer returns the number at the start of b, which is in the file's byte order.
func (f *file) integer(b []byte, size int) int {
	var own [8]byte
	copy(own[:], b[:size])
	if f.bigEndian {
		swapBytes(own[:size], size)
	}
	return field{typeLong8, own[:]}.integer(0)
}

func (f *file) bytes(offset, n int) ([]byte, error) {
	if offset+n > f.size {
		return nil, errCutShort
	}
	b := make([]byte, n)
	if read, err := f.ReadAt(b, int64(offset)); read < n {
		return nil, err
	}
	return b, nil
}
