// Package leak finds what would flatter a score: rows that come in clumps, and columns that give the answer away.
// docs/methods/validation.md gives the reasoning.
package leak

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/internal/nearest"
	"ecotone/ml/parallel"
)

const (
	mostAsked  = 1500      // rows whose class the probe guesses
	mostValues = 2_000_000 // among which it searches
	mostRows   = 200_000
	listed     = 24  // neighbours of each asked row, among all rows
	farListed  = 128 // and among the asked
)

// Probe knows the nearest neighbours of a sample of rows, and so can try any grouping in a moment.
type Probe struct {
	classes []int32
	asked   []int
	// near lists rows by their distance from each asked row: the nearest of all, and then the nearest of the asked,
	// which reach beyond a large clump.
	near    [][]int32
	withKin int // how many of the asked rows have near copies

	rows  []int // those that are searched, the asked ones first
	x     ml.Matrix
	index *nearest.Index
}

// NewProbe searches the given columns of d, which hold numbers and may have gaps.
func NewProbe(ctx context.Context, d ml.Dataset, columns []int, seed uint64) (*Probe, error) {
	p := &Probe{classes: d.Y}
	if len(columns) == 0 {
		return p, nil
	}
	searched := min(d.X.Rows, mostRows, max(mostAsked, mostValues/len(columns)))
	p.rows = rand.New(rand.NewPCG(seed, 2)).Perm(d.X.Rows)[:searched]
	p.asked = p.rows[:min(searched, mostAsked)]
	p.x = standardised(d.X, p.rows, columns)
	var err error
	if p.index, err = nearest.New(ctx, p.x); err != nil {
		return nil, err
	}
	amongAsked, err := nearest.New(ctx, p.x.Slice(0, len(p.asked)))
	if err != nil {
		return nil, err
	}
	p.near = make([][]int32, len(p.asked))
	var withKin atomic.Int64
	err = parallel.Blocks(ctx, len(p.asked), 256, func(lo, hi int) error {
		queries := p.x.Slice(lo, hi)
		p.index.Each(queries, min(listed+1, searched), func(query int, neighbours []nearest.Neighbour) {
			p.list(lo+query, neighbours)
			if closeKin(neighbours) != nil {
				withKin.Add(1)
			}
		})
		amongAsked.Each(queries, min(farListed+1, len(p.asked)), func(query int, neighbours []nearest.Neighbour) {
			p.list(lo+query, neighbours)
		})
		return nil
	})
	p.withKin = int(withKin.Load())
	return p, err
}

// list adds neighbours to an asked row's list, but not that row itself.
func (p *Probe) list(asked int, neighbours []nearest.Neighbour) {
	for _, n := range neighbours {
		if n.Row != asked {
			p.near[asked] = append(p.near[asked], int32(p.rows[n.Row]))
		}
	}
}

// standardised returns part of a matrix with a mean of 0 and a deviation of 1 in each column. Gaps get the mean.
func standardised(x ml.Matrix, rows, columns []int) ml.Matrix {
	sample := x.Take(rows[:min(len(rows), mostAsked)])
	means, deviations := make([]float64, len(columns)), make([]float64, len(columns))
	for k, j := range columns {
		means[k], deviations[k] = stat.MeanStdDev(slices.DeleteFunc(sample.Column(j), math.IsNaN), nil)
	}
	out := ml.NewMatrix(len(rows), len(columns))
	for i, row := range rows {
		in, scaled := x.Row(row), out.Row(i)
		for k, j := range columns {
			if v := (in[j] - means[k]) / deviations[k]; math.Abs(v) < 1e12 {
				scaled[k] = v
			}
		}
	}
	return out
}

// rightOutside reports for each asked row whether its nearest neighbour in another group has its class.
func (p *Probe) rightOutside(groups evaluate.Groups) []bool {
	right := make([]bool, len(p.asked))
	for i, row := range p.asked {
		outside := func(other int32) bool { return groups.Of[other] != groups.Of[row] }
		if at := slices.IndexFunc(p.near[i], outside); at >= 0 {
			right[i] = p.classes[p.near[i][at]] == p.classes[row]
		}
	}
	return right
}

// Accuracy returns how often the nearest row in another group has the right class. It is NaN with no numbers to go by.
func (p *Probe) Accuracy(groups evaluate.Groups) float64 {
	hits := 0.0
	for _, right := range p.rightOutside(groups) {
		if right {
			hits++
		}
	}
	return hits / float64(len(p.asked))
}

// Flatters reports whether accuracy is higher beyond doubt with the finer groups held out than with the coarser.
func (p *Probe) Flatters(finer, coarser evaluate.Groups) bool {
	lost, gained := 0.0, 0.0
	after := p.rightOutside(coarser)
	for i, before := range p.rightOutside(finer) {
		if before && !after[i] {
			lost++
		} else if after[i] && !before {
			gained++
		}
	}
	return lost-gained > max(2*math.Sqrt(lost+gained), 0.02*float64(len(p.asked)))
}

// clumping measures how much rows resemble those of their own group beyond what their class explains: how often the
// nearest row of the same class is in the same group, from 0 for as often as by chance to 1 for always.
// So a column that merely predicts the class, or the order of a file that is sorted by class, gets 0.
// Equal rows are not compared.
func (p *Probe) clumping(groups, equal evaluate.Groups) float64 {
	type cell struct{ class, group int32 }
	inCell, inClass := map[cell]float64{}, map[int32]float64{}
	wanted := make([]bool, groups.Count)
	for _, row := range p.asked {
		wanted[groups.Of[row]] = true
	}
	for row, class := range p.classes {
		inClass[class]++
		if group := groups.Of[row]; wanted[group] {
			inCell[cell{class, group}]++
		}
	}
	var compared, shared, expected, variance float64
	for i, row := range p.asked {
		class, group := p.classes[row], groups.Of[row]
		isPeer := func(other int32) bool { return p.classes[other] == class && equal.Of[other] != equal.Of[row] }
		at := slices.IndexFunc(p.near[i], isPeer)
		if at < 0 {
			continue
		}
		chance := (inCell[cell{class, group}] - 1) / (inClass[class] - 1)
		compared++
		expected += chance
		variance += 2 * chance * (1 - chance) // twice, since neighbours tend to choose each other
		if groups.Of[p.near[i][at]] == group {
			shared++
		}
	}
	if shared-expected <= max(3.5*math.Sqrt(variance), 0.04*(compared-expected), 3) {
		return 0
	}
	return (shared - expected) / (compared - expected)
}

// OftenShare reports whether many rows have the same value as their nearest neighbour,
// as they must if a feature's values mark clumps. It is much quicker than grouping by them.
func (p *Probe) OftenShare(value func(row int) float64) bool {
	shared := 0
	for i, row := range p.asked {
		if len(p.near[i]) > 0 && value(row) == value(int(p.near[i][0])) {
			shared++
		}
	}
	return 4*shared > len(p.asked)
}
