package nearest

import (
	"math"
	"math/bits"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
)

// Among many unrelated features the tree rules out little. A matrix product then does
// that for many queries at once, since ‖p − q‖² = ‖p‖² − 2·p·q + ‖q‖².

// sweepQueries is how many queries share one pass over the points.
const sweepQueries = 96

// Each passes use the k nearest rows of each finite query, in order. They are valid until it returns.
func (t *Index) Each(queries ml.Matrix, k int, use func(query int, neighbours []Neighbour)) {
	const fewestToSweep = 8
	s, i := t.Searcher(k), 0
	sweepCost := len(t.rows)/5 + leafRows*s.k // for one query, in the points that a search could measure meanwhile
	for ; i < queries.Rows; i++ {
		// The tree gives way once it has lost a pass over all points, which one dear query alone cannot.
		if lost := s.scanned - i*sweepCost; lost > len(t.rows) && queries.Rows-i >= fewestToSweep {
			break
		}
		use(i, s.Nearest(queries.Row(i)))
	}
	if i < queries.Rows {
		t.sweep(queries.Slice(i, queries.Rows), k, func(j int, neighbours []Neighbour) { use(i+j, neighbours) })
	}
}

// panel is a run of points, laid out for the product.
type panel struct {
	doubled kernel.Matrix // −2p, a point to a column
	norms   kernel.Matrix // a little under ‖p‖²
	blocks  [kernel.Flags / kernel.Lanes]child
}

// panels lays out all the points. With γ the relative doubt, rounding moves ‖p‖² − 2·p·q by less
// than γ(2‖p‖² + ‖q‖²), and the sketched distance by less than γ of itself. The norms allow for their part.
func (t *Index) panels() []panel {
	dims, panels := t.x.Cols, make([]panel, (len(t.rows)+kernel.Flags-1)/kernel.Flags)
	for i := range panels {
		panels[i].doubled, panels[i].norms = kernel.NewMatrix(dims, kernel.Flags), kernel.NewMatrix(1, kernel.Flags)
		for j := range kernel.Flags {
			panels[i].norms.Data[j] = float32(math.Inf(1))
		}
	}
	for _, n := range t.nodes {
		for _, leaf := range n.children[:n.count] {
			for at := int(leaf.at); at < int(leaf.at+leaf.size); at++ {
				p, column, lane, norm2 := &panels[at/kernel.Flags], at%kernel.Flags, at%kernel.Lanes, 0.0
				p.blocks[column/kernel.Lanes] = child{at: int32(at - lane), size: int32(lane + 1)}
				for d := range dims {
					v := t.points[(at-lane)*dims+d*kernel.Lanes+lane]
					p.doubled.Data[d*kernel.Flags+column], norm2 = -2*v, norm2+float64(v)*float64(v)
				}
				p.norms.Data[column] = float32(norm2 * (1 - 2*relativeDoubt(dims)))
			}
		}
	}
	return panels
}

// bar returns what a panel's value must not exceed, for a point to be within the limit.
func (s *Searcher) bar() float32 {
	const underflow = 0x1p-100
	return float32(float64(s.limit)*(1+2*s.doubt.relative) - s.doubt.norm2*(1-s.doubt.relative) + underflow)
}

// sweep is Each by the product. It measures only the blocks in which some point passes the bar.
func (t *Index) sweep(queries ml.Matrix, k int, use func(query int, neighbours []Neighbour)) {
	searchers := make([]*Searcher, min(sweepQueries, queries.Rows))
	for i := range searchers {
		searchers[i] = t.Searcher(k)
	}
	sketches, values := kernel.NewMatrix(len(searchers), t.x.Cols), kernel.NewMatrix(len(searchers), kernel.Flags)
	bars, passed, panels := make([]float32, len(searchers)), make([]uint64, len(searchers)), t.laidOut()
	for first := 0; first < queries.Rows; first += sweepQueries {
		n := min(sweepQueries, queries.Rows-first)
		for i, s := range searchers[:n] {
			s.begin(queries.Row(first+i), math.Inf(1))
			bars[i] = s.bar()
			copy(sketches.Row(i), s.query)
		}
		for at := range panels {
			p := &panels[at]
			kernel.Product(values.Slice(0, n), p.norms.Repeat(n), sketches.Slice(0, n), p.doubled)
			kernel.Flag(passed[:n], values.Data, bars)
			for i, flags := range passed[:n] {
				if flags != 0 {
					searchers[i].inspect(p, flags)
					bars[i] = searchers[i].bar()
				}
			}
		}
		for i, s := range searchers[:n] {
			use(first+i, s.end(queries.Row(first+i)))
		}
	}
}

// inspect ranks the blocks of a panel that have a flag.
func (s *Searcher) inspect(p *panel, flags uint64) {
	for flags != 0 {
		b := bits.TrailingZeros64(flags) / kernel.Lanes
		if within := s.scan(p.blocks[b]); within != 0 {
			s.rank(p.blocks[b], within)
		}
		flags &^= (1<<kernel.Lanes - 1) << (b * kernel.Lanes)
	}
}
