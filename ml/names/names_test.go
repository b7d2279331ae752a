package names

import (
	"fmt"
	"testing"
)

func TestSelect(t *testing.T) {
	valid := []string{"T1", "t2", "T[1]", "O2 µmol/kg", "Salinity_PSU", "Station"}
	for want, patterns := range map[string][]string{
		"[2 0] <nil>": {"T[1]", "T*"},
		"[1 3] <nil>": {" T2", "o2*"},
		`[] unknown column "Salinity"; the nearest is "Salinity_PSU"`: {"Salinity"},
	} {
		if got := fmt.Sprint(Select("column", patterns, valid)); got != want {
			t.Errorf("%q gives %s, want %s", patterns, got, want)
		}
	}
}
