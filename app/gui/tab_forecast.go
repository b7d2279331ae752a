package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
)

func (w *Window) forecastTab() *tab {
	pane := w.newPane(figures.ForecastTab, false)
	season := w.newPanel(func(r recipe.Recipe) string { return r.Windows.File + r.Forecast.File }, func(*panel) []fyne.CanvasObject {
		if !w.recipe().IsEventStudy() {
			return nil
		}
		about := "Load this year's daily weather so far to get its date."
		if source := w.recipe().Forecast; source.File != "" {
			about = "This season is " + source.Name() + "."
		}
		return []fyne.CanvasObject{widget.NewSeparator(), widget.NewButtonWithIcon("This season's weather…", theme.FolderOpenIcon(), w.chooseSeason), newNote(about)}
	})
	return &tab{name: figures.ForecastTab, pane: pane, parts: []refresher{season}, content: withSide(sideWidth, scrolling(pane.options.content, season.content), pane.content)}
}

func (w *Window) chooseSeason() {
	w.chooseToOpen("Open this season's daily weather", func(path string) { w.openSeason(recipe.Source{File: path}) })
}

func (w *Window) openSeason(source recipe.Source) {
	w.attach("forecast", source, figures.ForecastTab, func(r *recipe.Recipe, source recipe.Source) {
		r.Forecast = source
		r.Set("forecast", "year", figures.ThisSeason)
		delete(r.Figures["forecast"], "issued")
	})
}
