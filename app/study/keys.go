package study

import (
	"fmt"
	"strings"

	"ecotone/app/study/recipe"
	"ecotone/ml"
)

// Each result is kept under a key that spells out all that it depends on.

func tableKey(source recipe.Source) string {
	return fmt.Sprintf("table %q %v", source.File, source.Options)
}

func (s *Study) sheetKey() string {
	d := s.recipe.Data
	return fmt.Sprintf("%s sheet %q %q %q %q %#v %q", tableKey(d.Source), d.Roles, d.Label, d.Derive, d.Groups, s.labelsKey(), fmt.Sprint(s.recipe.Windows))
}

func (s *Study) rowsKey() string {
	return fmt.Sprintf("%s rows %d %q %q %v %q", s.sheetKey(), s.recipe.Data.Sample, s.classOrder(), s.recipe.Data.Features, s.recipe.Data.KeepCase, s.recipe.Validation.FoldColumn)
}

func (s *Study) styledKey() string { return fmt.Sprintf("%s styled %q", s.rowsKey(), s.recipe.Classes) }

func (s *Study) splitKey() string {
	v := s.recipe.Validation
	v.Seed, v.AlsoShuffled = nil, false
	return fmt.Sprintf("%s split %#v %d", s.rowsKey(), v, s.recipe.Validation.RandomSeed())
}

func (s *Study) baselinesKey() string { return s.splitKey() + " baselines" }

func (s *Study) preparedKey(steps []ml.Step) string {
	return fmt.Sprintf("%s seed %d steps %s", s.rowsKey(), s.recipe.Validation.RandomSeed(), ml.StepsKey(steps))
}

func (s *Study) fittedKey(p ml.Pipeline) string {
	return s.preparedKey(p.Steps) + " model " + p.Model.Key()
}

func (s *Study) lossKey(p ml.Pipeline) string { return s.fittedKey(p) + " loss" }

func (s *Study) outcomeKey(p ml.Pipeline) string { return s.splitKey() + " outcome " + p.Key() }

func (s *Study) calibrationKey(p ml.Pipeline) string { return s.outcomeKey(p) + " calibration" }

func (s *Study) familiarityKey() string { return s.splitKey() + " familiarity" }

// RowsKey is equal for studies whose sheets, and whose sections, have the same rows.
func (s *Study) RowsKey() string {
	return tableKey(s.recipe.Data.Source) + tableKey(s.recipe.Transect) + fmt.Sprint(s.recipe.Windows)
}

// TrainingKey is equal for studies whose models and scores are the same.
func (s *Study) TrainingKey() string {
	var key strings.Builder
	fmt.Fprint(&key, s.splitKey(), s.recipe.Validation.AlsoShuffled)
	candidates, _ := s.recipe.Candidates()
	for _, c := range candidates {
		key.WriteString(c.Model + c.Pipeline.Key())
	}
	return key.String()
}

// liveKeys returns the keys of all that the recipe can ask for.
func (s *Study) liveKeys() []string {
	keys := []string{s.sheetKey(), s.rowsKey(), s.styledKey(), s.splitKey(), s.baselinesKey(), s.familiarityKey()}
	keys = append(keys, s.madeKey(), s.bicKey())
	if twin := s.shuffledTwin(); twin != nil {
		keys = append(keys, twin.liveKeys()...)
	}
	for _, source := range s.recipe.Sources() {
		keys = append(keys, tableKey(*source))
	}
	// A recipe with faults can ask for nothing more.
	steps, _ := s.recipe.SharedSteps()
	keys = append(keys, s.preparedKey(steps))
	candidates, _ := s.recipe.Candidates()
	for _, c := range candidates {
		keys = append(keys, s.preparedKey(c.Pipeline.Steps), s.fittedKey(c.Pipeline), s.lossKey(c.Pipeline), s.familiarityKey()+ml.StepsKey(c.Pipeline.Steps), s.outcomeKey(c.Pipeline), s.calibrationKey(c.Pipeline))
	}
	return keys
}
