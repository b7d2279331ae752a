package main

import (
	"math"
	"slices"

	"ecotone/assets"
	"ecotone/ml/earth"
)

const radians = math.Pi / 180

// bell is 1 at the centre, and 1/e a width away.
func bell(x, centre, width float64) float64 {
	z := (x - centre) / width
	return math.Exp(-z * z)
}

// feature is something that fades with the distance, in degrees, from a line between two places.
type feature struct{ lat1, lon1, lat2, lon2, width, size float64 }

func (f feature) at(p earth.Place) float64 {
	shrink := math.Cos(p.Latitude * radians)
	x, y := earth.WrapLongitude(p.Longitude-f.lon1)*shrink, p.Latitude-f.lat1
	dx, dy := (f.lon2-f.lon1)*shrink, f.lat2-f.lat1
	along := min(max((x*dx+y*dy)/(dx*dx+dy*dy), 0), 1)
	return f.size * bell(math.Hypot(x-along*dx, y-along*dy), 0, f.width)
}

type features []feature

// at returns the size of the strongest feature.
func (fs features) at(p earth.Place) float64 {
	size := 0.0
	for _, f := range fs {
		size = max(size, f.at(p))
	}
	return size
}

// mountains have their heights in km.
var mountains = features{
	{33, 80, 32, 98, 4.5, 4.9},      // Tibet
	{39, 73, 35, 78, 3, 4.2},        // Pamir
	{42, 74, 43, 86, 1.5, 2.6},      // Tian Shan
	{49, 89, 46, 106, 4, 1.8},       // Altai and Mongolia
	{39, 36, 33, 66, 4, 1.5},        // Anatolia and Iran
	{27, 101, 24, 103, 3, 2},        // Yunnan
	{65, 129, 63, 150, 3, 0.8},      // Verkhoyansk and Chersky
	{45.5, 7, 47, 13, 1.2, 1.9},     // Alps
	{61, 8, 68, 18, 1.5, 1},         // Scandes
	{31, -7, 35, 5, 1.5, 1.4},       // Atlas
	{12, 38, 7, 39, 2.8, 2.3},       // Ethiopia
	{0, 35, -14, 29, 5, 1.3},        // East Africa
	{-13, 17, -28, 28, 5, 1.3},      // Southern Africa
	{62, -145, 58, -130, 2.5, 1.3},  // Alaska Range and Coast Mountains
	{55, -125, 38, -107, 4.5, 2},    // Rockies
	{47, -121, 37, -118.5, 1.6, 2},  // Cascades and Sierra Nevada
	{29, -107, 19, -99, 2.8, 2},     // Sierra Madre
	{6, -74, -7, -78, 1.6, 2.7},     // Northern Andes
	{-9, -77, -18, -68, 2.2, 4.1},   // Central Andes
	{-18, -68, -31, -69.5, 2, 4.1},  // Altiplano
	{-33, -70, -51, -73, 1.2, 1.6},  // Southern Andes
	{-16, -47, -25, -49, 4, 0.9},    // Brazilian Highlands
	{65, -45, 78, -41, 4.5, 3},      // Greenland's ice
	{-4, 137, -7, 146, 1.2, 1.8},    // New Guinea
	{-30, 151, -37, 148, 1.5, 0.85}, // Great Dividing Range
}

// geography holds each 1° cell, from the south-west.
type geography [180][360]cell

type cell struct {
	land   bool
	height float64 // km
}

func centre(row, column int) earth.Place {
	return earth.Place{Latitude: float64(row) - 89.5, Longitude: float64(column) - 179.5}
}

func newGeography() *geography {
	g := new(geography)
	for row := range g {
		crossings := coastCrossings(centre(row, 0).Latitude)
		for column := range g[row] {
			p := centre(row, column)
			if toWest, _ := slices.BinarySearch(crossings, p.Longitude); toWest%2 == 1 {
				g[row][column] = cell{land: true, height: max(0.15, mountains.at(p))}
			}
		}
	}
	return g
}

// coastCrossings returns the longitudes at which the coast crosses a parallel, in order.
func coastCrossings(latitude float64) []float64 {
	var longitudes []float64
	for _, ring := range assets.Coastline().Coarse() {
		for i, b := range ring[1:] {
			if a := ring[i]; (a.Latitude > latitude) != (b.Latitude > latitude) {
				longitudes = append(longitudes, a.Longitude+(b.Longitude-a.Longitude)*(latitude-a.Latitude)/(b.Latitude-a.Latitude))
			}
		}
	}
	slices.Sort(longitudes)
	return longitudes
}

// site is a land cell. West, east and around are the shares of sea air in the wind from those sides.
type site struct {
	earth.Place
	height, west, east, around float64
}

// sites returns the land north of Antarctica.
func (g *geography) sites() []site {
	var sites []site
	for row := 30; row < len(g); row++ {
		for column, c := range g[row] {
			if p := centre(row, column); c.land {
				sites = append(sites, site{
					Place: p, height: c.height,
					west: g.seaAir(p, c.height, 265, 35, 1500), east: g.seaAir(p, c.height, 90, 60, 1300), around: g.seaAir(p, c.height, 0, 170, 350),
				})
			}
		}
	}
	return sites
}

// seaAir returns the share of sea air in winds from within spread degrees of a
// bearing. It fades over reach km of land, and behind ground higher than p.
func (g *geography) seaAir(p earth.Place, height, bearing, spread, reach float64) float64 {
	const rays, step, degree, fetch = 17, 70, 111, 600 // all but rays in km
	sum := 0.0
	for ray := range rays {
		east, north := math.Sincos((bearing + spread*(2*float64(ray)/(rays-1)-1)) * radians)
		left, barrier := 1.0, height
		for q := p; left > 0.01 && math.Abs(q.Latitude) < 88; {
			q.Latitude += north * step / degree
			q.Longitude = earth.WrapLongitude(q.Longitude + east*step/degree/math.Cos(q.Latitude*radians))
			if c := g[int(q.Latitude+90)][int(q.Longitude+180)%360]; c.land {
				left, barrier = left*(1-step/reach), max(barrier, c.height)
			} else {
				sum += left * step / fetch * math.Exp(height-barrier)
				left *= 1 - float64(step)/fetch
			}
		}
	}
	return sum / rays
}
