// Package ocean turns hydrographic casts into sections.
package ocean

import "ecotone/ml/earth/seawater"

// DepthFromPressure is [seawater.DepthFromPressure].
func DepthFromPressure(pressure, latitude float64) float64 {
	return seawater.DepthFromPressure(pressure, latitude)
}
