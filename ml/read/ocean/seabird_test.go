package ocean

import (
	"math"
	"testing"
)

func TestParseAngle(t *testing.T) {
	for text, want := range map[string]float64{"44 30.0 N": 44.5, "s44 30": -44.5, "-44 30": -44.5, "44°30'36\"S": -44.51, "12.25": 12.25} {
		if got, ok := parseAngle(text, "NS"); !ok || math.Abs(got-want) > 1e-9 {
			t.Errorf("%q gave %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "44 30", "44 30 W", "44 75 N", "-44 N"} {
		if got, ok := parseAngle(text, "NS"); ok {
			t.Errorf("%q gave %v", text, got)
		}
	}
}
