package study

import (
	"context"

	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/explain"
	"ecotone/ml/trust"
)

// Axes says over what a decision map is drawn: the best plane, or else two columns.
type Axes struct {
	Best       bool
	Across, Up int
	// After, if it is not nil, is the model whose steps make the columns. Otherwise they are features.
	After *Model
}

// BestPlane returns the plane on which the classes lie most apart. An idle study works it out too.
func (s *Study) BestPlane(ctx context.Context) (*explain.Plane, error) {
	return Get(ctx, s, s.bestPlaneStage())
}

func (s *Study) bestPlaneStage() stage.Stage[*explain.Plane] {
	return stage.Byproduct(bestPlaneSpec{Rows: s.rows})
}

type bestPlaneSpec struct{ Rows stage.Stage[*Rows] }

func (b bestPlaneSpec) Compute(ctx context.Context, c *stage.Cache) (*explain.Plane, error) {
	rows, err := b.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	return explain.BestPlane(ctx, rows.Data, rows.Filled)
}

// Surface is a model's answers over two axes, with the other features taken from the rows nearby.
type Surface struct {
	*explain.Surface
	// Familiarity tells the points of the plane that are far from every row. It is nil if that cannot be judged.
	Familiarity *trust.Familiarity
}

// Surface returns a model's surface. An idle study works it out too, once the model is fitted.
func (s *Study) Surface(ctx context.Context, m *Model, axes Axes) (*Surface, error) {
	spec := latticeSpec{Rows: s.rows, Across: axes.Across, Up: axes.Up}
	switch {
	case axes.Best:
		spec.Plane = s.bestPlaneStage()
	case axes.After != nil:
		spec.After = s.preparedStage(axes.After.Candidate.Pipeline.Steps)
	}
	surface := surfaceSpec{Lattice: stage.Byproduct(spec), Fit: s.fitStage(m.Candidate.Pipeline)}
	return Get(ctx, s, stage.Byproduct(surface))
}

type surfaceSpec struct {
	Lattice stage.Stage[*lattice]
	Fit     stage.Stage[*ml.Fitted]
}

func (s surfaceSpec) Compute(ctx context.Context, c *stage.Cache) (*Surface, error) {
	l, err := s.Lattice.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	fitted, err := s.Fit.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	surface, err := explain.NewSurface(ctx, fitted, l.Lattice)
	return &Surface{Surface: surface, Familiarity: l.familiarity}, err
}

// lattice is the part of a surface that all models share.
type lattice struct {
	*explain.Lattice
	familiarity *trust.Familiarity
}

type latticeSpec struct {
	Rows       stage.Stage[*Rows]
	Plane      stage.Stage[*explain.Plane] // set for the best plane
	After      stage.Stage[*ml.Prepared]   // set for the columns that steps make
	Across, Up int
}

func (s latticeSpec) Compute(ctx context.Context, c *stage.Cache) (*lattice, error) {
	rows, err := s.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	xs, ys, features, err := s.place(ctx, c, rows.Data.X)
	if err != nil {
		return nil, err
	}
	nodes, err := explain.NewLattice(ctx, rows.Data, xs, ys, features)
	if err != nil {
		return nil, err
	}
	points := ml.Dataset{X: ml.Matrix{Cols: 2}, Schema: ml.Numbers("x", "y"), Classes: rows.Data.Classes}
	for row, class := range rows.Data.Y {
		if point := []float64{xs[row], ys[row]}; ml.Finite(point) {
			points.X.Data = append(points.X.Data, point...)
			points.X.Rows++
			points.Y = append(points.Y, class)
		}
	}
	familiarity, _ := trust.NewFamiliarity(ctx, points, nil, nil, 1) // it fails with too few rows
	return &lattice{Lattice: nodes, familiarity: familiarity}, ctx.Err()
}

// place returns where the rows lie, and the columns of the axes if those are features.
func (s latticeSpec) place(
	ctx context.Context, c *stage.Cache, x ml.Matrix,
) (xs, ys []float64, features []int, err error) {
	switch {
	case s.Plane.IsSet():
		plane, err := s.Plane.Get(ctx, c)
		if err != nil {
			return nil, nil, nil, err
		}
		return plane.Xs, plane.Ys, nil, nil
	case s.After.IsSet():
		prepared, err := s.After.Get(ctx, c)
		if err != nil {
			return nil, nil, nil, err
		}
		x = prepared.Output.X.Slice(0, x.Rows) // without any rows that a step has added
	default:
		features = []int{s.Across, s.Up}
	}
	return x.Column(s.Across), x.Column(s.Up), features, nil
}

// Answered is a model's classes for a sample of the training rows.
type Answered struct {
	Rows    []int
	Classes []int32
}

// Answered returns them. An idle study works them out too, once the model is fitted.
func (s *Study) Answered(ctx context.Context, m *Model) (*Answered, error) {
	return Get(ctx, s, stage.Byproduct(answeredSpec{Rows: s.rows, Fit: s.fitStage(m.Candidate.Pipeline)}))
}

type answeredSpec struct {
	Rows stage.Stage[*Rows]
	Fit  stage.Stage[*ml.Fitted]
}

func (s answeredSpec) Compute(ctx context.Context, c *stage.Cache) (*Answered, error) {
	const mostRows, mostValues = 10_000, 1_000_000
	rows, err := s.Rows.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	fitted, err := s.Fit.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	x := rows.Data.X
	sample := explain.SampleRows(x.Rows, min(mostRows, max(mostValues/x.Cols, 200)))
	prediction, err := fitted.Predict(ctx, x.Take(sample))
	return &Answered{Rows: sample, Classes: prediction.Class}, err
}
