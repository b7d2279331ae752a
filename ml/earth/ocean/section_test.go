package ocean

import (
	"math"
	"math/rand/v2"
	"testing"

	"ecotone/ml/earth"
	"ecotone/ml/mltest"
)

var nan = math.NaN()

// casts returns stations along the equator with a floor at 1,000 m, where the variable is east + depth/1000.
func casts(easts []float64, depths ...float64) Samples {
	s := Samples{Variables: make([][]float64, 1)}
	for _, east := range easts {
		for _, depth := range depths {
			s.Latitude, s.Longitude = append(s.Latitude, 0), append(s.Longitude, earth.WrapLongitude(east))
			s.Depth, s.Bottom, s.Variables[0] = append(s.Depth, depth), append(s.Bottom, 1000), append(s.Variables[0], east+depth/1000)
		}
	}
	return s
}

// check compares the section with points given as x, depth and value.
func check(t *testing.T, s Samples, points ...[3]float64) *Section {
	t.Helper()
	section := mltest.Must(NewSection(s, Automatic))
	for _, p := range points {
		mltest.Near(t, 1e-9, []float64{p[0], p[1], section.Column(p[0]).At(0, p[1])}, p[:]...)
	}
	return section
}

func TestDateLineInAnyRowOrder(t *testing.T) {
	s := casts([]float64{176, 178, 180, 182, 184}, 0, 100, 200)
	for seed := range uint64(5) {
		section := check(t, s, [3]float64{179, 50, 179.05}, [3]float64{181.5, 150, 181.65})
		mltest.Near(t, 0, section.Stations(), 176, 178, 180, 182, 184)
		const step = 2 * earth.Radius * math.Pi / 180
		mltest.Near(t, 1e-6, mltest.Must(NewSection(s, Distance)).Stations(), 0, step, 2*step, 3*step, 4*step)
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(s.Depth), func(i, j int) {
			for _, column := range [][]float64{s.Longitude, s.Depth, s.Variables[0]} {
				column[i], column[j] = column[j], column[i]
			}
		})
	}
}

func TestSamplesReachHalfTheSpacingIntoGaps(t *testing.T) {
	check(t, casts([]float64{0, 1, 2, 3, 20, 21, 22, 23}, 0, 50, 100, 150, 700, 750, 800),
		[3]float64{3.4, 0, 3}, [3]float64{3.6, 0, nan}, [3]float64{12, 0, nan}, [3]float64{19.6, 0, 20},
		[3]float64{-0.4, 0, 0}, [3]float64{-0.6, 0, nan}, [3]float64{1, -1, nan},
		[3]float64{1, 820, 1.8}, [3]float64{1, 830, nan})
}

func TestAGapInOneCastIsMasked(t *testing.T) {
	s := casts([]float64{0, 1, 2}, 0, 100, 200, 300, 400, 500, 600, 700)
	copy(s.Variables[0][10:], []float64{nan, nan, nan, nan})
	check(t, s, [3]float64{1, 140, 1.1}, [3]float64{1, 350, nan}, [3]float64{0.4, 350, 0.35}, [3]float64{0.6, 350, nan})
}

func TestTheFloorIsNeverPainted(t *testing.T) {
	s := casts([]float64{0, 1}, 0, 500, 990, 1500, 2000)
	for row, depth := range s.Depth {
		if depth > 1000 { // a grid goes on beneath the floor
			s.Variables[0][row] = nan
		}
	}
	section := check(t, s, [3]float64{0.5, 999, 1.49}, [3]float64{0.5, 1001, nan})
	_, _, deepest := section.Extent()
	mltest.Near(t, 0, []float64{section.Column(0.5).Floor, deepest}, 1000, 1000)
}

func TestBottlesAtOneDepthAreAveraged(t *testing.T) {
	s := casts([]float64{0, 1}, 0, 0, 100)
	s.Variables[0][1] = 4
	check(t, s, [3]float64{0, 0, 2})
}

func TestALoneCoordinateIsTheAxis(t *testing.T) {
	s := casts([]float64{0, 10, 9, 20}, 0, 100)
	s.Latitude = nil
	mltest.Near(t, 0, check(t, s).Stations(), 0, 9, 10, 20)
	mltest.Refused(t, mltest.Err(NewSection(s, Distance)), "both latitude and longitude")
}

func TestWhatIsNoSectionIsRefused(t *testing.T) {
	mltest.Refused(t, mltest.Err(NewSection(casts([]float64{0}, 0, 100), Automatic)), "two stations")
	mltest.Refused(t, mltest.Err(NewSection(casts([]float64{0, 1}, 0), Automatic)), "one depth only")
	mltest.Refused(t, mltest.Err(NewSection(casts([]float64{0, 1}, 0, 100), Latitude)), "same latitude")
}

// The check value is that of Fofonoff and Millard (1983).
