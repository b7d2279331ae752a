package kernel

import (
	"bytes"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"
)

func randomText(n int) []byte {
	const letters = "01234567890123456789012345678900...--,,,,,;\n\r\t \"#e+/:\x00\xac\xb5\xff"
	random, text := rand.New(rand.NewPCG(1, 2)), make([]byte, n)
	for i := range text {
		text[i] = letters[random.IntN(len(letters))]
	}
	return text
}

func TestBreaks(t *testing.T) {
	text := randomText(100 * Flags)
	for _, separator := range []byte(",;\t") {
		want := make([]uint64, 100)
		for i, b := range text {
			if b == separator || b <= '"' {
				want[i/Flags] |= 1 << (i % Flags)
			}
		}
		levels(func(name string) {
			got := slices.Repeat([]uint64{1}, len(want))
			Breaks(got, text, separator)
			if !slices.Equal(got, want) {
				t.Errorf("%s finds other breaks at %q", name, separator)
			}
		})
	}
}

// The reference is a regular expression for a plain number, and strconv for its value.
func TestDecimalsTakesPlainNumbersAndNothingElse(t *testing.T) {
	plain := regexp.MustCompile(`^-?((0|[1-9]\d*)(\.\d*)?|\.\d+)$`)
	text, breaks := randomText(1<<20), []int32{-1}
	var want []float64
	for cell := range bytes.SplitSeq(text[:len(text)-DecimalReach], []byte(",")) {
		v := math.NaN()
		if plain.Match(cell) && len(bytes.TrimPrefix(cell, []byte("-"))) <= 8 {
			v, _ = strconv.ParseFloat(string(cell), 64)
		}
		want = append(want, v)
		breaks = append(breaks, breaks[len(breaks)-1]+1+int32(len(cell)))
	}
	levels(func(name string) {
		got := make([]float64, len(want))
		Decimals(got, text, breaks)
		for i, v := range got {
			if math.Float64bits(v) != math.Float64bits(want[i]) {
				t.Fatalf("%s reads %q as %v", name, text[breaks[i]+1:breaks[i+1]], v)
			}
		}
	})
}
