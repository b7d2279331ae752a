package gui

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/domain/events"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/names"
)

// forecastTab shows the date of a yearly event through a season.
type forecastTab struct{ w *Window }

func (t forecastTab) build() *page {
	pane := newPane(t.w, events.Tab, false)
	files := func(r recipe.Recipe) string {
		return events.Windows.Of(r).File + events.Season.Of(r).File + events.Season.Of(r).Unit
	}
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
	open := widget.NewButtonWithIcon("This season's weather…", theme.FolderOpenIcon(), func() {
		t.w.files.chooseToOpen("Open this season's daily weather", t.openSeason)
	})
	season := events.Season.Of(r)
	if season.File == "" {
		hint := widgets.Note("Load this year's daily weather so far to get its date.")
		return []fyne.CanvasObject{widget.NewSeparator(), open, hint}
	}
	objects := []fyne.CanvasObject{widget.NewSeparator(), open, widgets.Note("Loaded: " + season.FileName())}
	if season.Unit != "" { // an answer to askUnit, which may have been a slip
		objects = append(objects, widgets.Labelled("Its unit", unitSelect(season.Unit, t.setUnit)))
	}
	return objects
}

// askUnit returns the remedy for a season whose temperatures may be in another unit.
func (t forecastTab) askUnit(err error) *remedy {
	finding, _, _ := strings.Cut(err.Error(), ": set unit")
	r := &remedy{message: finding + ". Which unit is it in?"}
	for _, unit := range phenology.Units() {
		r.actions = append(r.actions, widgets.Action{Label: phenology.UnitTitle(unit), Do: func() { t.setUnit(unit) }})
	}
	likeliest := slices.IndexFunc(phenology.Units(), func(unit string) bool {
		return strings.Contains(err.Error(), strconv.Quote(unit))
	})
	if likeliest > 0 {
		r.actions[0], r.actions[likeliest] = r.actions[likeliest], r.actions[0]
	}
	return r
}

func (t forecastTab) setUnit(unit string) {
	t.w.doc.Edit("", func(r *recipe.Recipe) { events.Season.In(r).Unit = unit })
}

// unitSelect returns a choice among the units of temperature, or none.
func unitSelect(unit string, set func(string)) fyne.CanvasObject {
	units := append([]string{""}, phenology.Units()...)
	titles := append([]string{"as the file says"}, names.Of(phenology.Units(), phenology.UnitTitle)...)
	chosen, _ := names.Find("unit", unit, units)
	return widgets.Select(titles, titles[chosen], func(title string) { set(units[slices.Index(titles, title)]) })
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
