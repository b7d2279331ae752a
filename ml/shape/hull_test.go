package shape

import (
	"slices"
	"testing"
)

func TestHullLeavesOutInnerAndRepeatedPoints(t *testing.T) {
	if got := Hull([]Point{{2, 2}, {1, 1}, {0, 2}, {1, 0}, {2, 0}, {0, 0}, {2, 2}}); !slices.Equal(got, Polygon{{0, 0}, {2, 0}, {2, 2}, {0, 2}}) {
		t.Errorf("got %v", got)
	}
}
