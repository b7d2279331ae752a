package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ecotone/app/study/recipe"
	"ecotone/ml"
)

// Lack is an input that the study needs and has not been given.
type Lack string

func (l Lack) Error() string { return string(l) }

// The inputs that a person can supply.
const (
	LacksLabel   Lack = "no column is the label; choose the one that holds the classes, or make labels by polygons or clusters"
	LacksPlaces  Lack = "no columns are the latitude and longitude; give two those roles"
	LacksMonths  Lack = "the table has no twelve monthly temperatures and twelve precipitations; define them as groups of columns"
	LacksModel   Lack = "the study has no model; add one"
	LacksSection Lack = "the study has no section; open one, or name its file under [transect]"
)

// blame adds to a candidate's failure the recipe's line for the step or the model at fault.
func (s *Study) blame(c recipe.Candidate, err error) error {
	if errors.Is(err, ml.ErrNoTargets) {
		err = fmt.Errorf("%s: %w", c.Pipeline.Model.Kind.Name, errNoEvents)
	}
	if err == nil || errors.Is(err, ErrPending) || errors.Is(err, context.Canceled) {
		return err
	}
	model := slices.Index(s.recipe.ModelNames(), c.Model)
	key := fmt.Sprintf("model.%d", model)
	if failed, ok := errors.AsType[*ml.StepError](err); ok {
		i := slices.IndexFunc(c.Pipeline.Steps, func(step ml.Step) bool { return step.Key() == failed.Step.Key() })
		own := i - len(s.recipe.Steps)
		if model >= 0 && s.recipe.Models[model].Alone {
			own = i
		}
		if own >= 0 {
			key += fmt.Sprintf(".step.%d.%s", own, failed.Key)
		} else {
			key = fmt.Sprintf("step.%d.%s", i, failed.Key)
		}
	}
	return s.recipe.Blame(key, err)
}

// fault names the sheet's file in err. A nil err stays nil.
func (s *Sheet) fault(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.Name, err)
}

func (s *Sheet) faultf(format string, args ...any) error { return s.fault(fmt.Errorf(format, args...)) }

// errNoEvents words ml.ErrNoTargets for the only rows that have targets.
var errNoEvents = errors.New("an answer in days needs an event study: " +
	"daily weather, and the dates of an event under [windows]")
