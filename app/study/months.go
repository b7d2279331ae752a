package study

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecotone/app/recipe"
	"ecotone/ml"
	"ecotone/ml/earth/climate"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// counter matches, in lower case, a number or the name of a month.
var counter = regexp.MustCompile(`\d+|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|` +
	`sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?`)

// countOf returns the value of a counter.
func countOf(text string) int {
	for month := time.January; month <= time.December; month++ {
		if strings.HasPrefix(text, strings.ToLower(month.String()[:3])) {
			return int(month)
		}
	}
	n, _ := strconv.Atoi(text)
	return n
}

// year is twelve columns whose names differ only in a month, in the order of the calendar.
type year struct {
	pattern string // their name in lower case, with * for the month
	columns []int
}

// yearsAmong finds the years among some columns, wherever those stand.
// Months are named, or numbered from 1 or from 0.
func (s *Sheet) yearsAmong(columns []int) []year {
	var patterns []string
	counted := map[string]map[int]int{} // the columns, by pattern and count
	for _, j := range columns {
		name := strings.ToLower(s.Columns[j].Name)
		for _, at := range counter.FindAllStringIndex(name, -1) {
			pattern := name[:at[0]] + "*" + name[at[1]:]
			if counted[pattern] == nil {
				counted[pattern] = map[int]int{}
				patterns = append(patterns, pattern)
			}
			counted[pattern][countOf(name[at[0]:at[1]])] = j
		}
	}
	var years []year
	for _, pattern := range patterns {
		byCount, y := counted[pattern], year{pattern: pattern}
		for count := range 13 {
			if j, ok := byCount[count]; ok {
				y.columns = append(y.columns, j)
			}
		}
		_, hasFirst := byCount[0]
		_, hasLast := byCount[12]
		if len(byCount) == 12 && len(y.columns) == 12 && hasFirst != hasLast {
			years = append(years, y)
		}
	}
	return years
}

// inCalendarOrder sorts twelve columns by the months in their names, or leaves them if those name none.
func (s *Sheet) inCalendarOrder(columns []int) []int {
	if years := s.yearsAmong(columns); years != nil {
		return years[0].columns
	}
	return columns
}

// monthlyGroups returns the years among the columns that are not taken, if it is plain what they hold.
func (s *Sheet) monthlyGroups(taken map[string]bool) []Group {
	var free []int
	for j, c := range s.Columns {
		if c.Type == table.Number && !taken[c.Name] {
			free = append(free, j)
		}
	}
	var groups []Group
	for _, y := range s.yearsAmong(free) {
		columns := take(s.Columns, y.columns)
		g := Group{Name: y.name(columns), Columns: take(s.Names(), y.columns)}
		g.Holds, g.Doubt = guessHolds(y.pattern, g.Name, columns)
		if g.Holds != "" {
			groups = append(groups, g)
		}
	}
	return groups
}

// name returns the year as a recipe can give it: as a run if its columns are one, and otherwise as a glob.
func (y year) name(columns []*table.Column) string {
	if slices.IsSorted(y.columns) && y.columns[11] == y.columns[0]+11 {
		return columns[0].Name + ".." + columns[11].Name
	}
	return strings.NewReplacer("[", "?", `\`, "?").Replace(y.pattern) // which are special in a glob
}

// leastRain is the precipitation, in mm, that some month of almost any place reaches.
const leastRain = 10

// UnitDoubt is why precipitation with no stated unit may not be in millimetres.
type UnitDoubt struct {
	Group string
	// Grave says that no month of any row is wet enough, and not only that the mean is low.
	Grave bool
}

// Finding says what is odd.
func (d *UnitDoubt) Finding() string {
	if d.Grave {
		return fmt.Sprintf("In which unit is the precipitation %s? No month anywhere reaches %d.", d.Group, leastRain)
	}
	return fmt.Sprintf("%s is taken for millimetres, though its mean is below %d.", d.Group, leastRain)
}

func (d *UnitDoubt) Error() string {
	return fmt.Sprintf("%s To give its unit, define a group of its columns that holds %q, %q or, for millimetres, %q",
		d.Finding(), recipe.Inches, recipe.DailyPrecipitation, recipe.Precipitation)
}

// guessHolds says what twelve months measure, by the pattern of their names, their unit and their values.
func guessHolds(pattern, group string, columns []*table.Column) (recipe.Holds, *UnitDoubt) {
	lo, hi, mean := math.Inf(1), math.Inf(-1), 0.0
	for _, summary := range (&table.Table{Columns: columns}).Summaries() {
		lo, hi = min(lo, summary.Min), max(hi, summary.Max)
		mean += summary.Mean / 12
	}
	measures, unit := quantity.GuessMonthly(pattern, columns[0].Unit, lo, hi)
	switch {
	case measures != quantity.Precipitation || unit != "":
		return recipe.HoldsIn(unit), nil
	case mean < leastRain:
		return recipe.Precipitation, &UnitDoubt{Group: group, Grave: hi < leastRain}
	}
	return recipe.Precipitation, nil
}

// noteDoubts adds the groups' doubts to the notes of a sheet that is being made.
// With no temperatures beside them, columns such as p1 to p12 may be no precipitation at all.
func (s *Sheet) noteDoubts() {
	isHeat := func(g Group) bool { return g.Holds.IsTemperature() }
	for _, g := range s.Groups {
		if g.Doubt != nil && slices.ContainsFunc(s.Groups, isHeat) {
			noted := *s.Table
			noted.Notes = slices.Concat(s.Notes, []string{g.Doubt.Error() + "."})
			s.Table = &noted
		}
	}
}

// Southern reports for each row whether its seasons are those of the southern hemisphere: by its latitude,
// or else by its monthly temperatures. It returns nil if the sheet has neither.
func (r *Rows) Southern() []bool {
	southern := make([]bool, len(r.Source))
	if latitudes, _ := r.Sheet.Numbers(r.Sheet.First(quantity.Latitude)); latitudes != nil {
		for i, row := range r.Source {
			southern[i] = latitudes[row] < 0
		}
		return southern
	}
	heat := slices.IndexFunc(r.Sheet.Groups, func(g Group) bool { return g.Holds.IsTemperature() })
	if heat < 0 {
		return nil
	}
	var months [12][]float64
	for month, name := range r.Sheet.Groups[heat].Columns {
		j, _ := r.Sheet.Find(name) // a group's columns are the sheet's
		if months[month], _ = r.Sheet.Numbers(r.Sheet.Columns[j]); months[month] == nil {
			return nil
		}
	}
	for i, row := range r.Source {
		var temperature [12]float64
		for month := range months {
			temperature[month] = months[month][row]
		}
		southern[i] = ml.Finite(temperature[:]) && !climate.NewYear(temperature, [12]float64{}).SummerIsNorthern
	}
	return southern
}
