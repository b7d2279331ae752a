package assets

import (
	"bytes"
	_ "embed" // for the sea floor
	"image"
	"image/png"
	"math"
	"sync"

	"ecotone/ml/earth"
)

//go:embed seafloor/depth-0.5deg.png
var seaFloorFile []byte

var seaFloor = sync.OnceValue(func() *image.Gray16 {
	decoded, err := png.Decode(bytes.NewReader(seaFloorFile))
	cells, ok := decoded.(*image.Gray16)
	if err != nil || !ok {
		panic("assets: the sea floor is not a 16-bit PNG")
	}
	return cells
})

// SeaFloor returns the depth of the sea at a place in metres, or NaN on land.
// It is interpolated between the cells of sea on a grid of half a degree, so it misses narrow slopes and seamounts.
func SeaFloor(p earth.Place) float64 {
	const cellsPerDegree, metresPerUnit = 2, 10
	cells := seaFloor()
	size := cells.Rect.Size()
	x := (earth.WrapLongitude(p.Longitude)+180)*cellsPerDegree - 0.5
	y := (90-p.Latitude)*cellsPerDegree - 0.5
	var sum, weights float64
	for _, column := range []float64{math.Floor(x), math.Floor(x) + 1} {
		for _, row := range []float64{math.Floor(y), math.Floor(y) + 1} {
			if depth := cells.Gray16At((int(column)+size.X)%size.X, int(row)).Y; depth > 0 {
				weight := (1 - math.Abs(x-column)) * (1 - math.Abs(y-row))
				sum += weight * float64(depth) * metresPerUnit
				weights += weight
			}
		}
	}
	return sum / weights
}
