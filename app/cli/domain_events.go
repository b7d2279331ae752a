package cli

import (
	"fmt"
	"time"

	"ecotone/app/domain/events"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/earth/phenology"
)

// paperFlag is what yearly events add to the evaluate command.
type paperFlag struct {
	ComparePaper bool `help:"In an event study, add the cherry-blossom paper's SVMs and LSTM."`
}

func (f paperFlag) addPaper(s *session, st *study.Study) (*study.Study, error) {
	if !f.ComparePaper {
		return st, nil
	}
	rows, err := st.Rows(s.ctx)
	if err != nil {
		return nil, err
	}
	if !events.IsStudy(st.Recipe()) {
		return nil, events.LacksEvents
	}
	return st.Edited(func(r *recipe.Recipe) { events.ComparePaper(rows, r) }), nil
}

type forecastCommand struct {
	Study  string    `arg:"" help:"An event study, or its recipe."`
	File   string    `arg:"" help:"This season's daily weather so far."`
	On     time.Time `format:"2006-01-02" placeholder:"YYYY-MM-DD" help:"The day of issue; later weather is never used. Default: the file's last day."`
	JSON   bool      `help:"Print JSON."`
	Model  string    `placeholder:"NAME" help:"Which model answers. Default: the one that errs least."`
	Site   string    `placeholder:"NAME" help:"Which site, in a study of several."`
	Unit   string    `placeholder:"NAME" help:"celsius, fahrenheit, kelvin or tenths, if the file does not say."`
	Warmer float64   `placeholder:"DEGREES" help:"What if: the date in a season that is warmer by up to 4 °C."`
	readingFlags
}

func (*forecastCommand) Help() string {
	return `The 80% interval comes from the model's errors in held-out years.

Examples:

  ecotone forecast kyoto.ecotone this-year.csv
  ecotone forecast kyoto.ecotone daily.csv --on 2020-03-15 --json
  ecotone forecast kyoto.ecotone this-year.csv --warmer 2`
}

func (c *forecastCommand) Run(s *session) error {
	if !(c.Warmer >= 0 && c.Warmer <= events.MostWarming) {
		return fmt.Errorf("--warmer must be from 0 to %d °C, not %g", events.MostWarming, c.Warmer)
	}
	source, err := c.source(c.File)
	if err != nil {
		return err
	}
	st, err := s.open(c.Study, "")
	if err != nil {
		return err
	}
	forecaster, err := events.ForecasterOf(s.ctx, st, c.Model)
	if err != nil {
		return err
	}
	sheet, err := st.Domains().Read(s.ctx, source)
	if err != nil {
		return err
	}
	outlook, err := forecaster.Current(s.ctx, events.Weather{Sheet: sheet, Site: c.Site, Unit: c.Unit, On: c.On})
	if events.AsksForUnit(err) {
		return fmt.Errorf("%w (here, with --unit)", err)
	}
	if err != nil {
		return err
	}
	last := len(outlook.Trail) - 1
	s.note(sheet.Notes...)
	s.note(outlook.NotesOn(last)...)
	if c.Warmer == 0 {
		return c.print(s, outlook.Trail[last], forecaster.Model)
	}
	whatIf, err := forecaster.WhatIf(s.ctx, outlook, last)
	if err != nil {
		return err
	}
	s.note(whatIf.Caveat(c.Warmer))
	return c.print(s, whatIf.Forecast(c.Warmer), forecaster.Model)
}

func (c *forecastCommand) print(s *session, f phenology.Forecast, model string) error {
	iso := func(t time.Time) string { return t.Format(time.DateOnly) }
	fields := map[string]string{"date": iso(f.Date), "issued": iso(f.Issued), "model": model}
	answer := iso(f.Date)
	if f.HasInterval() {
		fields["earliest"], fields["latest"] = iso(f.Earliest), iso(f.Latest)
		answer += fmt.Sprintf(", with an 80%% interval from %s to %s", iso(f.Earliest), iso(f.Latest))
	}
	if c.JSON {
		return printJSON(s.out(), fields)
	}
	if c.Warmer != 0 {
		answer += fmt.Sprintf(", if the season were %g °C warmer", c.Warmer)
	}
	_, err := fmt.Fprintf(s.out(), "%s. Issued on %s by %s.\n", answer, iso(f.Issued), model)
	return err
}
