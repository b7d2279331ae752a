package gui

import (
	"cmp"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/domain/events"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/ml/earth/phenology"
)

// windowsForm sets how daily weather becomes the rows of an event study.
type windowsForm struct{ eventsDomain }

func (f windowsForm) state(r recipe.Recipe) string {
	return fmt.Sprintf("%v %p", events.Windows.Of(r), f.w.doc.Facts().File)
}

func (f windowsForm) build(p *panel) []fyne.CanvasObject {
	w, facts, r := f.w, f.w.doc.Facts(), f.w.doc.Recipe()
	weather := facts.File
	if !events.IsStudy(r) || weather == nil {
		return nil
	}
	given := events.Windows.Of(r).Options
	var used phenology.Options
	if facts.Sheet != nil && events.Of(facts.Sheet) != nil {
		used = events.Of(facts.Sheet).Options
	}
	set := func(change func(*phenology.Options)) {
		p.tweak("", func(r *recipe.Recipe) { change(&events.Windows.In(r).Options) })
	}

	open := widgets.Tool("", theme.FolderOpenIcon(), f.chooseEvents)
	variables := phenology.Variables(weather.Table, weather.Quantities)
	columns := widgets.Picker(w.Canvas(), variables, given.Columns, "Tmean", func(columns []string) {
		set(func(o *phenology.Options) { o.Columns = columns })
	})
	summary := widgets.Check("Summary statistics in place of the days", given.Summary, func(on bool) {
		set(func(o *phenology.Options) { o.Summary = on })
	})
	const oneSite = "one site"
	site := widgets.Select(append([]string{oneSite}, weather.Names()...), cmp.Or(given.Site, oneSite), func(choice string) {
		set(func(o *phenology.Options) { o.Site = strings.TrimPrefix(choice, oneSite) })
	})
	unit := unitSelect(given.Unit, func(unit string) { set(func(o *phenology.Options) { o.Unit = unit }) })
	return []fyne.CanvasObject{
		container.NewBorder(nil, nil, nil, open, widgets.Heading("Events: "+r.Sources()[events.DatesSource].FileName())),
		widgets.Labelled("Weather", columns),
		windowField(p, "Days", countText(given.Days), countText(used.Days), setDays),
		summary,
		windowField(p, "Horizon", countText(given.Horizon), countText(used.Horizon), setHorizon),
		windowField(p, "From", given.From, cmp.Or(used.From, "MM-DD"), setFrom),
		windowField(p, "Report on", strings.Join(given.ReportOn, ", "), strings.Join(used.ReportOn, ", "), setReportOn),
		widgets.Labelled("Site", site),
		widgets.Labelled("Unit", unit),
		widgets.Note("Each row holds the days that end on its date. " +
			"Its label is the days to the event within the horizon, and otherwise 0. " +
			"Rows run from the day given, as MM-DD, to the day before the event."),
		container.NewGridWithColumns(2,
			widget.NewButton("Weather's roles…", func() { askRoles(w, "data") }),
			widget.NewButton("Events' roles…", func() { askRoles(w, events.DatesSource) })),
	}
}

// optionSetter sets one option from what is typed.
type optionSetter func(o *phenology.Options, text string) error

// windowField is an entry for one option, which is left as it was while the text is wrong.
func windowField(p *panel, label, text, otherwise string, set optionSetter) fyne.CanvasObject {
	fault := widgets.Fault()
	entry := widgets.Entry(text, func(text string) {
		text = strings.TrimSpace(text)
		p.attempt(label, fault, func(r *recipe.Recipe) error { return set(&events.Windows.In(r).Options, text) })
	})
	entry.PlaceHolder = otherwise
	return container.NewVBox(widgets.Labelled(label, entry), fault)
}

func setDays(o *phenology.Options, text string) error { return parseCount(&o.Days, text) }

func setHorizon(o *phenology.Options, text string) error { return parseCount(&o.Horizon, text) }

func setFrom(o *phenology.Options, text string) error {
	o.From = text
	return nil
}

func setReportOn(o *phenology.Options, text string) error {
	o.ReportOn = strings.Fields(strings.ReplaceAll(text, ",", " "))
	return nil
}
