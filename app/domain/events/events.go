// Package events is the domain of yearly events, such as a bloom: it turns daily weather into rows,
// scores answers in days, and forecasts a season's date.
package events

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
)

// Tab is where forecasts are shown.
const Tab view.Tab = "Forecast"

// The names among a recipe's sources of the event's dates, and of this season's weather so far.
const (
	DatesSource  = "windows"
	SeasonSource = "forecast"
)

// The errors of a study that cannot forecast yet.
const (
	LacksEvents study.Lack = "a forecast needs an event study: " +
		"a daily weather series, and the dates of a yearly event"
	LacksForecaster study.Lack = "no model answers in days; add thermal time"
	LacksHeatSum    study.Lack = "no model adds up heat; add thermal time"
)

// Domain is what yearly events add to a study.
var Domain = view.Domain{
	Domain: study.Domain{
		Name:        "events",
		Tables:      []recipe.AnyTable{Windows, Season},
		Models:      []*ml.ModelKind{phenology.ThermalTime},
		MakeSheet:   makeSheet,
		Unlabelled:  unlabelled,
		FinishRows:  finishRows,
		Baselines:   baselines,
		Scores:      scores,
		CompareAll:  compareAll,
		Reword:      reword,
		Settle:      settle,
		FromFormat1: keepOutliers,
	},
	Figures:      []*view.Kind{forecast, heat, warmer, years, fitTable, errorsTable, oversampling},
	DescribeData: describeData,
	Describe:     describe,
}

// WindowsTable makes an event study: it turns the daily weather of [data] into rows.
type WindowsTable struct {
	DatesFile
	phenology.Options
}

// DatesFile is a recipe.Source whose file goes by another key.
type DatesFile struct {
	File string `toml:"events,omitempty"`
	read.Options
	recipe.Line  `toml:"-"`
	Roles        map[string]quantity.Quantity `toml:"roles,omitempty"`
	FeaturesFrom string                       `toml:"-"`
	Columns      []recipe.Column              `toml:"-"` // under [windows], that key is the weather's
	recipe.Filter
	Edition int64 `toml:"-"`
}

// Source returns the file of the event's dates.
func (w *WindowsTable) Source() *recipe.Source { return (*recipe.Source)(&w.DatesFile) }

// Windows is the recipe's table of that name.
var Windows = &recipe.Table[WindowsTable]{
	Key: DatesSource, MakesLabels: true, Check: checkWindows,
	Sources: func(w *WindowsTable) map[string]*recipe.Source {
		return map[string]*recipe.Source{DatesSource: w.Source()}
	},
}

// SeasonTable is the weather to forecast from.
type SeasonTable struct {
	recipe.Source
	Unit string `toml:"unit,omitempty"` // as in [windows]
}

// Season is the recipe's weather so far this season.
var Season = &recipe.Table[SeasonTable]{
	Key: SeasonSource, MakesLabels: true,
	Check: func(_ recipe.Recipe, s SeasonTable) error {
		return recipe.At(SeasonSource+".unit", phenology.Options{Unit: s.Unit}.Validate())
	},
	Sources: func(s *SeasonTable) map[string]*recipe.Source {
		return map[string]*recipe.Source{SeasonSource: &s.Source}
	},
}

// IsStudy reports whether a recipe forecasts a yearly event.
func IsStudy(r recipe.Recipe) bool { return Windows.Of(r).File != "" }

func checkWindows(r recipe.Recipe, w WindowsTable) error {
	v := r.Validation
	switch {
	case w.File == "" && r.Written(DatesSource):
		return recipe.At(DatesSource, errors.New(`an event study needs the dates of its event: events = "…"`))
	case w.File == "":
		return nil
	case r.Data.Sample > 0:
		return recipe.At("data.sample", errors.New("an event study needs all of its rows, and so takes no sample"))
	case splitsYears(v):
		return recipe.At("validation", errors.New("an event study holds out whole years, since neighbouring days "+
			"are nearly the same; also_shuffled shows how much shuffling would flatter"))
	case r.Labels.By != "":
		return recipe.At("labels", errors.New("the labels of an event study are the days to its event"))
	}
	return recipe.At(DatesSource, w.Validate())
}

// SetDates makes a recipe an event study of the dates in a file, with a model that can forecast them.
func SetDates(r *recipe.Recipe, dates recipe.Source) {
	w := Windows.In(r)
	*w.Source() = dates
	w.Event = ""
	r.Data = recipe.Data{Source: r.Data.Source}
	r.Labels = recipe.Labels{}
	r.Validation = recipe.Validation{Folds: r.Validation.Folds, Seed: r.Validation.Seed}
	kind := phenology.ThermalTime.Name
	if !slices.ContainsFunc(r.Models, func(m recipe.Entry) bool { return m.Kind == kind }) {
		r.Models = slices.Insert(r.Models, 0, recipe.Entry{Kind: kind, Name: r.FreeName(kind)})
	}
}

// SetSeason gives a recipe this season's weather so far, and makes the figures show it.
func SetSeason(r *recipe.Recipe, weather recipe.Source) {
	*Season.In(r) = SeasonTable{Source: weather}
	for _, figure := range []string{forecastName, heatName, warmerName} {
		for _, option := range []string{siteOption, yearOption, issuedOption} {
			r.Set(figure, option, nil)
		}
	}
}

// keepOutliers keeps the rows of a format-1 study, which took every possible temperature for a reading.
func keepOutliers(r *recipe.Recipe) {
	if IsStudy(*r) {
		Windows.In(r).KeepOutliers = true
	}
}

func settle(rows *study.Rows, r *recipe.Recipe) {
	seasons := Of(rows.Sheet)
	if seasons == nil {
		return
	}
	// The unit and the event's column were read off these files, and say nothing of the next.
	w, used := Windows.In(r), seasons.Options
	used.Unit = w.Unit
	used.Event = w.Event
	w.Options = used
}

func reword(err error) error {
	if !errors.Is(err, ml.ErrNoTargets) {
		return err
	}
	model, _, _ := strings.Cut(err.Error(), ":")
	const needs = "an event study: daily weather, and the dates of an event under [windows]"
	return fmt.Errorf("%s: an answer in days needs %s", model, needs)
}

// splitsYears reports whether a validation holds out anything other than whole years.
func splitsYears(v recipe.Validation) bool {
	byOtherGroup := v.Group != "" && !strings.EqualFold(v.Group, yearColumn)
	return byOtherGroup || v.Shuffle || v.BlockDegrees != 0 || v.FoldColumn != ""
}
