package climate

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
)

// Beck is Kottek by the rules of Beck et al. (2018), doi:10.1038/sdata.2018.214, which their maps of 2023 follow too.
// Summer is the warmer half-year, so the hemisphere need not be known. There is no class As.
func Beck(temperature, precipitation [12]float64) string {
	if !ml.Finite(temperature[:]) || !ml.Finite(precipitation[:]) {
		return ""
	}
	rain := newRainfall(precipitation, SummerIsNorthern(temperature))
	mean := floats.Sum(temperature[:]) / 12
	warmest, coldest := slices.Max(temperature[:]), slices.Min(temperature[:])
	threshold := rain.beckThreshold(mean)
	switch {
	case rain.annual() < 10*threshold:
		return either(rain.annual() < 5*threshold, "BW", "BS") + either(mean >= 18, "h", "k")
	case warmest <= 0:
		return "EF"
	case warmest <= 10:
		return "ET"
	case coldest >= 18:
		letter := rain.equatorialLetter()
		return "A" + either(letter == "s", "w", letter)
	}
	return either(coldest > 0, "C", "D") + rain.beckSeasonLetter() + beckWarmthLetter(temperature[:])
}

// beckThreshold returns the dryness threshold in mm, given the annual mean temperature.
func (r rainfall) beckThreshold(mean float64) float64 {
	switch {
	case r.winter.total > 0.7*r.annual():
		return 2 * mean
	case r.summer.total > 0.7*r.annual():
		return 2*mean + 28
	}
	return 2*mean + 14
}

// beckSeasonLetter names the dry season. If both count as dry, that is the one with less precipitation.
func (r rainfall) beckSeasonLetter() string {
	drySummer := r.summer.driest < 40 && 3*r.summer.driest < r.winter.wettest
	dryWinter := 10*r.winter.driest < r.summer.wettest
	switch {
	case drySummer && dryWinter:
		return either(r.summer.total > r.winter.total, "w", "s")
	case drySummer:
		return "s"
	case dryWinter:
		return "w"
	}
	return "f"
}

func beckWarmthLetter(temperature []float64) string {
	switch {
	case slices.Max(temperature) >= 22:
		return "a"
	case floats.Count(func(t float64) bool { return t > 10 }, temperature) >= 4:
		return "b"
	}
	return either(slices.Min(temperature) < -38, "d", "c")
}
