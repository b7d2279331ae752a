package cli

import (
	"fmt"
	"time"

	"ecotone/app/domain/events"
	"ecotone/app/recipe"
	"ecotone/app/study"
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
	Study string    `arg:"" help:"An event study, or its recipe."`
	File  string    `arg:"" help:"This season's daily weather so far."`
	On    time.Time `format:"2006-01-02" placeholder:"YYYY-MM-DD" help:"The day of issue; later weather is never used. Default: the file's last day."`
	JSON  bool      `help:"Print JSON."`
	Model string    `placeholder:"NAME" help:"Which model answers. Default: the one that errs least."`
	Site  string    `placeholder:"NAME" help:"Which site, in a study of several."`
	Unit  string    `placeholder:"NAME" help:"celsius, fahrenheit, kelvin or tenths, if the file does not say."`
	readingFlags
}

func (*forecastCommand) Help() string {
	return `The 80% interval comes from the model's errors in held-out years.

Examples:

  ecotone forecast kyoto.ecotone this-year.csv
  ecotone forecast kyoto.ecotone daily.csv --on 2020-03-15 --json`
}

func (c *forecastCommand) Run(s *session) error {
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
	if err != nil {
		return err
	}
	s.note(sheet.Notes...)
	s.note(outlook.Notes...)
	f := outlook.Last()
	iso := func(t time.Time) string { return t.Format(time.DateOnly) }
	if c.JSON {
		return printJSON(s.out(), map[string]string{"date": iso(f.Date), "earliest": iso(f.Earliest), "latest": iso(f.Latest), "issued": iso(f.Issued), "model": forecaster.Model})
	}
	_, err = fmt.Fprintf(s.out(), "%s, with an 80%% interval from %s to %s. Issued on %s by %s.\n", iso(f.Date), iso(f.Earliest), iso(f.Latest), iso(f.Issued), forecaster.Model)
	return err
}
