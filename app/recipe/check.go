package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecotone/ml/evaluate"
)

// Check reports what is wrong with the recipe, as far as that shows without its data.
func (r Recipe) Check() error {
	if r.Data.File == "" {
		return r.Blame("data", errors.New(`the recipe names no data; it needs [data] and file = "…"`))
	}
	for key, source := range r.Sources() {
		if err := source.Validate(); err != nil {
			return r.Blame(key, err)
		}
		if source.FeaturesFrom != "" && key != DataSource {
			err := errors.New("only [data] takes features from a grid; a model can be applied to the grid itself")
			return r.Blame(key+".features_from", err)
		}
		if within, err := source.CheckLine(); err != nil {
			return r.Blame(key+"."+within, err)
		}
		if within, err := source.CheckRows(); err != nil {
			return r.Blame(key+"."+within, err)
		}
	}
	if err := r.Data.checkMerge(); err != nil {
		return r.Blame("data.merge", err)
	}
	if m := r.Data.Missing; m != "" && m != Fill && m != Drop {
		return r.Blame("data.missing", fmt.Errorf("missing must be %q or %q, not %q", Fill, Drop, m))
	}
	if r.Data.Sample < 0 {
		return r.Blame("data.sample", errors.New("sample must be a number of rows"))
	}
	models := r.ModelNames()
	for i, name := range models {
		if strings.TrimSpace(name) == "" || slices.Index(models, name) != i {
			err := fmt.Errorf("each model needs a name of its own, and %q is blank or taken", name)
			return r.Blame(fmt.Sprintf("model.%d.name", i), err)
		}
	}
	if err := cmp.Or(r.checkGroups(), r.checkLabels(), r.checkPrint(), r.checkApply()); err != nil {
		return err
	}
	for _, t := range r.grammar.Tables {
		if err := t.check(r); err != nil {
			return r.Locate(err)
		}
	}
	if _, err := r.Candidates(); err != nil {
		return err
	}
	return r.checkValidation()
}

// Try reports what would be wrong with the recipe after an edit, which may itself fail.
func (r Recipe) Try(edit func(*Recipe) error) (err error) {
	edited := r.Edited(func(r *Recipe) { err = edit(r) })
	if err != nil {
		return err
	}
	return edited.Check()
}

func (r Recipe) checkValidation() error {
	v := r.Validation
	given := func(key string) bool { return r.Written("validation." + key) } // a written 0 is not the default
	if (v.Folds != 0 || given("folds")) && (v.Folds < 2 || v.Folds > evaluate.MaxFolds) {
		return r.Blame("validation.folds", fmt.Errorf("folds must be from 2 to %d, not %d", evaluate.MaxFolds, v.Folds))
	}
	if (v.BlockDegrees != 0 || given("block_degrees")) && !(v.BlockDegrees >= 0.001 && v.BlockDegrees <= 180) {
		err := fmt.Errorf("block_degrees must be from 0.001 to 180, not %g", v.BlockDegrees)
		return r.Blame("validation.block_degrees", err)
	}
	if (v.BlockKm != 0 || given("block_km")) && !(v.BlockKm >= 0.001 && v.BlockKm <= 10000) {
		return r.Blame("validation.block_km", fmt.Errorf("block_km must be from 0.001 to 10000, not %g", v.BlockKm))
	}
	ways := 0
	for _, named := range []bool{v.Group != "", v.BlockDegrees != 0, v.BlockKm != 0, v.FoldColumn != "", v.Shuffle} {
		if named {
			ways++
		}
	}
	if v.PastOnly && ways > 0 && !strings.EqualFold(v.Group, "year") {
		return r.Blame("validation.past_only", errors.New("past_only holds out years, so give no other way beside it"))
	}
	if ways > 1 {
		return r.Blame("validation", errors.New("give only one of group, block_degrees, block_km, fold_column and shuffle"))
	}
	return nil
}
