package events

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/evaluate"
)

// Forecaster is a model of an event study that answers in days, with its held-out forecasts.
type Forecaster struct {
	study.Standing
	Events phenology.Hindcast
	Split  *study.Split

	study *study.Study
}

// family is a sort of model, with the error of a study that has none.
type family struct {
	includes func(ml.Model) bool
	lack     study.Lack
}

var (
	forecasters = family{ml.Model.Estimates, LacksForecaster}
	heatSums    = family{func(m ml.Model) bool { return m.Kind == phenology.ThermalTime }, LacksHeatSum}
)

// names returns those of a study's models that are of the family.
func (f family) names(s *study.Study) []string {
	isOther := func(c recipe.Candidate) bool { return !f.includes(c.Pipeline.Model) }
	return slices.DeleteFunc(s.Recipe().ModelNames(), func(name string) bool {
		candidates, _ := s.Candidates(name)
		return len(candidates) == 0 || slices.ContainsFunc(candidates, isOther)
	})
}

// ForecasterOf returns a study's named model.
// An empty name means the chosen one if it answers in days, or else the one that errs least.
func ForecasterOf(ctx context.Context, s *study.Study, name string) (*Forecaster, error) {
	return forecasters.pick(ctx, s, name)
}

func (f family) pick(ctx context.Context, s *study.Study, name string) (*Forecaster, error) {
	if !IsStudy(s.Recipe()) {
		return nil, LacksEvents
	}
	able := f.names(s)
	if name == "" && slices.Contains(able, s.Recipe().Chosen()) {
		name = s.Recipe().Chosen()
	}
	if name != "" {
		return newForecaster(ctx, s, name)
	}
	var best *Forecaster
	var failure error = f.lack
	for _, name := range able {
		switch next, err := newForecaster(ctx, s, name); {
		case err != nil:
			failure = err
		case best == nil || next.totalError() < best.totalError():
			best = next
		}
	}
	if best == nil {
		return nil, failure
	}
	return best, nil
}

func newForecaster(ctx context.Context, s *study.Study, name string) (*Forecaster, error) {
	c, err := s.Settle(ctx, name)
	if err != nil {
		return nil, err
	}
	if !c.Pipeline.Model.Estimates() {
		return nil, fmt.Errorf("%s answers in classes, not in days, so it gives no date", c.Model)
	}
	standing, err := s.Standing(ctx, name)
	if err != nil {
		return nil, err
	}
	sheet, err := s.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	split, err := s.Split(ctx)
	return &Forecaster{Standing: standing, Events: hindcast(Of(sheet), standing.Result), Split: split, study: s}, err
}

// hindcast returns the held-out forecasts of a result that has estimates.
func hindcast(seasons *phenology.Study, result *evaluate.Result) phenology.Hindcast {
	return phenology.Hindcast{Study: seasons, Days: result.Estimates, PastOnly: result.Folds.Forward}
}

func (f *Forecaster) totalError() (total float64) {
	for _, day := range f.Events.Options.ReportOn {
		if mae := phenology.SkillOf(f.Events.IssuedOn(day)).MAE; !math.IsNaN(mae) {
			total += mae
		}
	}
	return total
}

// sites lists the pooled sites, or else the one site, whose name is empty.
func (f *Forecaster) sites() []string {
	if sites := f.Events.Sites(); sites != nil {
		return sites
	}
	return []string{""}
}

// heatFit returns what the model, fitted on all years, learnt at a site.
func (f *Forecaster) heatFit(ctx context.Context, site string) (*phenology.HeatFit, error) {
	model, err := f.study.Model(ctx, f.Model)
	if err != nil {
		return nil, err
	}
	if !heatSums.includes(model.Model) {
		return nil, fmt.Errorf("%s adds up no heat; choose a thermal-time model", f.Model)
	}
	fit := f.Events.HeatFit(model.Classifier, site)
	if fit == nil {
		return nil, phenology.NoUsableYear(site)
	}
	return fit, nil
}
