package ocean

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/earth/ocean"
)

var shares = view.Table(view.About{
	Name: "shares", Title: "Shares", Tab: Tab,
	Help: "Each class's share of the section's area by one model, with its depth range and mean properties.",
}, chooseShares, listShares)

type sharesOptions struct {
	rows  *study.Rows
	model string
	along ocean.Along
}

func chooseShares(ctx context.Context, form *view.Form) (o sharesOptions, err error) {
	if _, err := SectionSheet(ctx, form.Study); err != nil {
		return o, err
	}
	o.rows, err = form.RowsAndModels(ctx)
	o.model = form.Model()
	o.along = chooseAlong(form)
	return o, err
}

func listShares(ctx context.Context, scene view.Scene, o sharesOptions) (view.Listing, error) {
	section, err := SectionOf(ctx, scene.Study, o.along, o.rows.Data.Schema)
	if err != nil {
		return view.Listing{}, err
	}
	m, err := scene.Study.Model(ctx, o.model)
	if err != nil {
		return view.Listing{}, err
	}
	return section.Shares(ctx, m, o.rows.Classes)
}

// The grid on which areas are measured. Its layers thicken with depth, as water masses do.
const shareColumns, shareLayers = 400, 200

// Shares returns each class's share of the area that has data, with its depth range and its means by area.
// The section's fields must start with the model's features.
func (s *Section) Shares(ctx context.Context, m *study.Model, classes []study.Class) (view.Listing, error) {
	from, to, deepest := s.Extent()
	edge := func(layer int) float64 { return deepest * math.Pow(float64(layer)/shareLayers, 2) }
	cells := ml.NewMatrix(shareColumns*shareLayers, len(s.Fields))
	for i := range shareColumns {
		column := s.Column(from + (to-from)*(float64(i)+0.5)/shareColumns)
		for layer := range shareLayers {
			row, depth := cells.Row(i*shareLayers+layer), (edge(layer)+edge(layer+1))/2
			for j := range row {
				row[j] = column.At(j, depth)
			}
		}
	}
	prediction, err := m.Predict(ctx, cells.Leading(len(m.Schema)))
	if err != nil {
		return view.Listing{}, err
	}
	// sums and known hold, by class and variable, the integral and the area over which it has a value.
	sums, known := ml.NewMatrix(len(classes), cells.Cols), ml.NewMatrix(len(classes), cells.Cols)
	areas, bottoms, tops := make([]float64, len(classes)), make([]float64, len(classes)), slices.Repeat([]float64{deepest}, len(classes))
	for cell, class := range prediction.Class {
		if class == ml.NoClass {
			continue
		}
		top, bottom := edge(cell%shareLayers), edge(cell%shareLayers+1)
		areas[class] += bottom - top
		tops[class], bottoms[class] = min(tops[class], top), max(bottoms[class], bottom)
		for j, v := range cells.Row(cell) {
			if !math.IsNaN(v) {
				sums.Row(int(class))[j] += v * (bottom - top)
				known.Row(int(class))[j] += bottom - top
			}
		}
	}
	total := floats.Sum(areas)
	if total == 0 {
		return view.Listing{}, s.Sheet.Faultf("no part of the section has every feature")
	}
	l := view.Listing{Header: []string{"Class by " + m.Name(), "Area (%)", "From (m)", "To (m)"}}
	for _, v := range s.Fields {
		l.Header = append(l.Header, "Mean "+v.Name)
	}
	for c, class := range classes {
		row := make([]string, len(l.Header))
		row[0], row[1] = class.Name, fmt.Sprintf("%.2f", 100*areas[c]/total)
		if areas[c] > 0 {
			row[2], row[3] = fmt.Sprintf("%.0f", tops[c]), fmt.Sprintf("%.0f", bottoms[c])
		}
		for j, sum := range sums.Row(c) {
			row[4+j] = words.Number(sum / known.Row(c)[j])
		}
		l.Rows = append(l.Rows, row)
	}
	return l, nil
}
