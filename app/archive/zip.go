package archive

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/flate"

	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// member is a part of a study file, encoded when its turn comes.
type member struct {
	name   string
	encode func() ([]byte, error)
}

// writeArchive packs the members on all cores, and writes them in order as a zip archive.
func writeArchive(ctx context.Context, w io.Writer, members []member) error {
	headers, packed := make([]zip.FileHeader, len(members)), make([]bytes.Buffer, len(members))
	meter := progress.Start(ctx, "Saving", int64(len(members)))
	err := parallel.For(ctx, len(members), func(i int) error {
		defer meter.Add(1)
		data, err := members[i].encode()
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		packer, err := flate.NewWriter(&packed[i], 1)
		if err != nil {
			return err
		}
		_, err = packer.Write(data)
		err = errors.Join(err, packer.Close())
		const version = 20 // of the zip format, which brought deflate
		headers[i] = zip.FileHeader{
			Name:               members[i].name,
			Method:             zip.Deflate,
			CreatorVersion:     version,
			ReaderVersion:      version,
			CRC32:              crc32.ChecksumIEEE(data),
			UncompressedSize64: uint64(len(data)),
			CompressedSize64:   uint64(packed[i].Len()),
		}
		return err
	})
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	for i := range members {
		entry, err := archive.CreateRaw(&headers[i])
		if err != nil {
			return err
		}
		if _, err := packed[i].WriteTo(entry); err != nil {
			return err
		}
	}
	return archive.Close()
}
