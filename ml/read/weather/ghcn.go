package weather

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/format"
)

// GHCN-Daily lists one element at a time: a month to a line in .dly files, and
// a day to a line in the CSV files by year and by station.
var (
	dlyStart      = regexp.MustCompile(`^\s*` + ghcnID + `\d{6}[A-Z][A-Z0-9]{3}[ \d-]{4}\d`)
	ghcnListStart = regexp.MustCompile(`^\s*((?i:(ID|STATION),.*ELEMENT,.*)\s+)?` + ghcnID +
		`,\d{8},[A-Z][A-Z0-9]{3},-?\d+,`)
)

func isDLY(in *format.Input) bool { return dlyStart.MatchString(in.Top) && !in.Overruled() }
func isGHCNList(in *format.Input) bool {
	return ghcnListStart.MatchString(in.Top) && !in.Overruled("ELEMENT")
}

// Limits that bound the memory of gathering the elements by day.
const (
	maxGHCNMonths   = 1_000_000 // of one element at one station
	maxGHCNElements = 500
)

// ghcnReader gathers elements into a row for each station and day.
type ghcnReader struct {
	format.Content
	months   map[ghcnMonth]map[string]*[31]ghcnValue // by element
	elements map[string]bool
	held     int
}

type ghcnMonth struct {
	station     string
	year, month int
}

type ghcnValue struct {
	value int32
	flags [3]byte // measurement, quality, source
	known bool
}

func openDLY(in *format.Input) (*format.Content, error) {
	return openGHCN(in, "GHCN-Daily .dly file", (*ghcnReader).addMonth)
}

func openGHCNList(in *format.Input) (*format.Content, error) {
	return openGHCN(in, "GHCN-Daily CSV", (*ghcnReader).addDay)
}

func openGHCN(in *format.Input, name string, add func(r *ghcnReader, line string) error) (*format.Content, error) {
	r := &ghcnReader{months: map[ghcnMonth]map[string]*[31]ghcnValue{}, elements: map[string]bool{}}
	r.Name = name
	for lines := in.Lines(); ; {
		line, err := lines.NextData()
		if errors.Is(err, io.EOF) {
			return r.finish(), nil
		} else if err != nil {
			return nil, err
		}
		if err := add(r, line); err != nil {
			return nil, fmt.Errorf("line %d: %w", lines.Line, err)
		}
	}
}

// addMonth reads a line of a .dly file.
func (r *ghcnReader) addMonth(line string) error {
	const start, step, width = 21, 8, 269
	// Editors trim the last flags when they are blank.
	line = strings.TrimRight(line, " ")
	if len(line) < width-3 || len(line) > width {
		return fmt.Errorf("the line has %d characters, but a .dly line has %d", len(line), width)
	}
	line += "   "
	for day := range 31 {
		at := start + step*day
		if err := r.add(line[:11], line[11:17], day+1, line[17:start], line[at:at+5], line[at+5:at+step]); err != nil {
			return err
		}
	}
	return nil
}

// addDay reads a line of ID, date, element, value, three flags and the time of observation.
func (r *ghcnReader) addDay(line string) error {
	cells := format.SplitCells(line, ",")
	switch {
	case len(cells) > 2 && strings.EqualFold(cells[2], "element"):
		return nil
	case len(cells) < 7:
		return fmt.Errorf("the row has %s, but GHCN-Daily has 8", phrase.Count(len(cells), "cell"))
	}
	date := cells[1]
	if _, ok := notation.ParseCompactDate([]byte(date)); !ok || len(date) != 8 {
		return fmt.Errorf("%q is not a date such as 20240131", phrase.Excerpt(date))
	}
	day, _, _ := notation.CutInt([]byte(date[6:]))
	return r.add(cells[0], date[:6], day, cells[2], cells[3],
		fmt.Sprintf("%1.1s%1.1s%1.1s", cells[4], cells[5], cells[6]))
}

func (r *ghcnReader) add(station, yearMonth string, day int, element, number, flags string) error {
	value, err := strconv.ParseInt(strings.TrimSpace(number), 10, 32)
	if err != nil {
		return fmt.Errorf("%q, the %s of day %d, is not a whole number",
			phrase.Excerpt(number), phrase.Excerpt(element), day)
	} else if value == -9999 {
		return nil
	}
	n, digits, _ := notation.CutInt([]byte(yearMonth))
	key := ghcnMonth{station, n / 100, n % 100}
	if _, exists := notation.CivilDays(key.year, key.month, day); !exists || digits != len(yearMonth) {
		return fmt.Errorf("day %d of the month %q has a value, but there is no such day", day, yearMonth)
	}
	if r.months[key] == nil {
		key.station = strings.Clone(station)
		r.months[key] = map[string]*[31]ghcnValue{}
	}
	days := r.months[key][element]
	if days == nil {
		days = new([31]ghcnValue)
		element = strings.Clone(element)
		r.months[key][element] = days
		r.elements[element] = true
		r.held++
		if r.held > maxGHCNMonths || len(r.elements) > maxGHCNElements {
			return fmt.Errorf("the file is over the limit of %d elements, or %d months of them; keep fewer stations",
				maxGHCNElements, maxGHCNMonths)
		}
	}
	v := ghcnValue{int32(value), [3]byte([]byte(flags)), true}
	if old := days[day-1]; old.known && old != v {
		return fmt.Errorf("%s has two values of %s for day %d of the month %s",
			phrase.Excerpt(station), phrase.Excerpt(element), day, yearMonth)
	}
	days[day-1] = v
	return nil
}

// finish lays the elements out as NOAA's own CSV files do.
func (r *ghcnReader) finish() *format.Content {
	elements := slices.Sorted(maps.Keys(r.elements))
	r.Fields = []format.Field{{Name: "STATION"}, {Name: "DATE"}}
	for _, element := range elements {
		r.Flags = append(r.Flags, format.FlagRule{Value: len(r.Fields), Flag: len(r.Fields) + 1, Scheme: ghcnFlags})
		r.Fields = append(r.Fields, format.Field{Name: element, Unit: noaaArchive.unitOf(element)},
			format.Field{Name: element + attributesSuffix})
	}
	months := slices.SortedFunc(maps.Keys(r.months), func(a, b ghcnMonth) int {
		return cmp.Or(strings.Compare(a.station, b.station), a.year-b.year, a.month-b.month)
	})
	cells, slot := make([]string, len(r.Fields)), 0
	r.Next = func() ([]string, int, error) {
		for slot < 31*len(months) {
			key, day, known := months[slot/31], slot%31, false
			slot++
			clear(cells)
			month := r.months[key]
			for i, element := range elements {
				if days := month[element]; days != nil && days[day].known {
					v := days[day]
					cells[2+2*i] = strconv.Itoa(int(v.value))
					known = true
					cells[3+2*i] = strings.ReplaceAll(fmt.Sprintf("%c,%c,%c", v.flags[0], v.flags[1], v.flags[2]), " ", "")
				}
			}
			if known {
				cells[0], cells[1] = key.station, fmt.Sprintf("%04d-%02d-%02d", key.year, key.month, day+1)
				return cells, 0, nil
			}
		}
		return nil, 0, io.EOF
	}
	return &r.Content
}
