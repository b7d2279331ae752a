package ocean

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/assets"
	"ecotone/ml"
	"ecotone/ml/earth"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/quantity"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// transectFigure is the transect in the making. With two occupations, each row of panels has one, the other and their
// difference.
type transectFigure struct {
	transectOptions
	view.Drawing
	scene    view.Scene
	sections []*Section // one, or the two that are compared

	isopycnals [][]plotter.Isoline // by section
	shown      []*Section          // by panel
	planes     map[int]view.Plane  // by panel, where it has classes
	hasGaps    bool                // some water of a quantity's panel is blank
}

func drawTransect(ctx context.Context, scene view.Scene, o transectOptions) (*view.Drawing, error) {
	f := &transectFigure{transectOptions: o, scene: scene, planes: map[int]view.Plane{}}
	if err := f.grid(ctx); err != nil {
		return nil, err
	}
	f.isopycnals = o.density.onSections(ctx, f.sections)
	for _, p := range o.panels {
		var err error
		switch p.Name {
		case classesPanel:
			err = f.addClasses(ctx)
		case fractionsPanel:
			err = f.addFractions(ctx, p.style)
		default:
			err = f.addColumn(ctx, p)
		}
		if err != nil {
			return nil, err
		}
	}
	if f.Panels == nil {
		return nil, errors.New("choose something to show: a column, or the classes by a model")
	}
	f.finish()
	return &f.Drawing, nil
}

// grid makes the sections, with the models' features and on the chosen axes.
func (f *transectFigure) grid(ctx context.Context) (err error) {
	var features ml.Schema
	if len(f.models) > 0 {
		features = f.rows.Data.Schema
	}
	if f.sections, err = comparedSections(ctx, f.scene.Study, f.along, features); err != nil {
		return err
	}
	for _, s := range f.sections {
		if f.down.Role == quantity.Density {
			if err := s.byDensity(ctx, f.down); err != nil {
				return err
			}
		} else if f.stretch {
			s.down.Stretch = upperOcean
			s.down.Label = "Depth (m), stretched"
		}
	}
	first, last := f.sections[0], f.sections[len(f.sections)-1]
	first.across.Range = spanning(first.across.Range, last.across.Range)
	first.down.Range = spanning(first.down.Range, last.down.Range)
	last.across, last.down = first.across, first.down
	return nil
}

func spanning(a, b plotter.Range) plotter.Range {
	return plotter.Range{Min: min(a.Min, b.Min), Max: max(a.Max, b.Max)}
}

func (f *transectFigure) compares() bool { return len(f.sections) > 1 }

// add adds a panel of the i'th section, with its contours and marks. Values says which samples it rests on.
func (f *transectFigure) add(i int, p plots.Panel, values []float64, lines []plotter.Isoline) {
	s := f.sections[i]
	if f.samples && values != nil {
		s.markSamples(&p, values)
	}
	if len(lines) > 0 {
		p.Plotters = append(p.Plotters, plotter.Isolines{Lines: lines, OverField: true})
	}
	f.Panels = append(f.Panels, p)
	f.shown = append(f.shown, s)
}

// titled returns a panel's title, which names its occupation in a comparison.
func (f *transectFigure) titled(title string, i int) string {
	if f.compares() {
		return title + ": " + f.sections[i].Occupation
	}
	return title
}

func (f *transectFigure) addColumn(ctx context.Context, p panelChoice) error {
	var planes []plane
	var samples []float64
	for _, s := range f.sections {
		field, err := s.fieldOf(ctx, p.Variable)
		if err != nil {
			return err
		}
		planes = append(planes, s.vertical(field))
		samples = s.Fields[field].Values
	}
	f.addQuantity(view.Title(p.Variable), planes, samples, p.style)
	return nil
}

// addQuantity adds a panel for each section on one scale of colours, and one for the difference of two.
func (f *transectFigure) addQuantity(title string, planes []plane, samples []float64, style panelStyle) {
	var byArea []float64
	for i, s := range f.sections {
		byArea = append(byArea, s.byArea(planes[i])...)
		f.hasGaps = f.hasGaps || s.hasGaps(planes[i])
	}
	scale := style.scale(byArea)
	for i, s := range f.sections {
		lines := slices.Concat(f.isopycnals[i], style.contoursOf(s, planes[i], scale))
		f.add(i, s.colourPanel(f.titled(title, i), planes[i], scale), samples, lines)
	}
	if !f.compares() {
		return
	}
	difference := func(x float64) func(float64) float64 {
		first, second := planes[0](x), planes[1](x)
		return func(y float64) float64 { return second(y) - first(y) }
	}
	s := f.sections[0]
	p := s.colourPanel(f.sections[1].Occupation+" − "+s.Occupation, difference, differenceScale(s.byArea(difference)))
	p.Readout = func(x, y float64) string { return "difference " + cmp.Or(words.Number(difference(x)(y)), "unknown") }
	f.add(0, p, nil, nil)
}

// addFractions adds a panel for each source water, blank where no mixture of them explains the samples.
func (f *transectFigure) addFractions(ctx context.Context, style panelStyle) error {
	m, err := MixtureOf(ctx, f.scene.Study, f.along)
	if err != nil {
		return err
	}
	if len(style.limits) == 0 {
		style.limits = []float64{0, 1}
	}
	var residuals []int
	for _, s := range f.sections {
		residual, err := s.Add(ctx, ml.Variable{Name: "unexplained"}, m.unexplained(usualMaxResidual))
		if err != nil {
			return err
		}
		residuals = append(residuals, residual)
	}
	for j, source := range m.Sources {
		var planes []plane
		for i, s := range f.sections {
			fraction, err := s.Add(ctx, ml.Variable{Name: source.Name}, m.Fractions[j])
			if err != nil {
				return err
			}
			planes = append(planes, s.explained(fraction, residuals[i], usualMaxResidual))
		}
		f.addQuantity("Fraction of "+source.Name, planes, m.Fractions[j], style)
	}
	f.sections[0].note(m.Section.Notes...)
	f.sections[0].note(fmt.Sprintf("Fractions are blank where the residual is over %g.", usualMaxResidual))
	return nil
}

// finish lays out the panels, and adds what they have in common.
func (f *transectFigure) finish() {
	s := f.sections[0]
	switch {
	case f.compares():
		f.Columns = 3
	case len(f.Panels) > 3:
		f.Columns = 2
	default:
		f.Columns = 1
	}
	for i := 0; f.stations && i < f.Columns; i++ {
		f.shown[i].nameStations(&f.Panels[i])
	}
	linkPanels(f.scene, &f.Drawing, f.shown)
	if s.Mapped && s.Along() != ocean.Time {
		f.Inset = new(plots.Track(s.Track(), assets.Coastline()))
		f.InsetForFile = HasTrack(f.scene.Study.Recipe())
	}
	var counts []string
	for _, s := range f.sections {
		count := words.Count(len(s.Stations()), "station")
		if f.compares() {
			count += " of " + s.Occupation
		}
		counts = append(counts, count)
	}
	f.Caption = s.caption(fmt.Sprintf("%s, with %s marked along the top.", s.Sheet.Name, words.List(counts)))
	if s.course.drawn {
		source := Transect.Of(f.scene.Study.Recipe()).Source
		f.Caption = s.caption(s.aboutLine(source))
		f.Credit = source.Credit()
	}
	if len(f.isopycnals[0]) > 0 {
		key := f.density.key()
		key.Color = palette.RGB(0xC3C8CE)
		f.Legend = append(f.Legend, key)
	}
	if s.HasFloor() {
		f.Legend = append(f.Legend, plots.Key{Name: "Sea floor", Color: palette.Ground})
	}
	if f.hasGaps || len(f.planes) > 0 {
		f.Legend = append(f.Legend, plots.Key{Name: "No data", Color: palette.Blank})
	}
}

// aboutLine says where a section was cut from its grid.
func (s *Section) aboutLine(grid recipe.Source) string {
	name := s.Sheet.Name
	if grid.File == Atlas {
		name = "the world atlas"
	}
	track := earth.Track(s.Track())
	text := func(at earth.Place) string {
		return latitudeText(at.Latitude, 1) + " " + longitudeText(at.Longitude, 1)
	}
	about := fmt.Sprintf("Through %s, for %s km from %s to %s",
		name, words.Whole(int(math.Round(track.Length()))), text(track[0]), text(track[len(track)-1]))
	if times := s.course.Samples.Time; times != nil {
		about += ", on " + words.Date(times[0])
	}
	return about + "."
}

func (s *Section) caption(about string) string {
	return strings.Join(append([]string{about}, s.Notes...), " ")
}
