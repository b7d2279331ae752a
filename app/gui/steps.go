package gui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/domain"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/names"
)

// stepsRef finds a list of steps in a recipe: the shared ones, or a model's own.
type stepsRef func(*recipe.Recipe) *[]recipe.Entry

func sharedSteps(r *recipe.Recipe) *[]recipe.Entry { return &r.Steps }

// stepItems returns a menu item for each kind of step, which adds one to the list.
func stepItems(w *Window, list stepsRef) []*fyne.MenuItem {
	title := func(k *ml.StepKind) string { return k.Title }
	return widgets.MenuItems(domain.Views.Studies.Grammar.Kinds.Steps, title, func(k *ml.StepKind) { addStep(w, list, k) })
}

func addStep(w *Window, list stepsRef, kind *ml.StepKind) {
	w.doc.Edit("", func(r *recipe.Recipe) { *list(r) = append(*list(r), recipe.Entry{Kind: kind.Name}) })
}

func (p *panel) stepForms(list stepsRef) []fyne.CanvasObject {
	r := p.w.doc.Recipe()
	steps := *list(&r)
	var objects []fyne.CanvasObject
	for i, step := range steps {
		kind, err := domain.Views.Studies.Grammar.Kinds.Step(step.Kind)
		if err != nil {
			continue
		}
		ref := func(r *recipe.Recipe) *recipe.Entry { return &(*list(r))[i] }
		title := widgets.Heading(fmt.Sprintf("%d. %s", i+1, kind.Title))
		objects = append(objects,
			widget.NewSeparator(),
			container.NewBorder(nil, nil, nil, p.stepTools(list, i, len(steps)), title))
		if p.helps {
			objects = append(objects, widgets.Note(kind.Help))
		}
		objects = append(objects, widgets.Labelled("Applies to", p.columnPicker(step, ref)))
		objects = append(objects, p.paramRows(&kind.Declaration, ref)...)
	}
	return objects
}

// stepTools returns the buttons that move and remove step i of a list of count.
func (p *panel) stepTools(list stepsRef, i, count int) fyne.CanvasObject {
	move := func(icon fyne.Resource, to int) *widget.Button {
		b := widgets.Tool("", icon, func() {
			p.w.doc.Edit("", func(r *recipe.Recipe) {
				steps := *list(r)
				steps[i], steps[to] = steps[to], steps[i]
			})
		})
		widgets.SetVisible(b, to >= 0 && to < count)
		return b
	}
	remove := widgets.Tool("", theme.DeleteIcon(), func() {
		p.w.doc.Edit("", func(r *recipe.Recipe) { *list(r) = slices.Delete(*list(r), i, i+1) })
	})
	return container.NewHBox(move(theme.MoveUpIcon(), i-1), move(theme.MoveDownIcon(), i+1), remove)
}

// columnPicker offers the groups, and then each feature.
func (p *panel) columnPicker(step recipe.Entry, ref entryRef) fyne.CanvasObject {
	features, groups := p.w.doc.Facts().Features, p.w.doc.Facts().Groups()
	chosen := step.Columns // if they are no features, such as the components of an earlier step
	if indices, err := names.Select("feature", p.w.doc.Recipe().Expand(step.Columns), features); err == nil {
		var columns []string
		for _, i := range indices {
			columns = append(columns, features[i])
		}
		chosen = study.Abbreviate(columns, features, groups)
	}
	choices := append(names.Of(groups, func(g study.Group) string { return g.Name }), features...)
	return widgets.Picker(p.w.Canvas(), choices, chosen, "all features", func(columns []string) {
		p.tweak("", func(r *recipe.Recipe) { ref(r).Columns = columns })
	})
}
