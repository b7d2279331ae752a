package study

import (
	"slices"

	"ecotone/ml/evaluate"
)

// addSpread says how far to trust the scores that are known: their intervals, the ties and the winner's luck.
func (b *Leaderboard) addSpread(seed uint64) {
	data, folds, groups := b.Rows.Data, b.Split.Folds, b.Split.Groups
	if folds.Forward {
		groups = evaluate.GroupsOf(evaluate.Scored(folds, groups.Of))
	}
	bootstrap := evaluate.NewBootstrap(evaluate.Scored(folds, data.Y), data.Classes, groups, seed)
	resample := func(s *Standing) evaluate.Resampled {
		r := bootstrap.Resample(evaluate.Scored(folds, s.Predicted), b.ByF1)
		s.Interval = bootstrap.Interval(s.Accuracy, r)
		return r
	}
	var best *Standing
	var scored []evaluate.Resampled // the best first
	for _, i := range b.Order() {
		s := &b.Standings[i]
		if s.Err != nil {
			break
		}
		scored = append(scored, resample(s))
		if best == nil {
			best = s
			continue
		}
		s.Tie = bootstrap.Ties(b.Merit(*best)-b.Merit(*s), scored[0], scored[len(scored)-1])
	}
	b.Baselines = slices.Clone(b.Baselines) // the cache has them too
	for i := range b.Baselines {
		s := &b.Baselines[i]
		r := resample(s)
		s.Tie = best != nil && bootstrap.Ties(b.Merit(*best)-b.Merit(*s), scored[0], r)
	}
	if best != nil {
		b.Corrected = best.Accuracy
	}
	if len(scored) > 1 {
		b.Corrected = min(best.Accuracy, evaluate.Corrected(scored))
	}
}
