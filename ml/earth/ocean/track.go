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
	Automatic Along = "automatic" // latitude or longitude where the track follows one, time at one place, else distance
	Latitude  Along = "latitude"
	Longitude Along = "longitude"
	Distance  Along = "distance" // kilometres along the track
	Time      Along = "time"     // days
)

// station is a cast, or the casts of one visit to a place, as one column of a section.
type station struct {
	Cast
	x     float64
	last  float64 // the depth of its deepest value
	floor float64 // never above that; NaN if unknown
}

// samePlace is the distance, in kilometres, within which two casts are at one place.
const samePlace = 1

// AtOnePlace reports whether casts are a time series: of one station, on several days.
func AtOnePlace(casts []Cast) bool {
	first, dated := casts[0], false
	for _, c := range casts {
		sameStation := c.Station >= 0 && c.Station == first.Station
		if away := c.Distance(first.Place); away > stationDrift || away > samePlace && !sameStation {
			return false
		}
		dated = dated || math.Abs(c.Time-first.Time) > 0
	}
	return dated
}

// stationsOf joins the casts that were made at one station of one cruise.
func stationsOf(casts []Cast, depth []float64) []station {
	var stations []station
	known := map[castKey][]int{}
	for _, c := range casts {
		key := castKey{cruise: c.Cruise, station: c.Station}
		if c.Station < 0 {
			key.place = c.Place
		}
		i := slices.IndexFunc(known[key], func(i int) bool { return stations[i].Distance(c.Place) < stationDrift })
		if i < 0 {
			known[key] = append(known[key], len(stations))
			stations = append(stations, station{Cast: c})
			continue
		}
		st := &stations[known[key][i]]
		st.Bin = max(st.Bin, c.Bin)
		st.Rows = slices.Concat(st.Rows, c.Rows)
		slices.SortStableFunc(st.Rows, func(a, b int) int { return cmp.Compare(depth[a], depth[b]) })
	}
	return stations
}

// inTime returns a station for each cast that has a time, in their order. Casts with the same time, as where a file
// has only dates, are spread over that day, or over the time until the next cast if that is less.
func inTime(casts []Cast) []station {
	var stations []station
	for _, c := range casts {
		if !math.IsNaN(c.Time) {
			stations = append(stations, station{Cast: c, x: c.Time})
		}
	}
	slices.SortStableFunc(stations, byPosition)
	for first := 0; first < len(stations); {
		time, end := stations[first].Time, first
		for end < len(stations) && stations[end].Time == time {
			end++
		}
		room := 1.0
		if end < len(stations) {
			room = min(room, stations[end].Time-time)
		}
		for i := first; i < end; i++ {
			stations[i].x += room * float64(i-first) / float64(end-first)
		}
		first = end
	}
	return stations
}

func byPosition(a, b station) int { return cmp.Compare(a.x, b.x) }

// arrange places the stations along the axis and sorts them by it. It returns the axis that Automatic chose.
func arrange(stations []station, along Along, inOrder bool) (Along, error) {
	unwrap(stations)
	for i := 1; inOrder && i < len(stations); i++ {
		stations[i].Longitude = earth.Projection{Meridian: stations[i-1].Longitude}.Near(stations[i].Longitude)
	}
	main := mainDirection(stations)
	track := slices.Clone(stations)
	sortAlong(track, main)
	// The file's order is the ship's track, unless rows were shuffled or legs joined end to start.
	if inOrder || length(stations) < 1.2*length(track) {
		track = slices.Clone(stations)
	}
	if along == Automatic {
		along = Distance
		if follows(track, main) {
			along = main
		}
	}
	copy(stations, track)
	if along == Distance {
		for i, x := range mileage(stations) {
			stations[i].x = x
		}
	} else {
		sortAlong(stations, along)
	}
	if stations[0].x == stations[len(stations)-1].x {
		return "", fmt.Errorf("every station is at the same %s, so the section cannot be drawn along it", along)
	}
	return along, nil
}

// arrangeLike places the stations on the axis of another section over the same track, and sorts them by it.
func arrangeLike(stations []station, other *Section) {
	middle := other.stations[len(other.stations)/2].Longitude
	for i := range stations {
		st := &stations[i]
		st.Longitude = middle + earth.WrapLongitude(st.Longitude-middle)
		st.x = st.coordinate(other.along)
		if other.along == Distance {
			st.x = project(st.Place, other.stations)
		}
	}
	slices.SortStableFunc(stations, byPosition)
}

// project returns the distance along a track of the point on it, or in line with its ends, that is abeam of a place.
func project(p earth.Place, track []station) (x float64) {
	least := math.Inf(1)
	for i, b := range track[1:] {
		a := track[i]
		fromA, fromB, step := p.Distance(a.Place), p.Distance(b.Place), b.x-a.x
		if detour := fromA + fromB - step; detour < least && step > 0 {
			least = detour
			x = a.x + (fromA*fromA-fromB*fromB+step*step)/(2*step)
		}
	}
	return x
}

// unwrap shifts longitudes by whole turns, so that the track does not cross the widest stretch without a cast.
func unwrap(stations []station) {
	longitudes := make([]float64, len(stations))
	for i, st := range stations {
		longitudes[i] = earth.WrapLongitude(st.Longitude)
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
		stations[i].Longitude = lon
	}
}

// mainDirection returns the coordinate in which the stations spread farther.
func mainDirection(stations []station) Along {
	latitudes, longitudes := make([]float64, len(stations)), make([]float64, len(stations))
	for i, st := range stations {
		latitudes[i], longitudes[i] = st.Latitude, st.Longitude
	}
	south, north := stats.Range(latitudes)
	west, east := stats.Range(longitudes)
	if (east-west)*math.Cos((south+north)/2*math.Pi/180) > north-south {
		return Longitude
	}
	return Latitude
}

func (c Cast) coordinate(along Along) float64 {
	if along == Latitude {
		return c.Latitude
	}
	return c.Longitude
}

func sortAlong(stations []station, along Along) {
	for i := range stations {
		stations[i].x = stations[i].coordinate(along)
	}
	slices.SortStableFunc(stations, byPosition)
}

// mileage returns how many kilometres along a track each of its stations lies.
func mileage(track []station) []float64 {
	kilometres := make([]float64, len(track))
	for i := 1; i < len(track); i++ {
		kilometres[i] = kilometres[i-1] + track[i-1].Distance(track[i].Place)
	}
	return kilometres
}

func length(track []station) (kilometres float64) { return mileage(track)[len(track)-1] }

// follows reports whether the track runs mostly along the coordinate, and hardly doubles back.
func follows(track []station, along Along) bool {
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

// medianGap returns the usual step between ascending positions, passing over those that coincide. It is 0 if all do.
func medianGap(positions []float64) float64 {
	var gaps []float64
	for i := 1; i < len(positions); i++ {
		if gap := positions[i] - positions[i-1]; gap > 0 {
			gaps = append(gaps, gap)
		}
	}
	if gaps == nil {
		return 0
	}
	return stats.Median(gaps)
}

// evenLine is newLine for positions whose usual spacing is the same everywhere.
func evenLine(positions []float64) line {
	spacing := medianGap(positions)
	return newLine(positions, func(float64) float64 { return spacing })
}
