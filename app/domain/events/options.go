package events

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/names"
	"ecotone/plots"
)

// The figures of one season, and their options.
const (
	forecastName = "forecast"
	heatName     = "heat"
	warmerName   = "warmer"

	siteOption   = "site"
	yearOption   = "year"
	issuedOption = "issued"

	thisSeason = "this season" // the last of the loaded weather
	asLoaded   = " as loaded"  // follows a year of the loaded weather that is on record too
	whichSite  = "choose…"
)

const (
	dayLayout  = "01-02"
	longLayout = "2 January"
)

// spelt returns a day in dayLayout as people write it.
func spelt(day string) string {
	t, _ := time.Parse(dayLayout, day) // the study has checked it
	return t.Format(longLayout)
}

// plotDay returns a date as an axis has it, some years on. It is NaN for the zero time.
func plotDay(t time.Time, years int) float64 {
	if t.IsZero() {
		return math.NaN()
	}
	return plots.Day(t.AddDate(years, 0, 0))
}

// orElse returns the wanted choice if it is among the choices, and otherwise the fallback.
func orElse(wanted string, choices []string, fallback string) string {
	if slices.Contains(choices, wanted) {
		return wanted
	}
	return fallback
}

func chooseDay(form *view.Form, usual string, days []string) string {
	day := form.Choice(issuedOption, "Issued on", usual, days)
	form.Titled(names.Of(days, spelt))
	return day
}

// chooseName asks for one of the family's models. It returns "" for the best.
func (f family) chooseName(ctx context.Context, form *view.Form) (name string, err error) {
	if !IsStudy(form.Study.Recipe()) {
		return "", LacksEvents
	}
	if _, err := form.Study.Rows(ctx); err != nil {
		return "", err
	}
	models := f.names(form.Study)
	form.Unless(len(models) < 2, func() {
		name = form.Choice("model", "Model", view.TheBest, append([]string{view.TheBest}, models...))
	})
	if name == view.TheBest {
		return "", nil
	}
	return name, nil
}

// siteOptions is the forecaster to show, at one site.
type siteOptions struct {
	*Forecaster
	site string
}

func (f family) chooseModel(ctx context.Context, form *view.Form) (*Forecaster, error) {
	name, err := f.chooseName(ctx, form)
	if err != nil {
		return nil, err
	}
	return f.pick(ctx, form.Study, name)
}

func (f family) chooseSite(ctx context.Context, form *view.Form) (o siteOptions, err error) {
	if o.Forecaster, err = f.chooseModel(ctx, form); err != nil {
		return o, err
	}
	o.askSite(form, o.Events.Seasons[0].Site)
	return o, nil
}

// askSite asks for the site, if there are several. The figures follow the forecast's until they are given their own.
func (o *siteOptions) askSite(form *view.Form, usual string) {
	sites := o.Events.Sites()
	if usual == whichSite {
		sites = slices.Insert(sites, 0, whichSite)
	}
	o.site = usual
	if len(sites) > 1 {
		o.site = form.Choice(siteOption, "Site", orElse(form.Setting(forecastName, siteOption), sites, usual), sites)
	}
}

func (o siteOptions) prefix() string {
	if o.site == "" {
		return ""
	}
	return o.site + ": "
}

// forecastSeasons returns the site's seasons that have held-out forecasts, latest first.
func (o siteOptions) forecastSeasons() []phenology.Season {
	seasons := o.Events.SeasonsAt(o.site)
	slices.Reverse(seasons)
	return slices.DeleteFunc(seasons, func(s phenology.Season) bool { return math.IsNaN(o.Events.Days[s.First]) })
}

// seasonOptions is one forecast of one season.
type seasonOptions struct {
	siteOptions
	outlook *Outlook
	fault   error // in working out the outlook, which must not hide the options that can mend it
	issued  int   // in the outlook's trail
}

// seasonChoice is a season that can be shown.
type seasonChoice struct {
	name    string
	outlook func() (*Outlook, error)
}

func (f family) chooseSeason(ctx context.Context, form *view.Form) (o seasonOptions, err error) {
	if o.Forecaster, err = f.chooseModel(ctx, form); err != nil {
		return o, err
	}
	var seasons []seasonChoice
	if Season.Of(form.Study.Recipe()).File == "" {
		o.askSite(form, o.Events.Seasons[0].Site)
		seasons = o.seasonsToCome(ctx, form.Study)
	} else {
		seasons = o.askSiteOfLoaded(ctx, form)
	}
	onRecord := o.forecastSeasons()
	for _, s := range onRecord {
		outlook := func() (*Outlook, error) { return o.past(s), nil }
		seasons = append(seasons, seasonChoice{strconv.Itoa(s.Year), outlook})
	}
	if seasons == nil {
		o.fault = phenology.NoUsableYear(o.site)
		return o, nil
	}
	years := names.Of(seasons, func(s seasonChoice) string { return s.name })
	usual := years[0]
	if usual != thisSeason && len(onRecord) > 0 {
		usual = strconv.Itoa(o.latestWhole(onRecord).Year)
	}
	year := form.Axis(yearOption, "Season", orElse(form.Setting(forecastName, yearOption), years, usual), years)
	o.outlook, o.fault = seasons[slices.Index(years, year)].outlook()
	if o.fault == nil {
		o.askIssued(form)
	}
	return o, nil
}

// latestWhole returns the first of some seasons, or the second if the first's weather stops before its event.
func (o siteOptions) latestWhole(seasons []phenology.Season) phenology.Season {
	if len(seasons) > 1 && o.Events.Targets[seasons[0].End-1].Value > 1 {
		return seasons[1]
	}
	return seasons[0]
}

// seasonsToCome returns those of the study's own weather that follow the site's last event, latest first.
func (o siteOptions) seasonsToCome(ctx context.Context, s *study.Study) (seasons []seasonChoice) {
	loaded, err := o.loadOf(ctx, s, recipe.DataSource, Windows.Of(s.Recipe()).Unit)
	if err != nil {
		return nil // the years on record can still be shown
	}
	onRecord := o.Events.SeasonsAt(o.site)
	for _, year := range slices.Backward(loaded.Years(o.site)) {
		if year > onRecord[len(onRecord)-1].Year {
			outlook := func() (*Outlook, error) { return o.loadedSeason(ctx, loaded, o.site, year) }
			seasons = append(seasons, seasonChoice{strconv.Itoa(year), outlook})
		}
	}
	return seasons
}

// askSiteOfLoaded asks for the site, and returns its seasons in the loaded weather, latest first.
// Weather that could be of any site is given to none unasked.
func (o *siteOptions) askSiteOfLoaded(ctx context.Context, form *view.Form) []seasonChoice {
	failing := func(err error) []seasonChoice {
		return []seasonChoice{{thisSeason, func() (*Outlook, error) { return nil, err }}}
	}
	loaded, err := o.loadOf(ctx, form.Study, SeasonSource, Season.Of(form.Study.Recipe()).Unit)
	if err != nil {
		o.askSite(form, o.Events.Seasons[0].Site)
		return failing(err)
	}
	site, unsettled := loaded.Site("")
	if named := loaded.Sites(); len(named) > 1 { // each has weather of its own
		site, unsettled = loaded.Site(named[0])
	}
	if unsettled != nil {
		site = whichSite
	}
	o.askSite(form, site)
	if o.site == whichSite {
		o.site = ""
		return failing(unsettled)
	}
	if _, err := loaded.Site(o.site); err != nil {
		return failing(err)
	}
	var seasons []seasonChoice
	for _, year := range slices.Backward(loaded.Years(o.site)) {
		outlook := func() (*Outlook, error) { return o.loadedSeason(ctx, loaded, o.site, year) }
		if seasons == nil {
			seasons = append(seasons, seasonChoice{thisSeason, outlook})
		}
		name := fmt.Sprint(year)
		if slices.ContainsFunc(o.forecastSeasons(), func(s phenology.Season) bool { return s.Year == year }) {
			name += asLoaded
		}
		seasons = append(seasons, seasonChoice{name, outlook})
	}
	return seasons
}

// loadOf reads one of a study's sources as weather to forecast from.
func (f *Forecaster) loadOf(ctx context.Context, s *study.Study, source, unit string) (*phenology.Loaded, error) {
	sheet, err := s.Source(ctx, source)
	if err != nil {
		return nil, err
	}
	return f.load(ctx, Weather{Sheet: sheet, Unit: unit})
}

// askIssued asks for the day of issue: by default the last, or the usual one in a season that is over.
func (o *seasonOptions) askIssued(form *view.Form) {
	days := names.Of(o.outlook.Trail, func(f phenology.Forecast) string { return f.Issued.Format(dayLayout) })
	usual := days[len(days)-1]
	if o.outlook.over {
		usual = orElse(usualReportDay(o.Events.Study), days, usual)
	}
	o.issued = slices.Index(days, chooseDay(form, orElse(form.Setting(forecastName, issuedOption), days, usual), days))
}

// forecast returns the one that is chosen.
func (o seasonOptions) forecast() phenology.Forecast { return o.outlook.Trail[o.issued] }
