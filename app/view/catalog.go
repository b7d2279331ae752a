package view

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/plots"
)

// general lists the figures and tables that any study can have, in the order that their tabs show them.
var general = []*Kind{
	columns, classCounts,
	Scatter, histograms, pairs,
	beforeAfter, boxes, monthlyScatter, curves, statistics, lambdas, scree, loadings, projections,
	confusion, perClass, precisionRecall, reliability, folds, Search, importance, dependence, loss,
	treeDiagram, rules, splits, leaderboard,
	regions,
	worldMap, place,
	applied, census, answers, test, matching, change, changes,
}

// Domain is all that one field of science adds: to a study, and to what is shown of it.
type Domain struct {
	study.Domain

	// Figures are listed before the general ones of the tab Before, or last if that is empty.
	Figures []*Kind
	Before  Tab

	// Backdrop offers lines to draw on a diagram of two variables, and asks for their options. It may return nil.
	Backdrop func(form *Form, x, y ml.Variable) Backdrop
	// RowPanels returns the panels that portray one row of a sheet.
	RowPanels func(sheet *study.Sheet, row int) []plots.Panel
	// Companions are the sources whose rows a decision map selects and lights up beside the training rows.
	Companions []Companion

	// DescribeData returns the sentences on the rows for a paper's methods, if the domain made them or their labels.
	DescribeData func(*study.Study, *study.Rows) []string
	// Describe returns the sentences on the domain's own analyses. The board is nil if nothing was scored.
	Describe func(context.Context, *study.Study, *study.Leaderboard) []string
	// Notes returns what a person should know of the data behind a kind of figure or table, if they are its own.
	Notes func(context.Context, *study.Study, *Kind) []string
}

// Backdrop returns lines for a diagram, and legend entries for those that pass near the given heights.
type Backdrop func(ys []float64) ([]plot.Plotter, []plots.Key)

// Companion is a source beside the training data, with the words for its rows, as in "3 samples of the section".
type Companion struct{ Source, Row, Whole string }

// Catalog is every kind of figure and table, with the domains that they come from.
type Catalog struct {
	Kinds   []*Kind
	Studies *study.Domains

	domains []Domain
}

// NewCatalog adds some domains to the general figures and tables.
func NewCatalog(domains ...Domain) *Catalog {
	c := &Catalog{Kinds: slices.Clone(general), domains: domains}
	var studies []study.Domain
	for _, d := range domains {
		at := slices.IndexFunc(c.Kinds, func(k *Kind) bool { return d.Before != "" && k.Tab == d.Before })
		if at < 0 {
			at = len(c.Kinds)
		}
		c.Kinds = slices.Insert(c.Kinds, at, d.Figures...)
		studies = append(studies, d.Domain)
	}
	c.Kinds = append(c.Kinds, Sheet)
	c.Studies = study.NewDomains(studies...)
	return c
}

// KindKey is the setting that makes a table under [figure] another instance of a kind.
const KindKey = "kind"

// Views returns the view of each kind, followed by any further instances of it that the recipe has.
// Those that were made for sheets come last.
func (c *Catalog) Views(r recipe.Recipe) []View {
	var views []View
	instances := slices.Sorted(maps.Keys(r.Figures))
	for _, k := range c.Kinds {
		views = append(views, View{Name: k.Name, Kind: k, catalog: c})
		for _, name := range instances {
			if r.Figures[name][KindKey] == k.Name && c.checkInstanceName(name) == nil {
				views = append(views, View{Name: name, Kind: k, catalog: c})
			}
		}
	}
	own := slices.DeleteFunc(slices.Clone(views), View.IsForSheet)
	return append(own, slices.DeleteFunc(views, func(v View) bool { return !v.IsForSheet() })...)
}

// Select returns the views that match.
func (c *Catalog) Select(r recipe.Recipe, match func(View) bool) []View {
	return slices.DeleteFunc(c.Views(r), func(v View) bool { return !match(v) })
}

// Figure returns the named figure.
func (c *Catalog) Figure(r recipe.Recipe, name string) (View, error) {
	return names.Pick("figure", name, c.Select(r, func(v View) bool { return v.Kind.IsFigure }), View.String)
}

// Table returns the named table.
func (c *Catalog) Table(r recipe.Recipe, name string) (View, error) {
	return names.Pick("table", name, c.Select(r, func(v View) bool { return !v.Kind.IsFigure }), View.String)
}

// instanceName is what an instance may be called, since its exported file takes that name.
var instanceName = regexp.MustCompile(`^[\pL\pN][\pL\pN _-]*$`)

func (c *Catalog) checkInstanceName(name string) error {
	if slices.ContainsFunc(c.Kinds, func(k *Kind) bool { return strings.EqualFold(k.Name, name) }) {
		return fmt.Errorf("%s is a kind itself; give this one another name", name)
	}
	if !instanceName.MatchString(name) || utf8.RuneCountInString(name) > 60 {
		return errors.New("a figure's name must be at most 60 letters, digits, spaces and hyphens")
	}
	return nil
}

// CheckNames reports a table under [figure] that is neither a kind nor an instance of one.
func (c *Catalog) CheckNames(r recipe.Recipe) error {
	kinds := names.Of(c.Kinds, func(k *Kind) string { return k.Name })
	taken := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(r.Figures)) {
		kind, isInstance := r.Figures[name][KindKey]
		var err error
		switch {
		case !isInstance && !slices.Contains(kinds, name):
			err = names.Unknown("figure", name, kinds)
		case !isInstance:
		case !slices.Contains(kinds, fmt.Sprint(kind)):
			err = names.Unknown("kind of figure", fmt.Sprint(kind), kinds)
		case taken[strings.ToLower(name)]:
			err = fmt.Errorf("two figures are called %s", name)
		default:
			err = c.checkInstanceName(name)
		}
		if err != nil {
			return r.Blame("figure."+name, err)
		}
		taken[strings.ToLower(name)] = true
	}
	return nil
}

// Pruned returns the study without the settings that no longer fit it, such as the name of a model since removed.
// The window passes over those, but the commands refuse them.
func (c *Catalog) Pruned(ctx context.Context, s *study.Study) *study.Study {
	return s.Edited(func(r *recipe.Recipe) {
		for _, v := range c.Select(*r, func(v View) bool { return len(r.Figures[v.Name]) > 0 }) {
			p, err := v.Prepare(ctx, s.Idle(), nil)
			if err == nil {
				isUnfit := func(name string, value any) bool { return p.check(name, value) != nil }
				maps.DeleteFunc(r.Figures[v.Name], isUnfit)
			}
		}
	})
}

// DescribeData returns what the domains say of how the rows or their labels were made.
func (c *Catalog) DescribeData(s *study.Study, rows *study.Rows) (sentences []string) {
	for _, d := range c.domains {
		if d.DescribeData != nil {
			sentences = append(sentences, d.DescribeData(s, rows)...)
		}
	}
	return sentences
}

// Describe returns what the domains say of their own analyses.
func (c *Catalog) Describe(ctx context.Context, s *study.Study, board *study.Leaderboard) (sentences []string) {
	for _, d := range c.domains {
		if d.Describe != nil {
			sentences = append(sentences, d.Describe(ctx, s, board)...)
		}
	}
	return sentences
}

// Notes returns what the domains say of the data behind some kinds, without repeats.
func (c *Catalog) Notes(ctx context.Context, s *study.Study, kinds ...*Kind) (notes []string) {
	for _, d := range c.domains {
		for _, k := range kinds {
			if d.Notes == nil {
				break
			}
			isKnown := func(note string) bool { return slices.Contains(notes, note) }
			notes = append(notes, slices.DeleteFunc(d.Notes(ctx, s, k), isKnown)...)
		}
	}
	return notes
}

// Backdrop asks for the options of whatever a domain draws on a diagram of two variables.
func (f *Form) Backdrop(x, y ml.Variable) Backdrop {
	for _, d := range f.Catalog.domains {
		if d.Backdrop == nil {
			continue
		}
		if backdrop := d.Backdrop(f, x, y); backdrop != nil {
			return backdrop
		}
	}
	return func([]float64) ([]plot.Plotter, []plots.Key) { return nil, nil }
}

// companions returns those that the recipe has a file for.
func (c *Catalog) companions(r recipe.Recipe) []Companion {
	var all []Companion
	for _, d := range c.domains {
		all = append(all, d.Companions...)
	}
	return slices.DeleteFunc(all, func(c Companion) bool { return r.Sources()[c.Source] == nil })
}
