package tree

import (
	"slices"

	"ecotone/ml/internal/forks"
)

// count returns the counts of some of a parent's samples.
func (g *grower) count(samples []sample, parent []Count) []Count {
	accumulate(g.ends, samples)
	counts, n, sum := g.room(len(parent)), 0, int32(0)
	for _, c := range parent {
		end := max(sum, g.ends[c.Class])
		counts[n], g.ends[c.Class] = Count{Class: c.Class, Rows: end - sum}, 0
		n, sum = n+forks.Bit(end > sum), end
	}
	return g.keep(counts[:n])
}

// remainder returns a parent's counts less those of one child.
func (g *grower) remainder(parent, child []Count) []Count {
	for _, c := range child {
		g.ends[c.Class] = c.Rows
	}
	counts, n := g.room(len(parent)), 0
	for _, c := range parent {
		counts[n], g.ends[c.Class] = Count{Class: c.Class, Rows: c.Rows - g.ends[c.Class]}, 0
		n += forks.Bit(counts[n].Rows > 0)
	}
	return g.keep(counts[:n])
}

// room returns space for n counts, of which keep claims the first few.
func (g *grower) room(n int) []Count {
	if cap(g.counts)-len(g.counts) < n {
		g.counts = make([]Count, 0, 2*cap(g.counts)+n)
	}
	return g.counts[len(g.counts):][:n]
}

func (g *grower) keep(counts []Count) []Count {
	g.counts = g.counts[:len(g.counts)+len(counts)]
	return slices.Clip(counts)
}
