package transform

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/internal/order"
	"ecotone/ml/parallel"
)

// tally is some values, each with its share of the whole sample.
type tally struct{ values, shares []float64 }

// sample is the values that one λ is fitted to. Measurements repeat, so its
// parts are far shorter than the columns that they stand for.
type sample struct {
	parts   []tally
	lo, hi  float64
	meanLog float64 // of sign(x)·log(1 + |x|)
}

// partValues is about how many values are tallied together.
const partValues = 1 << 16

var partBuffers = sync.Pool{New: func() any { return new([]float64) }}

func newSample(ctx context.Context, x ml.Matrix, columns []int) (*sample, error) {
	rows := max(1, partValues/len(columns))
	s := &sample{parts: make([]tally, (x.Rows+rows-1)/rows), lo: math.Inf(1), hi: math.Inf(-1)}
	logs, share := make([]float64, len(s.parts)), 1/float64(x.Rows*len(columns))
	err := parallel.Blocks(ctx, x.Rows, rows, func(lo, hi int) error {
		buffer, _ := partBuffers.Get().(*[]float64)
		defer partBuffers.Put(buffer)
		size := (hi - lo) * len(columns)
		*buffer = slices.Grow((*buffer)[:0], size)[:size]
		copyColumns(ml.Matrix{Rows: hi - lo, Cols: len(columns), Data: *buffer}, x.Slice(lo, hi), columns)
		var part tally
		part.values, part.shares = order.Tally(*buffer)
		floats.Scale(share, part.shares)
		for i, v := range part.values {
			logs[lo/rows] += part.shares[i] * math.Copysign(math.Log1p(math.Abs(v)), v)
		}
		s.parts[lo/rows] = part
		return nil
	})
	if err != nil {
		return nil, err
	}
	for p, part := range s.parts {
		s.lo, s.hi = min(s.lo, floats.Min(part.values)), max(s.hi, floats.Max(part.values))
		s.meanLog += logs[p]
	}
	return s, nil
}

// pivot returns the middle of values of one sign, and 0 for values of both.
func (s *sample) pivot() float64 {
	if s.lo < 0 && s.hi > 0 {
		return 0
	}
	return s.meanLog
}

// measure returns the mean and the variance of the values on the curve for λ.
func (s *sample) measure(ctx context.Context, lambda float64) (mean, variance float64) {
	c := newCurve(lambda, s.pivot())
	if len(s.parts) > 1 || len(s.parts[0].values) >= tableEntries {
		c.tabulate()
	}
	var buffer [512]float64
	var square float64
	for _, part := range s.parts {
		for lo := 0; lo < len(part.values) && ctx.Err() == nil; lo += len(buffer) {
			curved := buffer[:copy(buffer[:], part.values[lo:])]
			c.apply(curved, 1, math.Inf(1))
			for i, v := range curved {
				weighted := part.shares[lo+i] * v
				mean, square = mean+weighted, square+weighted*v
			}
		}
	}
	return mean, max(square-mean*mean, 0)
}

// likeliest returns the λ under which the values are most likely to be normal (Yeo and Johnson 2000).
func (s *sample) likeliest(ctx context.Context) float64 {
	// As in SciPy, λ is bounded so that values 20 times the largest can still be squared.
	limit := 336.35 / math.Log1p(20*min(max(s.hi, -s.lo, 1e-100), 1e300))
	lo, hi := -limit, limit
	switch {
	case s.hi <= 0:
		lo, hi = 2-limit, 2+limit
	case s.lo < 0:
		lo, hi = min(2-limit, 1), max(limit, 1)
	}
	// Most λ lie among these, where the curve has tables and is several times quicker.
	guesses := []float64{1, -2, 4, 2 - tabulatedPower, tabulatedPower}
	return minimise(lo, hi, guesses, func(lambda float64) float64 {
		_, variance := s.measure(ctx, lambda)
		return math.Log(variance) - 2*lambda*(s.meanLog-s.pivot())
	})
}

// point is a place on a function's graph.
type point struct{ x, y float64 }

// minimise finds the lowest point of a function with one valley, by Brent's
// method: parabolas while they converge, and golden sections otherwise. It tries the guesses first.
func minimise(lo, hi float64, guesses []float64, f func(float64) float64) float64 {
	const section = 2 - math.Phi
	tolerance, start := 1e-9*(hi-lo), min(max(guesses[0], lo), hi)
	guesses = guesses[1:]
	best := point{start, f(start)}
	second, third := best, best
	var step, earlier float64
	for max(best.x-lo, hi-best.x) > 2*tolerance {
		wider := hi - best.x
		if best.x-lo > wider {
			wider = lo - best.x
		}
		guesses = slices.DeleteFunc(guesses, func(x float64) bool { return x <= lo || x >= hi })
		switch jump := toVertex(best, second, third); {
		case len(guesses) > 0:
			earlier, step = wider, guesses[0]-best.x
			guesses = guesses[1:]
		case math.Abs(jump) < math.Abs(earlier)/2 && lo < best.x+jump && best.x+jump < hi:
			earlier, step = step, jump
		default:
			earlier, step = wider, section*wider
		}
		if math.Abs(step) < tolerance {
			step = math.Copysign(tolerance, wider)
		}
		try := point{best.x + step, f(best.x + step)}
		if try.y < best.y {
			best, try = try, best
		}
		if try.x < best.x {
			lo = try.x
		} else {
			hi = try.x
		}
		if try.y <= second.y || second == best {
			second, third = try, second
		} else if try.y <= third.y || third == best || third == second {
			third = try
		}
	}
	return best.x
}

// toVertex returns the way from a to the vertex of the parabola through three points. It is not finite if they are in line.
func toVertex(a, b, c point) float64 {
	r, q := (a.x-b.x)*(a.y-c.y), (a.x-c.x)*(a.y-b.y)
	return ((a.x-b.x)*r - (a.x-c.x)*q) / (2 * (q - r))
}
