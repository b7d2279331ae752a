package words

import (
	"math"
	"testing"
)

func TestRoundedNumbersArePlain(t *testing.T) {
	for v, want := range map[float64]string{
		3700: "3,700", 3712.4: "3,712", -25.83: "-25.8", 8.652: "8.65", 0.000042135: "0.0000421", 0: "0", 2: "2",
		0.1 + 0.2: "0.3", 999.96: "1,000", 1.234e-9: "1.23e-09", math.NaN(): "", math.Inf(1): "+Inf",
	} {
		if got := Rounded(v, 3); got != want {
			t.Errorf("%v is written %q, not %q", v, got, want)
		}
	}
}
