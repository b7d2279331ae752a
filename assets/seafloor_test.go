package assets

import (
	"math"
	"testing"

	"ecotone/ml/earth"
	"ecotone/ml/mltest"
)

// The depths are those of the NetCDF file that the picture was made from, read with netCDF4.
func TestSeaFloorIsETOPO5(t *testing.T) {
	at := func(latitude, longitude float64) float64 {
		return SeaFloor(earth.Place{Latitude: latitude, Longitude: longitude})
	}
	got := []float64{
		at(36.25, -40.25), at(36.25, 319.75), at(11.25, 142.25), at(75.25, -3.25), at(-60.25, 180), at(25, 10),
	}
	mltest.Near(t, 5, got, 4001, 4001, 8658, 3514, (4400+4389)/2.0, math.NaN())
}
