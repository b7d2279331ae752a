package climate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"ecotone/app/domain/climate"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
)

var (
	londonHeat = [12]float64{5, 5.5, 7, 9, 13, 16, 18, 17.5, 15, 11, 8, 6}
	londonRain = [12]float64{55, 40, 42, 44, 49, 45, 46, 50, 48, 69, 59, 56}
)

// written is how a file gives twelve months: the name of each column, and its value for one in °C or mm.
type written struct {
	name  func(month int) string
	value func(month int, v float64) float64
}

func numbers(format string, scale, zero float64) written {
	return written{
		name:  func(month int) string { return fmt.Sprintf(format, month) },
		value: func(_ int, v float64) float64 { return v*scale + zero },
	}
}

func (w written) named(name func(month int) string) written {
	w.name = name
	return w
}

// london returns the study of a table whose rows are all London's, with its columns in the order of their names.
func london(t *testing.T, heat, rain written, groups ...recipe.Group) *study.Study {
	t.Helper()
	var header, row []string
	cells := map[string]float64{}
	for month := 1; month <= 12; month++ {
		cells[heat.name(month)] = heat.value(month, londonHeat[month-1])
		cells[rain.name(month)] = rain.value(month, londonRain[month-1])
		header = append(header, heat.name(month), rain.name(month))
	}
	slices.Sort(header)
	for _, name := range header {
		row = append(row, fmt.Sprintf("%.4f", cells[name]))
	}
	text := studytest.Lines(strings.Join(header, ","), 3, func(int) string { return strings.Join(row, ",") })
	return studytest.FromText(t, text).Edited(func(r *recipe.Recipe) { r.Data.Groups = groups })
}

func TestMonthsAreReadInOrderAndConvertedOnce(t *testing.T) {
	celsius, mm := numbers("tmean%d", 1, 0), numbers("prec%d", 1, 0)
	byName := func(format string) func(int) string {
		return func(month int) string { return fmt.Sprintf(format, time.Month(month).String()[:3]) }
	}
	daily := numbers("P%02d (mm/day)", 1, 0)
	daily.value = func(month int, v float64) float64 {
		return v / float64(time.Date(2021, time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day())
	}
	holding := func(columns string, holds recipe.Holds) []recipe.Group {
		return []recipe.Group{{Name: "own", Columns: []string{columns}, Holds: holds}}
	}
	for name, c := range map[string]struct {
		heat, rain written
		groups     []recipe.Group
	}{
		"October second":    {celsius, mm, nil},
		"in a group":        {numbers("x%d_1990", 1, 0), mm, holding("x*", recipe.Celsius)},
		"from 0":            {celsius.named(func(m int) string { return fmt.Sprint("t", m-1) }), mm, nil},
		"April first":       {celsius.named(byName("Temp %s")), mm.named(byName("Rain %s")), nil},
		"interleaved":       {celsius.named(byName("%s_temp")), mm.named(byName("%s_precip")), nil},
		"headed °F":         {numbers("T%02d (°F)", 1.8, 32), mm, nil},
		"headed and said":   {numbers("T%02d (°F)", 1.8, 32), mm, holding("T*", recipe.Fahrenheit)},
		"said °F":           {numbers("T%02d", 1.8, 32), mm, holding("T*", recipe.Fahrenheit)},
		"kelvin twice":      {numbers("T%02d (kelvin)", 1, 273.15), mm, holding("T*", recipe.Kelvin)},
		"headed inches":     {celsius, numbers("P%02d (in)", 1/25.4, 0), nil},
		"inches twice":      {celsius, numbers("Precipitation %d (inches)", 1/25.4, 0), holding("P*", recipe.Inches)},
		"said inches":       {celsius, numbers("P%02d", 1/25.4, 0), holding("P*", recipe.Inches)},
		"millimetres a day": {celsius, daily, nil},
	} {
		t.Run(name, func(t *testing.T) {
			sheet := mltest.Must(london(t, c.heat, c.rain, c.groups...).Sheet(t.Context()))
			months, err := climate.MonthsOf(sheet)
			mltest.OK(t, err)
			heat, rain := months.At(0)
			mltest.Near(t, 0.001, heat[:], londonHeat[:]...)
			mltest.Near(t, 0.4, rain[:], londonRain[:]...) // February has leap days
		})
	}
}

func TestPrecipitationThatMayNotBeInMillimetresIsQuestioned(t *testing.T) {
	celsius := numbers("T%02d", 1, 0)
	byRules := func(r *recipe.Recipe) { r.LabelBy(climate.ByKoppen) }
	inches := london(t, celsius, numbers("P%02d", 1/25.4, 0)).Edited(byRules)
	mltest.Refused(t, mltest.Err(inches.Sheet(t.Context())), "In which unit", "P01..P12", "precipitation in inches")

	dry := london(t, celsius, numbers("P%02d", 1.0/6, 0)).Edited(byRules)
	mltest.Holds(t, strings.Join(dry.Notes(t.Context()), " "), "P01..P12 is taken for millimetres")

	desert := london(t, celsius, numbers("P%02d (mm)", 1/25.4, 0)).Edited(byRules)
	if notes := mltest.Must(desert.Sheet(t.Context())).Notes; len(notes) > 0 {
		t.Errorf("a stated unit leaves %q", notes)
	}
}

func TestTheLabelsThatTheRulesReplaceAreNoClumps(t *testing.T) {
	s := studytest.Example("climates").Edited(func(r *recipe.Recipe) {
		r.LabelBy(climate.ByKoppen)
		r.Data.Sample = 2000
	})
	mltest.Holds(t, mltest.Must(s.Split(t.Context())).How, "10° blocks")
}
