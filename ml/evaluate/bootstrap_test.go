package evaluate

import (
	"math"
	"math/rand/v2"
	"testing"

	"ecotone/ml/mltest"
)

// guesses returns predictions of class 0 that are right with the chance of each row's group.
func guesses(random *rand.Rand, groups Groups, chance func() float64) (predicted []int32, accuracy float64) {
	chances := make([]float64, groups.Count)
	for group := range chances {
		chances[group] = chance()
	}
	predicted = make([]int32, len(groups.Of))
	for row, group := range groups.Of {
		if random.Float64() < chances[group] {
			accuracy += 1 / float64(len(predicted))
		} else {
			predicted[row] = 1
		}
	}
	return predicted, accuracy
}

func TestIntervalsHoldTheTruthNineteenTimesInTwenty(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, count := range []int{6, 30, 600} {
		keys := make([]int, 600)
		for row := range keys {
			keys[row] = row % count
		}
		groups := GroupsOf(keys)
		b := NewBootstrap(make([]int32, len(keys)), 2, groups, 1)
		const trials = 400
		held := 0
		for range trials {
			predicted, accuracy := guesses(random, groups, func() float64 { return 0.4 + 0.6*random.Float64() })
			if interval := b.Interval(accuracy, b.Resample(predicted, false)); interval[0] <= 0.7 && 0.7 <= interval[1] {
				held++
			}
		}
		if share := float64(held) / trials; share < 0.91 || share > 0.985 {
			t.Errorf("with %d groups, %.3f of the intervals hold", count, share)
		}
	}
}

func TestAPerfectScoreHasWilsonsInterval(t *testing.T) {
	truth := make([]int32, 20)
	b := NewBootstrap(truth, 2, Singly(20), 1)
	interval := b.Interval(1, b.Resample(truth, false))
	mltest.Near(t, 1e-4, interval[:], 0.8389, 1) // Newcombe (1998), table II, for 0 of 20
}

func TestTheLuckiestOfManyIsCorrectedToChance(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	groups := Singly(60)
	b := NewBootstrap(make([]int32, 60), 2, groups, 1)
	const trials = 30
	var lucky, corrected float64
	for range trials {
		var candidates []Resampled
		best := 0.0
		for range 80 {
			predicted, accuracy := guesses(random, groups, func() float64 { return 0.5 })
			candidates = append(candidates, b.Resample(predicted, false))
			best = max(best, accuracy)
		}
		lucky += best / trials
		corrected += Corrected(candidates) / trials
	}
	if lucky < 0.62 || math.Abs(corrected-0.5) > 0.02 {
		t.Errorf("the best scores %.3f, corrected to %.3f", lucky, corrected)
	}
}

func TestOnlyASmallLeadIsATie(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	truth := make([]int32, 400)
	for row := range truth {
		truth[row] = int32(row % 3)
	}
	b := NewBootstrap(truth, 3, Singly(len(truth)), 1)
	for _, byF1 := range []bool{false, true} {
		score := func(wrong int) (float64, Resampled) {
			predicted := append([]int32(nil), truth...)
			for _, row := range random.Perm(len(truth))[:wrong] {
				predicted[row] = (truth[row] + 1) % 3
			}
			scores := NewConfusion(truth, predicted, 3).Scores()
			if byF1 {
				return scores.F1, b.Resample(predicted, true)
			}
			return scores.Accuracy, b.Resample(predicted, false)
		}
		top, best := score(60)
		near, second := score(66)
		far, third := score(120)
		if !b.Ties(top-near, best, second) || b.Ties(top-far, best, third) {
			t.Errorf("by F1 %v: %.3f should tie with %.3f and not with %.3f", byF1, top, near, far)
		}
	}
}

func TestStratifiedFoldsKeepGroupsWholeAndClassesSpread(t *testing.T) {
	for seed := range uint64(20) {
		keys, classes := make([]int, 200), make([]int32, 200)
		for row := range keys {
			keys[row] = row / 10
			classes[row] = int32(row / 20) // two groups to a class
		}
		folds := mltest.Must(Stratified(GroupsOf(keys), classes, 5, seed))
		for row, fold := range folds.Of {
			if fold != folds.Of[row/10*10] || row%20 >= 10 && fold == folds.Of[row-10] {
				t.Fatalf("seed %d: row %d is in fold %d", seed, row, fold)
			}
		}
	}
}
