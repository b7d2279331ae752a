package notation_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/internal/notation"
	"ecotone/ml/mltest"
)

func TestNumbersAreExactlyRounded(t *testing.T) {
	spelling := rapid.OneOf(
		rapid.StringMatching(`[-+]?[0-9]{0,20}\.?[0-9]{0,20}([eE][-+]?[0-9]{1,3})?`),
		rapid.StringMatching(`-?[1-9][0-9]{0,2}\.[0-9]{14,17}`),
		rapid.StringMatching(`900719925474099[3579](\.0[01])?`), // at and beside a tie
	)
	mltest.Property(t, func(t *rapid.T) {
		for _, text := range rapid.SliceOfN(spelling, 30, 30).Draw(t, "numbers") {
			want, err := strconv.ParseFloat(text, 64)
			for style, cell := range map[notation.Style]string{notation.PointStyle: text, notation.CommaStyle: strings.ReplaceAll(text, ".", ",")} {
				if got, ok := style.Parse([]byte(cell)); ok != (err == nil) || ok && math.Float64bits(got) != math.Float64bits(want) {
					t.Fatalf("%q: got %v, %v; want %v, %v", cell, got, ok, want, err)
				}
			}
		}
	})
}

func TestShortFractionsAreSpeltAsStrconvDoes(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		v := float64(rapid.Int64Range(-2e13, 2e13).Draw(t, "ten-thousandths")) / 1e4
		if got, want := string(notation.AppendNumber(nil, v)), strconv.FormatFloat(v, 'f', -1, 64); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}
