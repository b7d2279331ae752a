package gui

import (
	"context"
	"errors"

	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/assets"
	"ecotone/ml/transform"
)

// remedy puts into words why a tab has nothing to show, with the buttons that supply what it lacks.
func (w *Window) remedy(tab figures.Tab, err error) (string, []action) {
	is := func(target error) bool { return errors.Is(err, target) }
	lack, _ := errors.AsType[study.Lack](err)
	models := map[study.Lack]string{study.LacksModel: "knn", study.LacksTree: "tree", figures.LacksWeigher: "forest", figures.LacksNetwork: "mlp", study.LacksForecaster: "thermal-time"}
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
	case errors.As(err, new(figures.MixingFault)):
		return sentence(err), []action{{"Set up mixing…", w.askMixing}}
	case models[lack] != "":
		kind, _ := recipe.Kinds.Model(models[lack])
		return sentence(err), []action{{"Add: " + kind.Title, func() { w.addModel(kind) }}}
	case lack == study.LacksEvents && w.doc.facts.file != nil && w.doc.facts.file.IsWeather():
		return "This is daily weather. Open the dates of a yearly event, such as bloom, to learn to forecast it.", []action{{"Open the event's dates…", w.chooseEvents}}
	case lack == study.LacksEvents:
		return sentence(err) + " Open the weather first.", []action{{"Open daily weather…", w.chooseFile}}
	case lack == figures.LacksPower:
		return sentence(err), []action{{"Add: " + transform.YeoJohnson.Title, func() { w.addStep(sharedSteps, transform.YeoJohnson) }}}
	case lack == study.LacksLabel || lack == study.LacksClasses:
		return sentence(err), w.labelActions()
	case tab != figures.DataTab && (w.doc.facts.fault != nil || lack == study.LacksPlaces):
		return sentence(err), []action{{"Go to the Data tab", func() { w.showTab(figures.DataTab) }}}
	case tab == figures.TransectTab && w.recipe().Transect.File != "":
		return sentence(err), []action{{"Open another section…", w.chooseSection}, {"Correct its roles…", func() { w.askRoles("transect") }}}
	}
	return sentence(err), nil
}
