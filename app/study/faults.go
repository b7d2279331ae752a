package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ecotone/app/recipe"
	"ecotone/ml"
)

// Lack is an input that the study needs and has not been given.
type Lack string

func (l Lack) Error() string { return string(l) }

// The inputs that a person can supply.
const (
	LacksLabel  Lack = "no column is the label; choose the one that holds the classes, or make labels by polygons or clusters"
	LacksPlaces Lack = "no columns are the latitude and longitude; give two those roles"
	LacksModel  Lack = "the study has no model; add one"
)

// Lacks reports whether an error says only that the study lacks an input.
func Lacks(err error) bool {
	_, lacks := errors.AsType[Lack](err)
	return lacks
}

// blame adds to a candidate's failure the recipe's line for the step or the model at fault.
func (s *Study) blame(c recipe.Candidate, err error) error {
	if err == nil || errors.Is(err, ErrPending) || errors.Is(err, context.Canceled) {
		return err
	}
	return s.recipe.Blame(s.keyAtFault(c, err), s.reword(err))
}

func (s *Study) reword(err error) error {
	for _, d := range s.domains.list {
		if d.Reword != nil {
			err = d.Reword(err)
		}
	}
	return err
}

func (s *Study) keyAtFault(c recipe.Candidate, err error) string {
	model := slices.Index(s.recipe.ModelNames(), c.Model)
	failed, ok := errors.AsType[*ml.StepError](err)
	if !ok {
		return fmt.Sprintf("model.%d", model)
	}
	step := slices.IndexFunc(c.Pipeline.Steps, func(step ml.Step) bool { return step.Key() == failed.Step.Key() })
	shared := len(s.recipe.Steps)
	if model >= 0 && s.recipe.Models[model].Alone {
		shared = 0
	}
	if step < shared {
		return fmt.Sprintf("step.%d.%s", step, failed.Key)
	}
	return fmt.Sprintf("model.%d.step.%d.%s", model, step-shared, failed.Key)
}
