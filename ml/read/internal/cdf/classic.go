package cdf

import (
	"bufio"
	"errors"
	"io"
)

var errDamaged = errors.New("the NetCDF file is damaged or truncated; copy or download it again")

// header walks the header of a classic file, as the NetCDF Users Guide specifies it.
// Sizes are float64, which cannot overflow and is exact for any real file.
type header struct {
	r       *bufio.Reader
	size    float64 // of the file
	version byte
	bad     bool
}

// checkClassic fails if a file in a classic format claims more than it holds.
// The library would read the absent values as zeros, and trusts the header's counts.
func checkClassic(r io.Reader, size int64) error {
	h := header{r: bufio.NewReader(r), size: float64(size)}
	var magic [4]byte
	if _, err := io.ReadFull(h.r, magic[:]); err != nil {
		return errDamaged
	}
	if string(magic[:3]) != "CDF" {
		return nil
	}
	h.version = magic[3]
	records := h.count()
	var dims []float64
	h.list(func() { dims = append(dims, h.count()) })
	h.attributes()
	var end, recordEnd, recordSize float64
	h.list(func() {
		values, inRecords := 1.0, false
		n := h.count()
		h.bad = h.bad || n > maxDims
		for ; n > 0 && !h.bad; n-- {
			switch id := h.count(); {
			case id >= float64(len(dims)):
				h.bad = true
			case dims[int(id)] == 0:
				inRecords = true
			default:
				values *= dims[int(id)]
			}
		}
		h.attributes()
		bytes := values * h.typeSize()
		h.count()
		if begin := h.number(h.version > 1); inRecords {
			recordEnd, recordSize = max(recordEnd, begin+bytes), recordSize+bytes
		} else {
			end = max(end, begin+bytes)
		}
	})
	if h.bad || end > h.size || records > 0 && recordEnd+(records-1)*recordSize > h.size {
		return errDamaged
	}
	return nil
}

// number reads an unsigned number of 4 bytes, or of 8 if it is wide.
func (h *header) number(wide bool) (v float64) {
	n := 4
	if wide {
		n = 8
	}
	for range n {
		b, err := h.r.ReadByte()
		v, h.bad = v*256+float64(b), h.bad || err != nil
	}
	h.bad = h.bad || v >= 1<<62
	return v
}

func (h *header) count() float64 { return h.number(h.version == 5) }

// skip passes n bytes, of at most limit, and their padding.
func (h *header) skip(n, limit float64) {
	if h.bad = h.bad || n > limit; !h.bad {
		_, err := h.r.Discard((int(n) + 3) &^ 3)
		h.bad = err != nil
	}
}

// list reads a list of named items.
func (h *header) list(item func()) {
	h.number(false)
	n := h.count()
	h.bad = h.bad || n > maxVariables
	for ; n > 0 && !h.bad; n-- {
		h.skip(h.count(), maxName)
		item()
	}
}

func (h *header) attributes() {
	h.list(func() { h.skip(h.typeSize()*h.count(), h.size) })
}

// typeSizes are the bytes of one value of each nc_type.
var typeSizes = []float64{typeByte: 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8}

func (h *header) typeSize() float64 {
	kind := int(h.number(false))
	if kind < typeByte || kind >= len(typeSizes) {
		h.bad = true
		return 0
	}
	return typeSizes[kind]
}
