package view

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/names"
	"ecotone/plots"
)

// SheetTab is where sheets are put together.
const SheetTab Tab = "Sheet"

// Sheet is the kind of figure that puts others together.
var Sheet = Figure(About{
	Name: sheetName, Title: "Sheet", Tab: SheetTab,
	Help: "Any of the other figures together, with lettered panels, one legend and aligned axes.",
}, chooseSheet, drawSheet)

const (
	sheetName  = "sheet"
	figuresKey = "figures"
	// mostOnSheet is the most panels that a sheet takes, which is one for each letter.
	mostOnSheet = 26
)

// usualSheet is what a sheet has until its figures are chosen: of each of these lists, the first that applies.
var usualSheet = [][]string{{"stations", "map"}, {"regions", "scatter"}, {"transect"}}

type sheetOptions struct {
	parts   []*Prepared
	columns int
}

func chooseSheet(ctx context.Context, form *Form) (o sheetOptions, err error) {
	views := form.Catalog.Select(form.Study.Recipe(), func(v View) bool {
		return v.Kind.IsFigure && v.Kind.Name != sheetName
	})
	var chosen []string
	form.Unless(true, func() { // the window has a list of its own for them
		chosen = form.Some(figuresKey, "Figures", nil, names.Of(views, View.String))
	})
	const automatic = "automatic"
	columns := form.Choice("columns", "Columns", automatic, []string{automatic, "1", "2", "3", "4"})
	o.columns, _ = strconv.Atoi(columns) // which gives 0 for automatic

	add := func(name string) error {
		v, err := names.Pick("figure", name, views, View.String)
		if err != nil {
			return err
		}
		part, err := v.Prepare(ctx, form.Study, nil)
		if err != nil {
			return fmt.Errorf("%s: %w", v.Title(), err)
		}
		o.parts = append(o.parts, part)
		return nil
	}
	for _, name := range chosen {
		if err := add(name); err != nil {
			return o, err
		}
	}
	if _, given := form.settings[figuresKey]; !given {
		for _, choices := range usualSheet {
			for _, name := range choices {
				if add(name) == nil {
					break
				}
			}
		}
	}
	form.parts = o.parts
	return o, nil
}

func drawSheet(ctx context.Context, _ Scene, o sheetOptions) (*Drawing, error) {
	if o.parts == nil {
		return nil, study.Lack("the sheet has no figures yet")
	}
	d := new(Drawing)
	var figures []*plots.Figure
	for _, part := range o.parts {
		out, err := part.Build(ctx)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", part.View.Title(), err)
		}
		figures = append(figures, out.Figure)
		d.Unfinished = d.Unfinished || out.Unfinished
		for nth := range out.Figure.Shown() {
			d.Origins = append(d.Origins, Origin{View: part.View, Panel: nth})
		}
	}
	if n := len(d.Origins); n > mostOnSheet {
		return nil, fmt.Errorf("these figures have %d panels, and a sheet takes up to %d", n, mostOnSheet)
	}
	d.Figure = *plots.Sheet(figures...)
	d.Columns = o.columns
	d.KeepsColumns = true
	return d, nil
}

// Origin is the figure that a panel of a sheet comes from, and its place among that figure's panels.
type Origin struct {
	View  View
	Panel int
}

// SheetFigures returns the names of the figures that the recipe puts on a sheet.
func (v View) SheetFigures(r recipe.Recipe) []string {
	setting := r.Figures[v.Name][figuresKey]
	if text, ok := setting.(string); ok {
		return strings.Split(text, ",")
	}
	if figures, _ := recipe.ListOf[string](setting); len(figures) > 0 {
		return slices.Clone(figures)
	}
	return nil
}

// onSheet is in the name of each copy that was made for a sheet.
const onSheet = " on sheet"

// IsForSheet reports whether the view is a copy that was made for a sheet.
func (v View) IsForSheet() bool { return strings.Contains(v.Name, onSheet) }

// TitleOnSheet returns the view's name for people, as a sheet's own list has it.
func (v View) TitleOnSheet() string { return strings.Replace(v.Title(), onSheet, "", 1) }

// AddToSheet puts a copy of a figure on a sheet, with some settings of its zoom. The figure itself is then free to be
// changed, and added again.
func (v View) AddToSheet(r *recipe.Recipe, figure View, zoom recipe.Settings) error {
	stem := strings.ToUpper(figure.Kind.Name[:1]) + figure.Kind.Name[1:] + onSheet
	name := stem
	for n := 2; r.Figures[name] != nil; n++ {
		name = fmt.Sprint(stem, " ", n)
	}
	if err := figure.Copy(r, name); err != nil {
		return err
	}
	for key, value := range zoom {
		r.Set(name, key, value)
	}
	r.Set(v.Name, figuresKey, append(v.SheetFigures(*r), name))
	return nil
}

// ArrangeSheet gives a sheet these figures, and deletes the copies that were made for it and are on no sheet now.
func (v View) ArrangeSheet(r *recipe.Recipe, figures []string) {
	before := v.SheetFigures(*r)
	r.Set(v.Name, figuresKey, append([]string{}, figures...))
	sheets := v.catalog.Select(*r, func(v View) bool { return v.Kind == Sheet })
	for _, name := range before {
		holds := func(sheet View) bool { return slices.Contains(sheet.SheetFigures(*r), name) }
		if strings.Contains(name, onSheet) && !slices.ContainsFunc(sheets, holds) {
			delete(r.Figures, name)
		}
	}
}

// Remove deletes a copy of a figure from the recipe, and from any sheet that has it.
func (v View) Remove(r *recipe.Recipe) {
	for _, sheet := range v.catalog.Select(*r, func(v View) bool { return v.Kind == Sheet }) {
		if figures := sheet.SheetFigures(*r); slices.Contains(figures, v.Name) {
			sheet.ArrangeSheet(r, slices.DeleteFunc(figures, func(name string) bool { return name == v.Name }))
		}
	}
	delete(r.Figures, v.Name)
}
