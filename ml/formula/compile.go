package formula

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"

	"ecotone/ml/names"
	"ecotone/ml/table"
)

// kind is the type of a term, as an error names it.
type kind string

const (
	number    kind = "a number"
	date      kind = "a date"      // days since 1970
	condition kind = "a condition" // 0 or 1
	text      kind = "text"        // an index into the term's levels
)

// term is a part of a formula, ready to be computed for the rows of one table. Its value is NaN where it is missing.
type term struct {
	kind   kind
	at     func(row int) float64
	levels []string
	flaw   string // why a column of numbers is taken as text
}

func constant(k kind, v float64) term { return term{kind: k, at: func(int) float64 { return v }} }

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// finite makes an infinite value missing.
func finite(v float64) float64 {
	if math.IsInf(v, 0) {
		return math.NaN()
	}
	return v
}

// compiler turns the nodes of a checked formula into terms.
type compiler struct {
	*Formula
	table *table.Table
}

func (c compiler) compile(node ast.Node) (term, error) {
	if name, ok := c.columnName(node); ok {
		return c.column(node, name)
	}
	if v, ok := numberOf(node); ok {
		return constant(number, v), nil
	}
	if name, arguments, ok := asCall(node); ok {
		return c.call(node, name, arguments)
	}
	switch n := node.(type) {
	case *ast.StringNode:
		written := constant(text, 0)
		written.levels = []string{n.Value}
		return written, nil
	case *ast.BoolNode:
		return constant(condition, truth(n.Value)), nil
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.choice(n)
	}
	return term{}, c.errorf(node, "a list belongs after in, as in Station in [3, 4]")
}

// compileAs is compile for a node that must be of one kind.
func (c compiler) compileAs(want kind, node ast.Node) (term, error) {
	t, err := c.compile(node)
	if err == nil && t.kind != want {
		err = c.mismatch(node, t, want)
	}
	return t, err
}

func (c compiler) mismatch(node ast.Node, have term, want kind) error {
	switch {
	case have.flaw != "":
		return c.errorf(node, "%s", have.flaw)
	case want == condition:
		return c.errorf(node, "this is %s, where a condition is needed, such as x > 5 or not (x > 5)", have.kind)
	case want == date:
		return c.errorf(node, `this is %s, where a date is needed; one is written "2002-04-20"`, have.kind)
	case want == text:
		return c.errorf(node, "this is %s, where text is needed; text goes in quotes", have.kind)
	}
	return c.errorf(node, "this is %s, where %s is needed", have.kind, want)
}

func (c compiler) column(node ast.Node, name string) (term, error) {
	j, err := names.Find("column", name, c.table.Names())
	if unknown, ok := errors.AsType[*names.UnknownError](err); ok && unknown.Nearest != "" {
		if written := Name(unknown.Nearest); written != unknown.Nearest {
			err = fmt.Errorf("%w, which is written %s", err, written)
		}
	}
	if err != nil {
		return term{}, c.errorf(node, "%w", err)
	}
	column := c.table.Columns[j]
	if values, err := column.Numbers(); err == nil {
		t := term{kind: number, at: func(row int) float64 { return finite(values[row]) }}
		if column.Type == table.Date {
			t.kind = date
		}
		return t, nil
	}
	codes, levels := column.Categories()
	at := func(row int) float64 {
		if codes[row] < 0 {
			return math.NaN()
		}
		return float64(codes[row])
	}
	return term{kind: text, at: at, levels: levels, flaw: column.Flaw}, nil
}

func (c compiler) unary(n *ast.UnaryNode) (term, error) {
	switch n.Operator {
	case "+":
		return c.compileAs(number, n.Node)
	case "-":
		x, err := c.compileAs(number, n.Node)
		return term{kind: number, at: func(row int) float64 { return -x.at(row) }}, err
	}
	x, err := c.compileAs(condition, n.Node)
	return term{kind: condition, at: func(row int) float64 { return 1 - x.at(row) }}, err
}

// alternatives compiles two nodes of which each row takes one, so that they must be of one kind.
// Texts come to share their levels.
func (c compiler) alternatives(first, second ast.Node) (a, b term, err error) {
	if a, err = c.compile(first); err != nil {
		return a, b, err
	}
	if b, err = c.compileAs(a.kind, second); err != nil || a.kind != text {
		return a, b, err
	}
	own, offset := b.at, float64(len(a.levels))
	b.at = func(row int) float64 { return own(row) + offset }
	a.levels = slices.Concat(a.levels, b.levels)
	return a, b, nil
}

// choice compiles "test ? a : b".
func (c compiler) choice(n *ast.ConditionalNode) (term, error) {
	test, err := c.compileAs(condition, n.Cond)
	if err != nil {
		return term{}, err
	}
	a, b, err := c.alternatives(n.Exp1, n.Exp2)
	at := func(row int) float64 {
		switch test.at(row) {
		case 1:
			return a.at(row)
		case 0:
			return b.at(row)
		}
		return math.NaN()
	}
	return term{kind: a.kind, at: at, levels: a.levels}, err
}

// fallback compiles "a ?? b", which is b where a is missing.
func (c compiler) fallback(n *ast.BinaryNode) (term, error) {
	a, b, err := c.alternatives(n.Left, n.Right)
	at := func(row int) float64 {
		if v := a.at(row); !math.IsNaN(v) {
			return v
		}
		return b.at(row)
	}
	return term{kind: a.kind, at: at, levels: a.levels}, err
}
