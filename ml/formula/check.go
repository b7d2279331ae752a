package formula

import (
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"

	"ecotone/ml/names"
)

// check refuses what a formula may not hold, and gathers the names of its columns.
// It counts terms as it meets them, since the parser puts the b of a < b < c in two places.
func (f *Formula) check(node ast.Node, depth int, terms *int) error {
	*terms++
	if *terms > MaxTerms {
		return f.errorf(node, "the formula has over %d terms; make a part of it a column of its own", MaxTerms)
	}
	if depth > MaxNesting {
		return f.errorf(node, "the formula is nested over %d deep; make a part of it a column of its own", MaxNesting)
	}
	if name, ok := f.columnName(node); ok && !slices.Contains(f.columns, name) {
		f.columns = append(f.columns, name)
	}
	operands, err := f.operands(node)
	if err != nil {
		return err
	}
	for _, operand := range operands {
		if err := f.check(operand, depth+1, terms); err != nil {
			return err
		}
	}
	return nil
}

// operands returns the parts of a node that are computed, or says why the node is not allowed.
func (f *Formula) operands(node ast.Node) ([]ast.Node, error) {
	if name, arguments, ok := asCall(node); ok {
		if _, known := functions[name]; !known {
			valid := slices.Sorted(maps.Keys(functions))
			return nil, f.errorf(node, "%w", names.Unknown("function", name, valid))
		}
		return arguments, nil
	}
	switch n := node.(type) {
	case *ast.IdentifierNode, *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return nil, nil
	case *ast.ArrayNode:
		return nil, f.checkList(n)
	case *ast.UnaryNode:
		return []ast.Node{n.Node}, nil
	case *ast.BinaryNode:
		return []ast.Node{n.Left, n.Right}, nil
	case *ast.ConditionalNode:
		return []ast.Node{n.Cond, n.Exp1, n.Exp2}, nil
	case *ast.MemberNode, *ast.SliceNode, *ast.ChainNode:
		return nil, f.errorf(node, "%s", backquoteHint)
	case *ast.NilNode:
		return nil, f.errorf(node, "test for a missing value with missing(x)")
	}
	return nil, f.errorf(node, "a formula can hold only columns, values, operators and functions")
}

// checkList allows numbers, texts and lists of those.
func (f *Formula) checkList(list *ast.ArrayNode) error {
	for _, item := range list.Nodes {
		if inner, ok := item.(*ast.ArrayNode); ok {
			if err := f.checkList(inner); err != nil {
				return err
			}
			continue
		}
		_, isNumber := numberOf(item)
		_, isText := f.textOf(item)
		if !isNumber && !isText {
			return f.errorf(item, `a list holds numbers, or texts in quotes, as in ["A03", "A05"]`)
		}
	}
	return nil
}

// columnName returns the name of the column that a node stands for, if it does for one.
func (f *Formula) columnName(node ast.Node) (string, bool) {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return n.Value, true
	case *ast.StringNode:
		return n.Value, f.text[n.Location().From] == '`'
	}
	return "", false
}

// textOf returns the value of a node that is a text in quotes.
func (f *Formula) textOf(node ast.Node) (string, bool) {
	n, ok := node.(*ast.StringNode)
	if _, isColumn := f.columnName(node); !ok || isColumn {
		return "", false
	}
	return n.Value, true
}

// numberOf returns the value of a node that is a written number.
func numberOf(node ast.Node) (float64, bool) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return float64(n.Value), true
	case *ast.FloatNode:
		return n.Value, true
	case *ast.UnaryNode:
		v, ok := numberOf(n.Node)
		return -v, ok && n.Operator == "-"
	}
	return 0, false
}

// asCall returns the function and the arguments of a node that is a call.
func asCall(node ast.Node) (name string, arguments []ast.Node, ok bool) {
	switch n := node.(type) {
	case *ast.BuiltinNode:
		return n.Name, n.Arguments, true
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return callee.Value, n.Arguments, true
		}
	}
	return "", nil, false
}
