package view

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/plots/plotter"
)

// Form gathers a view's options. Each of its methods declares one, and returns the value that applies:
// the recipe's if that fits, and otherwise the default. An option's name is its key under [figure.NAME].
type Form struct {
	Scene
	Options []Option // in the order that they were declared
	Notes   []string // on how the data were read for the view

	settings   recipe.Settings
	unfinished bool
	parts      []*Prepared // the figures on a sheet
}

func newForm(scene Scene, view string) *Form {
	return &Form{Scene: scene, settings: scene.Study.Recipe().Figures[view]}
}

// Option is one choice that a person can make about a figure. The type of its Value says what sort:
//
//	string     one of Choices
//	[]string   any of Choices
//	bool       on or off
//	int        a whole number within Range
//	float64    a number, for which Range is the useful interval
//	[]float64  ascending numbers, of which there are Count unless that is 0; or none, to leave them to the figure
type Option struct {
	Name      string
	Label     string
	Value     any
	Choices   []string
	Titles    []string // the choices as the window has them, if they are names in a recipe
	Range     plotter.Range
	MovesAxes bool // it changes what an axis shows
	Count     int
	Stops     []Stop   // if set, the only values of a number that the window offers
	With      []string // other views in which the window changes it too
	Fold      string   // the heading under which the window folds it away; empty for none
	Hidden    bool     // the window has no control for it, though a recipe can set it
	// Store, if set, keeps the value in another Table of the recipe, where several views share it.
	Table string
	Store func(r *recipe.Recipe, value any)
}

// Stop is one value of an option that is a number, with its name.
type Stop struct {
	Value float64
	Name  string
}

// NearestStop returns the index of the stop that is nearest to a value.
func (o Option) NearestStop(value float64) (nearest int) {
	for i, stop := range o.Stops {
		if math.Abs(stop.Value-value) < math.Abs(o.Stops[nearest].Value-value) {
			nearest = i
		}
	}
	return nearest
}

func declare[T any](f *Form, o Option, usual T) T {
	o.Value = usual
	if value, err := o.Accept(f.settings[o.Name]); err == nil {
		o.Value = value
	}
	if o.Name == "model" || o.Name == "models" { // the options that choose among the recipe's models
		o.Titles = names.Of(o.Choices, f.Study.Recipe().ModelTitle)
	}
	f.Options = append(f.Options, o)
	value, _ := o.Value.(T)
	return value
}

// Choice declares an option that is one of some choices.
func (f *Form) Choice(name, label, usual string, choices []string) string {
	return declare(f, Option{Name: name, Label: label, Choices: choices}, usual)
}

// Setting returns what the recipe gives for an option of another view, as text.
func (f *Form) Setting(view, name string) string {
	if value := f.Study.Recipe().Figures[view][name]; value != nil {
		return fmt.Sprint(value)
	}
	return ""
}

// Axis is Choice for an option that changes what an axis shows.
func (f *Form) Axis(name, label, usual string, choices []string) string {
	return declare(f, Option{Name: name, Label: label, Choices: choices, MovesAxes: true}, usual)
}

// Some declares an option that is any of some choices.
func (f *Form) Some(name, label string, usual, choices []string) []string {
	return declare(f, Option{Name: name, Label: label, Choices: choices}, append([]string{}, usual...))
}

// Switch declares an option that is on or off.
func (f *Form) Switch(name, label string, usual bool) bool {
	return declare(f, Option{Name: name, Label: label}, usual)
}

// Whole declares an option that is a whole number from least to most.
func (f *Form) Whole(name, label string, usual, least, most int) int {
	limits := plotter.Range{Min: float64(least), Max: float64(most)}
	return declare(f, Option{Name: name, Label: label, Range: limits}, usual)
}

// Number declares an option that is any number, and is of most use within a range.
func (f *Form) Number(name, label string, usual float64, useful plotter.Range) float64 {
	return declare(f, Option{Name: name, Label: label, Range: useful}, usual)
}

// Stop declares an option that is a number, and returns the index of the stop that is nearest to it.
func (f *Form) Stop(name, label string, usual int, stops []Stop) int {
	o := Option{Name: name, Label: label, Stops: stops}
	return o.NearestStop(declare(f, o, stops[usual].Value))
}

// Numbers declares an option that is some ascending numbers: count of them, or any number if that is 0.
// It returns none unless the recipe has them.
func (f *Form) Numbers(name, label string, count int) []float64 {
	return declare(f, Option{Name: name, Label: label, Count: count}, []float64{})
}

// Shared declares an option whose value, which it must have already, is kept in a table other than [figure].
func (f *Form) Shared(table string, o Option, store func(r *recipe.Recipe, value any)) {
	o.Table = table
	o.Store = store
	f.Options = append(f.Options, o)
}

// Titled gives a title to each choice of the option that was declared last.
func (f *Form) Titled(titles []string) { f.Options[len(f.Options)-1].Titles = titles }

// Fold puts the options that ask declares under a heading.
func (f *Form) Fold(heading string, ask func()) {
	first := len(f.Options)
	ask()
	for i := first; i < len(f.Options); i++ {
		f.Options[i].Fold = heading
	}
}

// Unless hides the options that ask declares, if they are idle. A recipe that sets them is still valid.
func (f *Form) Unless(idle bool, ask func()) {
	first := len(f.Options)
	ask()
	for i := first; i < len(f.Options); i++ {
		f.Options[i].Hidden = idle
	}
}

// Ignore passes over the settings of options that do not apply just now. A recipe that has them is still valid.
func (f *Form) Ignore(idle func(name string) bool) {
	f.settings = maps.Clone(f.settings)
	maps.DeleteFunc(f.settings, func(name string, _ any) bool { return idle(name) })
}

// Leaderboard returns the study's scores, and notes if more are to come.
func (f *Form) Leaderboard(ctx context.Context) (*study.Leaderboard, error) {
	board, err := f.Study.Leaderboard(ctx)
	f.unfinished = err == nil && !board.Complete()
	return board, err
}

// first returns up to n of the items.
func first[T any](items []T, n int) []T { return items[:min(n, len(items))] }

// Accept checks a setting, which may be text from a command line, and returns it in the option's type.
func (o Option) Accept(setting any) (any, error) {
	param := ml.Param{Name: o.Name, Words: o.Choices, Min: o.Range.Min, Max: o.Range.Max}
	switch o.Value.(type) {
	case []string:
		return o.acceptSome(setting)
	case []float64:
		return o.acceptNumbers(setting)
	case string:
		param.Type = ml.Choice
		if n, ok := setting.(int64); ok { // a class such as 3
			setting = strconv.FormatInt(n, 10)
		}
		return param.Accept(setting)
	case bool:
		param.Type = ml.Bool
	case float64:
		param.Type = ml.Float
		param.Min = -math.MaxFloat64
		param.Max = math.MaxFloat64
	}
	if text, ok := setting.(string); ok {
		return param.Parse(text)
	}
	return param.Accept(setting)
}

func (o Option) acceptSome(setting any) (any, error) {
	given, ok := recipe.ListOf[string](setting)
	if !ok {
		return nil, fmt.Errorf("%s must be a list of names", o.Name)
	}
	if text, ok := setting.(string); ok && !slices.Contains(o.Choices, text) {
		given = strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
	}
	indices, err := names.Select(strings.TrimSuffix(o.Name, "s"), given, o.Choices)
	chosen := []string{}
	for _, i := range indices {
		chosen = append(chosen, o.Choices[i])
	}
	return chosen, err
}

// mostNumbers is the length of the longest list that an option takes.
const mostNumbers = 100

func (o Option) acceptNumbers(setting any) (any, error) {
	numbers := []float64{}
	for _, text := range numberTexts(setting) {
		v, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
			return nil, fmt.Errorf("%s takes numbers, and %q is not one", o.Name, text)
		}
		if n := len(numbers); n == mostNumbers || n > 0 && v <= numbers[n-1] {
			return nil, fmt.Errorf("%s takes up to %d numbers, each greater than the last", o.Name, mostNumbers)
		}
		numbers = append(numbers, v)
	}
	if len(numbers) > 0 && o.Count > 0 && len(numbers) != o.Count {
		return nil, fmt.Errorf("%s takes %s", o.Name, words.Count(o.Count, "number"))
	}
	return numbers, nil
}

// numberTexts splits a list of numbers, or text such as "34,36.5".
func numberTexts(setting any) []string {
	isSeparator := func(r rune) bool { return r == ',' || r == ' ' }
	return strings.FieldsFunc(strings.Trim(fmt.Sprint(setting), "[]"), isSeparator)
}
