package apply

import (
	"math"

	"ecotone/app/study"
	"ecotone/ml/earth"
	"ecotone/ml/grid"
	"ecotone/ml/quantity"
)

// Measure is how the size of a class is told.
type Measure struct{ Name, Unit string }

// The measures. A grid with several steps of time has the mean of them.
var (
	Count  = Measure{Name: "Count"}
	Area   = Measure{"Area", "km²"}
	Volume = Measure{"Volume", "km³"}
)

// String returns the heading of a column of sizes.
func (m Measure) String() string {
	if m.Unit == "" {
		return m.Name
	}
	return m.Name + " (" + m.Unit + ")"
}

// sizer returns the size of each row of a part.
type sizer func(*Part) func(row int) float64

// measure returns the best measure that the target allows.
func (t *Target) measure() (Measure, sizer) {
	if t.Grid == nil {
		return measureTable(t.Sheet)
	}
	area, steps := t.Grid.Areas(), float64(t.Grid.Time.Len())
	switch {
	case area == nil:
		return Count, counting
	case t.Grid.Depth.Len() == 1:
		return Area, func(p *Part) func(int) float64 {
			return func(row int) float64 { return area(p.Cells[row]) / steps }
		}
	}
	return Volume, func(p *Part) func(int) float64 {
		height := t.heights(p)
		return func(row int) float64 { return area(p.Cells[row]) * height(row) / 1000 / steps }
	}
}

func counting(*Part) func(int) float64 { return func(int) float64 { return 1 } }

// heights returns the height in metres of each cell of a part of a grid with depths.
func (t *Target) heights(p *Part) func(row int) float64 {
	floors := p.Sheet.NumbersOf(quantity.BottomDepth)
	return func(row int) float64 {
		floor := math.NaN()
		if floors != nil {
			floor = math.Abs(floors[row])
		}
		return t.Grid.Thickness(int(p.Cells[row].Depth), floor)
	}
}

// measureTable takes the rows of a table for areas if they are cells of a lattice of degrees, one to a cell.
func measureTable(sheet *study.Sheet) (Measure, sizer) {
	places, projected := sheet.Positions()
	if projected {
		return Count, counting
	}
	lattice := earth.FindGrid(places)
	if lattice == nil {
		return Count, counting
	}
	for row, p := range places {
		if lattice.Place(lattice.Row(p.Latitude), lattice.Column(p.Longitude)) != row {
			return Count, counting
		}
	}
	half := lattice.LatitudeStep / 2
	return Area, func(*Part) func(int) float64 {
		return func(row int) float64 {
			return grid.ZoneArea(places[row].Latitude-half, places[row].Latitude+half, lattice.LongitudeStep)
		}
	}
}
