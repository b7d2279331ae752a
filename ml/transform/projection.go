package transform

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/internal/moments"
	"ecotone/ml/names"
)

// PCA projects centred rows onto the eigenvectors of their covariance.
var PCA = projecting(ml.Declaration{
	Name:  "pca",
	Title: "Principal components",
	Help:  "Replaces correlated features by a few that hold most of their variance. Scale the features first.",
}, "PC", withinFeatures, func(ctx context.Context, d ml.Dataset, count int) ([]float64, moments.Axes, error) {
	whole, err := moments.Whole(ctx, d.X)
	if err != nil {
		return nil, moments.Axes{}, err
	}
	axes, err := whole.Principal(ctx, count)
	return whole.Centre(), axes, err
})

// LDA projects centred rows onto Fisher's discriminants, with variance 1 within the classes.
var LDA = projecting(ml.Declaration{
	Name:  "lda",
	Title: "Linear discriminants",
	Help:  "Replaces the features by the directions that best separate the classes, at most one fewer than there are classes.",
}, "LD", withinClasses, func(ctx context.Context, d ml.Dataset, _ int) ([]float64, moments.Axes, error) {
	classes, err := moments.ByClass(ctx, d)
	if err != nil {
		return nil, moments.Axes{}, err
	}
	axes, err := classes.Discriminants(ctx)
	return classes.Centre(), axes, err
})

func withinFeatures(shape ml.Shape, v ml.Values) error {
	if n := v.Int("components"); n > shape.Features {
		return fmt.Errorf("components is %d, but can be at most the number of features, %d", n, shape.Features)
	}
	return nil
}

func withinClasses(shape ml.Shape, v ml.Values) error {
	if n := v.Int("components"); n >= shape.Classes && shape.Classes <= shape.Features {
		return fmt.Errorf("components is %d, but %d classes give at most %d", n, shape.Classes, shape.Classes-1)
	}
	return withinFeatures(shape, v)
}

// projecting declares a step that projects its columns onto the leading axes of those that find returns.
// Find need not return more than count of them.
func projecting(decl ml.Declaration, prefix string, check func(ml.Shape, ml.Values) error,
	find func(ctx context.Context, d ml.Dataset, count int) (centre []float64, axes moments.Axes, err error),
) *ml.StepKind {
	decl.Params = []ml.Param{
		{Name: "components", Title: "Components", Type: ml.Int, Unset: "all", Min: 1, Max: 10000,
			Help: "How many components to keep."},
		{Name: "keep", Title: "Keep the inputs", Type: ml.Bool, Default: false,
			Help: "Keep the input columns too, ahead of the components."},
	}
	fit := func(ctx context.Context, d ml.Dataset, columns []int, variants []ml.Values) ([]ml.Transformer, error) {
		features := d.X.Cols
		d.X = takeColumns(d.X, columns)
		all, count := min(d.X.Rows, d.X.Cols), 0
		for _, v := range variants {
			if v.Has("components") {
				count = max(count, v.Int("components"))
			} else {
				count = max(count, all)
			}
		}
		centre, axes, err := find(ctx, d, count)
		if err != nil {
			return nil, err
		}
		if total := floats.Sum(axes.Variances); total > 0 {
			floats.Scale(1/total, axes.Variances)
		}
		fitted := make([]ml.Transformer, len(variants))
		for i, v := range variants {
			p := &Projection{Columns: columns, Centre: centre, Axes: axes.Directions, Explained: axes.Variances, Keep: v.Bool("keep"), prefix: prefix}
			if v.Has("components") {
				p.Axes = p.Axes.Slice(0, v.Int("components"))
			} else {
				p.Axes = p.Axes.Slice(0, min(all, p.Axes.Rows))
			}
			if err := p.Restore(features); err != nil {
				return nil, err
			}
			fitted[i] = p
		}
		return fitted, nil
	}
	return &ml.StepKind{
		Declaration: decl, Swept: []string{"components", "keep"}, Check: check, Fit: fit,
		Blank: func() ml.Transformer { return &Projection{prefix: prefix} },
	}
}

// isAll reports whether distinct columns are all the features, in order.
func isAll(columns []int, features int) bool {
	return len(columns) == features && slices.IsSorted(columns)
}

// takeColumns returns the given columns of x, which is x itself if they are all of them in order.
func takeColumns(x ml.Matrix, columns []int) ml.Matrix {
	if isAll(columns, x.Cols) {
		return x
	}
	out := ml.NewMatrix(x.Rows, len(columns))
	copyColumns(out, x, columns)
	return out
}

// copyColumns copies the given columns of x to the first columns of dst.
func copyColumns(dst, x ml.Matrix, columns []int) {
	for i := range x.Rows {
		to, from := dst.Data[i*dst.Cols:][:len(columns)], x.Data[i*x.Cols:][:x.Cols]
		for k, j := range columns {
			to[k] = from[j]
		}
	}
}

// Projection is a fitted [PCA] or [LDA]. Its output is the columns that pass
// through, in their order, and then the components.
type Projection struct {
	Columns   []int     `cbor:"Columns"`   // the inputs
	Centre    []float64 `cbor:"Centre"`    // the mean of each input
	Axes      ml.Matrix `cbor:"Axes"`      // kept components × len(Columns)
	Explained []float64 `cbor:"Explained"` // each component's share of variance (LDA: between classes), kept or not
	Keep      bool      `cbor:"Keep"`      // whether the inputs pass through, as other columns do

	prefix  string         // of the components' names
	through []int          // the columns that pass through
	factor  moments.Padded // Axes, as the right factor of a product
}

// Apply implements [ml.Transformer].
func (p *Projection) Apply(x ml.Matrix) ml.Matrix {
	out := ml.NewMatrix(x.Rows, len(p.through)+p.Axes.Rows)
	if len(p.through) > 0 {
		copyColumns(out, x, p.through)
	}
	const block = 64
	centred := ml.NewMatrix(min(block, x.Rows), len(p.Columns))
	components := moments.NewPadded(centred.Rows, p.Axes.Rows)
	for lo := 0; lo < x.Rows; lo += block {
		hi := min(lo+block, x.Rows)
		inputs := x.Slice(lo, hi)
		if !isAll(p.Columns, x.Cols) {
			copyColumns(centred, inputs, p.Columns)
			inputs = centred.Slice(0, hi-lo)
		}
		moments.Subtract(centred, inputs, p.Centre)
		kernel.Product(components.Slice(0, hi-lo), moments.Padded{}, moments.Left(centred.Slice(0, hi-lo)), p.factor)
		for i := range hi - lo {
			copy(out.Data[(lo+i)*out.Cols+len(p.through):], components.Data[i*components.Stride:][:components.Cols])
		}
	}
	return out
}

// Names implements [ml.Transformer]. If a name is taken, the components become PC1_2, PC2_2 and so on.
func (p *Projection) Names(in []string) []string {
	var out []string
	for _, j := range p.through {
		out = append(out, in[j])
	}
	made := make([]string, p.Axes.Rows)
	for suffix, try := "", 2; ; suffix, try = "_"+strconv.Itoa(try), try+1 {
		for i := range made {
			made[i] = p.prefix + strconv.Itoa(i+1) + suffix
		}
		if !slices.ContainsFunc(made, names.PlacesOf(out).Has) {
			return append(out, made...)
		}
	}
}

// Leads implements [ml.Nested].
func (p *Projection) Leads(other ml.Transformer) bool {
	wider, ok := other.(*Projection)
	return ok && slices.Equal(p.through, wider.through) && p.Axes.Rows <= wider.Axes.Rows
}

// Source implements [ml.Rearranger].
func (p *Projection) Source(column int) (int, bool) {
	if column >= len(p.through) {
		return 0, false
	}
	return p.through[column], true
}

// Restore implements [ml.Transformer].
func (p *Projection) Restore(features int) error {
	chosen, err := markColumns(p.Columns, features)
	if err != nil {
		return err
	}
	if p.Axes.Rows < 1 || p.Axes.Rows > len(p.Explained) || len(p.Centre) != len(p.Columns) || !ml.Finite(p.Centre) || !ml.Finite(p.Explained) {
		return errors.New("a projection does not match its columns")
	}
	p.through = nil
	for j, taken := range chosen {
		if p.Keep || !taken {
			p.through = append(p.through, j)
		}
	}
	if err := p.Axes.Validate(p.Axes.Rows, len(p.Columns)); err != nil {
		return err
	}
	p.factor = moments.Right(p.Axes)
	return nil
}

// markColumns checks a step's stored columns, and returns whether each feature is one of them.
func markColumns(columns []int, features int) ([]bool, error) {
	if len(columns) == 0 {
		return nil, errors.New("a step has no columns")
	}
	chosen := make([]bool, features)
	for _, j := range columns {
		if j < 0 || j >= features || chosen[j] {
			return nil, errors.New("a step's columns do not match its features")
		}
		chosen[j] = true
	}
	return chosen, nil
}
