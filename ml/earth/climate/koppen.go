// Package climate classifies monthly normals by the Köppen-Geiger rules, and names the classes.
package climate

import "math"

// Year is what the rules ask of a place's monthly climate.
type Year struct {
	// SummerIsNorthern says that April to September is at least as warm as the rest of the year.
	// It stands in for the hemisphere where no latitude is known.
	SummerIsNorthern bool

	complete               bool
	temperature            [12]float64
	mean, warmest, coldest float64
	northern               rainfall // if summer is April to September
}

// NewYear takes mean temperatures in °C and precipitation in mm, for January to December.
func NewYear(temperature, precipitation [12]float64) Year {
	summer, winter := halves(&temperature)
	y := Year{
		SummerIsNorthern: summer.total >= winter.total,
		temperature:      temperature,
		mean:             exact(summer.total+winter.total) / 12,
		warmest:          max(summer.most, winter.most),
		coldest:          min(summer.least, winter.least),
	}
	y.northern.summer, y.northern.winter = halves(&precipitation)
	y.complete = math.Abs(y.mean+y.northern.annual()) <= math.MaxFloat64 // a missing month spoils its sum
	return y
}

// exact removes the rounding errors of arithmetic on decimals, so that a climate which lies on a limit is seen to.
func exact(v float64) float64 { return math.RoundToEven(v*1e8) / 1e8 }

// season sums up the months of half a year.
type season struct{ total, least, most float64 }

func newSeason(a, b, c, d, e, f float64) season {
	return season{total: exact(a + b + c + d + e + f), least: min(a, b, c, d, e, f), most: max(a, b, c, d, e, f)}
}

// halves splits a year into April to September, and October to March.
func halves(m *[12]float64) (northSummer, northWinter season) {
	return newSeason(m[3], m[4], m[5], m[6], m[7], m[8]), newSeason(m[9], m[10], m[11], m[0], m[1], m[2])
}

func (y *Year) rainfall(north bool) rainfall {
	if north {
		return y.northern
	}
	return rainfall{summer: y.northern.winter, winter: y.northern.summer}
}

// months counts those whose temperature passes a test.
func (y *Year) months(test func(temperature float64) bool) (n int) {
	for _, t := range y.temperature {
		if test(t) {
			n++
		}
	}
	return n
}

// Kottek returns the class, such as "Cfb", or "" if a value is missing.
// The rules are those of Kottek et al. (2006), doi:10.1127/0941-2948/2006/0130.
func (y *Year) Kottek(north bool) string {
	rain := y.rainfall(north)
	threshold := rain.threshold(y.mean)
	switch {
	case !y.complete:
		return ""
	case y.warmest < 0:
		return "EF"
	case y.warmest < 10:
		return "ET"
	case rain.annual() < exact(10*threshold):
		return either(rain.annual() <= exact(5*threshold), "BW", "BS") + either(y.mean >= 18, "h", "k")
	case y.coldest >= 18:
		return "A" + rain.equatorialLetter()
	}
	return either(y.coldest > -3, "C", "D") + rain.seasonLetter() + y.warmthLetter()
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

type rainfall struct{ summer, winter season }

func (r rainfall) annual() float64 { return exact(r.summer.total + r.winter.total) }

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
	driest := min(r.summer.least, r.winter.least)
	switch {
	case driest >= 60:
		return "f"
	case r.annual() >= 25*(100-driest):
		return "m"
	}
	return either(r.summer.least < r.winter.least, "s", "w")
}

func (r rainfall) seasonLetter() string {
	switch summer, winter := r.summer, r.winter; {
	case summer.least < 40 && summer.least < winter.least && 3*summer.least < winter.most:
		return "s"
	case winter.least < summer.least && 10*winter.least < summer.most:
		return "w"
	}
	return "f"
}

func (y *Year) warmthLetter() string {
	switch {
	case y.warmest >= 22:
		return "a"
	case y.months(func(t float64) bool { return t >= 10 }) >= 4:
		return "b"
	}
	return either(y.coldest > -38, "c", "d")
}
