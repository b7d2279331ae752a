package figures

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/plots/plotter"
)

// Option is one choice that a person can make about a figure. The type of its Value says what sort:
//
//	string     one of Choices
//	[]string   any of Choices
//	bool       on or off
//	int        a whole number within Range
//	float64    a number, for which Range is the useful interval
type Option struct {
	Name    string // its key under [figure.NAME] in a recipe
	Label   string
	Value   any // the default, until Prepare settles it
	Choices []string
	Range   plotter.Range
}

// oneOf returns an option whose default is the first choice.
func oneOf(name, label string, choices ...string) Option {
	return Option{Name: name, Label: label, Value: choices[0], Choices: choices}
}

// someOf returns an option whose default is the first few choices.
func someOf(name, label string, few int, choices []string) Option {
	return Option{Name: name, Label: label, Value: append([]string{}, choices[:min(few, len(choices))]...), Choices: choices}
}

// Accept checks a setting, which may be text from a command line, and returns it in the option's type.
func (o Option) Accept(setting any) (any, error) {
	param := ml.Param{Name: o.Name, Words: o.Choices, Min: o.Range.Min, Max: o.Range.Max}
	switch o.Value.(type) {
	case []string:
		return o.acceptSome(setting)
	case string:
		param.Type = ml.Choice
		if n, ok := setting.(int64); ok { // a class such as 3
			setting = strconv.FormatInt(n, 10)
		}
		return param.Accept(setting)
	case bool:
		param.Type = ml.Bool
	case float64:
		param.Type, param.Min, param.Max = ml.Float, -math.MaxFloat64, math.MaxFloat64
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

// value returns the settled value of an option, or the zero value if the figure does not offer it now.
func value[T any](in *Input, name string) (v T) {
	for _, o := range in.Options {
		if o.Name == name {
			v, _ = o.Value.(T)
		}
	}
	return v
}
