package ml

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"ecotone/ml/names"
)

// ParamType says what values a parameter takes.
type ParamType int

// The types of parameter, and the Go type that holds each in [Values].
const (
	Int    ParamType = iota // int
	Float                   // float64
	Bool                    // bool
	Choice                  // string, one of Param.Words
)

// Param declares one parameter of a step or a model. Forms, recipe checking,
// help and the reference page all derive from it.
type Param struct {
	Name     string // as in a recipe: "min_leaf"
	Title    string // as in the window: "Smallest leaf"
	Type     ParamType
	Default  any      // nil when the parameter may be left unset
	Unset    string   // what leaving it unset means, such as "unlimited"
	Min, Max float64  // the inclusive range of a number
	Words    []string // a Choice's values, or words that a number may be instead
	Help     string   // one line

	WordTitles []string // the Words as the window has them, if they are not plain enough
}

// Label returns the parameter's title, or its name if it has none.
func (p Param) Label() string { return cmp.Or(p.Title, p.Name) }

// InSentence returns the parameter's title as it is written within a sentence.
func (p Param) InSentence() string {
	first, size := utf8.DecodeRuneInString(p.Label())
	return string(unicode.ToLower(first)) + p.Label()[size:]
}

// WordTitle returns one of the parameter's Words as the window has it.
func (p Param) WordTitle(word string) string {
	if i := slices.Index(p.Words, word); i >= 0 && p.WordTitles != nil {
		return p.WordTitles[i]
	}
	return word
}

// Accept checks a value and returns it as the parameter's own Go type.
func (p Param) Accept(value any) (any, error) {
	switch v := value.(type) {
	case int64:
		return p.Accept(float64(v))
	case int:
		return p.Accept(float64(v))
	case float64:
		inRange := v >= p.Min && v <= p.Max
		if p.Type == Float && inRange {
			return v, nil
		}
		if p.Type == Int && inRange && v == math.Trunc(v) {
			return int(v), nil
		}
	case bool:
		if p.Type == Bool {
			return v, nil
		}
	case string:
		i, err := names.Find(p.Name, v, p.Words)
		if err == nil {
			return p.Words[i], nil
		}
		if p.Type == Choice {
			return nil, err
		}
		value = strconv.Quote(v)
	}
	return nil, fmt.Errorf("%s must be %s, not %v", p.Name, p.Domain(), value)
}

// Parse is Accept for a value as a person types it.
func (p Param) Parse(text string) (any, error) {
	text = strings.TrimSpace(text)
	if v, err := strconv.ParseFloat(text, 64); err == nil {
		return p.Accept(v)
	}
	if v, err := strconv.ParseBool(text); err == nil && p.Type == Bool {
		return v, nil
	}
	return p.Accept(text)
}

// Domain describes the values that the parameter takes.
func (p Param) Domain() string {
	choices := slices.Clone(p.Words)
	switch {
	case p.Type == Bool:
		choices = []string{"true", "false"}
	case p.Type == Int:
		choices = append(choices, fmt.Sprintf("a whole number from %.0f to %.0f", p.Min, p.Max))
	case p.Type == Float && p.Max == math.MaxFloat64 && p.Min == -math.MaxFloat64:
		choices = append(choices, "a number")
	case p.Type == Float && p.Max == math.MaxFloat64:
		choices = append(choices, fmt.Sprintf("a number of at least %g", p.Min))
	case p.Type == Float:
		choices = append(choices, fmt.Sprintf("a number from %g to %g", p.Min, p.Max))
	}
	return strings.Join(choices, " or ")
}

// DefaultText describes what applies when the parameter is not given.
func (p Param) DefaultText() string {
	if p.Default == nil {
		return p.Unset
	}
	return fmt.Sprint(p.Default)
}

// Values holds parameter values by name. The accessors give the zero value for one that is unset.
type Values map[string]any

// Has reports whether the parameter is set.
func (v Values) Has(name string) bool { return v[name] != nil }

// Int returns an Int parameter.
func (v Values) Int(name string) int { n, _ := v[name].(int); return n }

// Float returns a Float parameter.
func (v Values) Float(name string) float64 { f, _ := v[name].(float64); return f }

// Bool returns a Bool parameter.
func (v Values) Bool(name string) bool { b, _ := v[name].(bool); return b }

// Word returns a Choice parameter, or the word that stands in for a number.
func (v Values) Word(name string) string { s, _ := v[name].(string); return s }

// Declaration is what a kind of step or model says about itself.
type Declaration struct {
	Name   string // as in a recipe: "knn"
	Title  string // as in the window: "Nearest neighbours"
	Help   string // a sentence or two on what it does and when to use it
	Params []Param
}

// Param returns the named parameter.
func (d *Declaration) Param(name string) (Param, error) {
	return names.Pick(d.Name+" parameter", name, d.Params, func(p Param) string { return p.Name })
}

// Resolve checks the given values and fills in the defaults.
func (d *Declaration) Resolve(given Values) (Values, error) {
	values := make(Values, len(d.Params))
	for _, p := range d.Params {
		if p.Default != nil {
			values[p.Name] = p.Default
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		p, err := d.Param(name)
		if err != nil {
			return nil, err
		}
		if values[p.Name], err = p.Accept(given[name]); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// key identifies the kind with these values, ignoring the named parameters.
func (d *Declaration) key(v Values, ignore []string) string {
	values, err := d.Resolve(v)
	if err != nil {
		return fmt.Sprintf("%s refused %#v", d.Name, v)
	}
	key := d.Name
	for _, p := range d.Params {
		if !slices.Contains(ignore, p.Name) {
			key += fmt.Sprintf(" %s=%v", p.Name, values[p.Name])
		}
	}
	return key
}
