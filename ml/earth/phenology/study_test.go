package phenology

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"ecotone/ml/mltest"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

func parse(t testing.TB, name string, lines ...string) *table.Table {
	t.Helper()
	return mltest.Must(read.From(t.Context(), name, strings.NewReader(strings.Join(lines, "\n")), read.Options{}))
}

func date(text string) day { return dayOf(mltest.Must(time.Parse(time.DateOnly, text))) }

// daily returns a header and a line for each day from first to last.
func daily(header, first, last string, line func(d day) string) []string {
	lines := []string{header}
	for d := date(first); d <= date(last); d++ {
		lines = append(lines, line(d))
	}
	return lines
}

// dayOfMonth is weather whose temperature in °C is the day of the month.
func dayOfMonth(d day) string { return fmt.Sprint(d, ",", d.time().Day()) }

func plainWeather(t testing.TB) *table.Table {
	return parse(t, "weather.csv", daily("Date,Tmean", "2018-07-01", "2021-06-30", dayOfMonth)...)
}

func plainEvents(t testing.TB) *table.Table {
	return parse(t, "events.csv", "Date", "2019-04-02", "2020-03-30", "2021-04-05")
}

func csv(t testing.TB, s *Study) string {
	var text strings.Builder
	mltest.OK(t, table.WriteCSV(t.Context(), &text, s.Table))
	return strings.ReplaceAll(text.String(), "\r", "")
}

func TestRowsRunFromTheFirstDayToTheEveOfTheEvent(t *testing.T) {
	s := mltest.Must(build(t, plainWeather(t), plainEvents(t), Options{Days: 3, Horizon: 2}))
	mltest.Holds(t, csv(t, s), "Year,Date,T01,T02,T03,Days\n2019,2019-02-01,30,31,1,0\n", "2020,2020-03-01,28,29,1,0\n",
		"2020-03-27,25,26,27,0\n2020,2020-03-28,26,27,28,2\n2020,2020-03-29,27,28,29,1\n2021,2021-02-01")
	if got := fmt.Sprint(s.Options, s.Table.Rows, s.Notes); got != "{[Tmean] 3 2 02-01 false [03-01 03-15 03-25]  celsius Date false} 181 []" {
		t.Errorf("got %s", got)
	}
}

func TestSeveralColumns(t *testing.T) {
	weather := parse(t, "w.csv", daily("Date,temperature_2m_mean,Wind", "2019-01-01", "2019-05-01", func(d day) string { return dayOfMonth(d) + ",7" })...)
	if got := fmt.Sprint(Variables(weather, table.Guess(weather))); got != "[Tmean Wind]" {
		t.Errorf("got variables %s", got)
	}
	o := Options{Days: 2, Columns: []string{"Tmean", "wind"}}
	mltest.Holds(t, csv(t, mltest.Must(build(t, weather, plainEvents(t), o))), "T01,Wind_01,T02,Wind_02,Days\n2019,2019-02-01,31,7,1,7,0")
	o.Summary = true
	mltest.Holds(t, csv(t, mltest.Must(build(t, weather, plainEvents(t), o))), "Tmean_min,Tmean_max,Tmean_mean,Tmean_variance,Wind_min", "2019-02-01,1,31,16,225,7,7,7,0,0")
}

func TestEveryFormOfInputGivesTheSameRows(t *testing.T) {
	want := csv(t, mltest.Must(build(t, plainWeather(t), plainEvents(t), Options{})))
	for header, line := range map[string]func(d day, v int) string{
		"DATE,TAVG,TOBS":               func(d day, v int) string { return fmt.Sprint(d, ",", v, ",3") },
		"DATE,TOBS,TMIN,TMAX":          func(d day, v int) string { return fmt.Sprint(d, ",3,", v-4, ",", v+4) },
		"Date,Mean Temp (°F)":          func(d day, v int) string { return fmt.Sprintf("%s,%.1f", d, 32+1.8*float64(v)) },
		"time,tas [K]":                 func(d day, v int) string { return fmt.Sprintf("%sT12:00,%.2f", d, 273.15+float64(v)) },
		"Date,TG (0.1 °C)":             func(d day, v int) string { return fmt.Sprint(d, ",", 10*v) },
		"Year,Month,Day,Temperature":   func(d day, v int) string { return fmt.Sprint(d.time().Format("2006,1,2,"), v) },
		"YEAR,DOY,T2M":                 func(d day, v int) string { return fmt.Sprint(d.time().Year(), ",", d.time().YearDay(), ",", v) },
		"Date,Tmean,Min temp,Max temp": func(d day, v int) string { return fmt.Sprint(d, ",", []any{v, ""}[v%2], ",", v-1, ",", v+1) },
	} {
		weather := parse(t, "w.csv", daily(header, "2018-07-01", "2021-06-30", func(d day) string { return line(d, d.time().Day()) })...)
		s, err := build(t, weather, plainEvents(t), Options{})
		if roles := table.Guess(weather); err != nil || csv(t, s) != want || !IsWeather(weather, roles) || IsEvents(weather, roles) {
			t.Errorf("weather with %s differs: %v", header, err)
		}
	}
	for _, lines := range [][]string{
		{"Year,Day", "2019,92", "2020,90", "2021,95"},
		{"Year,Festival start date,Peak bloom date", "2021,80,95", "2019,80,92", "2020,80,90", "2022,80,"},
		{"year,month,day", "2019,4,2", "2020,3,30", "2021,4,5"},
		{"Year,Ice out", "2019,Apr 2", "2020,March 30", "2021,5 Apr"},
		{"lat,year,bloom_date,bloom_doy", "35,2019,2019-04-02,92", "35,2020,2020-03-30,90", "35,2020,2020-03-30,90", "35,2021,2021-04-05,95"},
	} {
		events := parse(t, "e.csv", lines...)
		s, err := build(t, plainWeather(t), events, Options{})
		if roles := table.Guess(events); err != nil || csv(t, s) != want || !IsEvents(events, roles) || IsWeather(events, roles) {
			t.Errorf("events with %s differ: %v", lines[0], err)
		}
	}
}

func TestOrderAndRepeatsChangeNothing(t *testing.T) {
	want := csv(t, mltest.Must(build(t, plainWeather(t), plainEvents(t), Options{})))
	mltest.Property(t, func(r *rapid.T) {
		lines := daily("Date,Tmean", "2018-12-01", "2021-04-30", dayOfMonth)
		lines = append(lines, rapid.SliceOf(rapid.SampledFrom(lines[1:])).Draw(r, "repeats")...)
		rand.New(rand.NewPCG(rapid.Uint64().Draw(r, "seed"), 0)).Shuffle(len(lines)-1, func(i, j int) { lines[i+1], lines[j+1] = lines[j+1], lines[i+1] })
		if csv(t, mltest.Must(build(t, parse(t, "w.csv", lines...), plainEvents(t), Options{}))) != want {
			r.Fatal("the rows differ")
		}
	})
}

func TestNotesSayWhatIsLeftOut(t *testing.T) {
	lines := daily("Date,Tmean", "2018-01-01", "2020-06-30", dayOfMonth)
	lines = append(slices.DeleteFunc(lines, func(l string) bool { return strings.HasPrefix(l, "2019-02-10") }), "2020-02-03,5")
	s := mltest.Must(build(t, parse(t, "w.csv", lines...), plainEvents(t), Options{}))
	mltest.Holds(t, strings.Join(s.Notes, " "), "1 repeated date", "10 windows with a missing day", "no weather: 2021", "no event: 2018")
	mltest.Holds(t, csv(t, s), ",1,2,4,0\n")
	if !math.IsNaN(s.Seasons[0].Temperatures[40]) {
		t.Error("the missing day has a temperature")
	}
}

func TestSeasonsCrossTheNewYear(t *testing.T) {
	s := mltest.Must(build(t, plainWeather(t), parse(t, "e.csv", "Date", "2019-01-09", "2019-12-29", "2021-01-04"), Options{Days: 1, ReportOn: []string{"12-15", "01-02"}}))
	mltest.Holds(t, csv(t, s), "Days\n2019,2018-11-01,1,0", "2019,2018-12-31,31,9\n2019,2019-01-01,1,8", "2020,2019-12-28,28,1\n2021,2020-11-01")
	// Forecasts of "tomorrow" miss by 24, 13 and 19 days on 15 December, and by 6 and 1 on 2 January.
	tomorrow := slices.Repeat([]float64{1}, len(s.Rows))
	december, january := skillOn(s, tomorrow, "12-15"), skillOn(s, tomorrow, "01-02")
	got := []float64{december.MAE, december.RMSE, december.Bias, january.MAE}
	mltest.Near(t, 1e-12, got, 56.0/3, math.Sqrt((24*24+13*13+19*19)/3.0), -56.0/3, 3.5)
	if c := mltest.Must(current(t, s, plainWeather(t), "", "", date("2020-12-20").time())); c.Year != 2021 || len(c.Dates) != 50 {
		t.Errorf("got %d days of %d", len(c.Dates), c.Year)
	}
}

func TestBadInputNamesTheCauseAndTheFix(t *testing.T) {
	weather, events := plainWeather(t), plainEvents(t)
	with := func(header string, line func(d day) string) *table.Table {
		return parse(t, "w.csv", daily(header, "2019-01-01", "2019-06-30", line)...)
	}
	scaled := func(times, plus int) *table.Table {
		return with("Date,Tmean", func(d day) string { return fmt.Sprint(d, ",", d.time().Day()*times+plus) })
	}
	listed := func(lines ...string) *table.Table { return parse(t, "e.csv", lines...) }
	stations := with("Station,Date,Tmean", func(d day) string { return "A," + dayOfMonth(d) + "\nB," + dayOfMonth(d) })
	for _, c := range []struct {
		weather, events *table.Table
		o               Options
		want            string
	}{
		{weather, listed("Date", "1990-04-01", "1991-04-02"), Options{}, "no year has both|2018-07-01|1991-04-02|overlap"},
		{weather, listed("Date", "2019-04-01", "2019-04-09"), Options{}, "e.csv|2019 has two events|keep one"},
		{weather, listed("Date", "2019-04-01", "early April", "2020-04-01"), Options{}, "cannot be read|early April"},
		{weather, listed("Year,Bloom", "2019,92", "2020,late", "2021,90"), Options{}, "cannot be read|late"},
		{weather, listed("Year,Month,Day", "2019,2,29"), Options{}, "cannot be read|2-29"},
		{weather, listed("Year,First,Full", "2019,80,90"), Options{}, "First or Full|set event"},
		{weather, listed("Name", "cherry", "plum"), Options{}, "no dates"},
		{weather, events, Options{Event: "Dat"}, "event|Date"},
		{with("Date,Tmean", func(d day) string { return fmt.Sprint("day ", int(d), ",3") }), events, Options{}, "w.csv|cannot be read"},
		{with("Date,TOBS", dayOfMonth), events, Options{}, "mean temperature|Tmin and Tmax"},
		{scaled(1, 35), events, Options{}, `°F|unit = "fahrenheit"`},
		{scaled(8, -30), events, Options{}, `unit = "tenths"`},
		{scaled(1, 265), events, Options{}, `unit = "kelvin"`},
		{weather, events, Options{Unit: "kelvin"}, `unit = "celsius"`},
		{weather, events, Options{Unit: "farenheit"}, "fahrenheit"},
		{stations, events, Options{}, `site = "Station"`},
		{stations, listed("Station,Date", "C,2019-04-01"), Options{Site: "Station"}, "no site is in both|A, B"},
		{stations, events, Options{Site: "Station"}, "events.csv|Station"},
		{weather, events, Options{Columns: []string{"Tmaen"}}, "Tmean"},
		{weather, events, Options{From: "02-30"}, "from|02-30"},
		{weather, events, Options{Days: -1}, "days"},
		{scaled(1, 0), events, Options{Days: 200}, "fewer days"},
		{weather, events, Options{From: "03-01", ReportOn: []string{"02-15"}}, "report_on|02-15|03-01"},
	} {
		mltest.Refused(t, mltest.Err(build(t, c.weather, c.events, c.o)), strings.Split(c.want, "|")...)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Build(ctx, weather, nil, events, nil, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}

func TestADayWithNoValueIsAMissingDay(t *testing.T) {
	weather := parse(t, "w.csv", daily("Date,Tmean", "2019-01-01", "2019-06-30", func(d day) string {
		if d == date("2019-02-10") {
			return fmt.Sprint(d, ",NA")
		}
		return dayOfMonth(d)
	})...)
	s := mltest.Must(build(t, weather, plainEvents(t), Options{}))
	mltest.Holds(t, strings.Join(s.Notes, " "), "10 windows with a missing day")
}
