package gui

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/ml/earth/phenology"
)

func (w *Window) chooseEvents() {
	w.chooseToOpen("Open the dates of the event", func(path string) { w.openEvents(recipe.Source{File: path}) })
}

func (w *Window) openEvents(source recipe.Source) {
	w.attach("windows", source, figures.DataTab, (*recipe.Recipe).SetEvents)
}

// windowsPanel sets how daily weather becomes the rows of an event study.
func (w *Window) windowsPanel() *panel {
	return w.newPanel(func(r recipe.Recipe) string {
		return fmt.Sprintf("%v %p", r.Windows, w.doc.facts.file)
	}, func(p *panel) []fyne.CanvasObject {
		weather := w.doc.facts.file
		if !w.recipe().IsEventStudy() || weather == nil {
			return nil
		}
		windows := w.recipe().Windows
		o, used := windows.Options, phenology.Options{}
		if sheet := w.doc.facts.sheet; sheet != nil && sheet.Events != nil {
			used = sheet.Events.Options
		}
		set := func(change func(*phenology.Options)) {
			p.tweak("", func(r *recipe.Recipe) { change(&r.Windows.Options) })
		}
		optional := func(chosen, none string, choices []string, field func(*phenology.Options) *string) fyne.CanvasObject {
			return newSelect(append([]string{none}, choices...), cmp.Or(chosen, none), func(v string) {
				set(func(o *phenology.Options) { *field(o) = strings.TrimPrefix(v, none) })
			})
		}
		count := func(n int) string { return strings.TrimLeft(strconv.Itoa(n), "0") }
		return []fyne.CanvasObject{
			container.NewBorder(nil, nil, nil, newTool("", theme.FolderOpenIcon(), w.chooseEvents), newHeading("Events: "+windows.Source().Name())),
			labelled("Weather", w.newPicker(phenology.Variables(weather.Table, weather.Quantities), o.Columns, "Tmean", func(columns []string) {
				set(func(o *phenology.Options) { o.Columns = columns })
			})),
			p.windowField("Days", count(o.Days), count(used.Days), func(o *phenology.Options, text string) error { return parseCount(&o.Days, text) }),
			newCheck("Summary statistics in place of the days", o.Summary, func(on bool) { set(func(o *phenology.Options) { o.Summary = on }) }),
			p.windowField("Horizon", count(o.Horizon), count(used.Horizon), func(o *phenology.Options, text string) error { return parseCount(&o.Horizon, text) }),
			p.windowField("From", o.From, cmp.Or(used.From, "MM-DD"), func(o *phenology.Options, text string) error { o.From = text; return nil }),
			p.windowField("Report on", strings.Join(o.ReportOn, ", "), strings.Join(used.ReportOn, ", "), func(o *phenology.Options, text string) error {
				o.ReportOn = strings.Fields(strings.ReplaceAll(text, ",", " "))
				return nil
			}),
			labelled("Site", optional(o.Site, "one site", weather.Names(), func(o *phenology.Options) *string { return &o.Site })),
			labelled("Unit", optional(o.Unit, "as the file says", phenology.Units(), func(o *phenology.Options) *string { return &o.Unit })),
			newNote("Each row holds the days that end on its date. Its label is the days to the event within the horizon, and otherwise 0. Rows run from the day given, as MM-DD, to the day before the event."),
			container.NewGridWithColumns(2,
				widget.NewButton("Weather's roles…", func() { w.askRoles("data") }), widget.NewButton("Events' roles…", func() { w.askRoles("windows") })),
		}
	})
}

// windowField is an entry for one option, which is left as it was while the text is wrong.
func (p *panel) windowField(label, text, otherwise string, set func(o *phenology.Options, text string) error) fyne.CanvasObject {
	fault := newFault()
	entry := newEntry(text, func(text string) {
		p.attempt(label, fault, func(r *recipe.Recipe) error { return set(&r.Windows.Options, strings.TrimSpace(text)) })
	})
	entry.PlaceHolder = otherwise
	return container.NewVBox(labelled(label, entry), fault)
}

// parseCount reads a number above 0, or nothing for the default.
func parseCount(n *int, text string) (err error) {
	if *n, err = strconv.Atoi(cmp.Or(text, "0")); err != nil || text != "" && *n < 1 {
		return errors.New("type a whole number above 0")
	}
	return nil
}
