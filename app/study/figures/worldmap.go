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
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// What a map can show.
const (
	showLabels       = "labels"
	showPredictions  = "predictions"
	showErrors       = "errors"
	showDisagreement = "disagreement"
)

func needPlaces(_ context.Context, in *Input) (err error) {
	in.places, err = in.Rows.Places()
	return err
}

var worldMap = &Kind{
	Name: "map", Title: "Map", Tab: MapTab, Linked: true,
	Help:  "Labels, held-out predictions and errors by latitude and longitude.",
	Needs: []Need{needRows, needPlaces},
	Options: func(_ context.Context, in *Input) []Option {
		show := someOf("show", "Show", 1, []string{showLabels, showPredictions, showErrors, showDisagreement})
		options := []Option{show, modelOption(in)}
		shown, _ := in.settled(show).([]string)
		if slices.Contains(shown, showPredictions) {
			options = append(options, doubtOptions(false)...)
		}
		if slices.Contains(shown, showDisagreement) {
			options = append(options, someOf("models", "Among", mostPanels, in.Study.Recipe().ModelNames()))
		}
		return options
	},
	Draw: drawMap,
}

// atlas builds the panels of a map.
type atlas struct {
	*Input
	*plots.World
	held study.Standing // if any panel needs it
	keys []plots.Key    // besides the classes
}

func drawMap(ctx context.Context, in *Input) (*plots.Figure, error) {
	shown := value[[]string](in, "show")
	if len(shown) == 0 {
		return nil, errors.New("choose something to show: labels, predictions or errors")
	}
	f, a := new(plots.Figure), &atlas{Input: in, World: plots.NewWorld(in.places, assets.Coastline())}
	if slices.Contains(shown, showPredictions) || slices.Contains(shown, showErrors) {
		var err error
		if a.held, err = in.Study.HeldOut(ctx, modelName(in)); err != nil {
			return nil, err
		}
		split, err := in.Study.Split(ctx)
		if err != nil {
			return nil, err
		}
		f.Caption = fmt.Sprintf("%s is right at %.1f%% of places, in %s.", a.held, 100*a.held.Accuracy, split.How)
	}
	for _, what := range shown {
		p, err := a.panel(ctx, what)
		if err != nil {
			return nil, err
		}
		f.Panels = append(f.Panels, p)
	}
	if slices.Contains(shown, showLabels) || slices.Contains(shown, showPredictions) {
		f.Legend, in.Hands.Key = classKeys(in.Rows), selectingClass(in, nil)
	}
	f.Legend = append(f.Legend, a.keys...)
	if f.Panels[0].X.Span() > 1.5*f.Panels[0].Y.Span() { // wide maps go in two rows
		f.Columns = (len(f.Panels) + 1) / 2
	}
	a.link(f)
	return f, nil
}

func (a *atlas) panel(ctx context.Context, what string) (plots.Panel, error) {
	truth := a.Rows.Data.Y
	switch what {
	case showPredictions:
		return a.predictions(ctx)
	case showErrors:
		wrong, _ := differing([][]int32{truth, a.held.Predicted})
		return a.verdicts("Held-out errors", wrong, "Right", plots.Key{Name: "Wrong", Color: palette.RGB(0xD7301F)}), nil
	case showDisagreement:
		var answers [][]int32
		for _, name := range value[[]string](a.Input, "models") {
			held, err := a.Study.HeldOut(ctx, name)
			if err != nil {
				return plots.Panel{}, err
			}
			answers = append(answers, held.Predicted)
		}
		if len(answers) < 2 {
			return plots.Panel{}, errors.New("disagreement needs at least two models")
		}
		differ, share := differing(answers)
		return a.verdicts(fmt.Sprintf("Held-out predictions disagree at %.1f%% of places", 100*share), differ, "Agree", plots.Key{Name: "Disagree", Color: palette.RGB(0x7A3EB1)}), nil
	}
	return a.lit(a.Rows.Label, truth, a.Rows.Colors()), nil
}

// lit returns a panel of classes, with the selection lit up.
func (a *atlas) lit(title string, class []int32, colors []color.NRGBA) plots.Panel {
	p := a.Panel(class, colors)
	if picked := a.selectedRows(); countOf(picked) > 0 {
		p.AddLayers(plotter.Veil{}, a.Layer(only(class, picked), colors))
	}
	p.Title = title
	return p
}

// verdicts returns a panel in which the places that are marked stand out from grey.
func (a *atlas) verdicts(title string, marked []bool, plain string, key plots.Key) plots.Panel {
	grey, class := plots.Key{Name: plain, Color: palette.RGB(0xB4BCC4)}, only(nil, marked)
	for i := range class {
		class[i]++
	}
	a.keys = append(a.keys, grey, key)
	return a.lit(title, class, []color.NRGBA{grey.Color, key.Color})
}

func (a *atlas) predictions(ctx context.Context) (plots.Panel, error) {
	class, colors := a.held.Predicted, a.Rows.Colors()
	if value[bool](a.Input, "confidence") {
		calibration, err := a.Study.Calibration(ctx, a.held.Model)
		if err != nil {
			return plots.Panel{}, err
		}
		// Each class becomes a run of ever paler ones.
		const shades = 11
		class, colors = slices.Clone(class), nil
		for _, c := range a.Rows.Colors() {
			for shade := range shades {
				colors = append(colors, plotter.Faded(c, float64(shade)/(shades-1)))
			}
		}
		for row, c := range class {
			confidence := calibration.Confidence(float64(a.held.Probabilities[row*len(a.Rows.Classes)+int(c)]))
			class[row] = c*shades + int32(confidence*(shades-1)+0.5)
		}
		a.keys = append(a.keys, confidenceKeys()...)
	}
	p := a.lit("Held-out predictions", class, colors)
	if familiarity := familiarityOf(ctx, a.Input); familiarity != nil {
		unfamiliar, err := familiarity.HeldOut(ctx)
		if err != nil {
			return p, err
		}
		p.AddLayers(a.Hatch(unfamiliar))
		a.keys = append(a.keys, unfamiliarKey)
	}
	return p, nil
}

// link gives the map its readout, its click and its outline.
func (a *atlas) link(f *plots.Figure) {
	at := func(x, y float64) int { return a.At(x, y, f.Panels[0].X.Span()/100) }
	a.Hands.Click = func(_ context.Context, _ int, p shape.Point) (r Reaction, _ error) {
		if row := at(p[0], p[1]); row >= 0 {
			r.Edit = func(r *recipe.Recipe) { r.Set("place", "row", a.Rows.Source[row]+1) }
		}
		return r, nil
	}
	a.Hands.Outline = func(_ context.Context, _ int, outline shape.Polygon) (Reaction, error) {
		return a.selecting(a.Within(outline), nil), nil
	}
	for i := range f.Panels {
		f.Panels[i].Readout = func(x, y float64) string {
			row := at(x, y)
			if row < 0 {
				return ""
			}
			class := a.Rows.Classes[a.Rows.Data.Y[row]]
			if a.held.Result == nil {
				return class.Name + "  " + class.LongName
			}
			return class.Name + ", predicted as " + a.Rows.Classes[a.held.Predicted[row]].Name
		}
	}
}
