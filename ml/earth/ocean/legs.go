package ocean

import (
	"math"
	"slices"
)

// How far a track may wind, as its length over the distance between its ends.
const (
	windingLine = 1.3  // and still be one line
	sharpTurn   = 1.25 // by way of one station, and not turn a corner there
	inLine      = 1.05 // by way of any station, for two stretches to be one line with a gap
)

// fewestOfLeg is how many stations make a line.
const fewestOfLeg = 3

// Legs divides the casts of an occupation, in their order of sailing, into the lines that they lie on. A line ends
// where the ship steams far without a station, or turns a corner. Casts that are on no line are in no leg.
func Legs(casts []Cast) [][]Cast {
	track := trackOf(casts)
	sorted := sortedTrack(track)
	shuffled := length(track) > 4*length(sorted)
	if isLine(track) || shuffled && isLine(sorted) {
		return [][]Cast{casts}
	}
	var lines [][]station
	for _, stretch := range betweenTransits(track) {
		for _, piece := range betweenCorners(stretch) {
			lines = joinLine(lines, piece)
		}
	}
	var legs [][]Cast
	for _, line := range lines {
		if len(line) >= fewestOfLeg && length(line) > samePlace {
			legs = append(legs, castsOf(line))
		}
	}
	if len(legs) == 0 || len(lines) == 1 {
		return [][]Cast{casts}
	}
	return legs
}

// CoverArea reports whether there are many casts, and they are spread over an area instead of along any track.
func CoverArea(casts []Cast) bool {
	const many, winding = 500, 20
	if len(casts) < many || AtOnePlace(casts) {
		return false
	}
	track := trackOf(casts)
	sorted := sortedTrack(track)
	return min(length(track), length(sorted)) > winding*endToEnd(sorted)
}

func trackOf(casts []Cast) []station {
	track := make([]station, len(casts))
	for i, c := range casts {
		track[i].Cast = c
	}
	return track
}

func castsOf(stations []station) []Cast {
	casts := make([]Cast, len(stations))
	for i, st := range stations {
		casts[i] = st.Cast
	}
	return casts
}

// sortedTrack returns the stations in order of the coordinate in which they spread farther.
func sortedTrack(track []station) []station {
	sorted := slices.Clone(track)
	unwrap(sorted)
	sortAlong(sorted, mainDirection(sorted))
	return sorted
}

func endToEnd(track []station) float64 { return track[0].Distance(track[len(track)-1].Place) }

// isLine reports whether a track hardly winds, or keeps to a parallel, which may go round the globe.
func isLine(track []station) bool {
	unwrapped := slices.Clone(track)
	unwrap(unwrapped)
	strays := func(st station) bool { return math.Abs(st.Latitude-track[0].Latitude) > 1 }
	offParallel := slices.ContainsFunc(track, strays)
	return length(track) <= windingLine*endToEnd(track) || !offParallel && follows(unwrapped, Longitude)
}

// betweenTransits cuts a track at its wide gaps.
func betweenTransits(track []station) (stretches [][]station) {
	gaps, start := evenLine(mileage(track)), 0
	for i := 1; i <= len(track); i++ {
		if !gaps.bridged(i) {
			stretches = append(stretches, track[start:i])
			start = i
		}
	}
	return stretches
}

// betweenCorners cuts a track where it turns sharply. The station at a corner is on both its sides.
func betweenCorners(track []station) [][]station {
	corner, byWayOf := farthestOff(track)
	if corner < fewestOfLeg-1 || corner > len(track)-fewestOfLeg || byWayOf <= sharpTurn*endToEnd(track) {
		return [][]station{track}
	}
	return append(betweenCorners(track[:corner+1]), betweenCorners(track[corner:])...)
}

// farthestOff returns the station by way of which it is farthest from one end of a track to the other, and how far.
func farthestOff(track []station) (index int, kilometres float64) {
	first, last := track[0], track[len(track)-1]
	for i, st := range track {
		if way := first.Distance(st.Place) + st.Distance(last.Place); way > kilometres {
			index, kilometres = i, way
		}
	}
	return index, kilometres
}

// joinLine adds a piece of track to the recent line that it continues, or else makes it a line of its own.
func joinLine(lines [][]station, piece []station) [][]station {
	const recent = 8
	for i := max(0, len(lines)-recent); i < len(lines); i++ {
		both := slices.Concat(lines[i], piece)
		sorted := sortedTrack(both)
		_, byWayOf := farthestOff(sorted)
		straight := byWayOf <= inLine*endToEnd(sorted) && isLine(sorted)
		near := endToEnd(sorted) <= 2*(length(lines[i])+length(piece))
		again := min(len(piece), len(lines[i])) >= fewestOfLeg && repeats(castsOf(piece), castsOf(lines[i]))
		if straight && near && !again {
			lines[i] = both
			return lines
		}
	}
	return append(lines, piece)
}
