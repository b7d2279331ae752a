package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/view"
)

// board is the verdict, and the table of every candidate's scores. Choosing a row shows that one in the figures.
type board struct {
	*standings
	verdict, task *widget.Label
	table         *fyne.Container
	grid          *grid
	shown         view.Listing
}

func newBoard(s *standings) *board {
	w := s.w
	b := &board{standings: s, verdict: widgets.Paragraph(""), task: widgets.Note(""), grid: newGrid()}
	b.grid.OnSelected = func(id widget.TableCellID) {
		if s.board != nil && id.Row >= 0 && id.Row < len(s.board.Standings) {
			chosen := s.board.Standings[s.board.Order()[id.Row]].Candidate
			w.doc.Edit("candidate", func(r *recipe.Recipe) { domain.Views.ShowCandidate(r, chosen) })
		}
	}
	tools := container.NewHBox(
		widgets.Tool("Copy", theme.ContentCopyIcon(), func() { clipboard{w}.copy(b.shown.Table()) }),
		widgets.Tool("Export…", theme.DocumentSaveIcon(), func() { exports{w}.listing("leaderboard", b.shown) }))
	head := container.NewBorder(nil, nil, nil, tools, widgets.Heading("All models"))
	b.table = container.NewBorder(head, nil, nil, nil, b.grid.Table)
	return b
}

func (b *board) show() {
	var listing view.Listing
	var verdict, task string
	if b.fault != nil {
		verdict = "No scores. " + widgets.Sentence(b.fault)
	} else if b.board != nil {
		for _, s := range b.board.Standings {
			_ = b.w.log.record(s.Err) // its row says what went wrong
		}
		titled := b.board.Titled()
		listing, verdict = view.Scores(titled), view.Verdict(titled)
		task = strings.TrimSpace(view.Task(titled.Rows) + " " + view.Trials(titled.Split))
	}
	widgets.SetText(b.verdict, verdict)
	if b.board != nil || b.fault != nil { // meanwhile it keeps its room, so that the figure stays still
		widgets.SetText(b.task, task)
	}
	widgets.SetVisible(b.table.Objects[1], b.board != nil)
	if !slices.EqualFunc(b.shown.Rows, listing.Rows, slices.Equal) { // unlike for each pass of a network
		b.shown = listing
		b.grid.UnselectAll()
		b.grid.showListing(listing)
	}
}
