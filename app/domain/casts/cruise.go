package casts

import (
	"context"
	"fmt"
	"slices"

	"ecotone/app/view"
	"ecotone/plots"
)

var cruise = view.Figure(view.About{
	Name: "cruise", Title: "Cruise", Tab: view.ExploreTab, Linked: true, Offered: IsCruise,
	Help: "The stations of a cruise, its profiles and its temperature–salinity diagram.",
}, chooseCruise, drawCruise)

type cruiseOptions struct {
	*view.Explorer
	salinity, temperature, down string
	columns                     []string // of the profiles
	color                       view.ColorChoice
	backdrop                    view.Backdrop
	equalArea                   bool
}

func chooseCruise(ctx context.Context, form *view.Form) (o cruiseOptions, err error) {
	if o.Explorer, err = exploreStations(ctx, form); err != nil {
		return o, err
	}
	water, vertical := o.Sheet.UsualFeatures(), verticalColumns(o.Explorer)
	if !IsCruise(form.Study.Recipe(), o.Sheet) {
		return o, o.Sheet.Fault(lacksSeawater)
	}
	o.salinity = o.Sheet.Columns[water[0]].Name
	o.temperature = o.Sheet.Columns[water[1]].Name
	if !slices.Contains(o.Columns, o.salinity) || !slices.Contains(o.Columns, o.temperature) {
		return o, o.Sheet.Fault(lacksSeawater)
	}
	if vertical == nil {
		return o, o.Sheet.Fault(lacksDepth)
	}
	o.down = vertical[0]
	o.columns = form.Some("columns", "Profiles", []string{o.temperature, o.salinity}, o.Columns)
	o.color = o.ChooseColor(form)
	o.backdrop = form.Backdrop(o.Variable(o.salinity), o.Variable(o.temperature))
	o.equalArea = form.EqualArea()
	return o, nil
}

// drawCruise has the diagram first, as the panel that a recipe's axis settings are for, then the profiles and the map.
func drawCruise(ctx context.Context, scene view.Scene, o cruiseOptions) (*view.Drawing, error) {
	const most = 4
	if len(o.columns) == 0 || len(o.columns) > most {
		return nil, fmt.Errorf("choose from 1 to %d profiles", most)
	}
	s, err := newSurvey(ctx, scene, o.Explorer)
	if err != nil {
		return nil, err
	}
	series, err := o.AllSeries(ctx, append([]string{o.salinity, o.temperature, o.down}, o.columns...)...)
	if err != nil {
		return nil, err
	}
	colors, err := o.color.Coloring(ctx, scene.Study)
	if err != nil {
		return nil, err
	}
	m, err := s.stationMap(o.equalArea)
	if err != nil {
		return nil, err
	}
	clouds := view.Clouds{o.Cloud(series[0], series[1])}
	for _, across := range series[3:] {
		clouds = append(clouds, o.Cloud(across, series[2]))
	}
	d := &view.Drawing{Figure: plots.Figure{Caption: s.caption() + colors.Caption()}}
	var cells []plots.Layout
	for i, cloud := range clouds {
		d.Panels = append(d.Panels, s.panel(cloud, colors, false))
		cells = append(cells, plots.Cell(i))
	}
	lines, keys := o.backdrop(series[1].Values)
	d.Panels[0].Plotters = append(d.Panels[0].Plotters, lines...)
	d.Panels[0].Scale = colors.Scale
	d.Legend = slices.Concat(colors.Keys, keys)

	mapPanel := len(d.Panels)
	d.Panels = append(d.Panels, m.panel)
	left := plots.Column(plots.Cell(mapPanel), plots.Row(cells[1:]...).Weighted(1.7))
	d.Layout = new(plots.Row(left.Weighted(0.6+0.25*float64(len(o.columns))), cells[0]))
	d.Interactions = clouds.Interactions(colors)
	m.link(d, mapPanel)
	return d, nil
}
