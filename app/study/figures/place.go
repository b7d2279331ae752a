package figures

import (
	"context"
	"image/color"
	"slices"

	"ecotone/app/study"
	"ecotone/ml/earth"
	"ecotone/ml/trust"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

const lacksPlace study.Lack = "click a place on the map to see it here"

var place = &Kind{
	Name: "place", Title: "Place", Tab: PlaceTab,
	Help:  "One row of the table: its monthly climate, and its held-out class probabilities by the map's model.",
	Needs: []Need{needRows, needPlaces},
	Options: func(_ context.Context, in *Input) []Option {
		return []Option{{Name: "row", Label: "Row", Value: 0, Range: plotter.Range{Max: float64(in.Rows.Sheet.Rows)}}}
	},
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		source := value[int](in, "row") - 1
		row, found := slices.BinarySearch(in.Rows.Source, source)
		if !found {
			return nil, lacksPlace
		}
		class := in.Rows.Classes[in.Rows.Data.Y[row]]
		f := &plots.Figure{Title: position(in.places[row]) + ": " + class.Name, Caption: class.LongName, Columns: 1}
		if months, err := in.Rows.Sheet.Months(); err == nil {
			t, p := months.At(source)
			initials := []string{"J", "F", "M", "A", "M", "J", "J", "A", "S", "O", "N", "D"}
			f.Panels = []plots.Panel{plots.Curves("", initials, plots.Curve{Y: t[:], Color: palette.SeriesColor(1)}), plots.Columns("", initials, p[:], palette.SeriesColor(0))}
			f.Panels[0].Title, f.Panels[1].Title = "Temperature (°C)", "Precipitation (mm)"
		}
		onMap, err := worldMap.Prepare(ctx, in.Study)
		if err != nil {
			return nil, err
		}
		held, err := in.Study.HeldOut(ctx, modelName(onMap))
		if err != nil {
			if in.Unfinished = true; f.Panels == nil {
				return nil, err
			}
			return f, nil
		}
		calibration, err := in.Study.Calibration(ctx, held.Model)
		if err != nil {
			return nil, err
		}
		f.Panels = append(f.Panels, probabilityPanel(in.Rows, held, calibration, row))
		return f, nil
	},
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
	p.Title, p.X.Max, p.Y.Max = held.Model, 124, 3.5
	return p
}

func position(p earth.Place) string {
	degrees := plotter.Range{Max: 10}
	return plots.Axis{Range: degrees, Degrees: plots.North}.Format(p.Latitude) + " " + plots.Axis{Range: degrees, Degrees: plots.East}.Format(p.Longitude)
}
