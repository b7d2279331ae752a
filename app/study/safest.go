package study

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/app/words"
	"ecotone/ml/evaluate"
	"ecotone/ml/leak"
	"ecotone/ml/names"
)

// safest holds out the groups that flatter least.
func (sp splitter) safest(ctx context.Context) (*Split, error) {
	survey, err := newSurvey(ctx, sp.rows)
	if err != nil {
		return nil, err
	}
	ways, err := survey.ways(ctx)
	if err != nil {
		return nil, err
	}
	choice := survey.probe.Choose(ways, survey.equal)
	split, err := sp.chosen(choice.Way)
	if err != nil {
		return nil, err
	}
	split.Notes = sp.rows.untested(choice)
	split.Trials = trialsOf(choice, split.HeldOut)
	return split, nil
}

// chosen deals a way's groups into folds. With few groups, fewer folds are safer than splitting one.
func (sp splitter) chosen(way leak.Way) (*Split, error) {
	if way.Groups.Count == len(sp.rows.Source) || way.Groups.Count < 2 {
		return sp.shuffled()
	}
	count := min(sp.count, way.Groups.Count)
	folds, err := evaluate.Stratified(way.Groups, sp.rows.Data.Y, count, sp.seed)
	split := &Split{Folds: folds, Groups: way.Groups, HeldOut: way.Name, How: wholeGroups(count, way.Name)}
	if way.Name == "" {
		split.HeldOut = ShuffledRows
		split.How = fmt.Sprintf("%d folds of shuffled rows, with equal rows together", count)
	}
	return split, err
}

func wholeGroups(folds int, what string) string {
	return fmt.Sprintf("%d folds, whole %s held out", folds, what)
}

// trialsOf lists what the probe made of the groupings, if it had more than one and numbers to go by.
func trialsOf(choice leak.Choice, heldOut string) []Trial {
	if choice.Name == "" || math.IsNaN(choice.Shuffled) {
		return nil
	}
	trials := []Trial{{HeldOut: heldOut, Accuracy: choice.Accuracy}}
	for _, t := range choice.Others {
		if !t.Useless {
			trials = append(trials, Trial{HeldOut: t.Name, Accuracy: t.Accuracy})
		}
	}
	return append(trials, Trial{HeldOut: ShuffledRows, Accuracy: choice.Shuffled})
}

// untested says which classes cannot be tested in new groups.
func (r *Rows) untested(choice leak.Choice) []string {
	classes := func(t leak.Trial) string {
		return words.List(names.Of(t.Confined, func(class int32) string { return r.Classes[class].Name }))
	}
	var notes []string
	for _, t := range choice.Others {
		if t.Useless {
			notes = append(notes, fmt.Sprintf("Holding out %s would hold out whole classes (%s), so it is not done. "+
				"The scores cannot show how a model does in new %[1]s.", t.Name, classes(t)))
		}
	}
	counts := r.Data.Counts() // a class of one row has a note of its own
	choice.Confined = slices.DeleteFunc(choice.Confined, func(class int32) bool { return counts[class] == 1 })
	if len(choice.Confined) > 0 {
		notes = append(notes, fmt.Sprintf("Found in only one of the %s, and so shuffled over the folds, "+
			"which may flatter: %s.", choice.Name, classes(choice.Trial)))
	}
	return notes
}
