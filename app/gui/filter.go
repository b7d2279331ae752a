package gui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"ecotone/app/document"
	"ecotone/app/gui/widgets"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/words"
)

// filterTarget is a table whose rows a recipe chooses.
type filterTarget struct {
	filter func(*recipe.Recipe) *recipe.Filter
	sheet  func(context.Context, *study.Study) (*study.Sheet, error)
	shown  func() *study.Sheet // has its columns, or is nil for now; without it there are no controls
}

func dataTarget(w *Window) filterTarget {
	return filterTarget{
		filter: func(r *recipe.Recipe) *recipe.Filter { return &r.Data.Filter },
		sheet: func(ctx context.Context, s *study.Study) (*study.Sheet, error) {
			return s.Source(ctx, recipe.DataSource)
		},
		shown: func() *study.Sheet {
			if w.domains.makeRows() {
				return w.doc.Facts().File
			}
			return w.doc.Facts().Table()
		},
	}
}

// filterBar chooses the rows of a table: by a condition, and by the lists made from selections.
type filterBar struct {
	w        *Window
	target   filterTarget
	checking document.Lane
}

// newFilterBar returns the bar of a table, with further buttons at its end.
func newFilterBar(w *Window, target filterTarget, buttons ...menuButton) *panel {
	b := &filterBar{w: w, target: target}
	state := func(r recipe.Recipe) string { return fmt.Sprint(b.filter(r)) }
	return newPanel(w, state, func(*panel) []fyne.CanvasObject { return b.build(buttons) })
}

func (b *filterBar) filter(r recipe.Recipe) recipe.Filter { return *b.target.filter(&r) }

func (b *filterBar) build(buttons []menuButton) []fyne.CanvasObject {
	f, fault := b.filter(b.w.doc.Recipe()), widgets.Fault()
	apply := func(where string) {
		b.try(b.settingWhere(strings.TrimSpace(where)), func(do func(), err error) {
			widgets.ShowFault(fault, err)
			if err == nil {
				do()
			}
		})
	}
	where := widgets.Entry(f.Where, nil)
	where.PlaceHolder = `All. Type a condition, such as x > 5 and Site == "A", and press Enter`
	where.OnSubmitted = apply
	tools := container.NewHBox()
	if f.Where != "" {
		tools.Add(widgets.Tool("", theme.ContentClearIcon(), func() { b.w.doc.Edit("", b.settingWhere("")) }))
	}
	if n := listedRows(f.Keep); n > 0 {
		tools.Add(widgets.Tool(words.Whole(n)+" kept…", nil, func() { b.askLists("Rows kept by hand", keptLists) }))
	}
	if n := listedRows(f.Exclude); n > 0 {
		ask := func() { b.askLists("Rows excluded by hand", excludedLists) }
		tools.Add(widgets.Tool(words.Whole(n)+" excluded…", nil, ask))
	}
	if b.target.shown != nil {
		buttons = append([]menuButton{{"Filter", b.conditionItems}}, buttons...)
	}
	for _, button := range buttons {
		tools.Add(button.build(b.w))
	}
	return []fyne.CanvasObject{container.NewBorder(nil, nil, widget.NewLabel("Rows"), tools, where), fault}
}

func (b *filterBar) settingWhere(where string) func(*recipe.Recipe) {
	return func(r *recipe.Recipe) { b.target.filter(r).Where = where }
}

func (b *filterBar) try(edit func(*recipe.Recipe), answer widgets.Answer) {
	b.target.try(b.w, &b.checking, edit, answer)
}

// try works out in the background whether the table can still be made after an edit, and answers with that edit.
func (t filterTarget) try(w *Window, lane *document.Lane, edit func(*recipe.Recipe), answer widgets.Answer) {
	doc, edited := w.doc, w.doc.Study().Edited(edit)
	work := func(ctx context.Context) (*study.Sheet, error) {
		if err := edited.Recipe().Check(); err != nil {
			return nil, err
		}
		return t.sheet(ctx, edited)
	}
	document.Start(w.jobs, lane, "Reading", work, func(_ *study.Sheet, err error) {
		if doc == w.doc {
			answer(func() { doc.Edit("", edit) }, err)
		}
	})
}

func listedRows(lists []recipe.RowList) (n int) {
	for _, list := range lists {
		n += len(list.Rows)
	}
	return n
}

func keptLists(f *recipe.Filter) *[]recipe.RowList     { return &f.Keep }
func excludedLists(f *recipe.Filter) *[]recipe.RowList { return &f.Exclude }

// askLists shows some lists of rows, each with a button that removes it.
func (b *filterBar) askLists(title string, of func(*recipe.Filter) *[]recipe.RowList) {
	lines := container.NewVBox()
	var fill func()
	fill = func() {
		var objects []fyne.CanvasObject
		for i, list := range *of(new(b.filter(b.w.doc.Recipe()))) {
			remove := widgets.Tool("Remove", theme.DeleteIcon(), func() {
				b.w.doc.Edit("", func(r *recipe.Recipe) {
					lists := of(b.target.filter(r))
					*lists = slices.Delete(*lists, i, i+1)
				})
				fill()
			})
			text := widgets.Paragraph(describeList(list))
			objects = append(objects, container.NewBorder(nil, nil, nil, container.NewCenter(remove), text))
		}
		widgets.SetContent(lines, objects...)
	}
	fill()
	scroll := container.NewVScroll(lines)
	scroll.SetMinSize(fyne.NewSize(0, 240))
	b.w.dialogs.Inform(title, scroll)
}

func describeList(list recipe.RowList) string {
	const most = 4
	var lines []string
	for entry := range min(len(list.Rows), most) {
		lines = append(lines, study.DescribeRow(list, entry))
	}
	if len(list.Rows) > most {
		lines = append(lines, "and "+words.Whole(len(list.Rows)-most)+" more")
	}
	return strings.Join(lines, "\n")
}
