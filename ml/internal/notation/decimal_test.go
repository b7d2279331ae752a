package notation

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestDecimalKnownValues(t *testing.T) {
	for _, c := range []struct {
		stored float64
		single bool
		want   float64
	}{
		{float64(float32(35.1)), true, 35.1},
		{float64(float32(-1.8e-7)), true, -1.8e-7},
		{0.30000000000000004, false, 0.3},
		{1e20 / 3, false, 3.33333333333333e19},
	} {
		if got := AsDecimal(c.stored, c.single); got != c.want {
			t.Errorf("%v gave %v, want %v", c.stored, got, c.want)
		}
	}
}

func TestDecimalAgreesWithStrconv(t *testing.T) {
	check := func(x float64) {
		for _, single := range []bool{false, true} {
			if got, want := AsDecimal(x, single), decimalByDigits(x, single); got != want {
				t.Fatalf("%v (single: %t) gave %v, want %v", x, single, got, want)
			}
		}
	}
	for power := -20; power <= 30; power++ {
		for _, x := range []float64{math.Ldexp(1, power), math.Pow10(power)} {
			check(x)
			check(math.Nextafter(x, 0))
			check(float64(math.Nextafter32(float32(x), 0)))
		}
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 100_000 {
		x := random.NormFloat64() * math.Pow10(random.IntN(14)-5)
		check(x)
		check(math.Round(x*1000) / 1000)
		check(math.Round(x*64) / 64) // these end in a 5, and so may tie
	}
}
