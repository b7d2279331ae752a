package view

import (
	"context"
	"slices"

	"ecotone/app/apply"
	"ecotone/app/recipe"
	"ecotone/app/study"
)

// The options that the views of the Apply tab have in common.
const (
	fileOption   = "file"
	modelOption  = "model"
	beforeOption = "before"
	afterOption  = "after"
)

// The views of one file to classify, and those of two.
var (
	fileViews   = []string{"applied", "census", "answers", "test", "matching"}
	changeViews = []string{"change", "changes"}
)

// ShowApplied makes every view of one classified file show the one with the given title.
func ShowApplied(r *recipe.Recipe, title string) {
	for _, name := range fileViews {
		r.Set(name, fileOption, title)
	}
}

// ShownApplied returns the index of the file that those views show, or -1 if the recipe has none.
func ShownApplied(r recipe.Recipe) int {
	title, _ := r.Figures[fileViews[0]][fileOption].(string)
	return min(max(slices.Index(r.AppliedTitles(), title), 0), len(r.Apply)-1)
}

// ReplaceApplied puts a file in place of the i'th to classify, or after the last, and shows it.
// With no file, it removes that one.
func ReplaceApplied(r *recipe.Recipe, i int, with ...recipe.Apply) {
	r.Apply = slices.Replace(r.Apply, i, min(i+1, len(r.Apply)), with...)
	titles := append(r.AppliedTitles(), theData)
	for _, name := range slices.Concat(fileViews, changeViews) { // no view may name a file that has gone
		for _, option := range []string{fileOption, beforeOption, afterOption} {
			if title, _ := r.Figures[name][option].(string); !slices.Contains(titles, title) {
				delete(r.Figures[name], option)
			}
		}
	}
	if len(with) > 0 {
		ShowApplied(r, titles[i])
	}
}

// AppliedModel returns the name of the model that those views show, as a study takes it.
func AppliedModel(r recipe.Recipe) string {
	name, _ := r.Figures[fileViews[0]][modelOption].(string)
	if slices.Contains(r.ModelNames(), name) {
		return name
	}
	return ""
}

func hasApplied(r recipe.Recipe, _ *study.Sheet) bool { return len(r.Apply) > 0 }

// together makes the option that was declared last change in some other views too.
func (f *Form) together(views ...[]string) {
	f.Options[len(f.Options)-1].With = slices.Concat(views...)
}

// predictor declares the choice of the model to apply.
func (f *Form) predictor(ctx context.Context) (*study.Predictor, error) {
	if len(f.Study.Recipe().Apply) == 0 {
		return nil, apply.LacksFile
	}
	name := f.Model()
	f.together(fileViews, changeViews)
	model, err := f.Study.Model(ctx, name)
	if err != nil {
		return nil, err
	}
	p, err := f.Study.Predictor(ctx, model)
	f.unfinished = err == nil && p.Unfinished
	return p, err
}

// file declares the choice of a file to classify, and returns its index. The window has a list for that.
func (f *Form) file() int {
	var title string
	titles := f.Study.Recipe().AppliedTitles()
	f.Unless(true, func() { title = f.Choice(fileOption, "File", titles[0], titles) })
	return slices.Index(titles, title)
}

// chooseTarget declares the choice of a model and of a file to classify.
func chooseTarget(ctx context.Context, form *Form) (*apply.Target, error) {
	p, err := form.predictor(ctx)
	if err != nil {
		return nil, err
	}
	return form.open(ctx, p, form.file())
}

// open opens the i'th file to classify, and notes how it was read.
func (f *Form) open(ctx context.Context, p *study.Predictor, i int) (*apply.Target, error) {
	t, err := apply.Open(ctx, f.Study, p, i)
	if err == nil {
		f.Notes = append(f.Notes, t.Notes()...)
	}
	return t, err
}

// theData is the choice of the study's own table as one side of a comparison.
const theData = "the training data"

// chooseSides declares the choice of a model and of two things to classify.
func chooseSides(ctx context.Context, form *Form) (*apply.Comparison, error) {
	p, err := form.predictor(ctx)
	if err != nil {
		return nil, err
	}
	titles := form.Study.Recipe().AppliedTitles()
	choices := append([]string{theData}, titles...)
	usual := choices[min(len(titles)-1, 1):]
	var sides [2]*apply.Target
	for i, o := range []Option{{Name: beforeOption, Label: "Before"}, {Name: afterOption, Label: "After"}} {
		chosen := slices.Index(titles, form.Axis(o.Name, o.Label, usual[i], choices))
		form.together(changeViews)
		if chosen < 0 {
			sides[i], err = apply.OwnData(ctx, form.Study, p)
		} else {
			sides[i], err = form.open(ctx, p, chosen)
		}
		if err != nil {
			return nil, err
		}
	}
	return apply.Compare(sides[0], sides[1]), nil
}
