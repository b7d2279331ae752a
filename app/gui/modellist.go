package gui

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
)

// modelList has a line for each model with its score, and one for the baseline.
// The marked model is the one whose settings and figures show.
type modelList struct {
	*standings
	content *fyne.Container
	marked  string
}

func newModelList(s *standings) *modelList {
	return &modelList{standings: s, content: container.New(layout.NewCustomPaddedVBoxLayout(1))}
}

// markedModel returns the index of the marked model, or -1 if the recipe has none.
// Until a person picks one it is the best, and while that is not known, the one that was marked.
func (l *modelList) markedModel(r recipe.Recipe) int {
	best, _ := l.bestOf("")
	for _, name := range []string{view.ShownModel(r), best.Model, l.marked} {
		if i := slices.Index(r.ModelNames(), name); i >= 0 {
			return i
		}
	}
	return min(0, len(r.Models)-1)
}

func (l *modelList) show() {
	r := l.w.doc.Recipe()
	marked := l.markedModel(r)
	best, _ := l.bestOf("")
	rows := []widgets.Row{{Text: "Model", Detail: "Held-out score", Quiet: true}}
	for i, m := range r.Models {
		rows = append(rows, widgets.Row{
			Text: r.ModelTitle(m.Name), Detail: l.score(m.Name), Marked: i == marked,
			Bold:     m.Name == best.Model && best.Err == nil,
			OnTapped: func() { l.w.doc.Edit("candidate", func(r *recipe.Recipe) { showModel(r, m.Name) }) },
		})
		if m.Chosen {
			rows[len(rows)-1].Icon = theme.ConfirmIcon()
		}
		if i == marked {
			l.marked = m.Name
		}
	}
	rows = append(rows, widgets.Row{Text: "Baseline", Quiet: true})
	if last := &rows[len(rows)-1]; l.board != nil {
		last.Text += ": " + l.baseline().Model
		last.Detail = l.merit(l.baseline())
	}
	widgets.SetRows(l.content, rows)
}

func (l *modelList) score(model string) string {
	best, found := l.bestOf(model)
	switch {
	case l.fault != nil:
		return ""
	case !found || errors.Is(best.Err, study.ErrPending):
		return "…"
	case best.Err != nil:
		return "failed"
	}
	return l.merit(best)
}

// showModel makes the Train tab show a model, by its best candidate. No name is for whichever is best.
func showModel(r *recipe.Recipe, name string) {
	domain.Views.ShowCandidate(r, recipe.Candidate{Model: name})
}

// use makes the candidate that shows the one that answers, and settles its search.
func (l *modelList) use() {
	c, found := l.bestOf(l.marked)
	if !found || c.Err != nil {
		l.w.status.say("This model has no score yet.")
		return
	}
	shown := view.ShownCandidate(l.w.doc.Recipe())
	if i := slices.IndexFunc(l.board.Standings, func(s study.Standing) bool { return s.String() == shown }); i >= 0 {
		c = l.board.Standings[i]
	}
	l.w.doc.Edit("", func(r *recipe.Recipe) {
		r.Adopt(c.Candidate)
		showModel(r, c.Model)
		view.ShowChosen(r)
	})
	l.w.status.say(c.Title() + " is now the model that figures show and that classifies files.")
}
