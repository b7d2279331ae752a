package assets

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"ecotone/ml/earth"
)

//go:embed coastline/coastline-110m.csv
var coarseTable string

//go:embed coastline/coastline-50m.csv.gz
var fineTable []byte

// CoastlineCredits says where the coastline comes from, with the notice that must go with it.
//
//go:embed coastline/CREDITS.md
var CoastlineCredits string

// Coastline returns the outline of the land, at 1:110 and 1:50 million. Each is read when it is first drawn.
// Antarctica is closed by way of the pole, and the Caspian Sea is a hole.
func Coastline() earth.Coast { return earth.Coast{Coarse: coarseRings, Fine: fineRings} }

var coarseRings = sync.OnceValue(func() [][]earth.Place { return readRings(coarseTable) })

var fineRings = sync.OnceValue(func() [][]earth.Place {
	unpacker, err := gzip.NewReader(bytes.NewReader(fineTable))
	if err != nil {
		panic(err)
	}
	table, err := io.ReadAll(unpacker)
	if err != nil {
		panic(err)
	}
	return readRings(string(table))
})

func readRings(table string) [][]earth.Place {
	var rings [][]earth.Place
	for _, ring := range parseRings(table) {
		if ring[0].Latitude > -89.9 { // the finer table has a circle round the pole, which is no coast
			rings = append(rings, flatten(ring)...)
		}
	}
	return rings
}

// parseRings reads lines of ring number, longitude and latitude, after a header.
func parseRings(table string) [][]earth.Place {
	var rings [][]earth.Place
	last := ""
	for _, line := range strings.Fields(table)[1:] {
		number, place, _ := strings.Cut(line, ",")
		if number != last {
			rings = append(rings, nil)
			last = number
		}
		east, north, _ := strings.Cut(place, ",")
		longitude, _ := strconv.ParseFloat(east, 64)
		latitude, _ := strconv.ParseFloat(north, 64)
		ring := &rings[len(rings)-1]
		*ring = append(*ring, earth.Place{Latitude: latitude, Longitude: longitude})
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
