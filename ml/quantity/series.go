package quantity

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Series is a table of dated observations, such as daily weather, with the roles of its columns.
// Its methods guess columns by their indexes, and give -1 for one that is absent.
type Series struct {
	Columns []*Column
	Roles   []Quantity // may be shorter than Columns
}

var (
	bracketed = regexp.MustCompile(`[(\[（].*[)\]）]`)

	yearName      = regexp.MustCompile(`^(year|yr|yyyy|年)$`)
	monthName     = regexp.MustCompile(`^(month|mon|mo|mm|月)$`)
	dayName       = regexp.MustCompile(`^(day|dy|dd|日)$`)
	laterName     = regexp.MustCompile(`^(last|end)`)
	dayOfYearName = regexp.MustCompile(`^(doy|yday|dayofyear|julianday|jday)$`)
	dateName      = regexp.MustCompile(`date|^(day|time|datum|年月日|日付)$`)
	siteName      = regexp.MustCompile(`^(site|location|place|city)`)
	onsetName     = regexp.MustCompile(`bloom|blossom|flower|leaf|bud|harvest|break|thaw|iceo|event|onset|peak|doy|` +
		`dayofyear`)
	asideName = regexp.MustCompile(`festival|duration|length`)
)

// lowerWords returns the runs of letters and digits in a text, in lower case.
func lowerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// BareName returns a column's name with no unit in brackets, no punctuation and no capitals.
func BareName(name string) string {
	return strings.Join(lowerWords(bracketed.ReplaceAllString(name, "")), "")
}

// Role returns the role of a column.
func (s Series) Role(j int) Role {
	if j >= len(s.Roles) {
		return None
	}
	return s.Roles[j].Role
}

// WithRole returns the first column that has a role.
func (s Series) WithRole(role Role) int {
	for j := range s.Columns {
		if s.Role(j) == role {
			return j
		}
	}
	return -1
}

// named returns the first column whose bare name matches.
func (s Series) named(name *regexp.Regexp) int {
	return slices.IndexFunc(s.Columns, func(c *Column) bool { return name.MatchString(BareName(c.Name)) })
}

// either returns the first of two columns that is present.
func either(first, second int) int {
	if first >= 0 {
		return first
	}
	return second
}

// Site returns the column that tells places apart.
func (s Series) Site() int { return either(s.WithRole(Station), s.named(siteName)) }

// Dating is the columns that date the rows: a date; a year, month and day; or a year and a day within it.
type Dating struct{ Date, Year, Month, Day int }

func byDate(date int) Dating { return Dating{Date: date, Year: -1, Month: -1, Day: -1} }

func byDayOfYear(year, day int) Dating { return Dating{Date: -1, Year: year, Month: -1, Day: day} }

// Uses reports whether a column is one of the dating's.
func (d Dating) Uses(j int) bool { return j == d.Date || j == d.Year || j == d.Month || j == d.Day }

func (d Dating) hasAllParts() bool { return d.Year >= 0 && d.Month >= 0 && d.Day >= 0 }

// DateParts returns whatever columns hold parts of a date.
func (s Series) DateParts() Dating {
	year := either(s.WithRole(Year), s.named(yearName))
	return Dating{Date: -1, Year: year, Month: s.named(monthName), Day: s.named(dayName)}
}

// DailyDating returns the way to date the rows of a daily series, and whether there is one.
func (s Series) DailyDating() (Dating, bool) {
	date := either(s.WithRole(Date), slices.IndexFunc(s.Columns, func(c *Column) bool { return c.IsDate }))
	parts := s.DateParts()
	dayOfYear := s.named(dayOfYearName)
	switch {
	case date >= 0:
		return byDate(date), true
	case parts.hasAllParts():
		return parts, true
	case parts.Year >= 0 && dayOfYear >= 0:
		return byDayOfYear(parts.Year, dayOfYear), true
	}
	date = s.named(dateName)
	return byDate(date), date >= 0
}

// YearlyDatings returns the likeliest ways to date something that happens once a year. Several are equally likely.
func (s Series) YearlyDatings() []Dating {
	parts := s.DateParts()
	years := s.namedYears()
	var best []Dating
	top := 0
	for j := range s.Columns {
		score := s.yearlyScore(j, parts, years)
		if score > top {
			top = score
			best = nil
		}
		if score == top && score > 0 {
			best = append(best, s.DatingBy(j))
		}
	}
	return best
}

// yearlyScore rates a column as the date of something yearly; 0 means that it cannot be.
func (s Series) yearlyScore(j int, parts Dating, years []namedYear) int {
	c := s.Columns[j]
	name := BareName(c.Name)
	hinted := onsetName.MatchString(name) && !asideName.MatchString(name)
	year := s.yearOf(j, parts.Year, years)
	score := 0
	switch role := s.Role(j); {
	case c.IsDate && role != Identifier:
		score = 6
	case j == parts.Day && parts.hasAllParts():
		score = 5
	case j == year || j == parts.Month:
	case HoldsJulianDays(c.Values):
		score = 2
	case dateName.MatchString(name) || hinted && year >= 0:
		score = 3
	case year >= 0 && c.IsNumber && (role == None || role == Label) && holdsDays(c):
		score = 1
	}
	if score > 0 && hinted {
		score++
	}
	score *= 2
	if score > 0 && laterName.MatchString(name) { // an event is dated by its start
		score--
	}
	return score
}

// namedYear is a column such as First_Yes_Year, which is the year of those whose bare names share its prefix.
type namedYear struct {
	column int
	prefix string
}

func (s Series) namedYears() (years []namedYear) {
	for j, c := range s.Columns {
		prefix, ok := strings.CutSuffix(BareName(c.Name), "year")
		if ok && prefix != "" && !strings.HasSuffix(prefix, "dayof") {
			years = append(years, namedYear{column: j, prefix: prefix})
		}
	}
	return years
}

// yearOf returns the year that goes with a column: one that is named for it, or else the table's.
func (s Series) yearOf(j, tableYear int, years []namedYear) int {
	for _, year := range years {
		if strings.HasPrefix(BareName(s.Columns[j].Name), year.prefix) {
			return year.column
		}
	}
	return tableYear
}

// JulianEpoch is the Julian day number of 1970-01-01.
const JulianEpoch = 2440588

// HoldsJulianDays reports whether values are the astronomers' day numbers, of the years 500 to 2200.
func HoldsJulianDays(values []float64) bool {
	isOther := func(v float64) bool { return v < 1_903_682 || v > 2_524_959 }
	return !slices.ContainsFunc(values, isOther) && slices.ContainsFunc(values, func(v float64) bool { return v > 0 })
}

func holdsDays(c *Column) bool {
	return !slices.ContainsFunc(c.Values, func(v float64) bool { return v < 1 || v > 366 || v > math.Floor(v) })
}

// DatingBy returns the way to date rows by a column.
func (s Series) DatingBy(j int) Dating {
	parts := s.DateParts()
	year := s.yearOf(j, parts.Year, s.namedYears())
	switch {
	case s.Columns[j].IsDate || year < 0 || HoldsJulianDays(s.Columns[j].Values):
		return byDate(j)
	case j == parts.Day && parts.hasAllParts():
		return parts
	}
	return byDayOfYear(year, j)
}
