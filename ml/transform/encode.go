package transform

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"ecotone/ml"
)

// Encode replaces each category with an indicator for each of its levels, after the columns that are numbers.
// A level that has no indicator, such as one never seen before, gives 0 in all.
var Encode = &ml.StepKind{
	Declaration: ml.Declaration{
		Name:  "encode",
		Title: "Encode text",
		Help:  "Replaces a column of text with a column of 0 and 1 for each of its values. It is added where it is needed.",
		Params: []ml.Param{
			{Name: "levels", Title: "Values kept", Type: ml.Int, Default: 50, Min: 1, Max: 1000,
				Help: "How many of a column's most common values get a column."},
		},
	},
	Takes:     []ml.VariableType{ml.Category},
	TakesGaps: true,
	Fit: func(ctx context.Context, d ml.Dataset, columns []int, variants []ml.Values) ([]ml.Transformer, error) {
		e := new(encoder)
		for j, v := range d.Schema {
			if !slices.Contains(columns, j) {
				e.Kept = append(e.Kept, j)
				continue
			}
			levels := byFrequency(v, d.X.Column(j))
			levels = levels[:min(len(levels), variants[0].Int("levels"))]
			slices.Sort(levels)
			for _, level := range levels {
				e.Indicators = append(e.Indicators, indicator{Column: j, Level: level, Text: v.Levels[level]})
			}
		}
		return []ml.Transformer{e}, ctx.Err()
	},
	Blank: func() ml.Transformer { return new(encoder) },
}

// byFrequency returns the levels of a category that occur among the values, the most common first.
func byFrequency(v ml.Variable, values []float64) []int {
	counts := make([]int, len(v.Levels))
	for _, value := range values {
		if value >= 0 {
			counts[int(value)]++
		}
	}
	var levels []int
	for level, n := range counts {
		if n > 0 {
			levels = append(levels, level)
		}
	}
	slices.SortStableFunc(levels, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	return levels
}

type encoder struct {
	Kept       []int       `cbor:"Kept"` // the input columns that pass through
	Indicators []indicator `cbor:"Indicators"`
}

// indicator is 1 where an input column has one level.
type indicator struct {
	Column int    `cbor:"Column"`
	Level  int    `cbor:"Level"`
	Text   string `cbor:"Text"`
}

func (e *encoder) Apply(x ml.Matrix) ml.Matrix {
	out := ml.NewMatrix(x.Rows, len(e.Kept)+len(e.Indicators))
	for i := range x.Rows {
		in, row := x.Row(i), out.Row(i)
		for k, j := range e.Kept {
			row[k] = in[j]
		}
		for k, ind := range e.Indicators {
			if value := in[ind.Column]; math.IsNaN(value) {
				row[len(e.Kept)+k] = value
			} else if int(value) == ind.Level {
				row[len(e.Kept)+k] = 1
			}
		}
	}
	return out
}

func (e *encoder) Names(in []string) []string {
	var names []string
	for _, j := range e.Kept {
		names = append(names, in[j])
	}
	for _, ind := range e.Indicators {
		names = append(names, in[ind.Column]+" is "+ind.Text)
	}
	return names
}

func (e *encoder) Source(column int) (int, bool) {
	if column >= len(e.Kept) {
		return 0, false
	}
	return e.Kept[column], true
}

func (e *encoder) Restore(features int) error {
	columns := slices.Clone(e.Kept)
	for _, ind := range e.Indicators {
		columns = append(columns, ind.Column)
	}
	if !areColumns(columns, features) {
		return errors.New("an encode step does not match its features")
	}
	return nil
}
