package earth

import (
	"math"
	"slices"

	"ecotone/ml/internal/order"
)

// Grid is a regular lattice of cells, some of which hold a place.
type Grid struct {
	South, West                 float64 // the centre of the first cell
	LatitudeStep, LongitudeStep float64
	Rows, Columns               int
	places                      []int32 // by cell: the index of its place, or -1
}

// mostCells bounds a grid's memory. Finer ones are drawn as points.
const mostCells = 40_000_000

// FindGrid returns the grid that the places lie on, or nil if they are scattered. Places that are NaN are skipped.
func FindGrid(places []Place) *Grid {
	var latitudes, longitudes []float64
	for _, p := range places {
		if !math.IsNaN(p.Latitude + p.Longitude) {
			latitudes, longitudes = append(latitudes, p.Latitude), append(longitudes, p.Longitude)
		}
	}
	g := new(Grid)
	g.South, g.LatitudeStep, g.Rows = lattice(latitudes)
	g.West, g.LongitudeStep, g.Columns = lattice(longitudes)
	if cells := g.Rows * g.Columns; cells == 0 || cells > mostCells {
		return nil
	}
	g.places = slices.Repeat([]int32{-1}, g.Rows*g.Columns)
	for i, p := range places {
		if cell := g.cell(p); cell >= 0 {
			g.places[cell] = int32(i)
		}
	}
	// Sites given to two decimals lie on a lattice too, but few have a neighbour in it.
	filled, joined := 0, 0
	for cell, place := range g.places {
		if place >= 0 {
			if filled++; cell%g.Columns > 0 && g.places[cell-1] >= 0 && cell >= g.Columns && g.places[cell-g.Columns] >= 0 {
				joined++
			}
		}
	}
	if 5*joined < 2*filled {
		return nil
	}
	return g
}

// lattice returns the even steps that the values, which it sorts, fall on. n is 0 if there are none.
func lattice(values []float64) (first, step float64, n int) {
	order.Sort(values)
	if values = slices.Compact(values); len(values) < 3 {
		return 0, 0, 0
	}
	least := math.Inf(1)
	for i := 1; i < len(values); i++ {
		least = min(least, values[i]-values[i-1])
	}
	// Rounded coordinates make single steps uneven, so the step is their mean.
	sum, count := 0.0, 0.0
	for i := 1; i < len(values); i++ {
		if gap := values[i] - values[i-1]; gap < 1.5*least {
			sum, count = sum+gap, count+1
		}
	}
	first, span := values[0], values[len(values)-1]-values[0]
	steps := math.Round(span / (sum / count))
	step = span / steps
	if steps > mostCells || slices.ContainsFunc(values, func(v float64) bool { return math.Abs(math.Remainder(v-first, step)) > 0.15*step }) {
		return 0, 0, 0
	}
	return first, step, int(steps) + 1
}

// Row returns the row that holds a latitude, or -1.
func (g *Grid) Row(latitude float64) int { return index(latitude, g.South, g.LatitudeStep, g.Rows) }

// Column returns the column that holds a longitude, or -1.
func (g *Grid) Column(longitude float64) int {
	return index(longitude, g.West, g.LongitudeStep, g.Columns)
}

func index(v, first, step float64, n int) int {
	if i := (v-first)/step + 0.5; i >= 0 && i < float64(n) {
		return int(i)
	}
	return -1
}

// Along returns the function that gives the index of the place at each longitude of a parallel, or -1.
func (g *Grid) Along(latitude float64) func(longitude float64) int {
	row := g.Row(latitude)
	return func(longitude float64) int { return g.Place(row, g.Column(longitude)) }
}

func (g *Grid) cell(p Place) int {
	if row, column := g.Row(p.Latitude), g.Column(p.Longitude); row >= 0 && column >= 0 {
		return row*g.Columns + column
	}
	return -1
}

// Place returns the index of the place in a cell, or -1 if there is none or either index is -1.
func (g *Grid) Place(row, column int) int {
	if row < 0 || column < 0 {
		return -1
	}
	return int(g.places[row*g.Columns+column])
}
