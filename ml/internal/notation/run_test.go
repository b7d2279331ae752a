package notation

import (
	"bytes"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"
)

// The reference is a regular expression for a plain number, and strconv for its value.
func TestReadRunTakesPlainNumbersAndNothingElse(t *testing.T) {
	const letters = "01234567890123456789012345678900..--,,,,,;\n\r\t e+/:\x00\xb5\xff"
	plain, random := regexp.MustCompile(`^-?(\d+\.?\d*|\.\d+)$`), rand.New(rand.NewPCG(1, 2))
	text, cells, values := make([]byte, 80), make([][]byte, 4), make([]float64, 4)
	for range 50_000 {
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		count, end := ReadRun(text, ',', cells, values)
		line := text[:bytes.IndexAny(append(text, '\n'), "\r\n")]
		wantCount, wantEnd := 0, -1
		for cell := range bytes.SplitSeq(line, []byte(",")) {
			if wantCount == len(cells) || !plain.Match(cell) || len(bytes.TrimPrefix(cell, []byte("-"))) > 8 {
				break
			}
			want, _ := strconv.ParseFloat(string(cell), 64)
			if !bytes.Equal(cells[wantCount], cell) || math.Float64bits(values[wantCount]) != math.Float64bits(want) {
				t.Fatalf("%q in %q is read as %q, %v", cell, text, cells[wantCount], values[wantCount])
			}
			wantCount++
			wantEnd += 1 + len(cell)
		}
		if count != wantCount || end != wantEnd {
			t.Fatalf("%q gives %d cells up to %d, want %d up to %d", text, count, end, wantCount, wantEnd)
		}
	}
}
