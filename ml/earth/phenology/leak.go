package phenology

import (
	"context"
	"fmt"
	"slices"

	"ecotone/ml"
	"ecotone/ml/classify/svm"
	"ecotone/ml/evaluate"
	"ecotone/ml/transform"
)

// The settings of the SVM that demonstrates a leak. It follows its training rows closely.
const (
	LeakCost  = 10.0
	LeakGamma = 1.0
)

// Leak is how one model scores when rows are oversampled before they are split, and when they are oversampled after.
type Leak struct {
	Leaky     evaluate.Confusion // of a shuffled fifth of the oversampled rows
	Honest    evaluate.Confusion // of the real rows, with whole years held out
	Generated float64            // the share of the leaky test rows that oversampling made
	Years     int
}

// DemonstrateLeak scores an SVM on the study's windows both ways. To be quick, it takes the latest years.
func (s *Study) DemonstrateLeak(ctx context.Context, windows ml.Dataset, seed uint64) (*Leak, error) {
	const folds, mostRows = 5, 2500
	rows, years := s.latestRows(mostRows)
	d := windows.Take(rows)
	d.Targets = nil
	steps := []ml.Step{{Kind: transform.Standard}, {Kind: transform.SMOTE}}
	model := ml.Model{Kind: svm.Kind, Values: ml.Values{"c": LeakCost, "gamma": LeakGamma}}
	leak := &Leak{Years: evaluate.GroupsOf(years).Count}

	byYear, err := evaluate.Grouped(years, min(folds, max(leak.Years, 2)), seed)
	if err != nil {
		return nil, fmt.Errorf("cannot hold out whole years: %w", err)
	}
	search := evaluate.Search{Data: d, Folds: byYear, Seed: seed}
	outcomes, err := search.Run(ctx, []ml.Pipeline{{Steps: steps, Model: model}})
	if err != nil {
		return nil, err
	}
	if outcomes[0].Err != nil {
		return nil, outcomes[0].Err
	}
	leak.Honest = outcomes[0].Confusion

	prepared, err := ml.Prepare(ctx, d, steps, seed)
	if err != nil {
		return nil, err
	}
	all := prepared.Output
	shuffled, err := evaluate.Shuffled(all.Y, folds, seed)
	if err != nil {
		return nil, err
	}
	train, test := shuffled.Split(0)
	fitted, err := ml.Pipeline{Model: model}.Fit(ctx, all.Take(train), seed)
	if err != nil {
		return nil, err
	}
	held := all.Take(test)
	predicted, err := fitted.Predict(ctx, held.X)
	if err != nil {
		return nil, err
	}
	leak.Leaky = evaluate.NewConfusion(held.Y, predicted.Class, d.Classes)
	observed, _ := slices.BinarySearch(test, d.X.Rows) // generated rows come last
	leak.Generated = 1 - float64(observed)/float64(len(test))
	return leak, nil
}

// latestRows returns the rows of the latest seasons that have about so many between them, with the year of each.
func (s *Study) latestRows(most int) (rows, years []int) {
	seasons := slices.Clone(s.Seasons)
	slices.SortStableFunc(seasons, func(a, b Season) int { return a.Year - b.Year })
	first, count := len(seasons), 0
	for first > 0 && count < most {
		first--
		count += seasons[first].End - seasons[first].First
	}
	for _, season := range seasons[first:] {
		for row := season.First; row < season.End; row++ {
			rows, years = append(rows, row), append(years, season.Year)
		}
	}
	return rows, years
}
