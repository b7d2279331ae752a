package gui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"ecotone/app/document"
	"ecotone/app/domain/events"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
)

// eventsDomain forecasts a yearly event, such as bloom, from daily weather.
type eventsDomain struct {
	noDomain
	w *Window
}

func (d eventsDomain) tabs() []tab { return []tab{forecastTab{d.w}} }

func (d eventsDomain) dataForms() []*panel {
	form := windowsForm{d}
	return []*panel{newPanel(d.w, form.state, form.build)}
}

func (d eventsDomain) resultTab() view.Tab {
	if events.IsStudy(d.w.doc.Recipe()) {
		return events.Tab
	}
	return ""
}

func (d eventsDomain) madeRows() string {
	if events.IsStudy(d.w.doc.Recipe()) {
		return "whole years"
	}
	return ""
}

func (eventsDomain) comparisons() []comparison {
	return []comparison{{"Compare the paper's methods", events.ComparePaper, events.IsStudy}}
}

func (d eventsDomain) labellers() []labeller {
	return []labeller{{item: fyne.NewMenuItem("By the Days to a Yearly Event…", d.chooseEvents)}}
}

func (d eventsDomain) chooseEvents() {
	d.w.files.chooseToOpen("Open the dates of the event", func(path string) { d.openEvents(recipe.Source{File: path}) })
}

func (d eventsDomain) openEvents(source recipe.Source) {
	d.w.session.Attach(source, document.Attachment{
		Key:  events.DatesSource,
		Put:  events.SetDates,
		Done: func() { d.w.showTab(view.DataTab) },
	})
}

// claims takes the dates of an event, if the open study is weather that lacks them.
func (d eventsDomain) claims(source recipe.Source, facts document.Facts) bool {
	if !events.IsDates(facts.File) || !errors.Is(d.w.doc.Facts().Fault, events.LacksEvents) {
		return false
	}
	d.openEvents(source)
	return true
}

func (d eventsDomain) offer(fault error) []fyne.CanvasObject {
	if !errors.Is(fault, events.LacksEvents) {
		return nil
	}
	return []fyne.CanvasObject{
		widgets.MainButton("Open the event's dates…", theme.FolderOpenIcon(), d.chooseEvents),
		widgets.Note("This is daily weather. " +
			"With the dates of a yearly event, such as bloom, it can forecast that event."),
	}
}

func (d eventsDomain) remedy(err error) *remedy {
	file := d.w.doc.Facts().File
	switch {
	case errors.Is(err, events.LacksForecaster), errors.Is(err, events.LacksHeatSum):
		return addingModel(d.w, err, "thermal-time")
	case events.AsksForUnit(err):
		return forecastTab{d.w}.askUnit(err)
	case !errors.Is(err, events.LacksEvents):
		return nil
	case file != nil && events.IsWeather(file):
		message := "This is daily weather. Open the dates of a yearly event, such as bloom, to learn to forecast it."
		return newRemedy(message, "Open the event's dates…", d.chooseEvents)
	}
	return newRemedy(widgets.Sentence(err)+" Open the weather first.", "Open daily weather…", d.w.chooseFile)
}
