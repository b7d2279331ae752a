package ocean

import "math"

// Column is the water at one point of the track.
type Column struct {
	Floor float64 // the depth of the sea floor; NaN if it is unknown, or the vertical axis is density

	section *Section // nil in a gap
	a, b    int      // the stations on either side
	weight  float64  // of b
}

// Column returns the water at x on the horizontal axis.
func (s *Section) Column(x float64) Column {
	a, b, weight, ok := s.track.locate(x)
	if !ok {
		return Column{Floor: math.NaN()}
	}
	c := Column{Floor: math.NaN(), section: s, a: a, b: b, weight: weight}
	if s.isopycnal == nil {
		c.Floor = blend(s.stations[a].floor, s.stations[b].floor, weight)
	}
	return c
}

// At returns a variable's value at a place on the vertical axis: NaN in the air, in the floor, and where no sample
// reaches.
func (c Column) At(variable int, y float64) float64 {
	if c.section == nil || y > c.Floor {
		return math.NaN()
	}
	g := &c.section.grids[variable]
	level, ok := g.locate(y)
	if !ok {
		return math.NaN()
	}
	a, b := g.at(c.a, level), g.at(c.b, level)
	if c.section.isopycnal == nil {
		if y > c.section.stations[c.a].floor {
			a = c.beneathFloor(g, c.a, c.b, y, b)
		} else if y > c.section.stations[c.b].floor {
			b = c.beneathFloor(g, c.b, c.a, y, a)
		}
	}
	return blend(a, b, c.weight)
}

// beneathFloor returns what stands in for a station below its floor, so that the water of its deeper neighbour runs
// on to the slope between them. It is the neighbour's value, eased from the station's own at the floor.
func (c Column) beneathFloor(g *grid, shallow, deep int, depth, beside float64) float64 {
	floor := c.section.stations[shallow].floor
	level, _ := g.locate(floor)
	offset := g.at(shallow, level) - g.at(deep, level)
	if math.IsNaN(offset) {
		return beside
	}
	return g.clamp(beside + offset*easing(floor, depth))
}

// blend interpolates from a to b. If one is missing, the other reaches half way.
func blend(a, b, weight float64) float64 {
	switch v := a + weight*(b-a); {
	case !math.IsNaN(v):
		return v
	case weight <= 0.5:
		return a
	}
	return b
}
