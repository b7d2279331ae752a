package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"ecotone/app/domain/ocean"
	"ecotone/app/gui/widgets"
)

// trackPane is the map on which a section's line is drawn, above that section.
type trackPane struct {
	*pane
	split *container.Split
}

const drawingHelp = "Drag to draw a line; click to extend it. Drag a corner, or a small dot to make one. " +
	"Right-click a corner to remove it."

func newTrackPane(w *Window, section fyne.CanvasObject) *trackPane {
	p := newPane(w, ocean.TrackTab, false)
	p.tool.SetOptions([]string{string(lineTool), string(panTool)})
	p.tool.SetSelected(string(lineTool))
	// The controls go at the side, since a map of the world needs height more than width.
	p.tools.Objects = []fyne.CanvasObject{p.toolBox, p.zoom[1], p.exports}
	controls := container.NewVBox(p.tools, p.options.content, widgets.Note(drawingHelp))
	p.content = container.NewBorder(nil, nil, nil, widgets.FixedWidth(sideWidth, controls), p.body)
	t := &trackPane{pane: p, split: container.NewVSplit(p.content, section)}
	t.split.Offset = 0.4
	return t
}

// follow shows the map while the section is cut from a grid.
func (t *trackPane) follow() {
	if has := ocean.HasTrack(t.w.doc.Recipe()); has != t.content.Visible() {
		widgets.SetVisible(t.content, has)
		t.clear()
		t.split.Refresh()
	}
}
