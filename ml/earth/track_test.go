package earth

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Napier's rule puts the top of a great circle between two points of a parallel at atan(tan φ / cos(Δλ/2)).
func TestALegAcrossTheDateLineBowsTowardThePole(t *testing.T) {
	got := Place{Latitude: 45, Longitude: 120}.Toward(Place{Latitude: 45, Longitude: -120}, 0.5)
	if want := math.Atan(2) * 180 / math.Pi; math.Abs(got.Latitude-want) > 1e-8 || got.Longitude != 180 {
		t.Errorf("half-way is %v, not %v°N on the date line", got, want)
	}
}

func TestThePlacesOfATrackMakeNoDetour(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		var track Track
		for range 2 + random.IntN(4) {
			track = append(track, Place{Latitude: 180*random.Float64() - 90, Longitude: 540*random.Float64() - 180})
		}
		places := track.Places(200)
		for i, p := range places[1:] {
			if p.Distance(places[i]) > 200.001 || math.Abs(p.Longitude-places[i].Longitude) > 180 {
				t.Fatalf("%v jumps from %v to %v", track, places[i], p)
			}
		}
		end := places[len(places)-1]
		if math.Abs(Track(places).Length()-track.Length()) > 1e-3 || end.Distance(track[len(track)-1]) > 1e-3 {
			t.Fatalf("%v is %v km long, and ends at %v", track, Track(places).Length(), end)
		}
	}
}
