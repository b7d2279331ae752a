package main

import (
	"math"
	"math/rand/v2"

	"ecotone/ml/earth"
)

// warmSeas and coldSeas change the temperature of the land beside them, in °C.
var (
	warmSeas = features{{55, -8, 70, 25, 13, 4}, {58, -150, 54, -132, 6, 2}}
	coldSeas = features{
		{-8, -80, -32, -72, 3.5, 5}, {-16, 12, -32, 17, 3, 4.5}, {42, -125, 28, -115, 3, 2.5}, // upwelling
		{58, -88, 66, -62, 10, 5}, {72, -115, 76, -85, 8, 3}, {55, 142, 66, 178, 7, 3}, // sea ice
	}
)

// winterHighs add to the cold of midwinter, in °C.
var winterHighs = features{{64, 115, 67, 142, 9, 15}, {48, 105, 48, 128, 9, 7}}

// monsoons and wetBasins add to the rain, in mm a month: the first at the height of summer, the second all year.
var (
	monsoons = features{
		{14, 75, 24, 88, 6.5, 260}, {29, 78, 26, 86, 3, 200}, {25, 92, 14, 104, 6, 300}, {25, 110, 38, 126, 8, 170}, {42, 120, 52, 128, 9, 85}, {30, 92, 35, 104, 4, 90},
		{9, -13, 6, 8, 3.5, 190}, {11, 37, 8, 38, 3, 120}, {24, -105, 15, -90, 4, 150},
		{-12, -58, -22, -47, 9, 120}, {-13, 20, -26, 31, 6, 85}, {-13, 131, -15, 144, 4, 130},
	}
	wetBasins = features{
		{0, -74, -2, -62, 7, 130}, {1, 13, 0, 25, 4, 70}, {2, 100, -4, 145, 8, 140}, {12, -84, 4, -77, 3, 90},
		{-15, 50, -23, 48, 1.5, 100}, {-27, -53, -34, -58, 5, 55}, {33, -91, 42, -82, 7, 30}, {27, 113, 30, 119, 4, 45},
	}
)

// subtropicalHighs take away a share of the rain.
var subtropicalHighs = features{
	{23, -12, 24, 30, 7.5, 0.97}, {24, 33, 22, 56, 8, 0.92}, {29, 58, 27, 70, 5, 0.8}, {9, 49, 2, 40, 5, 0.8},
	{-6, -81, -27, -70, 3, 0.99}, {-17, 12, -28, 19, 4.5, 0.9}, {-24, 117, -27, 139, 7, 0.72}, {35, -116, 27, -112, 4.5, 0.75},
	{-29, -67, -47, -68, 3.2, 0.72}, {-7, -39, -10, -41, 3, 0.6}, {43, 56, 41, 64, 6, 0.6}, {39, 80, 43, 106, 4.5, 0.85},
	{49, -109, 34, -104, 4, 0.5}, {49, 50, 48, 76, 4, 0.45},
}

// noise is a smooth random field of variance 1, made of waves.
type noise [48]struct{ north, east, phase float64 }

func newNoise(random *rand.Rand) *noise {
	n := new(noise)
	for i := range n {
		waves := 3 + 1.2*float64(i) // about how many go round the globe
		n[i].north, n[i].east, n[i].phase = waves*random.NormFloat64(), math.Round(0.7*waves*random.NormFloat64()), 2*math.Pi*random.Float64()
	}
	return n
}

func (n *noise) at(p earth.Place) float64 {
	sum := 0.0
	for _, w := range n {
		sum += math.Sin((w.north*p.Latitude+w.east*p.Longitude)*radians + w.phase)
	}
	return sum * math.Sqrt(2/float64(len(n)))
}

// weather holds what is left to chance.
type weather struct {
	random                         *rand.Rand
	warmth, swing, wetness, timing *noise
}

func newWeather(seed uint64) *weather {
	r := rand.New(rand.NewPCG(seed, 0))
	return &weather{random: r, warmth: newNoise(r), swing: newNoise(r), wetness: newNoise(r), timing: newNoise(r)}
}

// normals returns a site's temperatures to 0.1 °C and its precipitation to 1 mm.
func (w *weather) normals(s site) (temperature, precipitation [12]float64) {
	mean, swing := s.warmth()
	mean, swing = mean+0.6*w.warmth.at(s.Place), swing*(1+0.05*w.swing.at(s.Place))
	wetness := math.Exp(0.16*w.wetness.at(s.Place)) * (1 - subtropicalHighs.at(s.Place))
	peak := 6.1 + 0.7*s.around + 0.15*w.timing.at(s.Place) // the sea delays the seasons
	for month := range 12 {
		july := math.Cos((float64(month) - peak) * math.Pi / 6)
		summer := july * math.Copysign(1, s.Latitude)
		t := mean + swing*summer - winterHighs.at(s.Place)*((1-summer)*(1-summer)/4-0.2*max(summer, 0))
		// Cold air holds little water, and heavy rain cools.
		p := s.rain(july, summer) * wetness * min(1, math.Exp(0.02*(t+3))) * math.Exp(0.04*w.random.NormFloat64())
		temperature[month], precipitation[month] = math.Round(10*(t-min(p, 300)/150+0.1*w.random.NormFloat64()))/10, math.Round(p)
	}
	return temperature, precipitation
}

// warmth returns the annual mean temperature and half the annual range.
func (s site) warmth() (mean, swing float64) {
	const lapse = 5.2 // °C for each km
	latitude := math.Abs(s.Latitude)
	westerlies := bell(latitude, 50, 20)
	inland := 1 - max(0.95*westerlies*s.west, 0.8*s.around*bell(latitude, 0, 75))
	mean = 28.5 - 0.75*(math.Hypot(max(latitude-14, 0), 12)-12) - 13*(inland-0.45)*bell(latitude, 62, 19)
	mean += warmSeas.at(s.Place) - coldSeas.at(s.Place) - lapse*s.height
	swing = 23 * math.Pow(math.Sin(latitude*radians), 1.15) * (0.1 + 0.9*inland)
	mean += 3 * bell(s.Latitude, 60, 11) // the northern oceans carry heat toward the pole
	if s.Latitude < 0 {                  // the southern oceans temper the land
		mean, swing = mean-latitude/22, 0.85*swing
	}
	return mean, swing
}

// rain returns a month's precipitation in mm. July and summer run from −1 to 1 with the northern and the local season.
func (s site) rain(july, summer float64) float64 {
	latitude, season := math.Abs(s.Latitude), (1+summer)/2
	convergence := 200 * bell(s.Latitude, 10.5*july, 9)
	storms := (22 + 115*s.west*s.west + 22*s.west) * bell(latitude, 48+7*summer, 15-3*summer) * (1 + 0.15*min(s.height, 2))
	trades := 115 * s.east * s.east * bell(latitude, 32, 22) * (0.8 + 0.5*season) * (1 - s.west*bell(latitude, 38, 12))
	showers := 48 * bell(latitude, 58, 15) * season * (1 - s.west)
	monsoon := monsoons.at(s.Place)
	offshore := 1 - 0.85*min(monsoon/110, 1)*(1-season) // the monsoon blows from the land in winter
	return (9+convergence+storms+trades+showers)*offshore + monsoon*season*season*season + wetBasins.at(s.Place)
}
