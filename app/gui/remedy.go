package gui

import (
	"context"
	"errors"

	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/assets"
	"ecotone/ml/classify/knn"
	"ecotone/ml/classify/tree"
)

// remedy puts into words why a tab has nothing to show, with the buttons that supply what it lacks.
func (w *Window) remedy(tab figures.Tab, err error) (string, []action) {
	is := func(target error) bool { return errors.Is(err, target) }
	switch {
	case is(study.ErrPending) && w.training.waiting() != "":
		return "This needs training that has not been done. " + w.training.waiting(), []action{{"Run", w.run}}
	case is(study.ErrPending):
		return "Training…", nil
	case is(context.Canceled):
		return "Cancelled.", []action{{"Try again", func() { w.show(w.doc.study) }}}
	case is(study.LacksSection):
		example := assets.Sections[0]
		return "Open a section to see it classified: a table with position, depth or pressure, temperature and salinity.", []action{
			{"Open a section…", w.chooseSection},
			{"Try " + example.Title, func() { w.openSection(recipe.Source{File: recipe.Builtin + example.File}) }},
		}
	case is(study.LacksModel):
		return sentence(err), []action{{"Add nearest neighbours", func() { w.addModel(knn.Kind) }}}
	case is(study.LacksTree):
		return sentence(err), []action{{"Add a decision tree", func() { w.addModel(tree.Kind) }}}
	case tab != figures.DataTab && (w.doc.facts.fault != nil || figures.DoesNotApply(err)):
		return sentence(err), []action{{"Go to the Data tab", func() { w.showTab(figures.DataTab) }}}
	case tab == figures.TransectTab && w.recipe().Transect.File != "":
		return sentence(err), []action{{"Open another section…", w.chooseSection}, {"Correct its roles…", w.askSectionRoles}}
	}
	return sentence(err), nil
}
