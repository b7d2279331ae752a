package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/domain/events"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
)

// forecastTab shows the date of a yearly event through a season.
type forecastTab struct{ w *Window }

func (t forecastTab) build() *page {
	pane := newPane(t.w, events.Tab, false)
	files := func(r recipe.Recipe) string { return events.Windows.Of(r).File + events.Season.Of(r).File }
	season := newPanel(t.w, files, t.aboutSeason)
	return &page{
		name:    events.Tab,
		pane:    pane,
		parts:   []refresher{season},
		content: widgets.WithSide(sideWidth, widgets.Scrolling(pane.options.content, season.content), pane.content),
		applies: func() bool { return events.IsStudy(t.w.doc.Recipe()) },
		drop:    t.drop,
		dropsAs: "this season",
	}
}

func (t forecastTab) aboutSeason(*panel) []fyne.CanvasObject {
	r := t.w.doc.Recipe()
	if !events.IsStudy(r) {
		return nil
	}
	about := "Load this year's daily weather so far to get its date."
	if season := events.Season.Of(r); season.File != "" {
		about = "This season is " + season.FileName() + "."
	}
	open := widget.NewButtonWithIcon("This season's weather…", theme.FolderOpenIcon(), func() {
		t.w.files.chooseToOpen("Open this season's daily weather", t.openSeason)
	})
	return []fyne.CanvasObject{widget.NewSeparator(), open, widgets.Note(about)}
}

func (t forecastTab) drop(path string) {
	if events.IsStudy(t.w.doc.Recipe()) {
		t.openSeason(path)
	} else {
		t.w.Open(path)
	}
}

func (t forecastTab) openSeason(path string) {
	t.w.session.Attach(recipe.Source{File: path}, document.Attachment{
		Key:  events.SeasonSource,
		Put:  events.SetSeason,
		Done: func() { t.w.showTab(events.Tab) },
	})
}
