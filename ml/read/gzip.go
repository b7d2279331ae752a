package read

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"

	"ecotone/ml/read/internal/format"
)

const gzipMagic = "\x1f\x8b"

// unpacker reads a gzip file within the limits on unpacked size.
type unpacker struct {
	packed, unpacked counter
}

func openGzip(r io.Reader) (io.Reader, error) {
	u := &unpacker{packed: counter{Reader: r}}
	content, err := gzip.NewReader(&u.packed)
	if err != nil {
		return nil, damagedGzip(err)
	}
	u.unpacked.Reader = content
	return u, nil
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.unpacked.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		return n, damagedGzip(err)
	}
	return n, cmp.Or(checkUnpacked(u.packed.bytes, u.unpacked.bytes), err)
}

// checkUnpacked applies the limits on unpacked size.
func checkUnpacked(packed, unpacked int64) error {
	switch {
	case unpacked > MaxUnpackedBytes:
		return fmt.Errorf("the file unpacks to more than the limit of %d GB", MaxUnpackedBytes>>30)
	case unpacked > 32<<20 && unpacked > format.MaxPackRatio*packed:
		return fmt.Errorf("the file unpacks to more than the limit of %d times its size; if it is sound, unpack it first",
			format.MaxPackRatio)
	}
	return nil
}

func damagedGzip(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the gzip file is truncated; copy or download it again")
	}
	return fmt.Errorf("the gzip file is damaged: %w", err)
}
