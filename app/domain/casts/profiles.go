package casts

import (
	"context"
	"fmt"
	"slices"

	"ecotone/app/view"
	"ecotone/ml/quantity"
	"ecotone/plots"
)

var profiles = view.Figure(view.About{
	Name: "profiles", Title: "Profiles", Tab: view.ExploreTab, Linked: true, Offered: hasDepth,
	Help: "Some columns against depth or pressure, cast by cast.",
}, chooseProfiles, drawProfiles)

type profilesOptions struct {
	*view.Explorer
	columns []string
	down    string
	color   view.ColorChoice
	joined  bool
}

const mostProfiles = 12

func chooseProfiles(ctx context.Context, form *view.Form) (o profilesOptions, err error) {
	if o.Explorer, err = view.Explore(ctx, form.Study, 2); err != nil {
		return o, err
	}
	vertical := verticalColumns(o.Explorer)
	if vertical == nil {
		return o, o.Sheet.Fault(lacksDepth)
	}
	usual := slices.DeleteFunc(slices.Clone(o.Usual), func(name string) bool { return slices.Contains(vertical, name) })
	o.columns = form.Some("columns", "Columns", usual[:min(len(usual), 3)], o.Columns)
	o.down = form.Axis("y", "Down", vertical[0], vertical)
	o.color = o.ChooseColor(form)
	o.joined = form.Switch("lines", "Join each cast", true)
	return o, nil
}

// verticalColumns returns the depths and pressures, and after them the densities, or nil if there is no depth.
func verticalColumns(e *view.Explorer) []string {
	withRole := func(role quantity.Role) []string {
		isOther := func(name string) bool { return e.Variable(name).Role != role }
		return slices.DeleteFunc(slices.Clone(e.Columns), isOther)
	}
	depths := withRole(quantity.Depth)
	if len(depths) == 0 {
		return nil
	}
	return append(depths, withRole(quantity.Density)...)
}

// mostJoined is the most samples that lines are drawn through. Beyond it the dots run together by themselves.
const mostJoined = 20_000

func drawProfiles(ctx context.Context, scene view.Scene, o profilesOptions) (*view.Drawing, error) {
	if len(o.columns) == 0 || len(o.columns) > mostProfiles {
		return nil, fmt.Errorf("choose from 1 to %d columns", mostProfiles)
	}
	s, err := newSurvey(ctx, scene, o.Explorer)
	if err != nil {
		return nil, err
	}
	series, err := o.AllSeries(ctx, append([]string{o.down}, o.columns...)...)
	if err != nil {
		return nil, err
	}
	colors, err := o.color.Coloring(ctx, scene.Study)
	if err != nil {
		return nil, err
	}
	d := &view.Drawing{Figure: plots.Figure{Caption: s.caption() + colors.Caption(), Legend: colors.Keys}}
	var clouds view.Clouds
	for _, across := range series[1:] {
		cloud := o.Cloud(across, series[0])
		panel := s.panel(cloud, colors, o.joined && o.Sheet.Rows <= mostJoined)
		panel.Y.Invert = panel.Y.Invert || series[0].Role == quantity.Density
		clouds = append(clouds, cloud)
		d.Panels = append(d.Panels, panel)
	}
	d.Columns = min(len(d.Panels), 4)
	d.Panels[len(d.Panels)-1].Scale = colors.Scale
	d.Interactions = clouds.Interactions(colors)
	return d, nil
}
