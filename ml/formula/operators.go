package formula

import (
	"cmp"
	"math"
	"strings"

	"github.com/expr-lang/expr/ast"

	"ecotone/ml/table"
)

var arithmetic = map[string]func(a, b float64) float64{
	"+":  func(a, b float64) float64 { return a + b },
	"-":  func(a, b float64) float64 { return a - b },
	"*":  func(a, b float64) float64 { return a * b },
	"/":  func(a, b float64) float64 { return a / b },
	"%":  func(a, b float64) float64 { return a - b*math.Floor(a/b) }, // with the sign of b, as suits longitudes
	"^":  math.Pow,
	"**": math.Pow,
}

// comparisons gives each operator's value where its left side is less, equal and greater.
var comparisons = map[string][3]float64{
	"==": {0, 1, 0}, "!=": {1, 0, 1}, "<": {1, 0, 0}, "<=": {1, 1, 0}, ">": {0, 0, 1}, ">=": {0, 1, 1},
}

var textTests = map[string]func(whole, part string) bool{
	"contains": strings.Contains, "startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix,
}

func (c compiler) binary(n *ast.BinaryNode) (term, error) {
	if outcomes, ok := comparisons[n.Operator]; ok {
		return c.comparison(n, outcomes)
	}
	if operate, ok := arithmetic[n.Operator]; ok {
		return c.arithmetic(n, operate)
	}
	if test, ok := textTests[n.Operator]; ok {
		a, errA := c.compileAs(text, n.Left)
		b, errB := c.compileAs(text, n.Right)
		holds := func(i, j float64) float64 { return truth(test(a.levels[int(i)], b.levels[int(j)])) }
		return combine(condition, a, b, holds), cmp.Or(errA, errB)
	}
	switch n.Operator {
	case "and", "&&":
		return c.logic(n, 0)
	case "or", "||":
		return c.logic(n, 1)
	case "in":
		return c.membership(n)
	case "??":
		return c.fallback(n)
	}
	return term{}, c.errorf(n, "a formula has no operator %s", n.Operator)
}

// combine returns the term that is a function of two others, and missing where either is.
func combine(k kind, a, b term, operate func(a, b float64) float64) term {
	return term{kind: k, at: func(row int) float64 {
		x, y := a.at(row), b.at(row)
		if math.IsNaN(x) || math.IsNaN(y) {
			return math.NaN()
		}
		return finite(operate(x, y))
	}}
}

// logic compiles "and" or "or", for which one side with the decisive value settles the result.
func (c compiler) logic(n *ast.BinaryNode, decisive float64) (term, error) {
	a, errA := c.compileAs(condition, n.Left)
	b, errB := c.compileAs(condition, n.Right)
	at := func(row int) float64 {
		x := a.at(row)
		if x == decisive {
			return x
		}
		y := b.at(row)
		if y == decisive || !math.IsNaN(x) {
			return y
		}
		return x
	}
	return term{kind: condition, at: at}, cmp.Or(errA, errB)
}

// sides compiles both sides of an operator. A text in quotes takes the kind of a number or a date on the other side.
func (c compiler) sides(n *ast.BinaryNode) (a, b term, err error) {
	a, errA := c.compile(n.Left)
	b, errB := c.compile(n.Right)
	if err := cmp.Or(errA, errB); err != nil {
		return a, b, err
	}
	a, errA = c.readAs(b.kind, n.Left, a)
	b, errB = c.readAs(a.kind, n.Right, b)
	return a, b, cmp.Or(errA, errB)
}

// readAs reads a node that is a text in quotes as a number or a date. Otherwise it returns the node's term as it is.
func (c compiler) readAs(want kind, node ast.Node, t term) (term, error) {
	written, ok := c.textOf(node)
	if !ok || want != number && want != date {
		return t, nil
	}
	columnType := table.Number
	if want == date {
		columnType = table.Date
	}
	v, ok := columnType.Parse(written)
	if !ok {
		return t, c.mismatch(node, t, want)
	}
	return constant(want, v), nil
}

// arithmetic also takes one date from another, and moves a date by days.
func (c compiler) arithmetic(n *ast.BinaryNode, operate func(a, b float64) float64) (term, error) {
	a, b, err := c.sides(n)
	switch {
	case err != nil:
		return term{}, err
	case a.kind == date && b.kind == date && n.Operator == "-":
		return combine(number, a, b, operate), nil
	case a.kind == date && b.kind == number && (n.Operator == "+" || n.Operator == "-"):
		return combine(date, a, b, func(day, days float64) float64 { return inCalendar(operate(day, days)) }), nil
	case a.kind != number:
		return term{}, c.mismatch(n.Left, a, number)
	case b.kind != number:
		return term{}, c.mismatch(n.Right, b, number)
	}
	return combine(number, a, b, operate), nil
}

// inCalendar makes a date missing unless it is of the years 1 to 9999.
func inCalendar(days float64) float64 {
	const first, last = -719162, 2932896
	if days < first || days > last {
		return math.NaN()
	}
	return days
}

func (c compiler) comparison(n *ast.BinaryNode, outcomes [3]float64) (term, error) {
	a, b, err := c.sides(n)
	switch {
	case err != nil:
		return term{}, err
	case a.kind != b.kind && a.flaw != "":
		return term{}, c.errorf(n.Left, "%s; it can be compared with text in quotes", a.flaw)
	case a.kind != b.kind:
		return term{}, c.mismatch(n.Right, b, a.kind)
	}
	order := cmp.Compare[float64]
	switch {
	case a.kind == text:
		order = func(i, j float64) int { return strings.Compare(a.levels[int(i)], b.levels[int(j)]) }
	case a.kind == date && (c.isWholeDay(n.Left) || c.isWholeDay(n.Right)):
		order = func(x, y float64) int { return cmp.Compare(math.Floor(x), math.Floor(y)) }
	}
	return combine(condition, a, b, func(x, y float64) float64 { return outcomes[order(x, y)+1] }), nil
}

// isWholeDay reports whether a node is a date written with no time, which stands for all of that day.
func (c compiler) isWholeDay(node ast.Node) bool {
	written, ok := c.textOf(node)
	return ok && !strings.Contains(written, ":")
}

// membership compiles "x in [a, b]".
func (c compiler) membership(n *ast.BinaryNode) (term, error) {
	x, err := c.compile(n.Left)
	if err != nil {
		return term{}, err
	}
	list, ok := n.Right.(*ast.ArrayNode)
	if !ok {
		return term{}, c.errorf(n.Right, "in needs a list, as in [3, 4]; a range is written 3 <= x <= 9")
	}
	values, texts, days := map[float64]bool{}, map[string]bool{}, map[float64]bool{}
	for _, node := range list.Nodes {
		item, err := c.item(x.kind, node)
		switch {
		case err != nil:
			return term{}, err
		case x.kind == text:
			texts[item.levels[0]] = true
		case x.kind == date && c.isWholeDay(node):
			days[item.at(0)] = true
		default:
			values[item.at(0)] = true
		}
	}
	for i, level := range x.levels {
		if texts[level] {
			values[float64(i)] = true
		}
	}
	return transformed(condition, x, func(v float64) float64 { return truth(values[v] || days[math.Floor(v)]) }), nil
}

// item compiles an item of a list.
func (c compiler) item(want kind, node ast.Node) (term, error) {
	t, err := c.compile(node)
	if err != nil {
		return t, err
	}
	t, err = c.readAs(want, node, t)
	if err == nil && t.kind != want {
		err = c.mismatch(node, t, want)
	}
	return t, err
}
