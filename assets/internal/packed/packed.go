// Package packed stores a small grid compactly, in a form that opens quickly with no netCDF library.
//
// The form is a Zstandard stream of a line of JSON and then the cells of each variable, as [grid.Memory] orders them.
// A cell is a varint: 0 if it is missing, or else one more than its zigzagged difference from the last that is not.
package packed

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/klauspost/compress/zstd"

	"ecotone/ml/grid"
)

type head struct {
	Header grid.Header
	Steps  []float64 // by variable, into how many its unit is cut
}

// Encode packs a grid, with no loss. Its values must have at most three decimals.
func Encode(m *grid.Memory) ([]byte, error) {
	h := head{Header: m.Head}
	h.Header.Native = nil
	var cells []byte
	for i, values := range m.Values {
		steps := stepsOf(values)
		if steps == 0 {
			return nil, fmt.Errorf("%s has more than three decimals", m.Head.Variables[i].Name)
		}
		h.Steps = append(h.Steps, steps)
		var last int64
		for _, v := range values {
			if math.IsNaN(float64(v)) {
				cells = append(cells, 0)
				continue
			}
			n := int64(math.Round(float64(v) * steps))
			change := n - last
			cells = binary.AppendUvarint(cells, uint64(change<<1^change>>63)+1)
			last = n
		}
	}
	line, err := json.Marshal(h)
	if err != nil {
		return nil, err
	}
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	if err != nil {
		return nil, err
	}
	return packer.EncodeAll(append(append(line, '\n'), cells...), nil), nil
}

// stepsOf returns the least of 1, 10, 100 and 1000 that makes every value whole, or else 0.
func stepsOf(values []float32) float64 {
	for steps := 1.0; steps <= 1000; steps *= 10 {
		whole := true
		for _, v := range values {
			scaled := float64(v) * steps
			whole = whole && (math.IsNaN(scaled) || math.Abs(scaled-math.Round(scaled)) < 0.01)
		}
		if whole {
			return steps
		}
	}
	return 0
}

// Decode unpacks what Encode returned.
func Decode(data []byte) (*grid.Memory, error) {
	unpacker, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()
	if data, err = unpacker.DecodeAll(data, nil); err != nil {
		return nil, err
	}
	line, cells, _ := bytes.Cut(data, []byte{'\n'})
	var h head
	if err := json.Unmarshal(line, &h); err != nil {
		return nil, err
	}
	m := &grid.Memory{Head: h.Header}
	missing := float32(math.NaN())
	for variable, steps := range h.Steps {
		values := make([]float32, m.Len(variable))
		var n int64
		for i := range values {
			code, size := binary.Uvarint(cells)
			if size <= 0 {
				return nil, errors.New("the packed grid is cut short")
			}
			cells = cells[size:]
			values[i] = missing
			if code > 0 {
				code--
				n += int64(code>>1) ^ -int64(code&1)
				values[i] = float32(float64(n) / steps)
			}
		}
		m.Values = append(m.Values, values)
	}
	return m, nil
}
