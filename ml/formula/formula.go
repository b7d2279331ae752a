// Package formula computes columns and conditions from the columns of a table.
//
// The syntax is that of github.com/expr-lang/expr, whose parser reads it. Only arithmetic, comparisons, logic and the
// functions of this package are accepted, so a formula has no loops and can reach nothing but its row. A name in
// backquotes is a column, whatever it holds: `Depth [m]`.
//
// Whatever is computed from a missing value is missing, and so is a result that is not finite, such as 1/0. As in SQL,
// "false and missing" is false, and "true or missing" is true.
package formula

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"ecotone/ml/parallel"
	"ecotone/ml/table"
)

// The limits of a formula.
const (
	MaxLength  = 10_000 // characters
	MaxTerms   = 1000   // names, values, operators and calls, apart from the items of lists
	MaxNesting = 100
)

// Formula is an expression that has been read, and can be computed for any table that has its columns.
// It is safe for concurrent use.
type Formula struct {
	text    []rune
	root    ast.Node
	columns []string
}

// Parse reads a formula. An error that is about one place in it is an [*Error].
func Parse(text string) (*Formula, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the formula is empty")
	}
	if n := utf8.RuneCountInString(text); n > MaxLength {
		return nil, fmt.Errorf("the formula has %d characters, over the limit of %d", n, MaxLength)
	}
	f := &Formula{text: []rune(text)}
	tree, err := parser.Parse(text)
	if failed, ok := errors.AsType[*file.Error](err); ok {
		return nil, f.syntaxError(failed)
	}
	if err != nil {
		return nil, err
	}
	f.root = tree.Node
	terms := 0
	if err := f.check(f.root, 0, &terms); err != nil {
		return nil, err
	}
	return f, nil
}

// Columns returns the names of the columns that the formula reads, as it spells them.
func (f *Formula) Columns() []string { return slices.Clone(f.columns) }

const blockRows = 1 << 15

// Column computes the formula in each row. The result has no name. A condition gives the texts "false" and "true".
func (f *Formula) Column(ctx context.Context, t *table.Table) (*table.Column, error) {
	result, err := compiler{Formula: f, table: t}.compile(f.root)
	if err != nil {
		return nil, err
	}
	values := make([]float64, t.Rows)
	err = parallel.Blocks(ctx, t.Rows, blockRows, func(lo, hi int) error {
		for row := lo; row < hi; row++ {
			values[row] = result.at(row)
		}
		return nil
	})
	switch result.kind {
	case number:
		return &table.Column{Type: table.Number, Values: values}, err
	case date:
		return &table.Column{Type: table.Date, Values: values}, err
	case condition:
		return textColumn(values, []string{"false", "true"}), err
	}
	return textColumn(values, result.levels), err
}

// textColumn returns the column of some indices into texts, which may repeat or be empty.
func textColumn(indices []float64, texts []string) *table.Column {
	const unseen = -2
	c := &table.Column{Type: table.Text, Codes: make([]int32, len(indices))}
	ofText := map[string]int32{"": -1}
	ofIndex := slices.Repeat([]int32{unseen}, len(texts))
	for row, index := range indices {
		if math.IsNaN(index) {
			c.Codes[row] = -1
			continue
		}
		i := int(index)
		if ofIndex[i] == unseen {
			if _, known := ofText[texts[i]]; !known {
				ofText[texts[i]] = int32(len(c.Levels))
				c.Levels = append(c.Levels, texts[i])
			}
			ofIndex[i] = ofText[texts[i]]
		}
		c.Codes[row] = ofIndex[i]
	}
	return c
}

// Holds says for each row whether the formula, which must be a condition, is true there.
// It is not in the undecided rows, where a value that it needs is missing.
func (f *Formula) Holds(ctx context.Context, t *table.Table) (holds []bool, undecided int, err error) {
	result, err := compiler{Formula: f, table: t}.compileAs(condition, f.root)
	if err != nil {
		return nil, 0, err
	}
	holds = make([]bool, t.Rows)
	counts := make([]int, t.Rows/blockRows+1)
	err = parallel.Blocks(ctx, t.Rows, blockRows, func(lo, hi int) error {
		n := 0
		for row := lo; row < hi; row++ {
			v := result.at(row)
			holds[row] = v == 1
			if math.IsNaN(v) {
				n++
			}
		}
		counts[lo/blockRows] = n
		return nil
	})
	for _, n := range counts {
		undecided += n
	}
	return holds, undecided, err
}

// Name writes a column's name as a formula must, in backquotes if need be.
func Name(column string) string {
	if tree, err := parser.Parse(column); err == nil {
		if id, ok := tree.Node.(*ast.IdentifierNode); ok && id.Value == column {
			return column
		}
	}
	return "`" + strings.ReplaceAll(column, "`", "``") + "`"
}

// Literal writes a cell of a column, as [table.Column.Text] gives it, for a formula to compare with that column.
func Literal(c *table.Column, cell string) string {
	if c.Type == table.Number && c.Flaw == "" {
		return cell
	}
	return strconv.Quote(cell)
}

// Among returns the condition that a column holds one of some cells.
func Among(c *table.Column, cells []string) string {
	items := make([]string, len(cells))
	for i, cell := range cells {
		items[i] = Literal(c, cell)
	}
	if len(items) == 1 {
		return Name(c.Name) + " == " + items[0]
	}
	return Name(c.Name) + " in [" + strings.Join(items, ", ") + "]"
}

// And returns the condition that holds where both do. Either may be empty.
func And(a, b string) string {
	if strings.TrimSpace(a) == "" {
		return b
	}
	if strings.TrimSpace(b) == "" {
		return a
	}
	return operandOfAnd(a) + " and " + operandOfAnd(b)
}

// operandOfAnd puts a condition in brackets if its last operation binds less tightly than "and".
func operandOfAnd(text string) string {
	f, err := Parse(text)
	if err != nil {
		return text
	}
	switch root := f.root.(type) {
	case *ast.ConditionalNode:
		return "(" + text + ")"
	case *ast.BinaryNode:
		if root.Operator == "or" || root.Operator == "||" {
			return "(" + text + ")"
		}
	}
	return text
}
