package ocean

import (
	"context"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/earth"
	"ecotone/ml/shape"
)

// trackLine is a track on a map, where the pointer can change it.
type trackLine struct {
	track      earth.Track
	projection earth.Projection
	pacific    bool
}

func (l trackLine) interactions() view.Interactions {
	return view.Interactions{Grab: l.grab, Drop: l.drop, Click: l.extend, Line: l.replace}
}

// place returns what lies at a point of the map, or nearest to it, to a hundredth of a degree.
func (l trackLine) place(p shape.Point) earth.Place {
	pole := l.projection.Parallel(90).Y
	at := l.projection.Place(p[0], min(max(p[1], -pole), pole))
	return earth.Place{Latitude: math.Round(at.Latitude*100) / 100, Longitude: math.Round(at.Longitude*100) / 100}
}

// find returns the first of some places that is near the pointer, or -1.
func (l trackLine) find(places []earth.Place, near func(shape.Point) bool) int {
	return slices.IndexFunc(places, func(at earth.Place) bool {
		at.Longitude = l.projection.Near(at.Longitude)
		x, y := l.projection.Point(at)
		return near(shape.Point{x, y})
	})
}

// edit returns the edit that makes some corners the track. It does nothing if they are no track.
func (l trackLine) edit(corners earth.Track) func(*recipe.Recipe) {
	return func(r *recipe.Recipe) {
		line := recipe.Line{Track: recipe.TrackOf(corners)}
		if _, err := line.CheckLine(); err != nil {
			return
		}
		t := Transect.In(r)
		t.Track = line.Track
		t.Keep, t.Exclude = nil, nil // they name the samples of the old line
		if crossesDateLine(corners) != l.pacific {
			r.Set(trackName, pacificOption, l.pacific) // or the map would turn beneath the pointer
		}
	}
}

// grab moves a corner, or bends a leg at its middle.
func (l trackLine) grab(near func(shape.Point) bool) func(shape.Point) func(*recipe.Recipe) {
	first := l.find(l.track, near)
	end := first + 1
	if first < 0 {
		leg := l.find(l.track.Midpoints(), near)
		if leg < 0 {
			return nil
		}
		first, end = leg+1, leg+1
	}
	return func(to shape.Point) func(*recipe.Recipe) {
		return l.edit(slices.Replace(slices.Clone(l.track), first, end, l.place(to)))
	}
}

// drop removes a corner, unless only two are left.
func (l trackLine) drop(near func(shape.Point) bool) func(*recipe.Recipe) {
	corner := l.find(l.track, near)
	if corner < 0 || len(l.track) == 2 {
		return nil
	}
	return l.edit(slices.Delete(slices.Clone(l.track), corner, corner+1))
}

// extend adds a corner beyond the nearer end.
func (l trackLine) extend(_ context.Context, _ int, p shape.Point) (view.Reaction, error) {
	if !l.projection.Shows(l.projection.Place(p[0], p[1])) {
		return view.Reaction{}, nil
	}
	at, index := l.place(p), len(l.track)
	if at.Distance(l.track[0]) < at.Distance(l.track[index-1]) {
		index = 0
	}
	return view.Reaction{Edit: l.edit(slices.Insert(slices.Clone(l.track), index, at))}, nil
}

// replace draws a new line. One that is dragged over more than half the map goes that way round, by a corner.
func (l trackLine) replace(from, to shape.Point) func(*recipe.Recipe) {
	corners := earth.Track{l.place(from), l.place(to)}
	if math.Abs(corners[1].Longitude-corners[0].Longitude) > 170 {
		corners = slices.Insert(corners, 1, l.place(shape.Point{(from[0] + to[0]) / 2, (from[1] + to[1]) / 2}))
	}
	return l.edit(corners)
}
