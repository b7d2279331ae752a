package view

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/names"
)

// View is one instance of a kind, with settings of its own in a recipe. Each kind has one under its own name.
type View struct {
	Name string
	Kind *Kind

	catalog *Catalog
}

func (v View) String() string { return v.Name }

// IsCopy reports whether the view is a further instance of its kind.
func (v View) IsCopy() bool { return v.Name != v.Kind.Name }

// Title returns the view's name for people.
func (v View) Title() string {
	if v.IsCopy() {
		return v.Name
	}
	return v.Kind.Title
}

// Copy adds to a recipe another instance of the view, with the same settings.
func (v View) Copy(r *recipe.Recipe, name string) error {
	if err := v.catalog.checkInstanceName(name); err != nil {
		return err
	}
	if r.Figures[name] != nil {
		return fmt.Errorf("there is a figure called %s already", name)
	}
	r.Figures[name] = maps.Clone(r.Figures[v.Name])
	r.Set(name, KindKey, v.Kind.Name)
	return v.catalog.CheckNames(*r)
}

// Choose records an option. One that changes the axes drops the labels, limits and scales of the old ones.
func (v View) Choose(r *recipe.Recipe, o Option, value any) {
	if numbers, isList := value.([]float64); isList && len(numbers) == 0 {
		value = nil
	}
	if o.Store != nil {
		o.Store(r, value)
	} else {
		r.Set(v.Name, o.Name, value)
	}
	if !v.IsCopy() { // a copy was made in order to keep its own
		for _, other := range o.With {
			r.Set(other, o.Name, value)
		}
	}
	if o.MovesAxes {
		for _, key := range axisKeys {
			delete(r.Figures[v.Name], key)
		}
	}
}

// With returns the study with some of the view's options set from text, as on a command line.
func (v View) With(ctx context.Context, s *study.Study, settings map[string]string) (*study.Study, error) {
	if len(settings) == 0 {
		return s, nil
	}
	var options []Option
	if p, err := v.Prepare(ctx, s.Idle(), nil); err == nil { // any fault is found again once the settings are in
		options = p.Options
	}
	settings = maps.Clone(settings)
	var faults []error
	s = s.Edited(func(r *recipe.Recipe) {
		for _, o := range options {
			if text, given := settings[o.Name]; given && o.Store != nil {
				faults = append(faults, o.storeText(r, text))
				delete(settings, o.Name)
			}
		}
		for name, text := range settings {
			r.Set(v.Name, name, text)
		}
	})
	return s, cmp.Or(append(faults, s.Recipe().Check())...)
}

// storeText sets a shared option. A name is left for its table to check, which may know more than the choices.
func (o Option) storeText(r *recipe.Recipe, text string) (err error) {
	var value any = text
	if _, isName := o.Value.(string); !isName {
		value, err = o.Accept(text)
	}
	o.Store(r, value)
	return err
}

// Prepared is a view whose options are settled, ready to be built.
type Prepared struct {
	View View
	*Form

	build func(context.Context) (*Output, error)
}

// Prepare settles the view's options from the recipe. A setting that no longer fits the study gives way to the default.
func (v View) Prepare(ctx context.Context, s *study.Study, selection *Selection) (*Prepared, error) {
	form := newForm(Scene{Study: s, Selection: selection, Catalog: v.catalog}, v.Name)
	build, err := v.Kind.prepare(ctx, form)
	if err != nil {
		return nil, err
	}
	return &Prepared{View: v, Form: form, build: build}, nil
}

// Build makes the table, or the figure with the title, labels and limits that the recipe gives it.
func (p *Prepared) Build(ctx context.Context) (*Output, error) {
	out, err := p.build(ctx)
	if err != nil {
		return nil, err
	}
	out.Unfinished = out.Unfinished || p.unfinished
	if out.Figure != nil {
		restyle(out.Figure, p.settings)
	}
	return out, nil
}

// Sketch is Build for someone who waits. Its figure may be Rough.
func (p *Prepared) Sketch(ctx context.Context) (*Output, error) {
	p.Scene.Sketch = true
	defer func() { p.Scene.Sketch = false }()
	return p.Build(ctx)
}

// Check reports a setting of the recipe that Prepare had to pass over.
func (p *Prepared) Check() error {
	for _, name := range slices.Sorted(maps.Keys(p.settings)) {
		if err := p.check(name, p.settings[name]); err != nil {
			return p.Study.Recipe().Blame("figure."+p.View.Name+"."+name, err)
		}
	}
	for _, part := range p.parts {
		if err := part.Check(); err != nil {
			return err
		}
	}
	return nil
}

func (p *Prepared) check(name string, value any) error {
	if name == KindKey {
		return nil
	}
	if p.View.Kind.IsFigure && isStyle(name) {
		return checkStyle(name, value)
	}
	o, err := names.Pick(p.View.Kind.Name+" option", name, p.Options, func(o Option) string { return o.Name })
	if err != nil {
		return err
	}
	if o.Store != nil {
		return fmt.Errorf("%s is shared by several figures and tables, so it belongs under [%s]", name, o.Table)
	}
	_, err = o.Accept(value)
	return err
}
