// Package svm classifies rows with soft-margin support vector machines (Cortes and Vapnik, 1995).
package svm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"ecotone/ml"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

const (
	maxDegree = 10
	// maxPaired is the most classes that get a machine for every pair.
	maxPaired = 256
)

// Kind declares the model. It is fitted as an [ml.OneVsRest].
var Kind = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "svm",
		Title: "Support vector machine",
		Help: "Draws smooth boundaries with the widest margin between classes. It needs scaled features, " +
			"and twice the rows take about four times as long.",
		Params: []ml.Param{
			{Name: "c", Title: "Penalty (C)", Type: ml.Float, Default: 1.0, Min: 1e-6, Max: 1e9,
				Help: "The cost of a row on the wrong side of the margin. More follows the training rows more closely."},
			{Name: "gamma", Title: "Gamma", Type: ml.Float, Default: "scale",
				Words: []string{"scale"}, Min: 1e-12, Max: 1e9,
				Help: "How quickly a row's influence fades with distance. With scale, it is set from the spread of the features."},
			{Name: "kernel", Title: "Kernel", Type: ml.Choice, Default: radial,
				Words:      []string{radial, linear, polynomial},
				WordTitles: []string{"radial", "linear", "polynomial"},
				Help:       "Boundaries of any shape, flat ones, or polynomial ones."},
			{Name: "degree", Title: "Degree", Type: ml.Int, Default: 3, Min: 1, Max: maxDegree,
				Help: "The power of the poly kernel."},
			{Name: "scheme", Title: "Scheme", Type: ml.Choice, Default: "ovo", Words: []string{"ovo", "ovr"},
				WordTitles: []string{"one against one", "one against the rest"},
				Help:       "A vote among machines for each pair of classes, or one machine for each class against the rest."},
			{Name: "class_weight", Title: "Class weights", Type: ml.Choice, Default: "none",
				Words: []string{"none", "balanced"},
				Help:  "With balanced, a rare class counts as much as a common one."},
		},
	},
	Check: func(s ml.Shape, v ml.Values) error {
		if s.Classes > maxPaired && v.Word("scheme") == "ovo" {
			return fmt.Errorf("%d classes make too many pairs: use at most %d, or the scheme ovr", s.Classes, maxPaired)
		}
		return nil
	},
	Effort: effort,
	Memory: func(s ml.Shape, _ ml.Values) float64 { return 8 * float64(s.Rows) * float64(s.Classes) }, // a row's weight against each class
	Fit:    fit,
	Blank:  func() ml.Classifier { return new(model) },
}

// effort takes a middle course on how far classes overlap, which decides how many rows become support vectors.
func effort(s ml.Shape, v ml.Values) time.Duration {
	rows, features, classes := float64(s.Rows), float64(s.Features), float64(s.Classes)
	perPair := 0.25 + features/50 // ns for each pair of rows
	if v.Word("scheme") == "ovr" {
		perPair *= 1 + classes/8
	}
	if v.Word("kernel") != radial {
		perPair *= 3
	}
	c := v.Float("c")
	perPair *= min(math.Pow(max(1, c), 0.25)*(1+c/1e5), 500) // the solver's budget caps it
	return time.Duration(min(1e18, rows*classes*(30+3*features)+rows*rows*perPair))
}

// side is some training rows, and the most that each may weigh.
type side struct {
	rows []int32
	cost float64
}

// duel is what one machine learns to tell apart: the positive side, and the negative.
type duel [2]side

func (d duel) size() int { return len(d[0].rows) + len(d[1].rows) }

func fit(ctx context.Context, d ml.Dataset, v ml.Values, _ uint64) (ml.Classifier, error) {
	m := &model{Kernel: newSimilarity(d.X, v), OneVsRest: v.Word("scheme") == "ovr"}
	members := make([][]int32, d.Classes)
	for row, class := range d.Y {
		members[class] = append(members[class], int32(row))
	}
	var order []int32 // the rows, class after class
	var starts []int
	for class, rows := range members {
		if len(rows) > 0 {
			m.Classes, starts, order = append(m.Classes, int32(class)), append(starts, len(order)), append(order, rows...)
		}
	}
	starts = append(starts, len(order))
	rows, err := m.Kernel.placeAll(ctx, d.X)
	if err != nil {
		return nil, err
	}
	if m.Machines, err = train(ctx, rows, m.duels(order, starts, v)); err != nil {
		return nil, err
	}
	m.keepSupport(d.X, order, starts)
	return m, m.Restore(d.X.Cols, d.Classes)
}

// duels returns what each machine is to learn. The rows of class c are order[starts[c]:starts[c+1]].
func (m *model) duels(order []int32, starts []int, v ml.Values) (duels []duel) {
	weigh := func(rows []int32, among int) side {
		if v.Word("class_weight") == "balanced" {
			return side{rows, v.Float("c") * float64(len(order)) / float64(among*len(rows))}
		}
		return side{rows, v.Float("c")}
	}
	members := func(c int) []int32 { return order[starts[c]:starts[c+1]] }
	ring := slices.Concat(order, order) // in which the rest follow any class
	for a, b := range m.contests() {
		if b == rest {
			duels = append(duels, duel{weigh(members(a), 2), weigh(ring[starts[a+1]:len(order)+starts[a]], 2)})
		} else {
			duels = append(duels, duel{weigh(members(a), len(m.Classes)), weigh(members(b), len(m.Classes))})
		}
	}
	return duels
}

// train fits a machine to each duel, the largest first so that the cores finish together.
func train(ctx context.Context, rows *placed, duels []duel) ([]machine, error) {
	queue, total := make([]int, len(duels)), int64(0)
	for i, d := range duels {
		queue[i], total = i, total+int64(d.size())
	}
	slices.SortStableFunc(queue, func(a, b int) int { return cmp.Compare(duels[b].size(), duels[a].size()) })
	machines, meter := make([]machine, len(duels)), progress.Start(ctx, "Finding support vectors", total)
	return machines, parallel.For(ctx, len(queue), func(i int) (err error) {
		d := duels[queue[i]]
		part, done := meter.Part(ctx, int64(d.size()))
		defer done()
		machines[queue[i]], err = solve(part, rows, d)
		return err
	})
}

// keepSupport stores the rows of x that some machine rests on, and has the machines count among those.
func (m *model) keepSupport(x ml.Matrix, order []int32, starts []int) {
	used, place := make([]bool, x.Rows), make([]int32, x.Rows)
	for _, machine := range m.Machines {
		for _, row := range machine.Vectors {
			used[row] = true
		}
	}
	var kept []int
	m.Counts = make([]int, len(m.Classes))
	for c := range m.Counts {
		for _, row := range order[starts[c]:starts[c+1]] {
			if used[row] {
				place[row], kept = int32(len(kept)), append(kept, int(row))
				m.Counts[c]++
			}
		}
	}
	m.Support = x.Take(kept)
	for _, machine := range m.Machines {
		for i, row := range machine.Vectors {
			machine.Vectors[i] = place[row]
		}
	}
}
