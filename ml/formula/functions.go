package formula

import (
	"cmp"
	"math"
	"time"

	"github.com/expr-lang/expr/ast"

	"ecotone/ml/shape"
	"ecotone/ml/table"
)

// function is one that a formula can call. It has one of its two forms, or neither if it is compiled by its name.
type function struct {
	takes kind
	ofOne func(float64) float64
	ofAny func(a, b float64) float64 // folds two or more arguments
}

var functions = map[string]function{
	"abs":       {takes: number, ofOne: math.Abs},
	"sqrt":      {takes: number, ofOne: math.Sqrt},
	"exp":       {takes: number, ofOne: math.Exp},
	"ln":        {takes: number, ofOne: math.Log},
	"log10":     {takes: number, ofOne: math.Log10},
	"sin":       {takes: number, ofOne: math.Sin},
	"cos":       {takes: number, ofOne: math.Cos},
	"tan":       {takes: number, ofOne: math.Tan},
	"atan":      {takes: number, ofOne: math.Atan},
	"radians":   {takes: number, ofOne: func(degrees float64) float64 { return degrees * math.Pi / 180 }},
	"degrees":   {takes: number, ofOne: func(radians float64) float64 { return radians * 180 / math.Pi }},
	"round":     {takes: number, ofOne: math.Round},
	"floor":     {takes: number, ofOne: math.Floor},
	"ceil":      {takes: number, ofOne: math.Ceil},
	"min":       {takes: number, ofAny: math.Min},
	"max":       {takes: number, ofAny: math.Max},
	"year":      ofDate(time.Time.Year),
	"month":     ofDate(func(t time.Time) int { return int(t.Month()) }),
	"day":       ofDate(time.Time.Day),
	"dayofyear": ofDate(time.Time.YearDay),
	"missing":   {},
	"inside":    {},
}

func ofDate(part func(time.Time) int) function {
	return function{takes: date, ofOne: func(days float64) float64 { return float64(part(table.Time(days))) }}
}

// transformed returns the term that is a function of another, and missing where that is.
func transformed(k kind, x term, of func(float64) float64) term {
	return term{kind: k, at: func(row int) float64 {
		v := x.at(row)
		if math.IsNaN(v) {
			return v
		}
		return finite(of(v))
	}}
}

func (c compiler) call(node ast.Node, name string, arguments []ast.Node) (term, error) {
	f := functions[name]
	switch {
	case name == "inside":
		return c.inside(node, arguments)
	case f.ofAny != nil && len(arguments) < 2:
		return term{}, c.errorf(node, "%s takes two or more values of one row, as in %s(a, b)", name, name)
	case f.ofAny == nil && len(arguments) != 1:
		return term{}, c.errorf(node, "%s takes one value", name)
	case name == "missing":
		x, err := c.compile(arguments[0])
		return term{kind: condition, at: func(row int) float64 { return truth(math.IsNaN(x.at(row))) }}, err
	}
	result, err := c.compileAs(f.takes, arguments[0])
	if err != nil || f.ofOne != nil {
		return transformed(number, result, f.ofOne), err
	}
	for _, argument := range arguments[1:] {
		next, err := c.compileAs(f.takes, argument)
		if err != nil {
			return term{}, err
		}
		result = combine(number, result, next, f.ofAny)
	}
	return result, nil
}

// inside compiles "inside(x, y, [[x, y], …])". A row that lacks x or y is not inside.
func (c compiler) inside(node ast.Node, arguments []ast.Node) (term, error) {
	var polygon shape.Polygon
	if len(arguments) == 3 {
		polygon = cornersOf(arguments[2])
	}
	if len(polygon) < 3 {
		return term{}, c.errorf(node, "inside takes three or more corners: inside(x, y, [[0, 0], [1, 0], [1, 1]])")
	}
	x, errX := c.compileAs(number, arguments[0])
	y, errY := c.compileAs(number, arguments[1])
	at := func(row int) float64 { return truth(polygon.Contains(x.at(row), y.at(row))) }
	return term{kind: condition, at: at}, cmp.Or(errX, errY)
}

// cornersOf returns the points of a node that is a list of pairs of numbers, or nil.
func cornersOf(node ast.Node) shape.Polygon {
	list, ok := node.(*ast.ArrayNode)
	if !ok {
		return nil
	}
	var corners shape.Polygon
	for _, item := range list.Nodes {
		pair, ok := item.(*ast.ArrayNode)
		if !ok || len(pair.Nodes) != 2 {
			return nil
		}
		x, isX := numberOf(pair.Nodes[0])
		y, isY := numberOf(pair.Nodes[1])
		if !isX || !isY {
			return nil
		}
		corners = append(corners, shape.Point{x, y})
	}
	return corners
}
