package archive

import (
	"encoding/binary"
	"errors"

	"github.com/fxamacker/cbor/v2"

	"ecotone/ml/catalog"
)

// packed is many numbers. It is stored as a typed array (RFC 8746), which is far quicker than a list.
type packed[T float32 | float64] []T

// layout returns the bytes of one number, and the tag of a little-endian array of them.
func (packed[T]) layout() (size int, tag uint64) {
	const singles, doubles = 85, 86
	if size = binary.Size(T(0)); size == 4 {
		return size, singles
	}
	return size, doubles
}

// MarshalCBOR implements cbor.Marshaler.
func (p packed[T]) MarshalCBOR() ([]byte, error) {
	if len(p) == 0 {
		return catalog.Encode([]T(p))
	}
	const shortTag, longBytes = 0xd8, 0x5b // written here, since the library would copy the numbers twice more
	size, tag := p.layout()
	data := append(make([]byte, 0, 11+size*len(p)), shortTag, byte(tag), longBytes)
	data = binary.BigEndian.AppendUint64(data, uint64(size*len(p)))
	return binary.Append(data, binary.LittleEndian, []T(p))
}

// UnmarshalCBOR reads a list too, as format 1 has.
func (p *packed[T]) UnmarshalCBOR(data []byte) error {
	const tagged = 6 // the major type, which is in the top three bits
	if data[0]>>5 != tagged {
		return catalog.Decode(data, (*[]T)(p))
	}
	var array cbor.Tag
	if err := catalog.Decode(data, &array); err != nil {
		return err
	}
	size, tag := p.layout()
	content, ok := array.Content.([]byte)
	if !ok || array.Number != tag || len(content)%size != 0 {
		return errors.New("an array of numbers is damaged")
	}
	*p = make([]T, len(content)/size)
	_, err := binary.Decode(content, binary.LittleEndian, []T(*p))
	return err
}
