// Package climate classifies monthly normals by the Köppen-Geiger rules, and names the classes.
package climate

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
)

// halves splits a year into April to September, and October to March.
func halves(year [12]float64) (northSummer, northWinter [6]float64) {
	copy(northSummer[:], year[3:9])
	copy(northWinter[copy(northWinter[:], year[9:]):], year[:3])
	return northSummer, northWinter
}

// SummerIsNorthern reports whether April to September is at least as warm as
// the rest of the year. It stands in for the hemisphere where no latitude is known.
func SummerIsNorthern(temperature [12]float64) bool {
	summer, winter := halves(temperature)
	return floats.Sum(summer[:]) >= floats.Sum(winter[:])
}

// Kottek returns the class, such as "Cfb", of mean temperatures in °C and
// precipitation in mm for January to December, or "" if a value is missing.
// The rules are those of Kottek et al. (2006), doi:10.1127/0941-2948/2006/0130.
func Kottek(temperature, precipitation [12]float64, north bool) string {
	if !ml.Finite(temperature[:]) || !ml.Finite(precipitation[:]) {
		return ""
	}
	rain, mean := newRainfall(precipitation, north), floats.Sum(temperature[:])/12
	warmest, coldest, threshold := slices.Max(temperature[:]), slices.Min(temperature[:]), rain.threshold(mean)
	switch {
	case warmest < 0:
		return "EF"
	case warmest < 10:
		return "ET"
	case rain.annual() < 10*threshold:
		return either(rain.annual() <= 5*threshold, "BW", "BS") + either(mean >= 18, "h", "k")
	case coldest >= 18:
		return "A" + rain.equatorialLetter()
	}
	return either(coldest > -3, "C", "D") + rain.seasonLetter() + warmthLetter(temperature[:])
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// season is the precipitation of half a year, and of its driest and wettest months.
type season struct{ total, driest, wettest float64 }

func newSeason(months [6]float64) season {
	return season{total: floats.Sum(months[:]), driest: slices.Min(months[:]), wettest: slices.Max(months[:])}
}

type rainfall struct{ summer, winter season }

func newRainfall(precipitation [12]float64, north bool) rainfall {
	summer, winter := halves(precipitation)
	if !north {
		summer, winter = winter, summer
	}
	return rainfall{summer: newSeason(summer), winter: newSeason(winter)}
}

func (r rainfall) annual() float64 { return r.summer.total + r.winter.total }

// threshold returns the dryness threshold in mm, given the annual mean temperature.
func (r rainfall) threshold(mean float64) float64 {
	switch {
	case r.winter.total >= 2*r.summer.total:
		return 2 * mean
	case r.summer.total >= 2*r.winter.total:
		return 2*mean + 28
	}
	return 2*mean + 14
}

func (r rainfall) equatorialLetter() string {
	driest := min(r.summer.driest, r.winter.driest)
	switch {
	case driest >= 60:
		return "f"
	case r.annual() >= 25*(100-driest):
		return "m"
	}
	return either(r.summer.driest < r.winter.driest, "s", "w")
}

func (r rainfall) seasonLetter() string {
	switch summer, winter := r.summer, r.winter; {
	case summer.driest < 40 && summer.driest < winter.driest && 3*summer.driest < winter.wettest:
		return "s"
	case winter.driest < summer.driest && 10*winter.driest < summer.wettest:
		return "w"
	}
	return "f"
}

func warmthLetter(temperature []float64) string {
	switch {
	case slices.Max(temperature) >= 22:
		return "a"
	case floats.Count(func(t float64) bool { return t >= 10 }, temperature) >= 4:
		return "b"
	}
	return either(slices.Min(temperature) > -38, "c", "d")
}
