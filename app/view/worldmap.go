package view

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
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

var worldMap = Figure(About{
	Name: "map", Title: "Map", Tab: MapTab, Linked: true,
	Offered: func(r recipe.Recipe, s *study.Sheet) bool { return len(r.Apply) == 0 || s.HasPlaces() },
	Help:    "Labels, held-out predictions and errors by place. Casts are cut at a depth or a density.",
}, chooseMap, drawMap)

type mapOptions struct {
	placed
	casts  casts
	level  *level // nil unless the rows form casts
	show   []string
	model  string
	doubts Doubts
	among  []string // the models whose disagreement shows

	equalArea bool
}

func (o mapOptions) shows(what string) bool { return slices.Contains(o.show, what) }

func chooseMap(ctx context.Context, form *Form) (o mapOptions, err error) {
	if o.placed, err = placedRows(ctx, form.Study); err != nil {
		return o, err
	}
	o.show = form.Some("show", "Show", []string{showLabels}, []string{showLabels, showPredictions, showErrors, showDisagreement})
	if o.casts, err = o.findCasts(); err != nil {
		return o, err
	}
	if o.level, err = o.casts.chooseLevel(ctx, form, o.rows); err != nil {
		return o, err
	}
	form.Unless(!o.shows(showPredictions) && !o.shows(showErrors), func() { o.model = form.Model() })
	if o.shows(showPredictions) {
		o.doubts = form.Doubts(1)
	}
	if o.shows(showDisagreement) {
		models := form.Study.Recipe().ModelNames()
		o.among = form.Some("models", "Among", first(models, mostPanels), models)
	}
	o.equalArea = !o.projected && form.EqualArea()
	return o, nil
}

// atlas builds the panels of a map.
type atlas struct {
	Scene
	mapOptions
	*plots.World
	whole  *plots.World   // with every row, where World has one of each cast
	shown  []bool         // nil if every row is
	absent []int          // a row of each cast that has none at the level
	held   study.Standing // if any panel needs it
	keys   []plots.Key    // besides the classes
}

func drawMap(ctx context.Context, scene Scene, o mapOptions) (*Drawing, error) {
	if len(o.show) == 0 {
		return nil, errors.New("choose something to show: labels, predictions or errors")
	}
	d := new(Drawing)
	a := &atlas{Scene: scene, mapOptions: o, whole: o.world(o.equalArea)}
	a.World = a.whole
	counted, note := "places", o.casts.depthNote()
	if o.level != nil {
		counted, note = "samples at all depths", a.cutCasts()
	}
	if o.shows(showPredictions) || o.shows(showErrors) {
		var err error
		if a.held, err = scene.Study.HeldOut(ctx, o.model); err != nil {
			return nil, err
		}
		split, err := scene.Study.Split(ctx)
		if err != nil {
			return nil, err
		}
		d.Caption = fmt.Sprintf("%s is right at %.1f%% of %s, in %s.",
			a.held.Title(), 100*a.held.Accuracy, counted, split.How)
	}
	d.Caption = strings.TrimSpace(d.Caption + " " + note)
	for _, what := range o.show {
		p, err := a.panel(ctx, what)
		if err != nil {
			return nil, err
		}
		if o.level != nil {
			p.Title += " " + o.level.name
		}
		d.Panels = append(d.Panels, p)
	}
	if o.shows(showLabels) || o.shows(showPredictions) {
		d.Legend = ClassKeys(o.rows)
		d.LegendKey = scene.SelectingClass(o.rows, nil)
	}
	d.Legend = append(d.Legend, a.keys...)
	if d.Panels[0].X.Span() > 1.5*d.Panels[0].Y.Span() { // wide maps go in two rows
		d.Columns = (len(d.Panels) + 1) / 2
	}
	a.link(d)
	return d, nil
}

// cutCasts leaves one sample of each cast on the map, and returns the sentences that say which.
func (a *atlas) cutCasts() string {
	a.shown, a.absent = a.level.cut()
	a.World = a.whole.Showing(a.shown)
	if a.absent == nil {
		return a.level.rule
	}
	note := fmt.Sprintf("%s Casts with none there: %d of %d.", a.level.rule, len(a.absent), len(a.level.Samples))
	if a.whole.IsGrid() { // whose empty cells are plain to see
		a.absent = nil
	} else {
		a.keys = append(a.keys, plots.Key{Name: "No sample there", Color: palette.Muted})
	}
	return note
}

// shareOf returns the share that is marked of the rows on the map that have a prediction.
func (a *atlas) shareOf(marked []bool, predicted []int32) float64 {
	counted := Where(len(marked), func(row int) bool {
		return predicted[row] != ml.NoClass && (a.shown == nil || a.shown[row])
	})
	both := Where(len(marked), func(row int) bool { return marked[row] && counted[row] })
	return float64(CountOf(both)) / float64(max(CountOf(counted), 1))
}

func (a *atlas) panel(ctx context.Context, what string) (plots.Panel, error) {
	truth := a.rows.Data.Y
	switch what {
	case showPredictions:
		return a.predictions(ctx)
	case showErrors:
		wrong, _ := differing([][]int32{truth, a.held.Predicted})
		key := plots.Key{Name: "Wrong", Color: palette.RGB(0xD7301F)}
		return a.verdicts("Held-out errors", a.held.Predicted, wrong, "Right", key), nil
	case showDisagreement:
		var answers [][]int32
		for _, name := range a.among {
			held, err := a.Study.HeldOut(ctx, name)
			if err != nil {
				return plots.Panel{}, err
			}
			answers = append(answers, held.Predicted)
		}
		if len(answers) < 2 {
			return plots.Panel{}, errors.New("disagreement needs at least two models")
		}
		differ, _ := differing(answers)
		title := fmt.Sprintf("Held-out predictions disagree at %.1f%% of places", 100*a.shareOf(differ, answers[0]))
		return a.verdicts(title, answers[0], differ, "Agree", plots.Key{Name: "Disagree", Color: palette.RGB(0x7A3EB1)}), nil
	}
	return a.lit(a.rows.Label, truth, a.rows.Colors()), nil
}

// lit returns a panel of classes, with the selection lit up.
func (a *atlas) lit(title string, class []int32, colors []color.NRGBA) plots.Panel {
	p := a.Panel(class, colors)
	if a.absent != nil {
		p.AddLayers(a.whole.Specks(a.absent))
	}
	if picked := a.Selection.InTraining(a.rows); CountOf(picked) > 0 {
		p.AddLayers(plotter.Veil{}, a.Layer(Only(class, picked), colors))
	}
	p.Title = title
	return p
}

// verdicts returns a panel in which the places that are marked stand out from the other predicted ones, in grey.
func (a *atlas) verdicts(title string, predicted []int32, marked []bool, plain string, key plots.Key) plots.Panel {
	grey, class := plots.Key{Name: plain, Color: palette.RGB(0xB4BCC4)}, Only(nil, marked)
	for i := range class {
		class[i]++
		if predicted[i] == ml.NoClass {
			class[i] = ml.NoClass
		}
	}
	a.keys = append(a.keys, grey, key)
	return a.lit(title, class, []color.NRGBA{grey.Color, key.Color})
}

func (a *atlas) predictions(ctx context.Context) (plots.Panel, error) {
	class, colors := a.held.Predicted, a.rows.Colors()
	if a.doubts.Confidence {
		calibration, err := a.Study.Calibration(ctx, a.held.Model)
		if err != nil {
			return plots.Panel{}, err
		}
		// Each class becomes a run of ever paler ones.
		const shades = 11
		class, colors = slices.Clone(class), nil
		for _, c := range a.rows.Colors() {
			for shade := range shades {
				colors = append(colors, plotter.Faded(c, float64(shade)/(shades-1)))
			}
		}
		for row, c := range class {
			if c == ml.NoClass {
				continue
			}
			confidence := calibration.Confidence(float64(a.held.Probabilities[row*len(a.rows.Classes)+int(c)]))
			class[row] = c*shades + int32(confidence*(shades-1)+0.5)
		}
		a.keys = append(a.keys, confidenceKeys()...)
	}
	p := a.lit("Held-out predictions", class, colors)
	if !a.doubts.Unfamiliar {
		return p, nil
	}
	if familiarity, err := a.Study.Familiarity(ctx); err == nil { // with too few rows it cannot be judged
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
func (a *atlas) link(f *Drawing) {
	at := func(x, y float64) int { return a.At(x, y, f.Panels[0].X.Span()/100) }
	f.Click = func(_ context.Context, _ int, p shape.Point) (r Reaction, _ error) {
		if row := at(p[0], p[1]); row >= 0 {
			r.Edit = func(r *recipe.Recipe) { r.Set(placeName, rowOption, a.rows.Source[row]+1) }
		}
		return r, nil
	}
	f.Outline = func(_ context.Context, _ int, outline shape.Polygon) (Reaction, error) {
		return Reaction{Selection: SelectTraining(a.rows, a.whole.Within(outline))}, nil
	}
	for i := range f.Panels {
		f.Panels[i].Readout = func(x, y float64) string {
			row := at(x, y)
			if row < 0 {
				return ""
			}
			class := a.rows.Classes[a.rows.Data.Y[row]]
			name := class.Name
			if a.level != nil {
				name += " at " + a.level.depthText(a.level.Depths[row])
			}
			if a.held.Result == nil || a.held.Predicted[row] == ml.NoClass {
				return name + "  " + class.Detail()
			}
			return name + ", predicted as " + a.rows.Classes[a.held.Predicted[row]].Name
		}
	}
}
