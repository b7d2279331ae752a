package nearest

import (
	"math"
	"math/bits"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
)

// Among many unrelated features the tree rules out little. A matrix product then does
// that for many queries at once, since ‖p − q‖² = ‖p‖² − 2·p·q + ‖q‖².

// Each passes use the k nearest rows of each finite query, in order. They are valid until it returns.
func (t *Index) Each(queries ml.Matrix, k int, use func(query int, neighbours []Neighbour)) {
	const (
		fewestToSweep = 2
		forgiveness   = 128 // the tree is tried again once sweeps have cost this many times what it owes
	)
	s, i, debt := t.Searcher(k), 0, int(t.debt.Load())
	// The cost of sweeping for one query, in the points that a search could measure meanwhile.
	sweepCost := t.x.Rows/5 + leafRows*s.k*16/max(16, t.x.Cols)
	// The tree gives way once it has lost a pass over all points, which one dear query alone cannot.
	for ; i < queries.Rows && (debt <= t.x.Rows || queries.Rows-i < fewestToSweep); i++ {
		s.scanned = 0
		use(i, s.Nearest(queries.Row(i)))
		debt += s.scanned - sweepCost
	}
	rest := queries.Slice(i, queries.Rows)
	t.debt.Store(int64(min(max(debt-rest.Rows*sweepCost/forgiveness, 0), 2*t.x.Rows)))
	if rest.Rows > 0 {
		t.sweep(rest, k, func(j int, neighbours []Neighbour) { use(i+j, neighbours) })
	}
}

// panel is the sketches of a run of rows, laid out for the product.
type panel struct {
	doubled kernel.Matrix // −2p, a point to a column
	norms   kernel.Matrix // a little under ‖p‖²
	present uint64        // a bit for each column that has a point
}

// panels lays out all the rows. With γ the relative doubt, rounding moves ‖p‖² − 2·p·q by less
// than γ(2‖p‖² + ‖q‖²), and the sketched distance by less than γ of itself. The norms allow for their part.
func (t *Index) panels() []panel {
	var panels []panel
	dims, sketches := t.x.Cols, kernel.NewMatrix(kernel.Flags, t.x.Cols)
	for first := 0; first < t.x.Rows; first += kernel.Flags {
		count := min(kernel.Flags, t.x.Rows-first)
		p := panel{kernel.NewMatrix(dims, kernel.Flags), kernel.NewMatrix(1, kernel.Flags), 1<<count - 1}
		for j := range count {
			sketch := sketches.Row(j)
			norm2 := t.frame.sketch(sketch, t.x.Row(first+j))
			for d, v := range sketch {
				sketch[d] = -2 * v
			}
			p.norms.Data[j] = float32(norm2 * (1 - 2*relativeDoubt(dims)))
		}
		kernel.Transpose(p.doubled, sketches)
		panels = append(panels, p)
	}
	return panels
}

// sweeper is a search by the product, whose value for a point gives bounds on its sketched distance.
// The upper bounds compete and set the limit. The lower ones say which rows must be measured exactly.
type sweeper struct {
	*Searcher
	passed []passed
}

// passed is a row whose value was once within the bar.
type passed struct {
	row   int32
	value float32
}

// underflow is more than a product can lose to numbers that are too small.
const underflow = 0x1p-100

// bar returns what a panel's value must not exceed, for a point to be within the limit.
func (s *sweeper) bar() float32 {
	return float32(float64(s.limit)*(1+2*s.doubt.relative) - s.doubt.norm2*(1-s.doubt.relative) + underflow)
}

// farthest returns the most that the sketched squared distance can be, given a point's value and norm in its panel.
func (s *sweeper) farthest(value, norm float32) float32 {
	doubt := s.doubt.relative
	return float32((float64(value) + 5*doubt*float64(norm) + s.doubt.norm2*(1+doubt) + underflow) * (1 + 2*doubt))
}

// sweep is Each by the product.
func (t *Index) sweep(queries ml.Matrix, k int, use func(query int, neighbours []Neighbour)) {
	// So many share a pass over the points. Narrow rows need fewer, whose values then stay in the nearest cache.
	together := min(queries.Rows, max(96, t.x.Cols), ml.BlockRows)
	sweepers := make([]sweeper, together)
	for i := range sweepers {
		sweepers[i].Searcher = t.Searcher(k)
	}
	sketches, values := kernel.NewMatrix(together, t.x.Cols), kernel.NewMatrix(together, kernel.Flags)
	bars, flags, panels := make([]float32, together), make([]uint64, together), t.laidOut()
	for first := 0; first < queries.Rows; first += together {
		n := min(together, queries.Rows-first)
		for i := range n {
			s := &sweepers[i]
			s.query, s.passed = sketches.Row(i), s.passed[:0]
			s.begin(queries.Row(first+i), math.Inf(1))
			bars[i] = s.bar()
		}
		for at := range panels {
			p := &panels[at]
			kernel.Product(values.Slice(0, n), p.norms.Repeat(n), sketches.Slice(0, n), p.doubled)
			kernel.Flag(flags[:n], values.Data, bars)
			for i, within := range flags[:n] {
				if within&p.present != 0 {
					sweepers[i].admit(at*kernel.Flags, within&p.present, values.Row(i), p.norms.Data)
					bars[i] = sweepers[i].bar()
				}
			}
		}
		for i := range n {
			use(first+i, sweepers[i].end(queries.Row(first+i)))
		}
	}
}

// admit ranks those rows of a panel that are within the bar, and keeps them for the end.
func (s *sweeper) admit(firstRow int, within uint64, values, norms []float32) {
	for rest := within; rest != 0; rest &= rest - 1 {
		j := bits.TrailingZeros64(rest)
		s.measured[j] = s.farthest(values[j], norms[j])
		s.passed = append(s.passed, passed{int32(firstRow + j), values[j]})
	}
	s.rank(child{at: int32(firstRow)}, within)
}

// end returns the neighbours, once every panel has been admitted.
func (s *sweeper) end(query []float64) []Neighbour {
	if s.best == nil {
		s.thin()
	}
	bar := s.bar()
	for _, p := range s.passed {
		if p.value <= bar {
			s.found = append(s.found, Neighbour{Row: int(p.row)})
		}
	}
	return s.confirm(query)
}
