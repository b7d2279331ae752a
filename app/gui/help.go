package gui

import (
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/assets"
)

func (w *Window) showGestures() {
	drop := "Open it"
	for _, p := range w.pages {
		if p.drop != nil {
			drop += "; on the " + string(p.name) + " tab, as " + p.dropsAs
		}
	}
	form := widget.NewForm()
	for _, g := range [][2]string{
		{"Scroll", "Zoom about the pointer"},
		{"Drag", "Pan; or select, with Box or Lasso chosen above the figure"},
		{"Double-click", "Show the whole figure"},
		{"Click a region", "Say why it has its class"},
		{"Click a point or a station", "Select it, in the Explore tab"},
		{"Click a legend entry", "Select that class everywhere"},
		{"Click a confusion cell", "Select those rows everywhere"},
		{"Drop a file, paste a table", drop},
	} {
		form.Append(g[0], widgets.Paragraph(g[1]))
	}
	w.dialogs.Inform("Gestures", form)
}

func (w *Window) showAbout() {
	var lines []string
	for line := range strings.Lines(assets.Notices) {
		lines = append(lines, strings.TrimRight(line, "\n"))
	}
	notices := newGrid()
	notices.show([]string{"Licences and credits"}, len(lines), 200, func(row, _ int) string { return lines[row] })
	about := widgets.Paragraph("Version " + w.app.Metadata().Version +
		". Free software under the BSD-3-Clause licence. The log is " + w.log.path + ".")
	licences := widgets.AtLeastHigh(340, notices.Table)
	w.dialogs.Inform("About Ecotone", container.NewBorder(about, nil, nil, nil, licences))
}
