package recipe

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// origin remembers where a recipe's keys were written, for error messages.
type origin struct {
	file  string
	lines map[string]int // by dotted key, with a number for each repeated table: "model.0.k"
}

func newOrigin(file string, text []byte) origin {
	o := origin{file: file, lines: map[string]int{}}
	var parser unstable.Parser
	parser.Reset(text)
	repeats, within := map[string]int{}, ""
	line, counted := 1, 0
	for parser.NextExpression() {
		expression, key := parser.Expression(), ""
		if expression.Kind == unstable.KeyValue {
			key = within
		}
		for parts := expression.Key(); parts.Next(); {
			offset := int(parts.Node().Raw.Offset)
			line, counted = line+bytes.Count(text[counted:offset], []byte("\n")), offset
			key += "." + string(parts.Node().Data)
			if expression.Kind == unstable.ArrayTable && parts.IsLast() {
				repeats[key]++
			}
			if n := repeats[key]; n > 0 {
				key += "." + strconv.Itoa(n-1)
			}
		}
		if o.lines[key[1:]] = line; expression.Kind != unstable.KeyValue {
			within = key
		}
	}
	return o
}

func (o origin) atLine(line int, err error) error {
	return fmt.Errorf("%s, line %d: %w", o.file, line, err)
}

// Blame adds to err the line of a dotted key, such as "data.label" or
// "step.0.columns", if the recipe was read from a file. A nil err stays nil.
func (r Recipe) Blame(key string, err error) error {
	if err == nil || r.origin.file == "" {
		return err
	}
	for ; key != ""; key = key[:max(0, strings.LastIndex(key, "."))] {
		if line, ok := r.origin.lines[key]; ok {
			return r.origin.atLine(line, err)
		}
	}
	return fmt.Errorf("%s: %w", r.origin.file, err)
}
