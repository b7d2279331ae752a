package earth

// Coast is the outline of the land at two scales, as closed rings of places that callers must not change.
//
// No ring jumps at 180°. One that crosses it runs on beyond, and comes a second time shifted by 360°, so a map clipped
// to ±180° is whole. An inland sea is a hole: fill by the even-odd rule.
type Coast struct {
	Coarse func() [][]Place // for the world, or an ocean
	Fine   func() [][]Place // for a region
}
