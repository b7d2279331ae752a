package netcdf

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// parseSlice reads the option slice: degrees by "latitude" or "longitude", and a
// step from 1 by the name of any other dimension, in lower case.
func parseSlice(text string) (map[string]float64, error) {
	if text == "" {
		return nil, nil
	}
	slice := map[string]float64{}
	valid, placed := true, false
	for part := range strings.SplitSeq(strings.ToLower(strings.ReplaceAll(text, "−", "-")), ",") {
		key, value, _ := strings.Cut(part, "=")
		v, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
		key = strings.TrimSpace(key)
		switch key {
		case "latitude", "lat":
			key = "latitude"
			placed = true
			valid = valid && math.Abs(v) <= 90
		case "longitude", "lon":
			key = "longitude"
			placed = true
			valid = valid && math.Abs(v) <= 720
		default:
			valid = valid && key != "" && v >= 1 && v == math.Trunc(v)
		}
		_, repeated := slice[key]
		slice[key] = v
		valid = valid && err == nil && !repeated
	}
	if !valid || !placed {
		return nil, fmt.Errorf(`slice is %q; write it as "longitude=-25.5" or "latitude=36", `+
			`in degrees east or north, with any step as in "latitude=36, time=1"`, text)
	}
	return slice, nil
}

// CheckSlice reports a value of the option slice that has no meaning.
func CheckSlice(text string) error {
	_, err := parseSlice(text)
	return err
}
