package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
)

// forecastTab shows the date of a yearly event through a season.
type forecastTab struct{ w *Window }

func (t forecastTab) build() *page {
	pane := newPane(t.w, figures.ForecastTab, false)
	season := newPanel(t.w, func(r recipe.Recipe) string { return r.Windows.File + r.Forecast.File }, t.aboutSeason)
	return &page{
		name:    figures.ForecastTab,
		pane:    pane,
		parts:   []refresher{season},
		content: widgets.WithSide(sideWidth, widgets.Scrolling(pane.options.content, season.content), pane.content),
		drop:    t.drop,
		dropsAs: "this season",
	}
}

func (t forecastTab) aboutSeason(*panel) []fyne.CanvasObject {
	r := t.w.doc.Recipe()
	if !r.IsEventStudy() {
		return nil
	}
	about := "Load this year's daily weather so far to get its date."
	if r.Forecast.File != "" {
		about = "This season is " + r.Forecast.Name() + "."
	}
	open := widget.NewButtonWithIcon("This season's weather…", theme.FolderOpenIcon(), func() {
		t.w.files.chooseToOpen("Open this season's daily weather", t.openSeason)
	})
	return []fyne.CanvasObject{widget.NewSeparator(), open, widgets.Note(about)}
}

func (t forecastTab) drop(path string) {
	if t.w.doc.Recipe().IsEventStudy() {
		t.openSeason(path)
	} else {
		t.w.Open(path)
	}
}

func (t forecastTab) openSeason(path string) {
	t.w.session.Attach(recipe.Source{File: path}, document.Attachment{
		Key: seasonKey,
		Put: func(r *recipe.Recipe, source recipe.Source) {
			r.Forecast = source
			r.Set("forecast", "year", figures.ThisSeason)
			delete(r.Figures["forecast"], "issued")
		},
		Done: func() { t.w.showTab(figures.ForecastTab) },
	})
}
