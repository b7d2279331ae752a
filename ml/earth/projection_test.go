package earth

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The values are PROJ's, for +proj=eqearth on a sphere of radius 1.
func TestEqualEarthAgreesWithPROJ(t *testing.T) {
	for at, want := range map[Place][2]float64{
		{0, 180}:    {2.7066299836960747, 0},
		{90, 0}:     {0, 1.3173627591574134},
		{90, 180}:   {1.6035886482840516, 1.3173627591574134},
		{-60, -40}:  {-0.4531244639047909, -1.0883008355053195},
		{35.5, 100}: {1.368333345470808, 0.6944125358903584},
	} {
		x, y := Projection{EqualArea: true}.Point(at)
		if math.Hypot(x/equalUnit-want[0], y/equalUnit-want[1]) > 1e-12 {
			t.Errorf("%v is at %v, %v, not %v", at, x/equalUnit, y/equalUnit, want)
		}
	}
}

func TestEqualEarthKeepsAreasAndHasAnInverse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		p := Projection{EqualArea: true, Meridian: 360*random.Float64() - 180}
		at := Place{Latitude: 178*random.Float64() - 89, Longitude: p.Near(720 * random.Float64())}
		if back := p.Place(p.Point(at)); back.Distance(at) > 1e-6 || !p.Shows(back) {
			t.Fatalf("%v comes back as %v", at, back)
		}
		const side = 1e-3
		middle := p.Parallel(at.Latitude)
		height := p.Parallel(at.Latitude+side/2).Y - p.Parallel(at.Latitude-side/2).Y
		drawn := (middle.X(at.Longitude+side) - middle.X(at.Longitude)) * height
		const length = side * radiansPerDegree * equalUnit
		onGlobe := length * length * math.Cos(at.Latitude*radiansPerDegree)
		if math.Abs(drawn/onGlobe-1) > 1e-6 {
			t.Fatalf("at %v, an area is drawn %v times its size", at, drawn/onGlobe)
		}
	}
	p := Projection{EqualArea: true}
	if p.Shows(p.Place(170, 80)) || p.Shows(p.Place(0, 89)) {
		t.Error("the corners of the map, and what lies above it, are not on the globe")
	}
}
