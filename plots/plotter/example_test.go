package plotter_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"ecotone/ml/earth"
	"ecotone/ml/shape"
	"ecotone/ml/stats"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// newPlot returns a stock plot with both axes from 0 to 10.
func newPlot(title string) *plot.Plot {
	p := plot.New()
	p.Title.Text = title
	p.X.Min, p.X.Max = 0, 10
	p.Y.Min, p.Y.Max = 0, 10
	return p
}

func save(p *plot.Plot, name string) {
	if err := p.Save(7*vg.Centimeter, 6*vg.Centimeter, name); err != nil {
		log.Fatal(err)
	}
}

// each turns a function of one point into a function of many, as the layers take.
func each[T any](at func(x, y float64) T) func(context.Context, []float64, []float64) ([]T, error) {
	return func(_ context.Context, xs, ys []float64) ([]T, error) {
		answers := make([]T, len(xs))
		for i, x := range xs {
			answers[i] = at(x, ys[i])
		}
		return answers, nil
	}
}

// threeClasses is a disc and the two sides of a wave.
var threeClasses = plotter.Regions{
	Colors: palette.ClassColors(3),
	Classify: each(func(x, y float64) int32 {
		switch {
		case math.Hypot(x-3, y-7) < 2:
			return 0
		case y > 4+math.Sin(x):
			return 1
		}
		return 2
	}),
}

// hill is a field that is unknown in one corner.
func hill(x float64) func(y float64) float64 {
	return func(y float64) float64 {
		if x > 8 && y < 3 {
			return math.NaN()
		}
		return 10 - math.Hypot(x-4, y-6)
	}
}

// island is a closed ring of places.
var island = [][]earth.Place{{
	{Longitude: 1, Latitude: 2}, {Longitude: 8, Latitude: 1}, {Longitude: 6, Latitude: 5},
	{Longitude: 9, Latitude: 9}, {Longitude: 3, Latitude: 7}, {Longitude: 1, Latitude: 2},
}}

func islandRings() [][]earth.Place { return island }

var islandCoast = earth.Coast{Coarse: islandRings, Fine: islandRings}

func ExampleRegions() {
	p := newPlot("Regions")
	p.Add(plotter.Regions{
		Colors: palette.ClassColors(2),
		Pale:   true,
		Classify: func(_ context.Context, xs, ys []float64) ([]int32, error) {
			classes := make([]int32, len(xs))
			for i, x := range xs {
				if ys[i] > 5+3*math.Sin(x) {
					classes[i] = 1
				}
			}
			return classes, nil
		},
	})
	save(p, "regions.png")
}

func ExamplePoints() {
	random := rand.New(rand.NewPCG(1, 2))
	points := plotter.Points{Colors: palette.ClassColors(3)}
	for i := range 30_000 {
		class := i % 3
		points.X = append(points.X, math.Pow(10, float64(class)+0.3*random.NormFloat64()))
		points.Y = append(points.Y, float64(class*class)+random.NormFloat64())
		points.Class = append(points.Class, int32(class))
	}
	p := plot.New()
	p.Title.Text = "Points"
	p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, plot.LogTicks{Prec: -1}
	p.Add(points)
	save(p, "points.png")
}

func ExampleField() {
	p := newPlot("Field")
	scale := &plotter.ColorScale{Range: plotter.Range{Min: 2, Max: 10}, Ramp: palette.Viridis}
	p.Add(plotter.Field{Column: hill, Scale: scale})
	save(p, "field.png")
}

func ExampleContours() {
	p := newPlot("Contours")
	p.Add(plotter.Contours{Column: hill, Color: palette.Ink})
	save(p, "contours.png")
}

// The lines are traced once, and can be drawn in any number of plots.
func ExampleIsolines() {
	p := newPlot("Isolines")
	scale := &plotter.ColorScale{Ramp: palette.Haline, Levels: []float64{3, 4, 5, 7, 9}}
	nodes := floats.Span(make([]float64, 41), 0, 10)
	lines := plotter.NewMesh(nodes, nodes, hill).Trace(scale.Levels)
	p.Add(plotter.Field{Column: hill, Scale: scale}, plotter.Isolines{Lines: lines, OverField: true})
	save(p, "isolines.png")
}

func ExampleHatch() {
	p := newPlot("Hatch")
	p.Add(plotter.Hatch{Pattern: plotter.Stripes, Where: each(func(x, y float64) bool { return x+y < 8 })})
	p.Add(plotter.Hatch{Pattern: plotter.Stipple, Where: each(func(x, _ float64) bool { return x > 6 })})
	save(p, "hatch.png")
}

// Painted together, the hatching is light on the dark classes and dark on the light one.
func ExampleLayers() {
	p := newPlot("Layers")
	dots := plotter.Hatch{Pattern: plotter.Stipple, Where: each(func(x, _ float64) bool { return x < 4 })}
	p.Add(plotter.Layers{threeClasses, dots})
	save(p, "layers.png")
}

func ExampleFade() {
	p := newPlot("Fade")
	confidence := each(func(x, _ float64) float64 { return 1 - x/14 })
	p.Add(threeClasses, plotter.Fade(confidence))
	save(p, "fade.png")
}

func ExampleVeil() {
	p := newPlot("Veil")
	p.Add(threeClasses, plotter.Veil{}, plotter.Points{X: []float64{2, 3, 7}, Y: []float64{7, 8, 2}})
	save(p, "veil.png")
}

func ExampleFloor() {
	p := newPlot("Floor")
	p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	p.Add(plotter.Floor(func(x float64) float64 { return 9 - 6*math.Exp(-(x-6)*(x-6)) }))
	save(p, "floor.png")
}

func ExampleStations() {
	p := newPlot("Stations")
	p.Title.Padding = 6
	p.Add(plotter.Stations{0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9})
	save(p, "stations.png")
}

func ExampleStationNames() {
	p := newPlot("StationNames")
	p.Title.Padding = 14
	at := []float64{1, 1.1, 3, 6, 9}
	p.Add(plotter.Stations(at), plotter.StationNames{X: at, Names: []string{"41", "42", "43", "44b", "45"}})
	save(p, "stationnames.png")
}

func ExampleGridCells() {
	var places []earth.Place
	cells := plotter.GridCells{Colors: palette.ClassColors(3)}
	for north := range 10 {
		for east := range 10 - north {
			places = append(places, earth.Place{Latitude: float64(north) + 0.5, Longitude: float64(east) + 0.5})
			cells.Class = append(cells.Class, int32((north+east/2)%3))
		}
	}
	cells.Grid = earth.FindGrid(places)
	p := newPlot("GridCells")
	p.Add(cells)
	save(p, "gridcells.png")
}

func ExampleLand() {
	p := newPlot("Land")
	p.Add(plotter.Land{Coast: islandCoast, Color: palette.RGB(0xA9A49B)})
	save(p, "land.png")
}

func ExampleCoastline() {
	p := newPlot("Coastline")
	p.Add(plotter.Coastline{Coast: islandCoast})
	save(p, "coastline.png")
}

func ExampleGraticule() {
	p := newPlot("Graticule")
	p.HideAxes()
	p.X.Min, p.X.Max = -200, 200
	p.Y.Min, p.Y.Max = -120, 100
	p.Add(plotter.Graticule{
		Projection: earth.Projection{EqualArea: true},
		Longitudes: plot.ConstantTicks{{Value: -90, Label: "90°W"}, {Value: 0, Label: "0°"}, {Value: 90, Label: "90°E"}},
		Latitudes:  plot.ConstantTicks{{Value: -60, Label: "60°S"}, {Value: 0, Label: "0°"}, {Value: 60, Label: "60°N"}},
	})
	save(p, "graticule.png")
}

func ExampleRoute() {
	p := newPlot("Route")
	track := earth.Track{{Latitude: 1, Longitude: 2}, {Latitude: 6, Longitude: 4}, {Latitude: 8, Longitude: 9}}
	p.Add(plotter.Route{Track: track, Color: palette.RGB(0xD7301F)})
	save(p, "route.png")
}

func ExampleCells() {
	values := [][]float64{{9, 1, math.NaN()}, {2, 7, 1}, {math.NaN(), 4, 6}}
	p := plot.New()
	p.Title.Text = "Cells"
	p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	p.Add(plotter.Cells{
		Values: values,
		Scale:  &plotter.ColorScale{Range: plotter.Range{Max: 10}, Ramp: palette.Blues},
		Label:  func(row, column int) string { return fmt.Sprint(values[row][column]) },
	})
	save(p, "cells.png")
}

func ExampleLine() {
	p := newPlot("Line")
	p.Add(plotter.Line{
		X:     []float64{1, 2, 3, 4, 5, 7, 12},
		Y:     []float64{2, 6, 5, math.NaN(), 3, 8, 6},
		Color: palette.SeriesColor(0),
		Dots:  true,
	})
	p.X.Max = 10
	save(p, "line.png")
}

func ExampleFunction() {
	p := newPlot("Function")
	p.Add(plotter.Function{Of: func(x float64) float64 { return 3 * math.Sqrt(x-2) }, Line: plotter.Line{Dashed: true}})
	save(p, "function.png")
}

func ExampleBand() {
	p := newPlot("Band")
	p.Add(plotter.Band{
		X:     []float64{0, 2, 4, 5, 6, 10},
		Low:   []float64{1, 3, 2, math.NaN(), 4, 7},
		High:  []float64{4, 7, 8, 8, 9, 8},
		Color: palette.SeriesColor(0),
	})
	save(p, "band.png")
}

func ExampleBar() {
	p := newPlot("Bar")
	for i, length := range []float64{8, 5, 2} {
		slot := plotter.Range{Min: 1 + 3*float64(i), Max: 3 + 3*float64(i)}
		label := fmt.Sprint(length)
		p.Add(plotter.Bar{X: plotter.Range{Max: length}, Y: slot, Color: palette.SeriesColor(i), Label: label})
	}
	save(p, "bar.png")
}

func ExampleBox() {
	p := plot.New()
	p.Title.Text = "Box"
	for i, values := range [][]float64{{1, 4, 5, 5, 6, 7, 8, 15}, {2, 3, 4, 6, 9, 10}} {
		p.Add(plotter.Box{X: float64(i), Summary: stats.NewSample(values).Box(), Color: palette.SeriesColor(i)})
	}
	save(p, "box.png")
}

func ExampleGrid() {
	p := newPlot("Grid")
	p.Add(plotter.Grid{})
	save(p, "grid.png")
}

func ExampleGuide() {
	p := newPlot("Guide")
	p.Add(plotter.Guide{X: 7, Color: palette.SeriesColor(1)})
	save(p, "guide.png")
}

func ExampleOutline() {
	p := newPlot("Outline")
	p.Add(plotter.Outline{Corners: shape.Polygon{{1, 1}, {9, 3}, {6, 9}, {2, 7}}, Color: palette.SeriesColor(2)})
	save(p, "outline.png")
}

func ExampleTree() {
	p := plot.New()
	p.HideAxes()
	p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	p.Add(plotter.NewTree(&plotter.Branch{
		Lines: []string{"x ≤ 3", "20 rows"},
		Yes:   &plotter.Branch{Lines: []string{"A", "12 rows"}, Color: palette.SeriesColor(0)},
		No:    &plotter.Branch{Lines: []string{"B", "8 rows"}, Color: palette.SeriesColor(1)},
	}))
	save(p, "tree.png")
}

// A Canvas gives the plotters a theme, a context, and a place for their errors.
func ExampleCanvas() {
	p := newPlot("")
	p.Add(plotter.Regions{Classify: func(context.Context, []float64, []float64) ([]int32, error) {
		return nil, errors.New("no model")
	}})
	canvas := &plotter.Canvas{
		Canvas:  vgimg.New(200, 200),
		Style:   plotter.Style{Theme: palette.Dark, Em: 10, DPI: vgimg.DefaultDPI},
		Context: context.Background(),
	}
	p.Draw(draw.NewCanvas(canvas, 200, 200))
	fmt.Println(canvas.Err)
	// Output: no model
}
