package study

import (
	"context"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/catalog"
	"ecotone/ml/evaluate"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
)

// Domain is what one field of science adds to a study. Any part but the name may be left out.
// Its functions are called for every study, and do nothing for one that is not theirs.
type Domain struct {
	Name string

	Tables    []recipe.AnyTable // of a recipe
	Models    []*ml.ModelKind
	Labellers []Labeller

	// Derive computes quantities from others. Derived lists those that a person can add as columns.
	Derive  func(have ml.Schema, want quantity.Quantity) (ml.Formula, error)
	Derived []ml.Variable
	// Profiles are the quantities among Derived that take more than one row to compute.
	Profiles []Profile
	// Automatic returns the quantities that a table with these variables gets as columns without asking.
	Automatic func(ml.Schema) []quantity.Quantity

	// MakeSheet returns the stage that makes the rows from the recipe's sources, in place of the data file's own.
	// The sheet's label and features are the domain's, and its Origin says how it was made.
	MakeSheet func(s *Study) stage.Stage[*Sheet]
	// Features picks the usual features among some variables, in the order of a diagram's axes, or returns nil.
	Features func(ml.Schema) []int
	// Unlabelled says what a sheet with no classes lacks, if that is something other than labels.
	Unlabelled func(*Sheet) error
	// FinishRows adds to rows that have just been gathered: the names and colours of classes, targets, other inputs.
	FinishRows func(*Rows) error

	// Baselines scores answers that need no learning.
	Baselines func(context.Context, *Rows, evaluate.Folds, recipe.Labels) ([]Standing, error)
	// Scores returns the domain's own measures of a result. They are the same ones for every result of some rows.
	Scores func(*Rows, *evaluate.Result) []Score
	// CompareAll returns the models that a comparison of all families should have besides.
	CompareAll func(*Rows) []recipe.Entry

	// Reword puts a model's failure into the field's words, or returns it as it is.
	Reword func(error) error
	// Settle spells out in a recipe what was guessed in making the rows, so that a saved study rests on no later guess.
	Settle func(*Rows, *recipe.Recipe)
	// FromFormat1 spells out in the recipe of a format-1 study the defaults that have changed since.
	FromFormat1 func(*recipe.Recipe)
	// Amend returns what else must change when one study is edited into another, and a sentence on why. It may be nil.
	Amend func(before, after *Study) (edit func(*recipe.Recipe), why string)
}

// Profile is a quantity that is computed from neighbouring rows, as a gradient is.
type Profile struct {
	Quantity quantity.Quantity
	Needs    []quantity.Quantity
	// Compute returns the quantity in every row, and says in words how it was got.
	Compute func(context.Context, *Sheet) (values []float64, how string, err error)
}

// Domains is the domains that studies run with.
type Domains struct {
	list    []Domain
	Grammar *recipe.Grammar
}

// NewDomains puts domains together. Where two have an answer, the earlier wins.
func NewDomains(list ...Domain) *Domains {
	g := &recipe.Grammar{Kinds: catalog.Standard}
	for _, d := range list {
		g.Kinds = g.Kinds.With(d.Models...)
		g.Tables = append(g.Tables, d.Tables...)
		for _, l := range d.Labellers {
			g.Labellers = append(g.Labellers, l.Name)
		}
	}
	return &Domains{list: list, Grammar: g}
}

// Key implements stage.Keyed.
func (ds *Domains) Key() string {
	return strings.Join(names.Of(ds.list, func(d Domain) string { return d.Name }), " ")
}

// Labeller returns the named way to label rows, or nil.
func (ds *Domains) Labeller(name string) *Labeller {
	for _, d := range ds.list {
		for i := range d.Labellers {
			if d.Labellers[i].Name == name {
				return &d.Labellers[i]
			}
		}
	}
	return nil
}

// UsualFeatures returns the variables that some domain takes for its features, or nil.
func (ds *Domains) UsualFeatures(schema ml.Schema) []int {
	for _, d := range ds.list {
		if d.Features == nil {
			continue
		}
		if columns := d.Features(schema); columns != nil {
			return columns
		}
	}
	return nil
}

// Derived lists the columns that a person can add to a table that has what they are computed from.
func (ds *Domains) Derived() []ml.Variable {
	var all []ml.Variable
	for _, d := range ds.list {
		all = append(all, d.Derived...)
	}
	return all
}

// FromFormat1 brings the recipe of a format-1 study up to date.
func (ds *Domains) FromFormat1(r *recipe.Recipe) {
	for _, d := range ds.list {
		if d.FromFormat1 != nil {
			d.FromFormat1(r)
		}
	}
}

// profile returns how a quantity is computed from neighbouring rows, or nil if it is not.
func (ds *Domains) profile(q quantity.Quantity) *Profile {
	for _, d := range ds.list {
		if i := slices.IndexFunc(d.Profiles, func(p Profile) bool { return p.Quantity == q }); i >= 0 {
			return &d.Profiles[i]
		}
	}
	return nil
}

// derive is the Derive of all the domains.
func (ds *Domains) derive(have ml.Schema, want quantity.Quantity) (ml.Formula, error) {
	var failure error = Lack("no column holds " + want.String())
	for _, d := range ds.list {
		if d.Derive == nil {
			continue
		}
		f, err := d.Derive(have, want)
		if err == nil {
			return f, nil
		}
		failure = err
	}
	return ml.Formula{}, failure
}
