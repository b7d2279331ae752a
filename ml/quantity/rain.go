package quantity

import "regexp"

// Rain is a unit of precipitation: an amount, or a rate.
type Rain struct {
	Millimetres float64 // in one of it, or in a day of it
	Per         Span    // empty if the unit does not say over how long it fell
}

// Span is the time over which precipitation is summed.
type Span string

// The spans that a unit can state. Any rate but a monthly one is brought to a day.
const (
	PerDay   Span = "day"
	PerMonth Span = "month"
)

var perMonth = regexp.MustCompile(`(?i)\s*(/|per\s)\s*(month|mon|mo)$|[ .](month|mon)(\^|\*\*)?-1$`)

// ParseRain returns the unit of precipitation that text spells. A kilogram on a square metre is a millimetre deep.
func ParseRain(text string) (Rain, bool) {
	if text == "mm/m" { // as some archives write it
		return Rain{1, PerMonth}, true
	}
	amount := perMonth.ReplaceAllString(text, "")
	for _, standard := range []string{Millimetres, "kg m-2"} {
		if convert, err := Convert(amount, standard); err == nil && amount != text {
			return Rain{convert(1), PerMonth}, true
		} else if err == nil {
			return Rain{Millimetres: convert(1)}, true
		}
	}
	for _, standard := range []string{"mm/day", "kg m-2 day-1"} {
		if convert, err := Convert(text, standard); err == nil {
			return Rain{convert(1), PerDay}, true
		}
	}
	return Rain{}, false
}
