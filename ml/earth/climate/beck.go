package climate

// Beck is Kottek by the rules of Beck et al. (2018), doi:10.1038/sdata.2018.214, which their maps of 2023 follow too.
// Summer is the warmer half-year, so the hemisphere need not be known. There is no class As.
func (y *Year) Beck() string {
	rain := y.rainfall(y.SummerIsNorthern)
	threshold := rain.beckThreshold(y.mean)
	switch {
	case !y.complete:
		return ""
	case rain.annual() < exact(10*threshold):
		return either(rain.annual() < exact(5*threshold), "BW", "BS") + either(y.mean >= 18, "h", "k")
	case y.warmest <= 0:
		return "EF"
	case y.warmest <= 10:
		return "ET"
	case y.coldest >= 18:
		letter := rain.equatorialLetter()
		return "A" + either(letter == "s", "w", letter)
	}
	return either(y.coldest > 0, "C", "D") + rain.beckSeasonLetter() + y.beckWarmthLetter()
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
	drySummer := r.summer.least < 40 && 3*r.summer.least < r.winter.most
	dryWinter := 10*r.winter.least < r.summer.most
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

func (y *Year) beckWarmthLetter() string {
	switch {
	case y.warmest >= 22:
		return "a"
	case y.months(func(t float64) bool { return t > 10 }) >= 4:
		return "b"
	}
	return either(y.coldest < -38, "d", "c")
}
