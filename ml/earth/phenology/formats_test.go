package phenology

import (
	"fmt"
	"strings"
	"testing"

	"ecotone/ml/mltest"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// Winter days in °F could pass for °C, so values alone must not decide.
func TestUnstatedUnitIsAskedFor(t *testing.T) {
	order, err := read.From(t.Context(), "order.csv", strings.NewReader("STATION,DATE,TAVG\nUSC00000001,2020-01-01,41\n"), read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r := weatherReader{source: newSource(order, table.Guess(order)), rows: []int{0}}
	if _, err := r.mean(r.thermometers()); err == nil || !strings.Contains(err.Error(), `set unit = "fahrenheit"`) {
		t.Errorf("got the error %v", err)
	}
	r.Unit = "fahrenheit"
	if mean, err := r.mean(r.thermometers()); err != nil || mean[0] != 5 {
		t.Errorf("got %v and the error %v, want 5 °C", mean, err)
	}
}

// The files are invented, in the layouts of NOAA's standard orders, Open-Meteo and the EPA's peak blooms.
func TestReadsLayoutsOfExportedFiles(t *testing.T) {
	blooms := parse(t, "epa.csv", "Figure 1. Peak bloom,,,", "Units: day of year,,,", ",,,",
		"Year,Yoshino peak bloom date,Cherry blossom festival start date,Cherry blossom festival duration",
		"2019,92,79,26", "2020,90,80,24")
	order := parse(t, "noaa.csv", daily("STATION,NAME,DATE,TMAX,TMIN", "2019-01-01", "2019-05-01", func(d day) string {
		return fmt.Sprintf("USC00000001,A,%s,42,33", d)
	})...)
	const place = "latitude,longitude,elevation,utc_offset_seconds,timezone,timezone_abbreviation\n1,2,3,0,GMT,GMT\n\n"
	meteo := parse(t, "meteo.csv", daily(place+"time,temperature_2m_mean (°F)", "2019-01-01", "2019-05-01", func(d day) string {
		return fmt.Sprint(d, ",37.5")
	})...)
	for weather, unit := range map[*table.Table]string{order: "fahrenheit", meteo: ""} {
		if !IsEvents(blooms, table.Guess(blooms)) || !IsWeather(weather, table.Guess(weather)) {
			t.Errorf("%s or its events are not recognised", weather.Name)
		}
		first := mltest.Must(build(t, weather, blooms, Options{Unit: unit, From: "02-01"})).Seasons[0]
		if dayOf(first.Event) != date("2019-04-02") {
			t.Errorf("%s: the event is on %v", weather.Name, first.Event)
		}
		mltest.Near(t, 1e-6, first.Temperatures[:1], 5.5/1.8)
	}
}

// The files are invented, in the layouts of KNMI's days and the USA-NPN's phenometrics.
func TestEventsAndTenthsAsTheirNetworksWriteThem(t *testing.T) {
	const header = "TG = Temperatuur (in 0.1 graden Celsius)\n\n# STN,YYYYMMDD,TG\n"
	knmi := parse(t, "knmi.txt", daily(header, "2019-01-01", "2020-05-01", func(d day) string {
		return "260," + d.time().Format("20060102") + ",35"
	})...)
	npn := parse(t, "npn.csv", "Site_ID,First_Yes_Year,First_Yes_DOY,First_Yes_Julian_Date,Last_Yes_Year,Last_Yes_DOY",
		"1,2019,105,2458589,2019,120", "1,2020,106,2458955,2020,125")
	zoned := parse(t, "zoned.csv", "Date", "2019-04-15 00:00:00+09:00", "2020-04-15 00:00:00+09:00")
	plain := parse(t, "plain.csv", "Date", "2019-04-15", "2020-04-15")
	celsius := parse(t, "w.csv", daily("Date,Tmean", "2019-01-01", "2020-05-01", func(d day) string {
		return fmt.Sprint(d, ",3.5")
	})...)
	want := csv(t, mltest.Must(build(t, celsius, plain, Options{})))
	for event, events := range map[string]*table.Table{"": npn, "First_Yes_Julian_Date": npn, "Date": zoned} {
		if got := csv(t, mltest.Must(build(t, knmi, events, Options{Event: event}))); got != want {
			t.Errorf("with event = %q, got\n%.300s", event, got)
		}
	}
}
