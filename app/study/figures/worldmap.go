package figures

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/assets"
	"ecotone/ml/earth"
	"ecotone/ml/shape"
	"ecotone/plots"
)

// What a map can show.
const (
	showLabels      = "labels"
	showPredictions = "predictions"
	showErrors      = "errors"
)

func needPlaces(_ context.Context, in *Input) (err error) {
	in.places, err = in.Rows.Places()
	return err
}

var worldMap = &Kind{
	Name: "map", Title: "Map", Tab: MapTab,
	Help:  "Labels, held-out predictions and errors by latitude and longitude.",
	Needs: []Need{needRows, needPlaces},
	Options: func(_ context.Context, in *Input) []Option {
		return []Option{someOf("show", "Show", 1, []string{showLabels, showPredictions, showErrors}), modelOption(in)}
	},
	Draw: drawMap,
}

func drawMap(ctx context.Context, in *Input) (*plots.Figure, error) {
	shown, truth := value[[]string](in, "show"), in.Rows.Data.Y
	if len(shown) == 0 {
		return nil, errors.New("choose something to show: labels, predictions or errors")
	}
	f := &plots.Figure{}
	var held study.Standing
	if !slices.Equal(shown, []string{showLabels}) {
		var err error
		if held, err = in.Study.HeldOut(ctx, modelName(in)); err != nil {
			return nil, err
		}
		split, err := in.Study.Split(ctx)
		if err != nil {
			return nil, err
		}
		f.Caption = fmt.Sprintf("%s is right at %.1f%% of places, in %s.", held, 100*held.Accuracy, split.How)
	}
	world := plots.NewWorld(in.places, assets.Coastline())
	verdicts := []plots.Key{{Name: "Right", Color: plots.RGB(0xB4BCC4)}, {Name: "Wrong", Color: plots.RGB(0xD7301F)}}
	for _, what := range shown {
		var p plots.Panel
		switch what {
		case showLabels:
			p = world.Panel(truth, in.Rows.Colors())
			p.Title, f.Legend = in.Rows.Label, classKeys(in.Rows)
		case showPredictions:
			p = world.Panel(held.Predicted, in.Rows.Colors())
			p.Title, f.Legend = "Held-out predictions", classKeys(in.Rows)
		case showErrors:
			p = world.Panel(mistakes(truth, held.Predicted), []color.NRGBA{verdicts[0].Color, verdicts[1].Color})
			p.Title = "Held-out errors"
		}
		f.Panels = append(f.Panels, p)
	}
	if slices.Contains(shown, showErrors) {
		f.Legend = append(f.Legend, verdicts...)
	}
	if len(f.Panels) == 2 && f.Panels[0].X.Span() > 1.5*f.Panels[0].Y.Span() {
		f.Columns = 1
	}
	at := func(x, y float64) int { return world.At(x, y, f.Panels[0].X.Span()/100) }
	in.Hands.Click = func(_ context.Context, _ int, p shape.Point) (r Reaction, _ error) {
		if row := at(p[0], p[1]); row >= 0 {
			r.Edit = func(r *recipe.Recipe) { r.Set("place", "row", in.Rows.Source[row]+1) }
		}
		return r, nil
	}
	for i := range f.Panels {
		f.Panels[i].Readout = func(x, y float64) string {
			switch row := at(x, y); {
			case row < 0:
				return ""
			case held.Result == nil:
				return in.Rows.Classes[truth[row]].Name + "  " + in.Rows.Classes[truth[row]].LongName
			default:
				return in.Rows.Classes[truth[row]].Name + ", predicted as " + in.Rows.Classes[held.Predicted[row]].Name
			}
		}
	}
	return f, nil
}

// mistakes returns 1 where a prediction is wrong, and 0 where it is right.
func mistakes(truth, predicted []int32) []int32 {
	wrong := make([]int32, len(truth))
	for row, class := range truth {
		if predicted[row] != class {
			wrong[row] = 1
		}
	}
	return wrong
}

const lacksPlace study.Lack = "click a place on the map to see it here"

var place = &Kind{
	Name: "place", Title: "Place", Tab: PlaceTab,
	Help:  "One row of the table: its monthly climate, and its held-out class probabilities by the map's model.",
	Needs: []Need{needRows, needPlaces},
	Options: func(_ context.Context, in *Input) []Option {
		return []Option{{Name: "row", Label: "Row", Value: 0, Range: plots.Range{Max: float64(in.Rows.Sheet.Rows)}}}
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
			f.Panels = []plots.Panel{plots.Curves("", initials, plots.Curve{Y: t[:], Color: plots.SeriesColor(1)}), plots.Columns("", initials, p[:], plots.SeriesColor(0))}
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
		f.Panels = append(f.Panels, probabilityPanel(in.Rows, held, row))
		return f, nil
	},
}

func probabilityPanel(rows *study.Rows, held study.Standing, row int) plots.Panel {
	shares := make([]float64, len(rows.Classes))
	for class := range shares {
		shares[class] = float64(held.Probabilities[row*len(shares)+class])
	}
	names, percentages := largest(rows.ClassNames(), shares, 4)
	var colors []color.NRGBA
	for i, name := range names {
		if percentages[i] >= 0.05 {
			colors = append(colors, rows.Classes[slices.Index(rows.ClassNames(), name)].Color)
		}
	}
	p := plots.Bars("Held-out probability (%)", names[:len(colors)], percentages[:len(colors)], colors, percent)
	p.Title, p.X.Max, p.Y.Max = held.Model, 135, 3.5
	return p
}

func position(p earth.Place) string {
	degrees := plots.Range{Max: 10}
	return plots.Axis{Range: degrees, Degrees: plots.North}.Format(p.Latitude) + " " + plots.Axis{Range: degrees, Degrees: plots.East}.Format(p.Longitude)
}
