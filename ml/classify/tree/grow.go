package tree

import (
	"context"
	"math/rand/v2"
	"slices"

	"ecotone/ml"
	"ecotone/ml/internal/forks"
	"ecotone/ml/internal/order"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

type limits struct {
	depth, minLeaf int
	entropy        bool
}

// plan is what all the trees of one fit share. Its rows are in order of class.
type plan struct {
	limits
	tries      int // features at each node
	randomCuts bool
	columns    []order.Ranked
	y          []int32
	classes    []Count // the rows in every class
	terms      terms
}

func newPlan(ctx context.Context, d ml.Dataset, l limits) (*plan, error) {
	p := &plan{limits: l, tries: d.X.Cols, columns: make([]order.Ranked, d.X.Cols), y: make([]int32, d.X.Rows), terms: newTerms(d.X.Rows, l.entropy)}
	next, start := d.Counts(), 0
	for class, n := range next {
		next[class], start = start, start+n
		p.classes = append(p.classes, Count{Class: int32(class), Rows: int32(n)})
	}
	rows := make([]int32, d.X.Rows)
	for i, y := range d.Y {
		rows[next[y]], p.y[next[y]] = int32(i), y
		next[y]++
	}
	return p, parallel.For(ctx, d.X.Cols, func(j int) error {
		values := make([]float64, len(rows))
		for i, r := range rows {
			values[i] = d.X.Data[int(r)*d.X.Cols+j]
		}
		p.columns[j] = order.Rank(values)
		return nil
	})
}

// grower grows one tree after another, in the same memory.
type grower struct {
	*plan
	ctx      context.Context
	meter    *progress.Meter // of the weight that has reached a leaf
	random   *rand.Rand      // nil tries the features in order
	features []int
	sorter   *sorter
	ranks    []uint32

	samples, spare []sample
	total, left    []int32 // the current node's weight by class, and that below a threshold
	whole          side    // the current node
	sums           []int32
	nodes          []Node
	counts         []Count // what the nodes' Counts are cut from

	unchecked int // samples handled since the last look at ctx
	settled   int64
	stopped   bool
}

func newGrower(ctx context.Context, p *plan, meter *progress.Meter) *grower {
	n, classes := len(p.y), len(p.classes)
	g := &grower{
		plan: p, ctx: ctx, meter: meter, features: make([]int, len(p.columns)), samples: make([]sample, n), spare: make([]sample, n),
		total: make([]int32, classes), left: make([]int32, classes), sums: make([]int32, classes),
	}
	if p.randomCuts {
		g.ranks = make([]uint32, n)
	} else {
		g.sorter = newSorter(n)
	}
	return g
}

// grow returns a single tree.
func grow(ctx context.Context, d ml.Dataset, l limits) (*Tree, error) {
	p, err := newPlan(ctx, d, l)
	if err != nil {
		return nil, err
	}
	return newGrower(ctx, p, progress.Start(ctx, "Growing a tree", int64(d.X.Rows))).grow(nil, false), ctx.Err()
}

// grow returns a tree that is valid until the next call. With bootstrap, it
// learns from as many rows as there are, drawn with replacement.
func (g *grower) grow(random *rand.Rand, bootstrap bool) *Tree {
	g.random, g.nodes, g.counts = random, g.nodes[:0], g.counts[:0]
	for j := range g.features {
		g.features[j] = j
	}
	samples := g.samples
	for i, y := range g.y {
		samples[i] = sample{row: int32(i), class: y, weight: int32(forks.Bit(!bootstrap))}
	}
	if bootstrap {
		for range samples {
			samples[random.IntN(len(samples))].weight++
		}
		drawn := 0
		for _, s := range samples {
			samples[drawn] = s
			drawn += forks.Bit(s.weight > 0)
		}
		samples = samples[:drawn]
	}
	g.add(samples, g.classes, 0)
	g.report()
	return &Tree{Nodes: g.nodes, Entropy: g.entropy}
}

// add appends the subtree of samples whose classes index the parent's counts,
// and returns its root.
func (g *grower) add(samples []sample, parent []Count, depth int) int32 {
	counts := g.count(samples, parent)
	at := int32(len(g.nodes))
	g.nodes = append(g.nodes, Node{Rows: int32(g.whole.weight), Counts: counts})
	best := cut{purity: noCut}
	if len(counts) > 1 && depth < g.depth && len(samples) >= 2*g.minLeaf {
		best = g.choose(samples)
	}
	if best.purity == noCut {
		g.settled += g.whole.weight
		return at
	}
	n := divide(samples, g.spare, g.columns[best.feature].Ranks, best.rank)
	copy(samples[n:], g.spare)
	left := g.add(samples[:n], counts, depth+1)
	right := g.add(samples[n:], counts, depth+1)
	node := &g.nodes[at]
	node.Feature, node.Threshold, node.Left, node.Right = int32(best.feature), best.threshold, left, right
	return at
}

// count makes samples the current node, numbers their classes afresh, and returns their counts.
func (g *grower) count(samples []sample, parent []Count) []Count {
	was, sums := g.left, g.sums // for each class: its number in the parent, and the weight up to its end
	class, last, sum := int32(0), samples[0].class, int32(0)
	for i := range samples {
		s := &samples[i]
		class += int32(forks.Bit(s.class != last))
		last, s.class = s.class, class
		sum += s.weight
		was[class], sums[class] = last, sum
	}
	if cap(g.counts)-len(g.counts) <= int(class) {
		g.counts = make([]Count, 0, 2*cap(g.counts)+len(g.classes))
	}
	start := len(g.counts)
	g.total, sum = g.total[:class+1], 0
	for c := range g.total {
		g.total[c], sum = sums[c]-sum, sums[c]
		g.counts = append(g.counts, Count{Class: parent[was[c]].Class, Rows: g.total[c]})
	}
	g.whole = g.terms.side(g.total)
	return slices.Clip(g.counts[start:])
}

// divide moves the samples at or below a rank to the front and the rest to
// spare, both in their old order, and returns how many are at the front.
func divide(samples, spare []sample, ranks []uint32, rank uint32) int {
	n := 0
	for i, s := range samples {
		samples[n], spare[i-n] = s, s
		n += forks.Bit(ranks[s.row] <= rank)
	}
	return n
}

// cancelled reports whether to stop, before handling some more samples.
func (g *grower) cancelled(samples int) bool {
	if g.unchecked += samples; g.unchecked > 1<<17 {
		g.report()
	}
	return g.stopped
}

func (g *grower) report() {
	g.meter.Add(g.settled)
	g.unchecked, g.settled, g.stopped = 0, 0, g.ctx.Err() != nil
}
