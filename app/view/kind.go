// Package view declares the figures and tables that any study has, and puts its results into words.
// The window's tabs, the plot and table commands and the report all derive from a [Catalog] of them.
package view

import (
	"context"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/plots"
)

// Tab is the part of the window in which a figure belongs. A domain may name one of its own.
type Tab string

// The tabs of any study, in order.
const (
	DataTab      Tab = "Data"
	ExploreTab   Tab = "Explore"
	TransformTab Tab = "Transform"
	TrainTab     Tab = "Train"
	RegionsTab   Tab = "Regions"
	MapTab       Tab = "Map"
	ApplyTab     Tab = "Apply"
	PlaceTab     Tab = "Place" // the side of the Map tab
)

// About is what a kind of figure or table says about itself.
type About struct {
	Name  string // as the commands and the recipe have it
	Title string
	Help  string
	Tab   Tab
	// AlsoOn is another tab that has it, once there is a file to classify.
	AlsoOn Tab
	// Linked says that it lights up the selection.
	Linked bool
	// OfCandidate says that it shows one row of the leaderboard.
	OfCandidate bool
	// OfModel says that it shows the model of that row.
	OfModel bool
	// Offered, if set, says whether the window lists it for a recipe and its sheet. It must be quick.
	Offered func(recipe.Recipe, *study.Sheet) bool
}

// Kind declares a figure or a table. [Figure] and [Table] make one.
type Kind struct {
	About
	IsFigure bool

	prepare func(context.Context, *Form) (build func(context.Context) (*Output, error), err error)
}

// Scene is what a figure or a table is about.
type Scene struct {
	Study     *study.Study
	Selection *Selection // to light up; may be nil
	Catalog   *Catalog
	Sketch    bool // a rough figure now is better than a sharp one later
}

// Drawing is a figure with what the pointer can do in it.
type Drawing struct {
	plots.Figure
	Interactions
	// Unfinished says that training will add to what it shows.
	Unfinished bool
	// Rough says that it is a sketch, and that building it again would sharpen it.
	Rough   bool
	Origins []Origin // of each panel, if it is a sheet
}

// Output is a figure or else a table.
type Output struct {
	Figure       *plots.Figure
	Listing      *Listing
	Interactions Interactions
	Unfinished   bool
	Rough        bool
	Origins      []Origin
}

// Figure declares a kind of figure whose options are an O.
//
// choose asks the form for each option, and gets from the study whatever the options depend on. It returns
// a [study.Lack] if the figure does not apply. draw makes the figure, and is not called when only the options
// are wanted.
func Figure[O any](about About,
	choose func(context.Context, *Form) (O, error),
	draw func(context.Context, Scene, O) (*Drawing, error),
) *Kind {
	return newKind(about, true, choose, func(ctx context.Context, scene Scene, o O) (*Output, error) {
		d, err := draw(ctx, scene, o)
		if err != nil {
			return nil, err
		}
		return &Output{
			Figure: &d.Figure, Interactions: d.Interactions,
			Unfinished: d.Unfinished, Rough: d.Rough, Origins: d.Origins,
		}, nil
	})
}

// Table is Figure for a kind of table.
func Table[O any](about About,
	choose func(context.Context, *Form) (O, error),
	list func(context.Context, Scene, O) (Listing, error),
) *Kind {
	return newKind(about, false, choose, func(ctx context.Context, scene Scene, o O) (*Output, error) {
		listing, err := list(ctx, scene, o)
		return &Output{Listing: &listing}, err
	})
}

func newKind[O any](about About, isFigure bool,
	choose func(context.Context, *Form) (O, error),
	build func(context.Context, Scene, O) (*Output, error),
) *Kind {
	prepare := func(ctx context.Context, form *Form) (func(context.Context) (*Output, error), error) {
		o, err := choose(ctx, form)
		return func(ctx context.Context) (*Output, error) { return build(ctx, form.Scene, o) }, err
	}
	return &Kind{About: about, IsFigure: isFigure, prepare: prepare}
}

// TrainingRows is the choose of a figure that has no options, and needs the rows to learn from.
func TrainingRows(ctx context.Context, form *Form) (*study.Rows, error) { return form.Study.Rows(ctx) }
