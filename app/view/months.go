package view

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/names"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

func isMonthly(g study.Group) bool { return g.Holds != "" }

// seasons is a comparison in which months can be aligned, so that summer comes at once in both hemispheres.
type seasons struct {
	comparison
	shifted []bool // by row; nil if none is
}

func chooseSeasons(form *Form, c comparison) seasons {
	s := seasons{comparison: c}
	isChosen := func(g study.Group) bool { return isMonthly(g) && g.Name == c.columns }
	southern := c.rows.Southern()
	mixed := slices.Contains(southern, true) && slices.Contains(southern, false)
	applies := mixed && slices.ContainsFunc(c.rows.Groups(), isChosen)
	form.Unless(!applies, func() {
		if form.Switch("align", "Shift the south", true) && applies {
			s.shifted = southern
		}
	})
	return s
}

// sides is that of the comparison, with the shifted rows' months moved by half a year.
func (s seasons) sides() [2]side {
	both := s.comparison.sides()
	for i := range both {
		if s.shifted == nil || !slices.Equal(both[i].names, both[0].names) { // components have no season
			continue
		}
		both[i].across = "Month in the north; the south is shifted by six"
		months := both[i].columns
		for row, shifted := range s.shifted {
			for month := 0; shifted && month < 6; month++ {
				months[month][row], months[month+6][row] = months[month+6][row], months[month][row]
			}
		}
	}
	return both
}

const lacksMonths study.Lack = "no twelve features are months of temperature or of precipitation"

var monthlyScatter = Figure(About{
	Name: "months", Title: "Monthly scatter", Tab: TransformTab,
	Help: "Every row's value in each month, in the colour of its class, before the steps and after them.",
	Offered: func(_ recipe.Recipe, sheet *study.Sheet) bool {
		return sheet != nil && slices.ContainsFunc(sheet.Groups, isMonthly)
	},
}, chooseMonths, drawMonths)

func chooseMonths(ctx context.Context, form *Form) (seasons, error) {
	rows, err := form.Study.Rows(ctx)
	if err != nil {
		return seasons{}, err
	}
	groups := slices.DeleteFunc(rows.Groups(), func(g study.Group) bool { return !isMonthly(g) })
	if len(groups) == 0 {
		return seasons{}, lacksMonths
	}
	s, err := chooseStepped(ctx, form)
	if err != nil {
		return seasons{}, err
	}
	return chooseSeasons(form, s.compare(form, names.Of(groups, func(g study.Group) string { return g.Name }))), nil
}

func drawMonths(_ context.Context, _ Scene, s seasons) (*Drawing, error) {
	const mostRows, width = 100_000, 0.76
	random := rand.New(rand.NewPCG(1, 0))
	classes := s.rows.Data.Y
	order := first(random.Perm(len(classes)), mostRows) // so that no part of the file lies on top
	caption := "Dots are spread across their month at random. " + s.caption(s.steps)
	if len(order) < len(classes) {
		caption = fmt.Sprintf("A sample of %s. %s", words.Count(len(order), "row"), caption)
	}
	d := &Drawing{Figure: plots.Figure{Caption: caption, Columns: 2, Legend: ClassKeys(s.rows)}}
	for _, side := range s.sides() {
		dots := plotter.Points{Colors: s.rows.Colors(), Small: true}
		for _, row := range order {
			offset := width * (random.Float64() - 0.5)
			for month, values := range side.columns {
				if !math.IsNaN(values[row]) {
					dots.X = append(dots.X, float64(month)+offset)
					dots.Y = append(dots.Y, values[row])
					dots.Class = append(dots.Class, classes[row])
				}
			}
		}
		d.Panels = append(d.Panels, plots.Panel{
			Title:    side.title,
			X:        plots.Categories(side.across, side.names),
			Y:        plots.Axis{Label: side.label, Range: plotter.RangeOf(dots.Y).Pad(0.04)},
			Plotters: []plot.Plotter{dots},
		})
	}
	return d, nil
}
