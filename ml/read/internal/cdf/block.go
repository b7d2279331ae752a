package cdf

import (
	"slices"
)

// Block is a part of a variable: where it starts along each dimension, and how far it reaches.
type Block struct{ Start, Count []int }

func (v *Variable) whole() Block {
	b := Block{Start: make([]int, len(v.Dims))}
	for _, d := range v.Dims {
		b.Count = append(b.Count, d.Len)
	}
	return b
}

// Read fills dst with a block, as Numbers does with the whole. It does not count against MaxValues.
// It is quickest when the variable is read a layer at a time, row after row, where rows and columns are the places of
// the layer's two dimensions among the variable's.
func (v *Variable) Read(b Block, rows, columns int, dst []float64) error {
	err := v.file.call(func() error {
		if err := v.keepChunks(rows, columns); err != nil {
			return err
		}
		return v.get(b, dst)
	})
	v.unpack(dst)
	return err
}

// get reads the stored numbers of a block.
func (v *Variable) get(b Block, dst []float64) error {
	start, count := make([]uintptr, len(v.Dims)+1), make([]uintptr, len(v.Dims)+1) // never empty
	size := 1
	for i := range v.Dims {
		start[i], count[i] = uintptr(b.Start[i]), uintptr(b.Count[i])
		size *= b.Count[i]
	}
	dst = dst[:size:len(dst)] // the library cannot check that it has room
	return check(nc.getVara(v.file.id, v.id, &start[0], &count[0], &dst[0]))
}

// cacheBytes is the room for the inflated chunks of all variables of all files.
const cacheBytes = 192 << 20

// cached lists the variables that have a share of that room, the one read longest ago first.
// It is only touched through call.
var cached []*Variable

// keepChunks has the library keep enough of the variable's chunks that none is inflated twice, if there is room.
func (v *Variable) keepChunks(rows, columns int) error {
	const unchunked = -1
	if v.cache == unchunked {
		return nil
	}
	if v.cache > 0 {
		cached = append(slices.DeleteFunc(cached, func(other *Variable) bool { return other == v }), v)
		return nil
	}
	chunk := v.chunk()
	if chunk == nil {
		v.cache = unchunked
		return nil
	}
	var ofFile, ofAll int
	for _, other := range cached {
		ofAll += other.cache
		if other.file == v.file {
			ofFile += other.cache
		}
	}
	want := v.cacheFor(chunk, rows, columns, cacheBytes-ofFile)
	for len(cached) > 0 && ofAll+want > cacheBytes {
		ofAll -= cached[0].cache
		if err := cached[0].setCache(0); err != nil {
			return err
		}
		cached = cached[1:]
	}
	cached = append(cached, v)
	return v.setCache(want)
}

// chunk returns the size of the variable's chunks along each dimension, or nil if it is not stored in chunks.
func (v *Variable) chunk() []uintptr {
	const chunked = 0 // NC_CHUNKED
	var storage int32
	chunk := make([]uintptr, len(v.Dims))
	if nc.inqChunking(v.file.id, v.id, &storage, &chunk[0]) != 0 || storage != chunked || slices.Contains(chunk, 0) {
		return nil
	}
	return chunk
}

// cacheFor returns the bytes of all the chunks that a layer crosses, if they fit in the room. Otherwise it returns
// those of one row of chunks, and chunks that hold several layers are inflated for each.
func (v *Variable) cacheFor(chunk []uintptr, rows, columns, room int) int {
	bytes := typeSizes[v.kind]
	for _, n := range chunk {
		bytes *= float64(n)
	}
	chunksAlong := func(i int) float64 { return float64((v.Dims[i].Len + int(chunk[i]) - 1) / int(chunk[i])) }
	row := bytes * chunksAlong(columns)
	layer := row * chunksAlong(rows)
	oneLayerEach := bytes == typeSizes[v.kind]*float64(chunk[rows]*chunk[columns])
	switch {
	case oneLayerEach:
		return int(min(2*row, layer, cacheBytes)) // a window may lie across two rows
	case layer <= float64(room):
		return int(layer)
	}
	return int(min(row, cacheBytes))
}

func (v *Variable) setCache(bytes int) error {
	slots := uintptr(10007) // a prime, and many more than there are chunks
	if bytes == 0 {
		slots = 1
	}
	v.cache = bytes
	return check(nc.setCache(v.file.id, v.id, uintptr(bytes+1), slots, 0))
}
