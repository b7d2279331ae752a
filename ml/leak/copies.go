package leak

import (
	"context"

	"ecotone/ml/evaluate"
	"ecotone/ml/internal/nearest"
)

// closeKin returns the neighbours, nearest first, that lie at least three times as near as the next.
func closeKin(neighbours []nearest.Neighbour) []nearest.Neighbour {
	for n := len(neighbours) - 1; n > 0; n-- {
		if last := neighbours[n-1].Distance2; last > 0 && neighbours[n].Distance2 > 9*last {
			return neighbours[:n]
		}
	}
	return nil
}

// NearCopies groups rows that lie far nearer to each other than to any other, as replicates do, though no column says
// so. Unless most rows have such kin, more than chance gives, each row is a group of its own.
func (p *Probe) NearCopies(ctx context.Context) (evaluate.Groups, error) {
	singly := evaluate.Singly(len(p.classes))
	if 2*p.withKin <= len(p.asked) || p.x.Cols < 2 {
		return singly, nil
	}
	sets := newSets(singly.Count)
	const block = 1024
	for lo := 0; lo < p.x.Rows && ctx.Err() == nil; lo += block {
		queries := p.x.Slice(lo, min(lo+block, p.x.Rows))
		p.index.Each(queries, min(listed+1, p.x.Rows), func(query int, neighbours []nearest.Neighbour) {
			for _, kin := range closeKin(neighbours) {
				sets.join(int32(p.rows[lo+query]), int32(p.rows[kin.Row]))
			}
		})
	}
	return sets.groups(singly), ctx.Err()
}
