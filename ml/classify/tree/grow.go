package tree

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"ecotone/ml"
	"ecotone/ml/internal/forks"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/internal/order"
	"ecotone/ml/progress"
)

type limits struct {
	depth, minLeaf int
	entropy        bool
}

// plan is what all the trees of one fit share. Its rows are in order of class.
type plan struct {
	limits
	tries   int // features at each node
	method  method
	columns []order.Ranked
	y       []int32
	classes []Count // the rows in every class
	terms   terms
}

func newPlan(ctx context.Context, d ml.Dataset, l limits) (*plan, error) {
	if d.Classes > math.MaxUint16 {
		return nil, fmt.Errorf("a tree takes at most %d classes", math.MaxUint16)
	}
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
	return p, d.X.EachColumn(ctx, ml.UpTo(d.X.Cols), func(j int, values []float64) error {
		column := order.Rank(values)
		p.columns[j] = order.Ranked{Levels: column.Levels, Ranks: make([]uint32, len(rows))}
		for i, r := range rows {
			p.columns[j].Ranks[i] = column.Ranks[r]
		}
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

	sorter  *sorter // for exact cuts
	weights []int32 // for histograms; zeros between them
	running [][kernel.Lanes]int32
	held    []uint32

	ranks, chosen  []uint32 // the current node's, in the feature at hand and in the best so far
	samples, spare []sample
	total, left    []int32  // the current node's weight by class, and that below a threshold
	whole          side     // the current node
	present        []Count  // its classes
	slots          []uint32 // by class: where a cut keeps it
	ends           []int32  // by class; zeros between uses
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
		total: make([]int32, classes), left: make([]int32, classes), ends: make([]int32, classes), slots: make([]uint32, classes),
		ranks: make([]uint32, n), chosen: make([]uint32, n), running: make([][kernel.Lanes]int32, classes),
	}
	switch p.method {
	case exact:
		g.sorter = newSorter(n)
		g.weights = make([]int32, min(maxTable, cellsToASample*n))
	case binned:
		g.weights = make([]int32, classes*mostBins)
		g.held = make([]uint32, n)
	case drawn: // needs no more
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
		samples[i] = newSample(i, y) + unitWeight*sample(forks.Bit(!bootstrap))
	}
	if bootstrap {
		for range samples {
			samples[random.IntN(len(samples))] += unitWeight
		}
		kept := 0
		for _, s := range samples {
			samples[kept] = s
			kept += forks.Bit(weightOf(s) > 0)
		}
		samples = samples[:kept]
	}
	g.add(samples, g.count(samples, g.classes), 0)
	g.report()
	return &Tree{Nodes: g.nodes, Entropy: g.entropy}
}

// add appends the subtree of some samples, given their counts, and returns its root.
func (g *grower) add(samples []sample, counts []Count, depth int) int32 {
	at, rows := int32(len(g.nodes)), rowsIn(counts)
	g.nodes = append(g.nodes, Node{Rows: int32(rows), Counts: counts})
	feature, best := 0, cut{purity: noCut}
	if len(counts) > 1 && depth < g.depth && len(samples) >= 2*g.minLeaf {
		g.enter(counts)
		feature, best = g.choose(samples)
	}
	if best.purity == noCut {
		g.settled += int64(rows)
		return at
	}
	if g.method != drawn {
		below, above := kernel.Around(g.chosen[:len(samples)], best.rank)
		best.threshold = order.Between(g.columns[feature].Levels[below], g.columns[feature].Levels[above])
	}
	n := kernel.Divide(samples, g.spare, g.chosen, best.rank)
	var below, above []Count
	if 2*n < len(samples) {
		below = g.count(samples[:n], counts)
		above = g.remainder(counts, below)
	} else {
		above = g.count(samples[n:], counts)
		below = g.remainder(counts, above)
	}
	left, right := g.add(samples[:n], below, depth+1), g.add(samples[n:], above, depth+1)
	node := &g.nodes[at]
	node.Feature, node.Threshold, node.Left, node.Right = int32(feature), best.threshold, left, right
	return at
}

// enter makes a node with the given counts the current one.
func (g *grower) enter(counts []Count) {
	g.present, g.total = counts, g.total[:len(counts)]
	for i, c := range counts {
		g.total[i] = c.Rows
	}
	g.whole = g.terms.side(g.total)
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
