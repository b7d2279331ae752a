package study

import (
	"ecotone/ml/earth"
	"ecotone/ml/quantity"
)

// NumbersOf returns the values of the first column with a role, or nil. A column with a flaw is as good as none.
func (s *Sheet) NumbersOf(role quantity.Role) []float64 {
	values, _ := s.Numbers(s.First(role))
	return values
}

// Positions returns the place of each row, or nil if the sheet has none.
// If they are projected, each holds a northing and an easting in place of degrees.
func (s *Sheet) Positions() (places []earth.Place, projected bool) {
	north, east := s.NumbersOf(quantity.Latitude), s.NumbersOf(quantity.Longitude)
	projected = north == nil || east == nil
	if projected {
		north, east = s.NumbersOf(quantity.Northing), s.NumbersOf(quantity.Easting)
	}
	for row := range min(len(north), len(east)) {
		places = append(places, earth.Place{Latitude: north[row], Longitude: east[row]})
	}
	return places, projected
}
