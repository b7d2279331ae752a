package gui

import (
	"fmt"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/gui/widgets"
	"ecotone/ml/read"
)

// What a click on a line moves.
const (
	movesHeader = "the header"
	movesData   = "the start of the data"
)

// fileLines shows the top of a file with its header and its data marked.
type fileLines struct {
	view    *fyne.Container
	preview read.Preview
	moves   *widget.RadioGroup
	list    *widget.List
	summary *widget.Label
	fault   *widget.Label
}

// newFileLines returns an empty view. A click calls place with what is to move, and its line from 1.
func newFileLines(place func(what string, line int)) *fileLines {
	f := &fileLines{summary: widgets.Note("Reading…"), fault: widgets.Fault()}
	f.moves = &widget.RadioGroup{
		Options: []string{movesHeader, movesData}, Selected: movesHeader, Horizontal: true, Required: true,
	}
	f.list = widget.NewList(func() int { return len(f.preview.Lines) }, newLine, f.showLine)
	f.list.HideSeparators = true
	f.list.OnSelected = func(i widget.ListItemID) {
		f.list.UnselectAll()
		place(f.moves.Selected, i+1)
	}
	top := container.NewHBox(widget.NewLabel("A click moves"), f.moves)
	f.view = container.NewBorder(top, container.NewVBox(f.summary, f.fault), nil, nil, f.list)
	return f
}

func newLine() fyne.CanvasObject {
	text := canvas.NewText(" ", nil)
	text.TextStyle.Monospace = true
	text.TextSize = theme.CaptionTextSize()
	return container.NewStack(canvas.NewRectangle(color.Transparent), text)
}

// visibleTabs keeps a tab from passing for a space.
var visibleTabs = strings.NewReplacer("\t", " » ")

func (f *fileLines) showLine(i widget.ListItemID, item fyne.CanvasObject) {
	parts := item.(*fyne.Container).Objects
	back := parts[0].(*canvas.Rectangle)
	text := parts[1].(*canvas.Text)
	line := i + 1
	mark := ""
	back.FillColor = color.Transparent
	text.Color = theme.Color(theme.ColorNameForeground)
	switch {
	case line == f.preview.HeaderLine:
		mark = "header"
		back.FillColor = theme.Color(theme.ColorNameSelection)
	case f.preview.DataLine > 0 && line >= f.preview.DataLine:
		mark = "data"
		back.FillColor = theme.Color(theme.ColorNameHover)
	case f.preview.DataLine > 0:
		text.Color = theme.Color(theme.ColorNamePlaceHolder)
	}
	text.Text = fmt.Sprintf("%4d %-6s %s", line, mark, visibleTabs.Replace(f.preview.Lines[i]))
	item.Refresh()
}

// show takes a new preview. The first that has lines is scrolled to the top of its table.
func (f *fileLines) show(p read.Preview) {
	const linesAbove = 6
	first := len(f.preview.Lines) == 0
	f.preview = p
	widgets.ShowFault(f.fault, p.Err)
	widgets.SetVisible(f.summary, p.Err == nil)
	f.summary.SetText(summarize(p))
	f.list.Refresh()
	if first && p.DataLine > linesAbove {
		f.list.ScrollToBottom()
		f.list.ScrollTo(p.DataLine - 1 - linesAbove)
	}
	f.view.Refresh()
}

// summarize says what a preview's file is read as.
func summarize(p read.Preview) string {
	text := "Columns: " + widgets.Shorten(strings.Join(p.Names, ", "), 160) + "."
	if p.Format != "" {
		text = p.Format + ". " + text
	}
	return text
}
