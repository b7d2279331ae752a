package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/view"
)

// board is the leaderboard. Choosing a row shows that candidate in the figures beneath.
type board struct {
	w       *Window
	content *fyne.Container
	tools   *fyne.Container
	how     *widget.Label
	grid    *grid
	adopt   *widget.Button
	exports *widget.Button

	loading document.Lane
	key     stage.Key          // the training key of what shows
	shown   *study.Leaderboard // nil while out of date
}

func newBoard(w *Window) *board {
	how := &widget.Label{Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameCaptionText}
	b := &board{w: w, how: how, grid: newGrid()}
	b.adopt = widgets.Tool("Use this", theme.ConfirmIcon(), b.use)
	export := func() { exports{w}.listing("leaderboard", view.Scores(b.shown.Titled())) }
	b.exports = widgets.Tool("Export…", theme.DocumentSaveIcon(), export)
	b.tools = container.NewHBox(b.adopt, b.exports)
	b.grid.OnSelected = func(id widget.TableCellID) {
		if b.shown != nil && id.Row >= 0 && id.Row < len(b.shown.Standings) {
			chosen := b.shown.Standings[b.shown.Order()[id.Row]].String()
			w.doc.Edit("candidate", func(r *recipe.Recipe) { domain.Views.ShowCandidate(r, chosen) })
		}
	}
	head := container.NewBorder(nil, nil, nil, container.NewVBox(b.tools), b.how)
	b.content = container.NewBorder(head, nil, nil, nil, b.grid.Table)
	return b
}

func (b *board) refresh() {
	s := b.w.doc.Study()
	if key := s.TrainingKey(); key != b.key {
		b.key = key
		b.grid.UnselectAll()
		b.show(nil)
	}
	document.Start(b.w.jobs, &b.loading, "", s.Idle().Leaderboard, func(l *study.Leaderboard, err error) {
		if b.show(l); err != nil {
			b.how.SetText("No scores. " + widgets.Sentence(err))
		}
	})
}

func (b *board) show(l *study.Leaderboard) {
	last := b.shown
	b.shown = l
	widgets.SetEnabled(b.exports, l != nil)
	c, ok := b.candidate()
	widgets.SetEnabled(b.adopt, ok && (len(c.Choices) > 0 || c.Model != b.w.doc.Recipe().Chosen()))
	if l == nil {
		b.how.SetText("")
		b.grid.showListing(view.Listing{})
		return
	}
	for _, s := range l.Standings {
		_ = b.w.log.record(s.Err) // its row says what went wrong
	}
	if last != nil && slices.Equal(view.Findings(last), view.Findings(l)) &&
		slices.EqualFunc(view.Scores(last).Rows, view.Scores(l).Rows, slices.Equal) {
		return // as for each epoch of a network
	}
	b.how.SetText(strings.Join(view.Findings(l.Titled()), " "))
	b.grid.showListing(view.Scores(l.Titled()))
}

// candidate returns the chosen row, or else the best.
func (b *board) candidate() (recipe.Candidate, bool) {
	if b.shown == nil {
		return recipe.Candidate{}, false
	}
	chosen := view.ShownCandidate(b.w.doc.Recipe())
	i := slices.IndexFunc(b.shown.Standings, func(s study.Standing) bool { return s.String() == chosen })
	if i < 0 {
		i = b.shown.Order()[0]
	}
	return b.shown.Standings[i].Candidate, b.shown.Standings[i].Err == nil
}

func (b *board) use() {
	if c, ok := b.candidate(); ok {
		b.w.doc.Edit("", func(r *recipe.Recipe) {
			r.Adopt(c)
			view.ShowChosen(r)
		})
		b.w.status.say(c.Title() + " is now the model that figures show and that classifies files.")
	}
}
