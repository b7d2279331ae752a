package ocean

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"ecotone/ml/earth"
	"ecotone/ml/mltest"
)

var nan = math.NaN()

// cruise is samples with one variable.
type cruise struct {
	Samples
	values []float64
}

func (c cruise) section(g Gridding) (*Section, error) {
	measured := func(row int) bool { return !math.IsNaN(c.values[row]) }
	s, err := NewSection(c.Samples, Gather(c.Samples).Casts, measured, g)
	if err == nil {
		_, err = s.AddVariable(context.Background(), c.values)
	}
	return s, err
}

// casts returns stations along the equator with a floor at 1,000 m, where the variable is east + depth/1000.
func casts(easts []float64, depths ...float64) (s cruise) {
	for _, east := range easts {
		for _, depth := range depths {
			s.Latitude, s.Longitude = append(s.Latitude, 0), append(s.Longitude, earth.WrapLongitude(east))
			s.Depth = append(s.Depth, depth)
			s.Bottom = append(s.Bottom, 1000)
			s.values = append(s.values, east+depth/1000)
		}
	}
	return s
}

// check compares the section with points given as x, depth and value.
func check(t *testing.T, s cruise, points ...[3]float64) *Section {
	t.Helper()
	section := mltest.Must(s.section(Gridding{Along: Automatic}))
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
		byDistance := mltest.Must(s.section(Gridding{Along: Distance}))
		mltest.Near(t, 1e-6, byDistance.Stations(), 0, step, 2*step, 3*step, 4*step)
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(s.Depth), func(i, j int) {
			for _, column := range [][]float64{s.Longitude, s.Depth, s.values} {
				column[i], column[j] = column[j], column[i]
			}
		})
	}
}

func TestSamplesReachHalfTheSpacingIntoGaps(t *testing.T) {
	check(t, casts([]float64{0, 1, 2, 3, 20, 21, 22, 23}, 0, 50, 100, 150, 700, 750, 800),
		[3]float64{3.4, 0, 3}, [3]float64{3.6, 0, nan}, [3]float64{12, 0, nan}, [3]float64{19.6, 0, 20},
		[3]float64{-0.4, 0, 0}, [3]float64{-0.6, 0, nan}, [3]float64{1, -1, nan})
}

func TestAHoleOrAShortCastIsBridgedFromItsNeighbours(t *testing.T) {
	s := casts([]float64{0, 1, 2}, 0, 100, 200, 300, 400, 500, 600, 700)
	copy(s.values[10:], []float64{nan, nan, nan, nan})
	check(t, s, [3]float64{1, 140, 1.14}, [3]float64{1, 350, 1.35}, [3]float64{0.6, 350, 0.95})
	copy(s.values[14:], []float64{nan, nan})
	check(t, s, [3]float64{1, 650, 1.65}, [3]float64{1.3, 650, 1.95})
	// The neighbours are 222 km apart.
	narrow := mltest.Must(s.section(Gridding{Along: Automatic, Bridge: 200}))
	mltest.Near(t, 1e-9, []float64{narrow.Column(1).At(0, 650), narrow.Column(0.4).At(0, 650)}, nan, 0.65)
}

func TestTheBridgingDistanceDecidesWhichGapsAreBlank(t *testing.T) {
	s := casts([]float64{0, 1, 2, 3, 20, 21, 22, 23}, 0, 100)
	wide := mltest.Must(s.section(Gridding{Along: Automatic, Bridge: 2000}))
	narrow := mltest.Must(s.section(Gridding{Along: Automatic, Bridge: 50}))
	got := []float64{wide.Column(12).At(0, 0), narrow.Column(1.5).At(0, 0), narrow.Column(1.1).At(0, 0)}
	mltest.Near(t, 1e-9, got, 12, nan, 1)
}

func TestTheDeepestSampleIsCarriedToANearFloorOnly(t *testing.T) {
	s := casts([]float64{0, 1}, 0, 700, 750, 800)
	check(t, s, [3]float64{1, 990, 1.8})
	short := mltest.Must(s.section(Gridding{Along: Automatic, Carry: 100}))
	mltest.Near(t, 1e-9, []float64{short.Column(1).At(0, 815), short.Column(1).At(0, 900)}, 1.8, nan)
}

func TestAStationWithNoBottomDepthTakesTheGivenFloor(t *testing.T) {
	s := casts([]float64{0, 1, 2}, 0, 900)
	s.Bottom = []float64{1000, 1000, nan, nan, nan, nan}
	floor := func(p earth.Place) float64 { return 2100 - 1000*p.Longitude }
	section := mltest.Must(s.section(Gridding{Along: Automatic, SeaFloor: floor}))
	got := []float64{section.Column(0).Floor, section.Column(1).Floor, section.Column(2).Floor}
	mltest.Near(t, 1e-9, append(got, float64(section.EstimatedFloors())), 1000, 1100, 900, 2)
}

// A Gaussian filter of width w damps a wave of length L by exp(−2π²w²/L²).
func TestSmoothingDampsAWaveAsTheoryHasIt(t *testing.T) {
	var easts []float64
	for i := range 81 {
		easts = append(easts, float64(i)/10)
	}
	s := casts(easts, 0, 100)
	for row, east := range s.Longitude {
		s.values[row] = math.Cos(math.Pi * east)
	}
	const width, wave = 40, 2 * earth.Radius * math.Pi / 180
	section := mltest.Must(s.section(Gridding{Along: Automatic, SmoothAlong: width}))
	mltest.Near(t, 0.005, []float64{section.Column(4).At(0, 50)}, math.Exp(-2*math.Pi*math.Pi*width*width/wave/wave))
}

func TestByDensityInterpolatesAlongIsopycnals(t *testing.T) {
	s := casts([]float64{0, 1}, 0, 500, 1000)
	density := []float64{25, 26, 27, 26, 27, 28}
	section := mltest.Must(s.section(Gridding{Along: Automatic}))
	mltest.Must(0, section.ByDensity(t.Context(), density))
	// 26.5 is at 750 m in the west, and at 250 m in the east.
	at := func(x, sigma float64) float64 { return section.Column(x).At(0, sigma) }
	mltest.Near(t, 1e-9, []float64{at(0, 26.5), at(1, 26.5), at(0.5, 26.5), at(0, 27.5)}, 0.75, 1.25, 1, nan)
}

func TestCastsAtOnePlaceAreATimeSeries(t *testing.T) {
	s := casts([]float64{5, 5, 5}, 0, 100)
	s.Time = []float64{10, 10, 11, 11, 12, 12}
	s.values = []float64{1, 1, 2, 2, 4, 4}
	if along := check(t, s, [3]float64{11.5, 50, 3}).Along(); along != Time {
		t.Errorf("it runs along %s", along)
	}
}

func TestASecondOccupationSharesTheAxisOfTheFirst(t *testing.T) {
	first := mltest.Must(casts([]float64{178, 179, 180, 181}, 0, 100).section(Gridding{Along: Distance}))
	second := mltest.Must(casts([]float64{182, 180.5, 179}, 0, 100).section(Gridding{Like: first}))
	const degree = earth.Radius * math.Pi / 180
	mltest.Near(t, 1e-6, second.Stations(), degree, 2.5*degree, 4*degree)
}

func TestNoValueIsBeyondTheSamples(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		s := casts([]float64{0, 1, 1.1, 2, 4, 5, 6}, 5, 50, 100, 200, 400, 600, 800, 950)
		for row := range s.values {
			s.values[row] = random.Float64()
			s.Bottom[row] = 300 + float64((uint64(row/8)+seed)*377%900)
			if random.IntN(4) == 0 || s.Depth[row] > s.Bottom[row] {
				s.values[row] = nan
			}
		}
		section := mltest.Must(s.section(Gridding{Along: Automatic, SmoothDown: float64(seed % 2 * 30)}))
		for range 2000 {
			x, depth := 6*random.Float64(), 1200*random.Float64()
			column := section.Column(x)
			if v := column.At(0, depth); v < 0 || v > 1 || depth > column.Floor && !math.IsNaN(v) {
				t.Fatalf("seed %d: %v at %v, %v", seed, v, x, depth)
			}
		}
	}
}

func TestTheFloorIsNeverPainted(t *testing.T) {
	s := casts([]float64{0, 1}, 0, 500, 990, 1500, 2000)
	for row, depth := range s.Depth {
		if depth > 1000 { // a grid goes on beneath the floor
			s.values[row] = nan
		}
	}
	section := check(t, s, [3]float64{0.5, 999, 1.49}, [3]float64{0.5, 1001, nan})
	_, _, deepest := section.Extent()
	mltest.Near(t, 0, []float64{section.Column(0.5).Floor, deepest}, 1000, 1000)
}

func TestBottlesAtOneDepthAreAveraged(t *testing.T) {
	s := casts([]float64{0, 1}, 0, 0, 100)
	s.values[1] = 4
	check(t, s, [3]float64{0, 0, 2})
}

func TestALoneCoordinateIsTheAxis(t *testing.T) {
	s := casts([]float64{0, 10, 9, 20}, 0, 100)
	s.Latitude = nil
	mltest.Near(t, 0, check(t, s).Stations(), 0, 9, 10, 20)
	mltest.Refused(t, mltest.Err(s.section(Gridding{Along: Distance})), "both latitude and longitude")
}

func TestWhatIsNoSectionIsRefused(t *testing.T) {
	mltest.Refused(t, mltest.Err(casts([]float64{0}, 0, 100).section(Gridding{Along: Automatic})), "two stations")
	mltest.Refused(t, mltest.Err(casts([]float64{0, 1}, 0).section(Gridding{Along: Automatic})), "one depth only")
	mltest.Refused(t, mltest.Err(casts([]float64{0, 1}, 0, 100).section(Gridding{Along: Latitude})), "same latitude")
}
