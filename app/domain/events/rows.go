package events

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/quantity"
	"ecotone/plots/palette"
)

// Of returns the seasons that a sheet's rows were made from, or nil if it is no event study's.
func Of(sheet *study.Sheet) *phenology.Study {
	seasons, _ := sheet.Origin.(*phenology.Study)
	return seasons
}

// IsWeather reports whether a file looks like a daily weather series.
func IsWeather(sheet *study.Sheet) bool {
	return Of(sheet) == nil && phenology.IsWeather(sheet.Table, sheet.Quantities)
}

// IsDates reports whether a file looks like the dates of a yearly event.
func IsDates(sheet *study.Sheet) bool { return phenology.IsEvents(sheet.Table, sheet.Quantities) }

func unlabelled(sheet *study.Sheet) error {
	if IsWeather(sheet) {
		return LacksEvents
	}
	return nil
}

// windowsSpec is the rows that daily weather and the dates of an event give.
type windowsSpec struct {
	Weather, Dates stage.Stage[*study.Sheet]
	Options        phenology.Options
}

func makeSheet(s *study.Study) stage.Stage[*study.Sheet] {
	if !IsStudy(s.Recipe()) {
		return stage.Stage[*study.Sheet]{}
	}
	return stage.New(windowsSpec{
		Weather: s.SourceStage(recipe.DataSource),
		Dates:   s.SourceStage(DatesSource),
		Options: Windows.Of(s.Recipe()).Options,
	})
}

const yearColumn = "Year"

// roles has the roles of the columns that phenology.Build adds to the features.
var roles = map[string]quantity.Role{yearColumn: quantity.Year, "Date": quantity.Date, "Days": quantity.Label}

func (w windowsSpec) Compute(ctx context.Context, c *stage.Cache) (*study.Sheet, error) {
	weather, err := w.Weather.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	dates, err := w.Dates.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	built, err := phenology.Build(ctx, weather.Table, weather.Quantities, dates.Table, dates.Quantities, w.Options)
	if failed, ok := errors.AsType[*phenology.KeyError](err); ok {
		return nil, recipe.At(DatesSource+"."+failed.Key, err)
	}
	if err != nil {
		return nil, recipe.At(DatesSource, err)
	}
	t := *built.Table
	t.Name = weather.Name
	t.Format = weather.Format
	t.Notes = slices.Concat(built.Notes, weather.Notes, dates.Notes)
	sheet := &study.Sheet{Table: &t, Origin: built}
	for _, column := range t.Columns {
		role, ok := roles[column.Name]
		if !ok && !slices.Contains(built.Features, column.Name) {
			role = quantity.Identifier
		}
		sheet.Quantities = append(sheet.Quantities, quantity.Quantity{Role: role})
	}
	return sheet, nil
}

// finishRows gives the rows of an event study what followed each, and their classes a meaning.
func finishRows(rows *study.Rows) error {
	seasons := Of(rows.Sheet)
	if seasons == nil {
		return nil
	}
	horizon := seasons.Options.Horizon
	if len(rows.Classes) != horizon+1 {
		return recipe.At(DatesSource, fmt.Errorf("the rows do not cover every day from 1 to %d before the event and "+
			"some days further off; start them earlier, with from, or shorten the horizon", horizon))
	}
	rows.Data.Targets = seasons.Targets
	rows.Inputs = map[string]ml.Dataset{phenology.SeasonInput: seasons.Seasonal()}
	rows.HoldOut = yearColumn
	rows.RankByF1 = true
	rows.Context = rows.Sheet.Columns[:slices.Index(rows.Sheet.Names(), seasons.Features[0])]

	rows.Classes[0].LongName = "more than " + words.Count(horizon, "day") + " to go"
	rows.Classes[0].Color = palette.RGB(0xB4BCC4)
	for days := 1; days <= horizon; days++ {
		rows.Classes[days] = study.Class{
			Label: strconv.Itoa(days), Name: strconv.Itoa(days), LongName: words.Count(days, "day") + " to go",
			Color: palette.Plasma.At(1 - float64(days)/float64(horizon)),
		}
	}
	return nil
}
