package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/apply"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/read"
	"ecotone/plots"
	"ecotone/plots/palette"
)

var change = Figure(About{
	Name: "change", Title: "Change", Tab: ApplyTab, Offered: canMapChange,
	Help: "Two sources as one model classifies them, and where the class changes to what.",
}, chooseChange, drawChange)

// canCompare reports whether there are two files to classify, or one that may pair with the training data.
// What is built in pairs with them only by place.
func canCompare(r recipe.Recipe, sheet *study.Sheet) bool {
	if len(r.Apply) == 1 && strings.HasPrefix(r.Apply[0].File, recipe.Builtin) {
		return sheet.HasPlaces()
	}
	return len(r.Apply) > 0
}

// canMapChange is canCompare for a map, on which the training data can stand only if they have places.
func canMapChange(r recipe.Recipe, sheet *study.Sheet) bool {
	return canCompare(r, sheet) && (len(r.Apply) > 1 || sheet.HasPlaces())
}

type changeOptions struct {
	*apply.Comparison
	layerChoice
	hatch bool
}

func chooseChange(ctx context.Context, form *Form) (o changeOptions, err error) {
	if o.Comparison, err = chooseSides(ctx, form); err != nil {
		return o, err
	}
	if o.layerChoice = form.chooseLayer(o.Lead); !o.canMap() {
		return o, o.Lead.Sheet.Fault(study.LacksPlaces)
	}
	o.hatch = form.Switch("unfamiliar", "Hatch the unfamiliar", true)
	return o, nil
}

// unlessFile returns a title, or a plain word in its place if it is only the name of a file.
func unlessFile(title, word string) string {
	if read.IsDataName(title) {
		return word
	}
	return title
}

func drawChange(ctx context.Context, scene Scene, o changeOptions) (*Drawing, error) {
	d := new(Drawing)
	c, m, err := sharpest(ctx, scene, o.layerChoice, 1, d, o.ChangeIn)
	if err != nil {
		return nil, err
	}
	rows := o.Lead.Rows
	name := func(class int32) string {
		if class == ml.NoClass {
			return "nothing"
		}
		return rows.Classes[class].Name
	}
	describe := func(i int) string { return name(c.Before.Class[i]) + " → " + name(c.After.Class[i]) }
	same := plots.Key{Name: "No change", Color: palette.Faint}
	title := fmt.Sprintf("New class, where it changes%s: %.1f%% of the %s",
		o.where(), 100*c.Changed/max(c.Total, 1e-300), measured(c.Measure, o.Lead))
	d.Panels = []plots.Panel{
		m.panel(unlessFile(o.Before.Title, "Before"), c.Before.Class, rows.Colors(), hatched(c.Before, o.hatch), describe),
		m.panel(unlessFile(o.After.Title, "After"), c.After.Class, rows.Colors(), hatched(c.After, o.hatch), describe),
		m.panel(title, newClasses(c, len(rows.Classes)), append(rows.Colors(), same.Color), nil, describe),
	}
	if d.Panels[0].X.Span() > 1.2*d.Panels[0].Y.Span() {
		d.Layout = new(plots.Column(plots.Row(plots.Cell(0), plots.Cell(1)), plots.Cell(2).Weighted(1.7)))
	}
	about := fmt.Sprintf("%s and %s, both classified by %s.", o.Before.Title, o.After.Title, o.Lead.Model.Title())
	d.Caption = sentences(about, m.note)
	d.Credit = sentences(slices.Compact([]string{o.Before.Credit(), o.After.Credit()})...)
	d.Legend = append(presentKeys(rows, c.Before.Class, c.After.Class), same)
	if hatched(c.Before, o.hatch) != nil || hatched(c.After, o.hatch) != nil {
		d.Legend = append(d.Legend, unfamiliarKey)
	}
	return d, nil
}

// measured completes "a share of the".
func measured(m apply.Measure, t *apply.Target) string {
	if m == apply.Count {
		return t.Noun() + "s"
	}
	return strings.ToLower(m.Name)
}

// newClasses returns the class after a change in each place, and the given one where that is as before.
func newClasses(c *apply.Change, unchanged int) []int32 {
	classes := slices.Clone(c.After.Class)
	for i, before := range c.Before.Class {
		switch before {
		case ml.NoClass:
			classes[i] = ml.NoClass
		case classes[i]:
			classes[i] = int32(unchanged)
		}
	}
	return classes
}

var changes = Table(About{
	Name: "changes", Title: "From and to", Tab: ApplyTab, Offered: canCompare,
	Help: "How much goes from each class to each other between two sources, by area or volume where they have one.",
}, chooseSides, listChanges)

// listChanges lists the changes, the largest first, and then what stays as it was.
func listChanges(ctx context.Context, _ Scene, comparison *apply.Comparison) (Listing, error) {
	c, err := comparison.Change(ctx)
	if err != nil {
		return Listing{}, err
	}
	type pair struct{ from, to int }
	var changed, kept []pair
	for from, sizes := range c.Sizes {
		for to, size := range sizes {
			switch {
			case size > 0 && from == to:
				kept = append(kept, pair{from, to})
			case size > 0:
				changed = append(changed, pair{from, to})
			}
		}
	}
	l, classes := Listing{Header: []string{"From", "To", "Share (%)", c.Measure.String()}}, comparison.Lead.Rows.ClassNames()
	for _, pairs := range [][]pair{changed, kept} {
		slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(c.Sizes[b.from][b.to], c.Sizes[a.from][a.to]) })
		for _, p := range pairs {
			amount := c.Sizes[p.from][p.to]
			l.Add(classes[p.from], classes[p.to], share(amount, c.Total), size(amount))
		}
	}
	return l, nil
}
