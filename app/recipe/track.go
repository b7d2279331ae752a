package recipe

import (
	"errors"
	"fmt"
	"math"

	"ecotone/ml/earth"
)

// Line is where and when a section is cut from a grid.
type Line struct {
	Track [][]float64 `toml:"track,omitempty"` // the longitude and the latitude of each corner
	Time  int         `toml:"time,omitempty"`  // the step, from 1
}

// MaxCorners is the most corners that a track may have.
const MaxCorners = 200

// HasLine reports whether the source is a section of a grid.
func (l Line) HasLine() bool { return len(l.Track) > 0 || l.Time != 0 }

// Corners returns the track's places. It must have been checked.
func (l Line) Corners() (track earth.Track) {
	for _, corner := range l.Track {
		track = append(track, earth.Place{Longitude: corner[0], Latitude: corner[1]})
	}
	return track
}

// TrackOf returns some corners as a recipe has them: to about ten metres, with longitudes within ±180°.
func TrackOf(corners earth.Track) (track [][]float64) {
	round := func(degrees float64) float64 { return math.Round(degrees*1e4) / 1e4 }
	for _, at := range corners {
		track = append(track, []float64{round(earth.WrapLongitude(at.Longitude)), round(at.Latitude)})
	}
	return track
}

// CheckLine reports what is wrong with the line, and under which key.
func (l Line) CheckLine() (key string, err error) {
	if l.Time < 0 {
		return "time", errors.New("time is the number of a step, from 1")
	}
	if len(l.Track) == 0 {
		return "", nil
	}
	if len(l.Track) < 2 || len(l.Track) > MaxCorners {
		return "track", fmt.Errorf("a track has from 2 to %d corners, as in [[-40, -60], [-20, 0]]", MaxCorners)
	}
	for i, corner := range l.Track {
		if len(corner) != 2 || !(math.Abs(corner[0]) <= 540 && math.Abs(corner[1]) <= 90) {
			return "track", fmt.Errorf("corner %d must be [longitude, latitude] in degrees, not %v", i+1, corner)
		}
	}
	corners := l.Corners()
	for i := 1; i < len(corners); i++ {
		if corners[i-1].Distance(corners[i]) > math.Pi*earth.Radius-1 {
			return "track", fmt.Errorf("corners %d and %d are on opposite sides of the globe; add one between", i, i+1)
		}
	}
	if corners.Length() < 0.01 {
		return "track", errors.New("the corners of the track are all at one place")
	}
	return "", nil
}
