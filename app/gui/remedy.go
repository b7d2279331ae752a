package gui

import (
	"context"
	"errors"

	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/study"
	"ecotone/app/view"
)

// remedy puts into words why there is nothing to show, with the buttons that supply what is lacking.
type remedy struct {
	message string
	actions []widgets.Action // the likeliest first
}

// newRemedy returns a remedy with one button.
func newRemedy(message, label string, do func()) *remedy {
	return &remedy{message, []widgets.Action{{Label: label, Do: do}}}
}

// remedyFor returns the remedy for the error of a figure on a tab.
func remedyFor(w *Window, tab view.Tab, err error) *remedy {
	lack, _ := errors.AsType[study.Lack](err)
	waiting := w.doc.Training().Waiting()
	switch {
	case errors.Is(err, study.ErrPending) && waiting != "":
		return newRemedy("This needs training that has not been done. "+waiting, "Run", w.doc.Run)
	case errors.Is(err, study.ErrPending):
		return &remedy{message: "Training…"}
	case errors.Is(err, context.Canceled):
		return newRemedy("Cancelled.", "Try again", w.doc.Retry)
	case lack == study.LacksModel:
		return addingModel(w, err, "knn")
	}
	for _, d := range w.domains {
		if r := d.remedy(err); r != nil {
			return r
		}
	}
	toData := widgets.Action{Label: "Go to the Data tab", Do: func() { w.showTab(view.DataTab) }}
	if grids := (mapTab{w}).grids(); tab == view.MapTab && lack == study.LacksPlaces && grids != nil {
		const message = "No columns are the latitude and longitude, but the model can classify a built-in grid."
		return &remedy{message, append(grids, toData)}
	}
	if tab != view.DataTab && (w.doc.Facts().Fault != nil || lack == study.LacksPlaces) {
		return &remedy{widgets.Sentence(err), []widgets.Action{toData}}
	}
	r := &remedy{message: widgets.Sentence(err)}
	for _, p := range w.pages {
		if p.name == tab && p.remedies != nil {
			r.actions = p.remedies()
		}
	}
	return r
}

// addingModel returns the remedy that adds a model of the named kind.
func addingModel(w *Window, err error, name string) *remedy {
	kind, _ := domain.Views.Studies.Grammar.Kinds.Model(name)
	return newRemedy(widgets.Sentence(err), "Add: "+kind.Title, func() { addModel(w, kind) })
}
