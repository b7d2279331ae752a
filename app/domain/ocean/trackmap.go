package ocean

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/assets"
	"ecotone/ml/earth"
	"ecotone/ml/grid"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// TrackTab is the part of the Transect tab in which a line is drawn.
const TrackTab view.Tab = "Track"

// Atlas is the file of the built-in atlas of the world ocean.
const Atlas = recipe.Builtin + assets.Atlas

// LacksTrack is the error of a study whose section is not cut from a grid.
const LacksTrack study.Lack = `the section is not cut from a grid; set file = "builtin:atlas" under [transect]`

// The figure's name, and its option of where the world is cut.
const (
	trackName     = "track"
	pacificOption = "pacific"
)

var trackMap = view.Figure(view.About{
	Name: trackName, Title: "Track", Tab: TrackTab,
	Help: "The line along which the section is cut from a grid, over the depth of the sea.",
}, chooseTrack, drawTrack)

type trackOptions struct {
	track     earth.Track
	chart     *chart // nil if the grid has gone, and the study holds its section
	gone      string // the name of that grid
	equalArea bool
	pacific   bool // the date line is in the middle of a map of the world
}

// chart is the map of a grid's water.
type chart struct {
	view.GridMap
	*grid.Volume
}

// chartSpec keeps a chart while its line moves.
type chartSpec struct {
	Volume    stage.Stage[*grid.Volume]
	EqualArea bool
}

func (s chartSpec) Compute(ctx context.Context, c *stage.Cache) (*chart, error) {
	volume, err := s.Volume.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	geometry := volume.Geometry
	geometry.X.Unit = "" // a track is on the globe, whatever the grid's projection
	return &chart{GridMap: *view.NewGridMap(&geometry, volume.Chart, s.EqualArea), Volume: volume}, nil
}

// HasTrack reports whether a recipe's section is cut from a grid along a line that can be moved.
func HasTrack(r recipe.Recipe) bool {
	t := Transect.Of(r)
	return t.File != "" && len(t.Track) > 0
}

// UseSection makes a source the whole of a recipe's section.
func UseSection(r *recipe.Recipe, source recipe.Source) {
	*Transect.In(r) = TransectTable{Source: source}
	r.Set(trackName, pacificOption, nil)
}

func chooseTrack(ctx context.Context, form *view.Form) (o trackOptions, err error) {
	if !HasTrack(form.Study.Recipe()) {
		return o, LacksTrack
	}
	source := Transect.Of(form.Study.Recipe()).Source
	o.track = source.Corners()
	o.equalArea = form.EqualArea()
	spec := chartSpec{Volume: study.VolumeStage(source), EqualArea: o.equalArea}
	o.chart, err = study.Get(ctx, form.Study, stage.Byproduct(spec))
	if err != nil && (!form.Study.Holds(source) || ctx.Err() != nil) {
		return o, err
	}
	o.gone = source.FileName()
	form.Unless(o.chart != nil && !o.chart.IsWorld(), func() {
		o.pacific = form.Switch(pacificOption, "Centre on the Pacific", crossesDateLine(o.track))
	})
	if o.chart != nil && o.chart.Time.Len() > 1 {
		steps := plotter.Range{Min: 1, Max: float64(o.chart.Time.Len())}
		option := view.Option{Name: "time", Label: "Time step", Value: o.chart.Step + 1, Range: steps}
		form.Shared(SectionSource, option, func(r *recipe.Recipe, value any) { Transect.In(r).Time, _ = value.(int) })
	}
	return o, nil
}

func crossesDateLine(track earth.Track) bool {
	for i, to := range track[1:] {
		if math.Abs(earth.WrapLongitude(to.Longitude)-earth.WrapLongitude(track[i].Longitude)) > 180 {
			return true
		}
	}
	return false
}

// seaColors are pale, so that the line stands out.
var seaColors = palette.Ramp{0xDDECF7, 0x9CC5E4, 0x5F9FD0}

func drawTrack(_ context.Context, _ view.Scene, o trackOptions) (*view.Drawing, error) {
	frame, panel := o.sea()
	line := trackLine{track: o.track, projection: frame.Projection, pacific: o.pacific}
	panel.Plotters = append(panel.Plotters, plotter.Route{
		Track: o.track, Projection: frame.Projection, Color: palette.RGB(0xD7301F),
	})
	d := view.Single("", "", panel)
	if o.chart == nil {
		d.Caption = "The section is as it was saved. To move its line, open " + o.gone + " again."
	} else {
		d.Interactions = line.interactions()
	}
	return d, nil
}

// sea returns the map of the grid's water, or of the world alone if the grid has gone.
func (o trackOptions) sea() (plots.Map, plots.Panel) {
	longitudes := plotter.Range{Min: -180, Max: 180}
	if o.pacific {
		longitudes = plotter.Range{Min: 20, Max: 380} // cut through Africa
	}
	world := plots.NewMap(longitudes, plotter.Range{Min: -90, Max: 90}, assets.Coastline(), o.equalArea)
	if o.chart == nil {
		return world, world.Panel()
	}
	m := o.chart.GridMap
	if m.IsWorld() {
		m.Map = world
	}
	floors := o.chart.Floors
	scale := &plotter.ColorScale{Range: plotter.Range{Max: min(plotter.RangeOf(floors).Max, 6000)}, Ramp: seaColors}
	panel := m.Panel(m.Numbers(floors, scale, nil))
	panel.Readout = func(x, y float64) string {
		if cell := m.At(x, y); cell >= 0 && !math.IsNaN(floors[cell]) {
			return fmt.Sprintf("water down to %s m", words.Whole(int(floors[cell])))
		}
		return "no water in the grid"
	}
	return m.Map, panel
}

// NamedLine is a line on the atlas that is worth a look.
type NamedLine struct {
	Title string
	Track [][]float64
}

// AtlasLines are offered to start from.
var AtlasLines = []NamedLine{
	{"Atlantic, 25°W", [][]float64{{-25.5, -74.5}, {-25.5, 63.5}}},
	{"Atlantic, 36°N", alongParallel(36.5, -75.5, -7.5, 4)},
	{"Pacific, 150°W", [][]float64{{-150.5, -75.5}, {-150.5, 58.5}}},
	{"Pacific, equator", alongParallel(0, 135, 278, 2)},
	{"Indian, 65°E", [][]float64{{65.5, -66.5}, {65.5, 24.5}}},
	{"Drake Passage", [][]float64{{-67, -56}, {-62, -63}}},
}

// alongParallel returns a track that keeps near to a parallel, in some legs.
func alongParallel(latitude, west, east float64, legs int) [][]float64 {
	track := slices.Repeat(earth.Track{{Latitude: latitude}}, legs+1)
	for i := range track {
		track[i].Longitude = west + (east-west)*float64(i)/float64(legs)
	}
	return recipe.TrackOf(track)
}
