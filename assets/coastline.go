package assets

import (
	_ "embed" // for the coastline
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"ecotone/ml/earth"
)

//go:embed coastline/coastline-110m.csv
var coastlineTable string

// CoastlineCredits says where the coastline comes from, with the notice that must go with it.
//
//go:embed coastline/CREDITS.md
var CoastlineCredits string

// Coastline returns the outline of the land as closed rings, which callers must not change.
//
// No ring jumps at 180°. One that crosses it runs on beyond, and comes a second
// time shifted by 360°, so a map clipped to ±180° is whole. Antarctica is closed
// by way of the pole. The Caspian Sea is a hole: fill by the even-odd rule.
func Coastline() [][]earth.Place { return coastline() }

var coastline = sync.OnceValue(func() [][]earth.Place {
	var rings [][]earth.Place
	for _, ring := range parseRings(coastlineTable) {
		rings = append(rings, flatten(ring)...)
	}
	return rings
})

// parseRings reads lines of ring number, longitude and latitude, skipping the header.
func parseRings(table string) [][]earth.Place {
	var rings [][]earth.Place
	for line := range strings.Lines(table) {
		var number int
		var p earth.Place
		if _, err := fmt.Sscanf(line, "%d,%g,%g", &number, &p.Longitude, &p.Latitude); err != nil {
			continue
		}
		if number == len(rings) {
			rings = append(rings, nil)
		}
		rings[number] = append(rings[number], p)
	}
	return rings
}

// flatten returns the one or two rings that stand for a ring of the globe on a flat map.
func flatten(ring []earth.Place) [][]earth.Place {
	west, east := ring[0].Longitude, ring[0].Longitude
	for i := 1; i < len(ring); i++ {
		p := &ring[i]
		p.Longitude -= 360 * math.Round((p.Longitude-ring[i-1].Longitude)/360)
		west, east = min(west, p.Longitude), max(east, p.Longitude)
	}
	if first, last := ring[0], ring[len(ring)-1]; first != last {
		pole := math.Copysign(90, first.Latitude)
		ring = append(ring, earth.Place{Latitude: pole, Longitude: last.Longitude}, earth.Place{Latitude: pole, Longitude: first.Longitude}, first)
	}
	if west >= -180 && east <= 180 {
		return [][]earth.Place{ring}
	}
	shifted := slices.Clone(ring)
	for i := range shifted {
		shifted[i].Longitude -= math.Copysign(360, west+east)
	}
	return [][]earth.Place{ring, shifted}
}
