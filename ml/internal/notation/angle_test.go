package notation

import (
	"math"
	"testing"
)

func TestAngles(t *testing.T) {
	for text, want := range map[string]float64{
		"44 30.0 N": 44.5, "s44 30": -44.5, "-44 30": -44.5, "44°30'36\"S": -44.51, "12.25": 12.25, "44º30,6′ S": -44.51,
		"44:30:36": 44.51, "44-30.6N": 44.51, "12,25°S": -12.25, "-0 30": -0.5, "4430.6S": -44.51, "44 deg 30 min North": 44.5,
	} {
		if got, ok := Latitude.Parse(text); !ok || math.Abs(got-want) > 1e-9 {
			t.Errorf("%q gave %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "N", "44 30 W", "44 75 N", "-44 N", "91 N", "44.5 30 N", "N44 30S", "4430.6"} {
		if got, ok := Latitude.Parse(text); ok {
			t.Errorf("%q gave %v", text, got)
		}
	}
}

func FuzzAnglesAndDates(f *testing.F) {
	for _, seed := range []string{"44°30'36\"S", "4430.6N", "2024-01-31T09+09:00", "2024-01-31-05:00", "20240131T093000Z"} {
		f.Add(seed)
	}
	f.Add("2024T013109") // a sample's code, whose T is not between a date and a time
	f.Fuzz(func(t *testing.T, text string) {
		if v, ok := Latitude.Parse(text); ok && !(math.Abs(v) <= 90) {
			t.Errorf("got the latitude %v", v)
		}
		if m, ok := ParseMoment([]byte(text), DayFirst); ok && math.Abs(m.UTC()-m.Local()) > 1 {
			t.Errorf("got %+v", m)
		}
		if days, ok := ParseCompactDate([]byte(text)); ok && Time(days).Format("20060102") != text[:8] {
			t.Errorf("got %v", Time(days))
		}
	})
}
