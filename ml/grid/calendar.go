package grid

import "time"

// Calendar is a way of counting days. That of a model is the number of them in each of its years.
type Calendar int

// The calendars of the CF conventions.
const (
	Gregorian  Calendar = 0
	EvenMonths Calendar = 360
	NoLeap     Calendar = 365
	AllLeap    Calendar = 366
)

// TypicalYear is the year in which the months of a climatology are dated, if its file names none.
const TypicalYear = 2001

// DaysIn returns the length of a month.
func (c Calendar) DaysIn(year int, month time.Month) int {
	switch c {
	case EvenMonths:
		return 30
	case NoLeap:
		year = 2001
	case AllLeap:
		year = 2000
	}
	return time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
}
