package evaluate

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	resamples = 1000
	// mostUnits bounds the work. More groups than this are pooled at random, which leaves the spread as it is.
	mostUnits = 200
)

// Bootstrap resamples the held-out groups, to say how much scores owe to the luck of the sample. It trains nothing.
type Bootstrap struct {
	truth   []int32
	classes int
	units   Groups
	drawn   *mat.Dense // how often each resample has each unit
	undrawn *mat.Dense // 1 where it has not
}

// NewBootstrap draws the resamples of rows with the given classes.
func NewBootstrap(truth []int32, classes int, groups Groups, seed uint64) *Bootstrap {
	random := rand.New(rand.NewPCG(seed, 1))
	b := &Bootstrap{truth: truth, classes: classes, units: groups}
	if groups.Count > mostUnits {
		order := random.Perm(groups.Count)
		b.units = Groups{Of: make([]int32, len(truth)), Count: mostUnits}
		for row, group := range groups.Of {
			b.units.Of[row] = int32(order[group] % mostUnits)
		}
	}
	units := b.units.Count
	b.drawn = mat.NewDense(resamples, units, nil)
	b.undrawn = mat.NewDense(resamples, units, nil)
	for i := range resamples {
		drawn, undrawn := b.drawn.RawRowView(i), b.undrawn.RawRowView(i)
		for range units {
			drawn[random.IntN(units)]++
		}
		for unit, times := range drawn {
			if times == 0 {
				undrawn[unit] = 1
			}
		}
	}
	return b
}

// Resampled is one set of predictions' scores in each resample.
type Resampled struct {
	Accuracy []float64
	Merit    []float64 // what they are ranked by
	leftOut  []float64 // the accuracy in the rows that the resample lacks; NaN if it has all
}

// Resample scores predictions. Their merit is macro F1 if byF1 is set, and otherwise accuracy.
func (b *Bootstrap) Resample(predicted []int32, byF1 bool) Resampled {
	right, rows := make([]float64, b.units.Count), make([]float64, b.units.Count)
	for row, unit := range b.units.Of {
		rows[unit]++
		if predicted[row] == b.truth[row] {
			right[unit]++
		}
	}
	r := Resampled{Accuracy: ratios(b.drawn, right, rows), leftOut: ratios(b.undrawn, right, rows)}
	r.Merit = r.Accuracy
	if byF1 {
		r.Merit = b.macroF1(predicted)
	}
	return r
}

// ratios returns the ratio of two weighted sums, for each row of weights.
func ratios(weights *mat.Dense, parts, wholes []float64) []float64 {
	var part, whole mat.VecDense
	part.MulVec(weights, mat.NewVecDense(len(parts), parts))
	whole.MulVec(weights, mat.NewVecDense(len(wholes), wholes))
	part.DivElemVec(&part, &whole)
	return part.RawVector().Data
}

func (b *Bootstrap) macroF1(predicted []int32) []float64 {
	hits := mat.NewDense(b.classes, b.units.Count, nil) // twice the rows that are right
	mentions := mat.NewDense(b.classes, b.units.Count, nil)
	for row, unit := range b.units.Of {
		truth, answer := int(b.truth[row]), int(predicted[row])
		mentions.RawRowView(truth)[unit]++
		if answer < b.classes { // a baseline may name a class that no row has
			mentions.RawRowView(answer)[unit]++
		}
		if answer == truth {
			hits.RawRowView(truth)[unit] += 2
		}
	}
	sums, present := make([]float64, resamples), make([]float64, resamples)
	for class := range b.classes {
		for i, f1 := range ratios(b.drawn, hits.RawRowView(class), mentions.RawRowView(class)) {
			if !math.IsNaN(f1) {
				sums[i] += f1
				present[i]++
			}
		}
	}
	for i := range sums {
		sums[i] /= present[i]
	}
	return sums
}

// margin returns half the width of a 95% interval, by Student's t, which allows for there being few groups.
func (b *Bootstrap) margin(values []float64) float64 {
	n := float64(max(b.units.Count, 2))
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)
	return t * stat.StdDev(values, nil) * math.Sqrt(n/(n-1))
}

// Interval returns the 95% interval of an accuracy. It is never narrower than Wilson's for independent rows,
// since resampling sees no spread where all rows are right.
func (b *Bootstrap) Interval(accuracy float64, r Resampled) [2]float64 {
	const z = 1.959964
	n := float64(len(b.truth))
	centre := (accuracy + z*z/(2*n)) / (1 + z*z/n)
	half := z * math.Sqrt(accuracy*(1-accuracy)/n+z*z/(4*n*n)) / (1 + z*z/n)
	margin := b.margin(r.Accuracy)
	low := min(accuracy-margin, centre-half)
	high := max(accuracy+margin, centre+half)
	return [2]float64{max(low, 0), min(high, 1)}
}

// Ties reports whether a lead in merit of one set of predictions over another is within the 95% margin of that lead.
func (b *Bootstrap) Ties(lead float64, best, other Resampled) bool {
	leads := make([]float64, resamples)
	for i := range leads {
		leads[i] = best.Merit[i] - other.Merit[i]
	}
	return math.Abs(lead) <= b.margin(leads)
}

// Corrected returns the accuracy to expect of whichever candidate wins, without the luck that made it win.
// In each resample it picks the winner, and scores that on the rows that were left out:
// the bootstrap bias correction of Tsamardinos, Greasidou and Borboudakis (2018).
func Corrected(candidates []Resampled) float64 {
	var scores []float64
	for i := range resamples {
		winner := candidates[0]
		for _, c := range candidates {
			if c.Merit[i] > winner.Merit[i] {
				winner = c
			}
		}
		if !math.IsNaN(winner.leftOut[i]) {
			scores = append(scores, winner.leftOut[i])
		}
	}
	return stat.Mean(scores, nil)
}
