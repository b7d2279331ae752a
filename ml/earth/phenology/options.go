// Package phenology studies an event that follows the weather once a year, such
// as a bloom. [Build] turns daily weather and the event's dates into a row for each
// day of each season, [ThermalTime] forecasts the event from the heat so far, and
// a [Study] scores held-out forecasts and puts intervals around new ones.
package phenology

import (
	"fmt"
	"slices"
	"time"

	"ecotone/ml/names"
)

// Options says how daily weather becomes rows. A zero field takes its default.
type Options struct {
	Columns  []string `toml:"columns,omitempty"`   // among Variables; default MeanTemperature
	Days     int      `toml:"days,omitempty"`      // in a window; default 10
	Horizon  int      `toml:"horizon,omitempty"`   // the most days to the event that have a class of their own; default 10
	From     string   `toml:"from,omitempty"`      // MM-DD of the first row; default the first of a month at least 45 days before the earliest event
	Summary  bool     `toml:"summary,omitempty"`   // statistics in place of the days
	ReportOn []string `toml:"report_on,omitempty"` // MM-DD on which forecasts are scored; default a few days ahead of the usual event
	Site     string   `toml:"site,omitempty"`      // the column, in both tables, that tells pooled sites apart
	Unit     string   `toml:"unit,omitempty"`      // of the temperatures, one of Units; default what the column says, or else °C
	Event    string   `toml:"event,omitempty"`     // the column with the event's date or day of year
	// KeepOutliers takes as readings the temperatures of the study's own weather that stand far from all others.
	KeepOutliers bool `toml:"keep_outliers,omitempty"`
}

const (
	defaultDays    = 10
	defaultHorizon = 10
	maxDays        = 366 // of a window or a horizon
)

// KeyError is an error that a change to one of the options would mend.
type KeyError struct {
	Key string // as in a recipe, such as "report_on"
	Err error
}

func (e *KeyError) Error() string { return e.Err.Error() }

func (e *KeyError) Unwrap() error { return e.Err }

func keyErrorf(key, format string, args ...any) error {
	return &KeyError{Key: key, Err: fmt.Errorf(format, args...)}
}

// Validate reports the first option that has no meaning, as a [KeyError].
func (o Options) Validate() error {
	if o.Days < 0 || o.Days > maxDays {
		return keyErrorf("days", "days must be from 1 to %d, not %d", maxDays, o.Days)
	}
	if o.Horizon < 0 || o.Horizon > maxDays {
		return keyErrorf("horizon", "horizon must be from 1 to %d, not %d", maxDays, o.Horizon)
	}
	if o.From != "" {
		if _, err := parseYearly("from", o.From); err != nil {
			return err
		}
	}
	for i, text := range o.ReportOn {
		if _, err := parseYearly("report_on", text); err != nil {
			return err
		}
		if slices.Contains(o.ReportOn[:i], text) {
			return keyErrorf("report_on", "report_on has %s twice", text)
		}
	}
	if o.Unit != "" {
		if _, err := names.Find("unit", o.Unit, Units()); err != nil {
			return &KeyError{Key: "unit", Err: err}
		}
	}
	return nil
}

// parseYearly reads MM-DD as that day of the reference year.
func parseYearly(key, text string) (day, error) {
	t, err := time.Parse(monthDay, text)
	if err != nil || t.Format(monthDay) == "02-29" {
		return 0, keyErrorf(key, "%s must be a month and day that every year has, such as \"03-15\", not %q", key, text)
	}
	return dayOn(referenceYear, t.Month(), t.Day()), nil
}
