package archive

import (
	"bytes"
	"math"
	"testing"

	"ecotone/ml/catalog"
	"ecotone/ml/mltest"
)

func TestPackedNumbersAreTypedArrays(t *testing.T) {
	want := []byte{0xd8, 85, 0x5b, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0x80, 0x3f, 0, 0, 0x20, 0xc0}
	if got := mltest.Must(catalog.Encode(packed[float32]{1, -2.5})); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
	var wider packed[float64]
	mltest.Refused(t, catalog.Decode(want, &wider), "damaged")
	mltest.Refused(t, catalog.Decode([]byte{0xd8, 86, 0x41, 0}, &wider), "damaged")
}

func TestPackedNumbersAndListsReadBackExactly(t *testing.T) {
	values := []float64{0.1, math.Inf(-1), 5e-324, math.NaN()}
	for _, stored := range []any{values, packed[float64](values)} {
		var got packed[float64]
		mltest.OK(t, catalog.Decode(mltest.Must(catalog.Encode(stored)), &got))
		if len(got) != 4 || [3]float64(got) != [3]float64(values) || !math.IsNaN(got[3]) {
			t.Errorf("%T reads back as %v", stored, got)
		}
	}
}
