package gui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/study"
	"ecotone/app/study/figures"
	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/names"
)

func (w *Window) transformTab() *tab {
	steps := w.newPanel(func(r recipe.Recipe) string { return fmt.Sprint(r.Steps, w.doc.facts.features, w.doc.facts.groups()) }, func(p *panel) []fyne.CanvasObject {
		return append(p.stepForms(sharedSteps), widget.NewSeparator(), w.newMenuButton("Add a step", theme.ContentAddIcon(), w.stepItems(sharedSteps)))
	})
	pane := w.newPane(figures.TransformTab, true)
	side := scrolling(newNote("Steps prepare the features, in order. Each is fitted again inside every fold."), steps.content)
	return &tab{name: figures.TransformTab, pane: pane, parts: []refresher{steps}, content: withSide(sideWidth, side, pane.content)}
}

// stepsRef finds a list of steps in a recipe: the shared ones, or a model's own.
type stepsRef func(*recipe.Recipe) *[]recipe.Entry

func (w *Window) stepItems(list stepsRef) func() []*fyne.MenuItem {
	return func() []*fyne.MenuItem {
		return menuItems(recipe.Kinds.Steps, func(k *ml.StepKind) string { return k.Title }, func(k *ml.StepKind) { w.addStep(list, k) })
	}
}

func sharedSteps(r *recipe.Recipe) *[]recipe.Entry { return &r.Steps }

func (w *Window) addStep(list stepsRef, kind *ml.StepKind) {
	w.edit("", func(r *recipe.Recipe) { *list(r) = append(*list(r), recipe.Entry{Kind: kind.Name}) })
}

func (p *panel) stepForms(list stepsRef) []fyne.CanvasObject {
	r := p.w.recipe()
	var objects []fyne.CanvasObject
	for i, step := range *list(&r) {
		kind, err := recipe.Kinds.Step(step.Kind)
		if err != nil {
			continue
		}
		ref := func(r *recipe.Recipe) *recipe.Entry { return &(*list(r))[i] }
		move := func(icon fyne.Resource, to int) *widget.Button {
			b := newTool("", icon, func() {
				p.w.edit("", func(r *recipe.Recipe) { steps := *list(r); steps[i], steps[to] = steps[to], steps[i] })
			})
			setVisible(b, to >= 0 && to < len(*list(&r)))
			return b
		}
		remove := newTool("", theme.DeleteIcon(), func() { p.w.edit("", func(r *recipe.Recipe) { *list(r) = slices.Delete(*list(r), i, i+1) }) })
		tools := container.NewHBox(move(theme.MoveUpIcon(), i-1), move(theme.MoveDownIcon(), i+1), remove)
		objects = append(objects, widget.NewSeparator(), container.NewBorder(nil, nil, nil, tools, newHeading(fmt.Sprintf("%d. %s", i+1, kind.Title))),
			newNote(kind.Help), labelled("columns", p.columnPicker(step, ref)))
		objects = append(objects, p.paramRows(&kind.Declaration, ref, true)...)
	}
	return objects
}

// columnPicker offers the groups, and then each feature.
func (p *panel) columnPicker(step recipe.Entry, ref entryRef) fyne.CanvasObject {
	features, groups := p.w.doc.facts.features, p.w.doc.facts.groups()
	var chosen []string
	indices, err := names.Select("feature", p.w.recipe().Expand(step.Columns), features)
	for _, i := range indices {
		chosen = append(chosen, features[i])
	}
	if chosen = study.Abbreviate(chosen, features, groups); err != nil { // such as the components of an earlier step
		chosen = step.Columns
	}
	choices := append(names.Of(groups, func(g study.Group) string { return g.Name }), features...)
	return p.w.newPicker(choices, chosen, "all", func(columns []string) {
		p.tweak("", func(r *recipe.Recipe) { ref(r).Columns = columns })
	})
}
