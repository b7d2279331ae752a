package ocean

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/quantity"
)

var shares = view.Table(view.About{
	Name: "shares", Title: "Shares", Tab: Tab,
	Offered: func(_ recipe.Recipe, sheet *study.Sheet) bool { return sheet.First(quantity.Label) != nil },
	Help:    "Each class's share of the section's area by one model, with its depth range and mean properties.",
}, chooseShares, listShares)

type sharesOptions struct {
	rows  *study.Rows
	model string
	along ocean.Along
}

func chooseShares(ctx context.Context, form *view.Form) (o sharesOptions, err error) {
	if o.along, err = chooseCourse(ctx, form); err != nil {
		return o, err
	}
	o.rows, err = form.RowsAndModels(ctx)
	o.model = form.Model()
	chooseGridding(form)
	return o, err
}

// listShares gives each class's share of the area that has data, with its depth range and its means by area.
// Where the file has several occupations, each row names its own, and a second one's rows have the change in share.
func listShares(ctx context.Context, scene view.Scene, o sharesOptions) (l view.Listing, err error) {
	sections, err := comparedSections(ctx, scene.Study, o.along, o.rows.Data.Schema)
	if err != nil {
		return l, err
	}
	m, err := scene.Study.Model(ctx, o.model)
	if err != nil {
		return l, err
	}
	areas, err := classAreas(ctx, sections, m, len(o.rows.Classes))
	if err != nil {
		return l, err
	}
	l.Header = []string{"Class by " + m.Name(), "Area (%)", "From (m)", "To (m)"}
	for _, v := range sections[0].Fields {
		l.Header = append(l.Header, "Mean "+v.Name)
	}
	several := len(sections[0].course.occupations) > 1
	if several {
		l.Header = append(l.Header, "Occupation")
	}
	if len(sections) > 1 {
		l.Header = append(l.Header, "Change (points)")
	}
	for c, class := range o.rows.Classes {
		for i, s := range sections {
			row := append([]string{class.Name}, areas[i].cells(c)...)
			if several {
				row = append(row, s.Occupation)
			}
			if i > 0 {
				row = append(row, fmt.Sprintf("%.2f", areas[i].share(c)-areas[0].share(c)))
			} else if len(sections) > 1 {
				row = append(row, "")
			}
			l.Add(row...)
		}
	}
	return l, nil
}

// The grid on which areas are measured. Its layers thicken with depth, as water masses do.
const shareColumns, shareLayers = 400, 200

// areas is how much of a section each class takes.
type areas struct {
	area, top, bottom []float64
	// sums and known hold, by class and field, the integral and the area over which it has a value.
	sums, known ml.Matrix
}

// share returns a class's percentage of the area.
func (a areas) share(class int) float64 { return 100 * a.area[class] / floats.Sum(a.area) }

// cells returns a class's share, depth range and means.
func (a areas) cells(class int) []string {
	cells := []string{fmt.Sprintf("%.2f", a.share(class)), "", ""}
	if a.area[class] > 0 {
		cells[1] = fmt.Sprintf("%.0f", a.top[class])
		cells[2] = fmt.Sprintf("%.0f", a.bottom[class])
	}
	for j, sum := range a.sums.Row(class) {
		cells = append(cells, words.Number(sum/a.known.Row(class)[j]))
	}
	return cells
}

// add counts a layer of water, with its fields, toward a class.
func (a areas) add(class int, top, bottom float64, fields []float64) {
	a.area[class] += bottom - top
	a.top[class] = min(a.top[class], top)
	a.bottom[class] = max(a.bottom[class], bottom)
	for j, v := range fields {
		if !math.IsNaN(v) {
			a.sums.Row(class)[j] += v * (bottom - top)
			a.known.Row(class)[j] += bottom - top
		}
	}
}

// classAreas measures the classes in each of some sections of one track, over the water that all of them have.
// Their fields must start with the model's features.
func classAreas(ctx context.Context, sections []*Section, m *study.Model, classes int) ([]areas, error) {
	from, to, deepest := sections[0].Extent()
	edge := func(layer int) float64 { return deepest * math.Pow(float64(layer)/shareLayers, 2) }
	all := make([]areas, len(sections))
	cells, classOf := make([]ml.Matrix, len(sections)), make([][]int32, len(sections))
	for i, s := range sections {
		cells[i] = ml.NewMatrix(shareColumns*shareLayers, len(s.Fields))
		for cell := range cells[i].Rows {
			column, layer := cell/shareLayers, cell%shareLayers
			s.Fill(cells[i].Row(cell), from+(to-from)*(float64(column)+0.5)/shareColumns, (edge(layer)+edge(layer+1))/2)
		}
		prediction, err := m.Predict(ctx, cells[i].Leading(len(m.Schema), ml.Kept))
		if err != nil {
			return nil, err
		}
		classOf[i] = prediction.Class
		all[i] = areas{
			area: make([]float64, classes),
			top:  slices.Repeat([]float64{deepest}, classes), bottom: make([]float64, classes),
			sums: ml.NewMatrix(classes, len(s.Fields)), known: ml.NewMatrix(classes, len(s.Fields)),
		}
	}
	for cell := range shareColumns * shareLayers {
		if slices.ContainsFunc(classOf, func(of []int32) bool { return of[cell] == ml.NoClass }) {
			continue
		}
		for i, a := range all {
			a.add(int(classOf[i][cell]), edge(cell%shareLayers), edge(cell%shareLayers+1), cells[i].Row(cell))
		}
	}
	if floats.Sum(all[0].area) == 0 {
		return nil, sections[0].Sheet.Faultf("no part of the section has every feature")
	}
	return all, nil
}
