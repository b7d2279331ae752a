package plotter

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml/mltest"
)

func TestAMeshTracesWholeLines(t *testing.T) {
	nodes := floats.Span(make([]float64, 60), -3, 3)
	cone := func(x float64) func(float64) float64 { return func(y float64) float64 { return math.Hypot(x, y) } }
	lines := NewMesh(nodes, nodes, cone).Trace([]float64{2, 3.5})
	if len(lines[0].Paths) != 1 || len(lines[1].Paths) != 4 {
		t.Fatalf("got %d and %d paths, for a ring and four corners", len(lines[0].Paths), len(lines[1].Paths))
	}
	ring, length := lines[0].Paths[0], 0.0
	for i, p := range ring[1:] {
		length += math.Hypot(p.X-ring[i].X, p.Y-ring[i].Y)
		mltest.Near(t, 0.002, []float64{math.Hypot(p.X, p.Y)}, 2)
	}
	mltest.Near(t, 0.01, []float64{length}, 4*math.Pi)
}

func TestAreaLevelsResolveAUniformDeepLayer(t *testing.T) {
	// Four fifths of the area lie between 34.7 and 35, and the rest reaches 37.
	values := slices.Concat(floats.Span(make([]float64, 800), 34.7, 35), floats.Span(make([]float64, 200), 35, 37))
	levels := AreaLevels(values, 18)
	deep, _ := slices.BinarySearch(levels, 35)
	if !slices.IsSorted(levels) || deep < 7 || len(levels)-deep < 7 {
		t.Errorf("got %v", levels)
	}
	for _, level := range levels {
		if len(LevelLabel(level)) > len("34.75") {
			t.Errorf("%v is not round", level)
		}
	}
	if levels := AreaLevels([]float64{1, 1, math.NaN()}, 18); levels != nil {
		t.Errorf("a constant has the levels %v", levels)
	}
}

func TestAStretchedScaleIsItsOwnInverse(t *testing.T) {
	s := Scale{Invert: true, Stretch: 1000}
	mltest.Near(t, 1e-12, []float64{s.Normalize(0, 5000, 1000)}, 0.5)
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		lo, share := 3000*random.Float64()-500, random.Float64()
		hi := lo + 1 + 3000*random.Float64()
		mltest.Near(t, 1e-9, []float64{s.Normalize(lo, hi, s.Value(lo, hi, share))}, share)
	}
}
