// Package climate is the domain of Köppen climates: labels and a baseline by the rules, the classes' customary colours,
// and the climograph of a place.
package climate

import (
	"cmp"
	"context"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml/earth/climate"
	"ecotone/ml/evaluate"
	"ecotone/ml/names"
	"ecotone/plots"
	"ecotone/plots/palette"
)

// ByKoppen labels by the Köppen rules, from monthly temperature and precipitation.
const ByKoppen = "koppen"

// versions has the name of each version of the rules as a baseline, and where it was published.
var versions = map[string]struct{ baseline, source string }{
	recipe.KottekRules: {"Köppen rules", "Kottek et al. (2006)"},
	recipe.BeckRules:   {"Köppen rules (Beck)", "Beck et al. (2018)"},
}

// Domain is what climates add to a study.
var Domain = view.Domain{
	Domain: study.Domain{
		Name:       "climate",
		Labellers:  []study.Labeller{{Name: ByKoppen, Column: "Köppen class", How: "the Köppen rules", Divide: divide}},
		FinishRows: paint,
		Baselines:  baselines,
	},
	RowPanels:    climograph,
	DescribeData: describe,
}

// koppenSpec is the class of each row of a sheet by the rules.
type koppenSpec struct {
	Sheet stage.Stage[*study.Sheet]
	Rules string
}

// RulesOf returns the version of the rules that labels are made by.
func RulesOf(labels recipe.Labels) string { return cmp.Or(labels.Rules, recipe.KottekRules) }

func divide(s *study.Study) stage.Stage[*study.Partition] {
	return stage.New(koppenSpec{Sheet: s.UnlabelledStage(), Rules: RulesOf(s.Recipe().Labels)})
}

func (k koppenSpec) Compute(ctx context.Context, c *stage.Cache) (*study.Partition, error) {
	sheet, err := k.Sheet.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	months, err := MonthsOf(sheet)
	if err != nil {
		return nil, recipe.At("labels.by", err)
	}
	climates := study.TextColumn("", sheet.Rows, func(row int) string {
		year := climate.NewYear(months.At(row))
		return months.koppen(k.Rules, row, &year)
	})
	return &study.Partition{Of: climates.Codes, Names: climates.Levels}, nil
}

// areClimates reports whether nearly all the classes are Köppen codes.
func areClimates(classes []study.Class) bool {
	codes := 0
	for _, c := range classes {
		if _, _, ok := climate.Describe(c.Label); ok {
			codes++
		}
	}
	return 5*codes >= 4*len(classes)
}

// paint gives Köppen classes their customary colours, and long names if they have none.
func paint(rows *study.Rows) error {
	if !areClimates(rows.Classes) {
		return nil
	}
	for i := range rows.Classes {
		c := &rows.Classes[i]
		if longName, color, ok := climate.Describe(c.Label); ok {
			c.LongName = cmp.Or(c.LongName, longName)
			c.Color = color
		}
	}
	return nil
}

// baselines scores what the rules say of each row, if they apply.
// A file's own labels may follow any version, so all are scored unless the recipe names one.
func baselines(
	_ context.Context, rows *study.Rows, folds evaluate.Folds, labels recipe.Labels,
) ([]study.Standing, error) {
	months, lacking := MonthsOf(rows.Sheet)
	if applies := lacking == nil && areClimates(rows.Classes); !applies {
		return nil, nil
	}
	scored := recipe.KoppenRules
	if labels.Rules != "" || labels.By == ByKoppen {
		scored = []string{RulesOf(labels)}
	}
	known := names.PlacesOf(names.Of(rows.Classes, func(c study.Class) string { return c.Label }))
	predicted := make([][]int32, len(scored))
	for v := range predicted {
		predicted[v] = make([]int32, len(rows.Source))
	}
	for i, row := range rows.Source {
		year := climate.NewYear(months.At(row))
		for v, rules := range scored {
			code := months.koppen(rules, row, &year)
			class, ok := known[code]
			if !ok {
				class = len(known)
				known[code] = class
			}
			predicted[v][i] = int32(class)
		}
	}
	standings := make([]study.Standing, len(scored))
	for v, rules := range scored {
		standings[v] = rows.Baseline(versions[rules].baseline, predicted[v], folds)
	}
	return standings, nil
}

func climograph(sheet *study.Sheet, row int) []plots.Panel {
	months, err := MonthsOf(sheet)
	if err != nil {
		return nil
	}
	t, p := months.At(row)
	initials := []string{"J", "F", "M", "A", "M", "J", "J", "A", "S", "O", "N", "D"}
	temperature := plots.Curves("", initials, plots.Curve{Y: t[:], Color: palette.SeriesColor(1)})
	temperature.Title = "Temperature (°C)"
	precipitation := plots.Columns("", initials, p[:], palette.SeriesColor(0))
	precipitation.Title = "Precipitation (mm)"
	return []plots.Panel{temperature, precipitation}
}

func describe(s *study.Study, _ *study.Rows) []string {
	if s.Recipe().Labels.By != ByKoppen {
		return nil
	}
	return []string{"The labels follow the Köppen rules of " + versions[RulesOf(s.Recipe().Labels)].source + "."}
}
