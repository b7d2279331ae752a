package casts

import (
	"context"
	"image/color"

	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/assets"
	"ecotone/ml/earth"
	"ecotone/ml/quantity"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
)

var stations = view.Figure(view.About{
	Name: "stations", Title: "Stations", Tab: view.ExploreTab, Linked: true, Offered: hasStations,
	Help: "Where each cast was made.",
}, chooseStations, drawStations)

type stationsOptions struct {
	*view.Explorer
	equalArea bool
}

func chooseStations(ctx context.Context, form *view.Form) (o stationsOptions, err error) {
	if o.Explorer, err = exploreStations(ctx, form); err == nil {
		o.equalArea = form.EqualArea()
	}
	return o, err
}

func exploreStations(ctx context.Context, form *view.Form) (*view.Explorer, error) {
	e, err := view.Explore(ctx, form.Study, 1)
	if err == nil && !hasStations(form.Study.Recipe(), e.Sheet) {
		err = e.Sheet.Fault(lacksStations)
	}
	return e, err
}

func drawStations(ctx context.Context, scene view.Scene, o stationsOptions) (*view.Drawing, error) {
	s, err := newSurvey(ctx, scene, o.Explorer)
	if err != nil {
		return nil, err
	}
	m, err := s.stationMap(o.equalArea)
	if err != nil {
		return nil, err
	}
	d := view.Single("", s.caption(), m.panel)
	m.link(d, 0)
	return d, nil
}

// stationMap is the panel of a survey's casts.
type stationMap struct {
	*survey
	world *plots.World
	panel plots.Panel
}

func (s *survey) stationMap(equalArea bool) (*stationMap, error) {
	if len(s.casts) == 0 {
		return nil, s.Sheet.Faultf("no row has both a position and a depth")
	}
	places := make([]earth.Place, len(s.casts))
	for i, c := range s.casts {
		places[i] = c.Place
	}
	m := &stationMap{survey: s, world: plots.NewWorld(places, assets.Coastline(), equalArea)}
	m.panel = m.world.Panel(make([]int32, len(places)), []color.NRGBA{palette.SeriesColor(0)})
	if view.CountOf(s.lit) > 0 {
		m.panel.AddLayers(m.world.Layer(view.Only(nil, s.lit), []color.NRGBA{palette.RGB(0xD7301F)}))
	}
	m.panel.Readout = func(x, y float64) string {
		i := m.at(shape.Point{x, y})
		if i < 0 {
			return ""
		}
		return "Station " + s.name(s.casts[i]) + ", " + words.Count(len(s.casts[i].Rows), "sample")
	}
	return m, nil
}

// at returns the cast near a point of the map, or -1.
func (m *stationMap) at(p shape.Point) int { return m.world.At(p[0], p[1], m.panel.X.Span()/40) }

// link makes a click or an outline in the map, which is one of a drawing's panels, select whole casts.
func (m *stationMap) link(d *view.Drawing, mapPanel int) {
	others := d.Interactions
	d.Click = func(ctx context.Context, panel int, at shape.Point) (view.Reaction, error) {
		if panel != mapPanel {
			return others.Click(ctx, panel, at)
		}
		nearest := m.at(at)
		return m.selecting(view.Where(len(m.casts), func(i int) bool { return i == nearest })), nil
	}
	d.Outline = func(ctx context.Context, panel int, drawn shape.Polygon) (view.Reaction, error) {
		if panel != mapPanel {
			return others.Outline(ctx, panel, drawn)
		}
		return m.selecting(m.world.Within(drawn)), nil
	}
}

// selecting selects the rows of some casts. Rows that are no part of a downcast go with their station.
func (s *survey) selecting(chosen []bool) view.Reaction {
	picked := make([]bool, s.Sheet.Rows)
	if station := s.Sheet.First(quantity.Station); station != nil {
		codes, _ := station.Categories()
		whole := map[int32]bool{} // by station: whether all its casts are chosen
		for i, c := range s.casts {
			soFar, seen := whole[c.Station]
			whole[c.Station] = chosen[i] && (soFar || !seen)
		}
		picked = view.Where(len(codes), func(row int) bool { return codes[row] >= 0 && whole[codes[row]] })
	}
	for i, c := range s.casts {
		for _, row := range c.Rows {
			picked[row] = chosen[i]
		}
	}
	return view.Reaction{Selection: view.Select(s.Sheet, picked)}
}
