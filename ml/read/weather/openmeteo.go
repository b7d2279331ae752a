package weather

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/names"
	"ecotone/ml/read/internal/format"
)

// An Open-Meteo file has a table of locations, and then one for each time step that was asked for.
var (
	openMeteoStart = regexp.MustCompile(`^(location_id,)?` +
		`latitude,longitude,elevation,utc_offset_seconds,timezone,timezone_abbreviation,*[\r\n]`)
	openMeteoHeader = regexp.MustCompile(`(?i)(^|,)[ "]*(current_weather_)?time[ "]*(,|$)`)
)

func isOpenMeteo(in *format.Input) bool {
	return !in.Overruled() && openMeteoStart.MatchString(in.Top)
}

// openMeteoTable is one of a file's tables.
type openMeteoTable struct {
	line, rows int
	text       strings.Builder
	times      []string // of its first two rows
}

// openOpenMeteo presents the table that Options.Sheet names, or else the last, which has the longest step.
func openOpenMeteo(in *format.Input) (*format.Content, error) {
	tables, err := openMeteoTables(in.Lines())
	if err != nil {
		return nil, err
	}
	c := &format.Content{Name: "Open-Meteo CSV", Separator: ','}
	chosen := len(tables) - 1
	if len(tables) > 1 {
		taken := map[string]bool{}
		for _, t := range tables {
			c.Sheets = append(c.Sheets, phrase.FreeName(t.step(), taken))
		}
		if in.Options.Sheet == "" {
			c.Notes = []string{fmt.Sprintf("Read the %s table; to read the %s one instead, set sheet.",
				c.Sheets[chosen], strings.Join(c.Sheets[:chosen], " or "))}
		} else if chosen, err = names.Find("sheet", in.Options.Sheet, c.Sheets); err != nil {
			return nil, err
		}
	}
	t := tables[chosen]
	c.Text = strings.NewReader(strings.Repeat("\n", t.line-1) + t.text.String()) // lines keep their numbers
	return c, nil
}

func openMeteoTables(lines *format.LineReader) (tables []*openMeteoTable, err error) {
	const mostTables = 10
	for size := 0; size <= format.MaxHeldBytes && len(tables) <= mostTables; {
		line, err := lines.Next()
		size += len(line) + 1
		switch {
		case errors.Is(err, io.EOF) && len(tables) > 0:
			return tables, nil
		case err != nil:
			return nil, err
		case openMeteoStart.MatchString(line+"\n") && len(tables) > 0:
			return nil, fmt.Errorf("line %d starts a second download; keep each in its own file, and open their folder",
				lines.Line)
		case openMeteoHeader.MatchString(line):
			tables = append(tables, &openMeteoTable{line: lines.Line})
			if rest, ok := strings.CutPrefix(line, "location_id"); ok {
				line = "station" + rest
			}
		case len(tables) == 0:
			continue
		case strings.Trim(line, ", ") != "":
			t := tables[len(tables)-1]
			t.rows++
			if cells := format.SplitCells(line, ","); t.rows <= 2 {
				if len(cells) > 1 && len(cells[0]) < len("20240131") { // a location's number
					cells = cells[1:]
				}
				t.times = append(t.times, cells[0])
			}
		}
		tables[len(tables)-1].text.WriteString(line + "\n")
	}
	return nil, fmt.Errorf("the file is over the limit of %d MB or %d tables for its format",
		format.MaxHeldBytes>>20, mostTables)
}

// step names a table by its time step, as Open-Meteo's requests do.
func (t *openMeteoTable) step() string {
	switch {
	case len(t.times) == 0 || !strings.Contains(t.times[0], ":"):
		return "daily"
	case len(t.times) == 1:
		return "current"
	}
	first, _ := notation.ParseDate([]byte(t.times[0]), notation.UnknownOrder)
	second, _ := notation.ParseDate([]byte(t.times[1]), notation.UnknownOrder)
	if notation.Time(second).Sub(notation.Time(first)) == 15*time.Minute {
		return "minutely_15"
	}
	return "hourly"
}
