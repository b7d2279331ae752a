package view

import (
	"context"
	"image/color"
	"math"
	"slices"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/trust"
	"ecotone/plots"
)

const lacksPlace study.Lack = "click a place on the map to see it here"

// The figure that a click on the map shows, and its option.
const (
	placeName = "place"
	rowOption = "row"
)

var place = Figure(About{
	Name: placeName, Title: "Place", Tab: PlaceTab,
	Help: "One row of the table: its monthly values, and its held-out class probabilities by the map's model.",
}, choosePlace, drawPlace)

type placeOptions struct {
	placed
	sheetRow int
}

func choosePlace(ctx context.Context, form *Form) (o placeOptions, err error) {
	if o.placed, err = placedRows(ctx, form.Study); err == nil {
		o.sheetRow = form.Whole(rowOption, "Row", 0, 0, o.rows.Sheet.Rows) - 1
	}
	return o, err
}

func drawPlace(ctx context.Context, scene Scene, o placeOptions) (*Drawing, error) {
	row, found := slices.BinarySearch(o.rows.Source, o.sheetRow)
	if !found {
		return nil, lacksPlace
	}
	class := o.rows.Classes[o.rows.Data.Y[row]]
	where := o.position(row)
	if c, _ := o.findCasts(); c.depths != nil && !math.IsNaN(c.depths[row]) {
		where += ", " + c.depthText(c.depths[row])
	}
	d := &Drawing{Figure: plots.Figure{Title: where + ": " + class.Name, Caption: class.LongName, Columns: 1}}
	for _, domain := range scene.Catalog.domains {
		if domain.RowPanels != nil {
			d.Panels = append(d.Panels, domain.RowPanels(o.rows.Sheet, o.sheetRow)...)
		}
	}
	held, err := scene.Study.HeldOut(ctx, newForm(scene, worldMap.Name).Model())
	d.Unfinished = err != nil && d.Panels != nil // the domains' panels need no model
	if d.Unfinished {
		return d, nil
	}
	if err != nil {
		return nil, err
	}
	if held.Predicted[row] == ml.NoClass {
		if d.Panels == nil {
			return nil, study.Lack("this row is of the first years, which are only learnt from, so it has no prediction")
		}
		return d, nil
	}
	calibration, err := scene.Study.Calibration(ctx, held.Model)
	if err != nil {
		return nil, err
	}
	d.Panels = append(d.Panels, probabilityPanel(o.rows, held, calibration, row))
	return d, nil
}

func probabilityPanel(rows *study.Rows, held study.Standing, calibration *trust.Calibration, row int) plots.Panel {
	shares := make([]float64, len(rows.Classes))
	for class := range shares {
		shares[class] = float64(held.Probabilities[row*len(shares)+class])
	}
	calibration.Apply(shares)
	names, percentages := largest(rows.ClassNames(), shares, 4)
	var colors []color.NRGBA
	for i, name := range names {
		if percentages[i] >= 0.05 {
			colors = append(colors, rows.Classes[slices.Index(rows.ClassNames(), name)].Color)
		}
	}
	p := plots.Bars("Held-out probability (%)", names[:len(colors)], percentages[:len(colors)], colors, percent)
	p.Title = held.ModelTitle()
	p.X.Max, p.Y.Max = 124, 3.5
	return p
}
