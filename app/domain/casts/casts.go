// Package casts is the domain of rows that were sampled down casts: their profiles, their stations, and a cruise at a
// glance. Its figures need no label.
package casts

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	earth "ecotone/ml/earth/ocean"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// Domain is what casts add to a study.
var Domain = view.Domain{
	Domain:  study.Domain{Name: "casts"},
	Figures: []*view.Kind{cruise, profiles, stations},
	Before:  view.ExploreTab,
}

// What a study can lack for these figures.
const (
	lacksDepth    study.Lack = "no column is a depth or a pressure; give one that role"
	lacksStations study.Lack = "stations need a latitude, a longitude, and a depth; give columns those roles"
	lacksSeawater study.Lack = "a cruise needs a temperature and a salinity; give columns those roles"
)

func hasDepth(_ recipe.Recipe, sheet *study.Sheet) bool { return sheet.First(quantity.Depth) != nil }

func hasStations(r recipe.Recipe, sheet *study.Sheet) bool {
	return hasDepth(r, sheet) && sheet.First(quantity.Latitude) != nil && sheet.First(quantity.Longitude) != nil
}

// IsCruise reports whether a sheet has seawater at stations.
func IsCruise(r recipe.Recipe, sheet *study.Sheet) bool {
	return hasStations(r, sheet) && ocean.IsSeawater(sheet)
}

// survey is the casts of an explorer's sheet, with the selection.
type survey struct {
	*view.Explorer
	casts  []earth.Cast
	name   func(earth.Cast) string
	picked []bool // by row; nil if there is no selection
	lit    []bool // by cast: whether a row of it is picked
}

func newSurvey(ctx context.Context, scene view.Scene, e *view.Explorer) (*survey, error) {
	s := &survey{Explorer: e, picked: scene.Selection.In(e.Sheet)}
	if err := s.findCasts(ctx, scene.Study); err != nil {
		return nil, err
	}
	isPicked := func(row int) bool { return s.picked != nil && s.picked[row] }
	s.lit = view.Where(len(s.casts), func(i int) bool { return slices.ContainsFunc(s.casts[i].Rows, isPicked) })
	return s, nil
}

// findCasts takes a table with no positions to have a cast for each station, or to be one cast.
func (s *survey) findCasts(ctx context.Context, of *study.Study) error {
	if ocean.IsSection(s.Sheet) {
		found, err := ocean.CastsOf(ctx, of)
		if err != nil {
			return err
		}
		s.casts = found.Casts
		s.name = found.Name
		return nil
	}
	depths, _, err := s.Sheet.Quantity(ctx, quantity.Quantity{Role: quantity.Depth})
	if err != nil {
		return err
	}
	samples := earth.Samples{Latitude: make([]float64, len(depths)), Depth: depths}
	s.name = func(earth.Cast) string { return "" }
	if station := s.Sheet.First(quantity.Station); station != nil {
		samples.Station, _ = station.Categories()
		s.name = func(c earth.Cast) string { return station.Text(c.Rows[0]) }
	}
	s.casts = earth.Gather(samples).Casts
	return nil
}

// mostTraced is how many selected casts get a line and are named.
const mostTraced = 12

// traced returns the selected casts, if they are few.
func (s *survey) traced() (casts []earth.Cast) {
	if view.CountOf(s.lit) > mostTraced {
		return nil
	}
	for i, c := range s.casts {
		if s.lit[i] {
			casts = append(casts, c)
		}
	}
	return casts
}

func (s *survey) caption() string {
	caption := words.Count(s.Sheet.Rows, "sample") + " in " + words.Count(len(s.casts), "cast") + "."
	if named := slices.Compact(names.Of(s.traced(), s.name)); len(named) > 0 && named[0] != "" {
		caption += " Selected: station " + words.List(named) + "."
	}
	return caption
}

// panel returns a cloud with a line down each selected cast, and if joined is set a faint one down every other.
func (s *survey) panel(c *view.Cloud, colors *view.Coloring, joined bool) plots.Panel {
	p := c.Panel(colors, s.picked)
	if joined {
		faint := through(c, s.casts)
		faint.Color = palette.Faint
		faint.Width = 1
		p.Plotters = append([]plot.Plotter{faint}, p.Plotters...)
	}
	if traced := s.traced(); traced != nil {
		p.Plotters = append(p.Plotters, through(c, traced))
	}
	return p
}

// through returns a line down each cast, which passes over the samples that lack a value.
func through(c *view.Cloud, casts []earth.Cast) plotter.Line {
	line := plotter.Line{Color: palette.Ink, Width: 1.3}
	for _, cast := range casts {
		for _, row := range cast.Rows {
			if x, y := c.X.Values[row], c.Y.Values[row]; !math.IsNaN(x + y) {
				line.X = append(line.X, x)
				line.Y = append(line.Y, y)
			}
		}
		line.X = append(line.X, math.NaN())
		line.Y = append(line.Y, math.NaN())
	}
	return line
}
