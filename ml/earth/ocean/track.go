package ocean

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"ecotone/ml/earth"
	"ecotone/ml/stats"
)

// Along is what a section is drawn against.
type Along string

// The horizontal axes of a section. Longitude runs on past 180 across the date line.
const (
	Automatic Along = "automatic" // latitude or longitude where the track follows one, else distance
	Latitude  Along = "latitude"
	Longitude Along = "longitude"
	Distance  Along = "distance" // kilometres along the track
)

// cast is the samples taken at one place.
type cast struct {
	earth.Place // of the first sample
	rows        []int
	x           float64
}

// stationDrift is how far, in kilometres, a ship may move during one station.
// Beyond it, the same station name belongs to another cast.
const stationDrift = 30

// gather groups the samples into casts, by station or else by position, in order of first appearance.
func gather(s Samples) []cast {
	type key struct {
		station int32
		place   earth.Place
	}
	var casts []cast
	known := map[key][]int{}
	for row, depth := range s.Depth {
		place := s.place(row)
		if math.IsNaN(depth + place.Latitude + place.Longitude) {
			continue
		}
		k := key{station: -1, place: place}
		if s.Station != nil && s.Station[row] >= 0 {
			k = key{station: s.Station[row]}
		}
		i := slices.IndexFunc(known[k], func(c int) bool { return casts[c].Place == place || casts[c].Distance(place) < stationDrift })
		if i < 0 {
			i, known[k] = len(known[k]), append(known[k], len(casts))
			casts = append(casts, cast{Place: place})
		}
		c := &casts[known[k][i]]
		c.rows = append(c.rows, row)
	}
	return casts
}

// arrange places the casts along the axis and sorts them by it. It returns the axis that Automatic chose.
func arrange(casts []cast, along Along) (Along, error) {
	unwrap(casts)
	main := mainDirection(casts)
	track := slices.Clone(casts)
	sortAlong(track, main)
	// The file's order is the ship's track, unless rows were shuffled or legs joined end to start.
	if length(casts) < 1.2*length(track) {
		track = slices.Clone(casts)
	}
	if along == Automatic {
		along = Distance
		if follows(track, main) {
			along = main
		}
	}
	copy(casts, track)
	if along == Distance {
		casts[0].x = 0
		for i := 1; i < len(casts); i++ {
			casts[i].x = casts[i-1].x + casts[i-1].Distance(casts[i].Place)
		}
	} else {
		sortAlong(casts, along)
	}
	if casts[0].x == casts[len(casts)-1].x {
		return "", fmt.Errorf("every station is at the same %s, so the section cannot be drawn along it", along)
	}
	return along, nil
}

// unwrap shifts longitudes by whole turns, so that the track does not cross the widest stretch without a cast.
func unwrap(casts []cast) {
	longitudes := make([]float64, len(casts))
	for i, c := range casts {
		longitudes[i] = earth.WrapLongitude(c.Longitude)
	}
	sorted := stats.NewSample(longitudes)
	west, widest := sorted[0], sorted[0]+360-sorted[len(sorted)-1]
	for i := 1; i < len(sorted); i++ {
		if gap := sorted[i] - sorted[i-1]; gap > widest+1e-9 {
			west, widest = sorted[i], gap
		}
	}
	for i, lon := range longitudes {
		if lon < west {
			lon += 360
		}
		casts[i].Longitude = lon
	}
}

// mainDirection returns the coordinate in which the casts spread farther.
func mainDirection(casts []cast) Along {
	latitudes, longitudes := make([]float64, len(casts)), make([]float64, len(casts))
	for i, c := range casts {
		latitudes[i], longitudes[i] = c.Latitude, c.Longitude
	}
	south, north := stats.Range(latitudes)
	west, east := stats.Range(longitudes)
	if (east-west)*math.Cos((south+north)/2*math.Pi/180) > north-south {
		return Longitude
	}
	return Latitude
}

func (c cast) coordinate(along Along) float64 {
	if along == Latitude {
		return c.Latitude
	}
	return c.Longitude
}

func sortAlong(casts []cast, along Along) {
	for i := range casts {
		casts[i].x = casts[i].coordinate(along)
	}
	slices.SortStableFunc(casts, func(a, b cast) int { return cmp.Compare(a.x, b.x) })
}

func length(track []cast) (kilometres float64) {
	for i := 1; i < len(track); i++ {
		kilometres += track[i-1].Distance(track[i].Place)
	}
	return kilometres
}

// follows reports whether the track runs mostly along the coordinate, and hardly doubles back.
func follows(track []cast, along Along) bool {
	var travelled, kilometres float64
	for i := 1; i < len(track); i++ {
		from, to := track[i-1], track[i]
		travelled += math.Abs(to.coordinate(along) - from.coordinate(along))
		if along == Latitude {
			to.Longitude = from.Longitude
		} else {
			to.Latitude = from.Latitude
		}
		kilometres += from.Distance(to.Place)
	}
	net := math.Abs(track[len(track)-1].coordinate(along) - track[0].coordinate(along))
	return net > 0.95*travelled && kilometres > 0.7*length(track)
}
