package gui

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/domain/ocean"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/shape"
)

// transectTab shows a section, and on request the T–S diagram beside it.
type transectTab struct {
	oceanDomain
	section, diagram *pane
	tracing          document.Latest
}

func (t *transectTab) build() *page {
	w := t.w
	state := func(r recipe.Recipe) string {
		return fmt.Sprint(r.Data.File, ocean.Transect.Of(r).File, t.hasSeawater())
	}
	source := newPanel(w, state, t.aboutSection)
	t.section = newPane(w, ocean.Tab, false)
	models, mixing := modelsPanel(w, t.section), t.mixingPanel(t.section)
	t.section.view.hovered = t.traceCast
	notes := newNoteList(w, 1)
	t.section.noted = func(all []string) {
		notes.most = 1
		if ocean.Transect.Of(w.doc.Recipe()).File == ocean.Atlas { // whose notes are no warnings
			notes.most = 0
		}
		notes.show(all)
	}
	t.diagram = newPane(w, view.RegionsTab, false)
	t.diagram.content.Hidden = true
	split := container.NewHSplit(t.section.content, t.diagram.content)
	split.Offset = 0.58
	track := newTrackPane(w, split)
	beside := widgets.Check("T–S diagram beside it", false, func(on bool) {
		widgets.SetVisible(t.diagram.content, on)
		split.Refresh()
		w.refresh()
	})
	offerDiagram := refreshFunc(func() {
		widgets.SetVisible(beside, t.hasSeawater() && w.hasLabel())
		beside.SetChecked(beside.Checked && beside.Visible())
	})
	t.section.chosen = func(*view.Kind) { mixing.refresh() }
	options := t.section.options.content
	side := widgets.Scrolling(source.content, notes.content, widget.NewSeparator(),
		mixing.content, beside, options, models.content)
	bar := newFilterBar(w, sectionTarget)
	followTrack := refreshFunc(track.follow)
	return &page{
		name:     ocean.Tab,
		pane:     t.section,
		parts:    []refresher{bar, source, mixing, models, followTrack, track.pane, offerDiagram, t.diagram},
		content:  widgets.WithSide(sideWidth, side, container.NewBorder(bar.content, nil, nil, nil, track.split)),
		applies:  t.applies,
		drop:     t.openSection,
		dropsAs:  "the section",
		remedies: t.remedies,
	}
}

// applies reports whether the study has a section, or seawater to classify one by.
func (t *transectTab) applies() bool {
	sheet := t.w.doc.Facts().Table()
	own := sheet != nil && (ocean.IsSeawater(sheet) || ocean.IsSection(sheet))
	return own || ocean.Transect.Of(t.w.doc.Recipe()).File != ""
}

func (t *transectTab) askRoles() { askRoles(t.w, ocean.SectionSource) }

func (t *transectTab) remedies() []widgets.Action {
	if ocean.Transect.Of(t.w.doc.Recipe()).File == "" {
		return nil
	}
	return []widgets.Action{
		{Label: "Open another section…", Do: t.chooseSection},
		{Label: "Correct its roles…", Do: t.askRoles},
	}
}

func (t *transectTab) aboutSection(*panel) []fyne.CanvasObject {
	buttons := container.NewGridWithColumns(2,
		widget.NewButtonWithIcon("Open…", theme.FolderOpenIcon(), t.chooseSection),
		menuButton{"Others", t.otherSections}.build(t.w))
	name, source := t.w.doc.Recipe().Data.FileName(), ocean.Transect.Of(t.w.doc.Recipe())
	if source.File != "" {
		name = source.FileName()
	}
	if source.File == ocean.Atlas {
		return []fyne.CanvasObject{widgets.Heading("World atlas"), buttons}
	}
	if source.File != "" {
		buttons.Add(widget.NewButtonWithIcon("Roles…", theme.ListIcon(), t.askRoles))
		askReading := func() { reread(t.w, ocean.SectionSource) }
		buttons.Add(widget.NewButtonWithIcon("Reading…", theme.SettingsIcon(), askReading))
	}
	atlas := widget.NewButton("World atlas", t.openAtlas)
	atlas.Hidden = !t.hasSeawater()
	return []fyne.CanvasObject{widgets.Heading(name), buttons, atlas}
}

func (t *transectTab) otherSections() []*fyne.MenuItem {
	var items []*fyne.MenuItem
	if t.hasSeawater() {
		title := func(l ocean.NamedLine) string { return l.Title }
		items = widgets.MenuItems(ocean.AtlasLines, title, func(l ocean.NamedLine) {
			t.attachSection(recipe.Source{File: ocean.Atlas, Line: recipe.Line{Track: l.Track}})
		})
		cruise := func() { t.openSection(recipe.Builtin + "woce-a03-bottles.csv") }
		items = append(items, fyne.NewMenuItem("WOCE A03 cruise, 36°N", cruise), fyne.NewMenuItemSeparator())
	}
	return append(items,
		fyne.NewMenuItem("A folder of casts…", func() { t.chooseCasts(t.openSection) }),
		fyne.NewMenuItem("The study's own table", func() {
			t.w.doc.Edit("", func(r *recipe.Recipe) { *ocean.Transect.In(r) = ocean.TransectTable{} })
		}))
}

// traceCast draws the cast at a point of the section over the diagram, or removes the last for nil.
func (t *transectTab) traceCast(at *shape.Point) {
	diagram, castAt := t.diagram.view, t.section.view.interactions.Trace
	if at == nil || castAt == nil || t.diagram.content.Hidden {
		t.tracing.Stop()
		diagram.sketch(nil)
		return
	}
	axes := diagram.interactions.Variables
	work := func() shape.Polygon {
		cast := castAt(*at)
		return castPath(cast[axes[0]], cast[axes[1]])
	}
	document.StartLatest(t.w.jobs, &t.tracing, work, func(path shape.Polygon, err error) {
		_ = t.w.log.record(err) // a dialog at each move of the pointer could not be closed
		diagram.sketch(path, diagram.frames...)
	})
}

// castPath returns the line through a cast's samples, or nil unless it has both features.
func castPath(xs, ys []float64) shape.Polygon {
	if len(xs) != len(ys) {
		return nil
	}
	var path shape.Polygon
	for i := 0; i < len(xs); i += len(xs)/150 + 1 { // a CTD cast has more samples than can be seen
		if !math.IsNaN(xs[i] + ys[i]) {
			path = append(path, shape.Point{xs[i], ys[i]})
		}
	}
	return path
}
