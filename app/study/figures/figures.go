// Package figures declares each figure and table that a study can show: its
// name, what it needs, its options and how it is built. The window's tabs and
// the plot and table commands all derive from the list All.
package figures

import (
	"context"
	"errors"
	"maps"
	"slices"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/earth"
	"ecotone/ml/names"
	"ecotone/plots"
)

// Tab is the part of the window in which a figure belongs.
type Tab string

// The window's tabs, in order.
const (
	DataTab      Tab = "Data"
	LabelTab     Tab = "Label" // only while the recipe labels by polygons or clusters
	TransformTab Tab = "Transform"
	TrainTab     Tab = "Train"
	RegionsTab   Tab = "Regions"
	TransectTab  Tab = "Transect"
	MapTab       Tab = "Map"
	ForecastTab  Tab = "Forecast"
	PlaceTab     Tab = "Place" // the side of the Map tab
)

// Kind declares a figure, which has Draw, or a table, which has List.
type Kind struct {
	Name  string // as the commands and the recipe have it
	Title string
	Help  string
	Tab   Tab
	// Linked says that it lights up the selection.
	Linked bool
	// OfCandidate says that it shows one row of the leaderboard, chosen by candidateOption.
	OfCandidate bool
	Needs       []Need
	Options     func(ctx context.Context, in *Input) []Option
	Draw        func(ctx context.Context, in *Input) (*plots.Figure, error)
	List        func(ctx context.Context, in *Input) (study.Listing, error)
}

// All lists the figures and tables, in the order that their tabs show them.
var All = []*Kind{
	columns, classCounts,
	labels, bic,
	beforeAfter, boxes, curves, summary, lambdas, scree, loadings, projections,
	confusion, perClass, precisionRecall, reliability, search, importance, loss, treeDiagram, rules, splits, leaderboard,
	regions,
	transect, shares, mixing, mixingPolygon, fractions,
	worldMap, place,
	forecast, years,
}

// Find returns the named figure, or else the named table.
func Find(name string, figure bool) (*Kind, error) {
	what := map[bool]string{true: "figure", false: "table"}[figure]
	return names.Pick(what, name, Select(func(k *Kind) bool { return (k.Draw != nil) == figure }), func(k *Kind) string { return k.Name })
}

// Select returns the kinds that match.
func Select(match func(*Kind) bool) []*Kind {
	var kinds []*Kind
	for _, k := range All {
		if match(k) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// Input is what a figure is built from: a study, and a value for each of the figure's options.
type Input struct {
	Study    *study.Study
	Rows     *study.Rows        // if the kind needs them
	Prepared *ml.Prepared       // if the kind needs it
	Board    *study.Leaderboard // if the kind needs it
	Options  []Option
	// Unfinished says that training will add to what the figure shows.
	Unfinished bool
	Selection  *Selection // to light up; may be nil
	Hands      Hands

	kind   *Kind
	space  space         // of a decision map
	places []earth.Place // of the rows

	labelling *study.Labelling

	forecaster *study.Forecaster
	outlook    *study.Outlook
	fault      error // in working out the outlook, which must not hide the options that can mend it
}

// Need is something that a figure cannot do without. It adds that to the input, or says why it cannot.
type Need func(ctx context.Context, in *Input) error

func needRows(ctx context.Context, in *Input) (err error) {
	in.Rows, err = in.Study.Rows(ctx)
	return err
}

func needModels(_ context.Context, in *Input) error {
	if len(in.Study.Recipe().Models) == 0 {
		return study.LacksModel
	}
	return nil
}

func needScores(ctx context.Context, in *Input) (err error) {
	in.Board, err = in.Study.Leaderboard(ctx)
	in.Unfinished = err == nil && !in.Board.Complete()
	return err
}

// DoesNotApply reports whether an error says only that the study lacks what a figure is about.
func DoesNotApply(err error) bool {
	_, lacks := errors.AsType[study.Lack](err)
	return lacks
}

// Prepare checks what the kind needs, and settles its options from the recipe.
// A setting that no longer fits the study gives way to the default.
func (k *Kind) Prepare(ctx context.Context, s *study.Study) (*Input, error) {
	in := &Input{Study: s, kind: k}
	for _, need := range k.Needs {
		if err := need(ctx, in); err != nil {
			return nil, err
		}
	}
	if k.Options != nil {
		in.Options = k.Options(ctx, in)
	}
	for i := range in.Options {
		in.Options[i].Value = in.settled(in.Options[i])
	}
	return in, nil
}

// settled returns an option's value.
func (in *Input) settled(o Option) any {
	if value, err := o.Accept(in.Study.Recipe().Figures[in.kind.Name][o.Name]); err == nil {
		return value
	}
	return o.Value
}

// Check reports a setting of the recipe that Prepare had to pass over.
func (k *Kind) Check(in *Input) error {
	r := in.Study.Recipe()
	for name, value := range r.Figures[k.Name] {
		if err := k.check(in, name, value); err != nil {
			return r.Blame("figure."+k.Name+"."+name, err)
		}
	}
	return nil
}

func (k *Kind) check(in *Input, name string, value any) error {
	if k.Draw != nil && slices.Contains(styleKeys, name) {
		return checkStyle(name, value)
	}
	o, err := names.Pick(k.Name+" option", name, in.Options, func(o Option) string { return o.Name })
	if err == nil {
		_, err = o.Accept(value)
	}
	return err
}

// CheckNames reports a figure that the study's recipe has settings for, and that does not exist.
func CheckNames(s *study.Study) error {
	known := names.Of(All, func(k *Kind) string { return k.Name })
	for name := range s.Recipe().Figures {
		if !slices.Contains(known, name) {
			return s.Recipe().Blame("figure."+name, names.Unknown("figure", name, known))
		}
	}
	return nil
}

// Pruned returns the study without the settings that no longer fit it, such as the name of a model since removed.
// The window passes over those, but the commands refuse them.
func Pruned(ctx context.Context, s *study.Study) *study.Study {
	return s.With(s.Recipe().Edited(func(r *recipe.Recipe) {
		for _, k := range Select(func(k *Kind) bool { return len(r.Figures[k.Name]) > 0 }) {
			in, err := k.Prepare(ctx, s)
			if err == nil {
				maps.DeleteFunc(r.Figures[k.Name], func(name string, value any) bool { return k.check(in, name, value) != nil })
			}
		}
	}))
}
