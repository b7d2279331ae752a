package recipe

import (
	"bytes"
	"errors"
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
	return &locatedError{place: fmt.Sprintf("%s, line %d", o.file, line), err: err}
}

// Written reports whether the recipe was read from a file that has the dotted key, whatever its value.
func (r Recipe) Written(key string) bool { return r.origin.lines[key] > 0 }

// keyError is an error that a change to one key of the recipe would mend.
type keyError struct {
	key string
	err error
}

func (e *keyError) Error() string { return e.err.Error() }
func (e *keyError) Unwrap() error { return e.err }

// locatedError is an error that starts with its place in a recipe's file.
type locatedError struct {
	place string
	err   error
}

func (e *locatedError) Error() string { return e.place + ": " + e.err.Error() }
func (e *locatedError) Unwrap() error { return e.err }

// At marks err as the fault of a dotted key, such as "data.label" or "step.0.columns", for Locate to find.
// A nil err stays nil.
func At(key string, err error) error {
	if err == nil {
		return nil
	}
	return &keyError{key: key, err: err}
}

// Locate adds to an error that At has marked the line of its key, if the recipe was read from a file.
func (r Recipe) Locate(err error) error {
	_, located := errors.AsType[*locatedError](err)
	marked, ok := errors.AsType[*keyError](err)
	if located || !ok || r.origin.file == "" {
		return err
	}
	for key := marked.key; key != ""; key = key[:max(0, strings.LastIndex(key, "."))] {
		if line, ok := r.origin.lines[key]; ok {
			return r.origin.atLine(line, err)
		}
	}
	return &locatedError{place: r.origin.file, err: err}
}

// Blame is At and then Locate.
func (r Recipe) Blame(key string, err error) error { return r.Locate(At(key, err)) }
