package formula

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
)

// Error is a fault at one place in a formula.
type Error struct {
	At   int    // the character, from 1
	Near string // the text around it, with a mark before it
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("at character %d (%s): %v", e.At, e.Near, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

func (f *Formula) errorAt(offset int, err error) error {
	const around = 24
	offset = min(max(offset, 0), len(f.text))
	from, to := max(offset-around, 0), min(offset+around, len(f.text))
	near := string(f.text[from:offset]) + "▸" + string(f.text[offset:to])
	if from > 0 {
		near = "…" + near
	}
	if to < len(f.text) {
		near += "…"
	}
	return &Error{At: offset + 1, Near: strings.Join(strings.Fields(near), " "), Err: err}
}

func (f *Formula) errorf(at ast.Node, format string, args ...any) error {
	return f.errorAt(at.Location().From, fmt.Errorf(format, args...))
}

const backquoteHint = "a name with spaces or signs goes in backquotes, as in `Depth [m]`"

var unexpectedToken = regexp.MustCompile(`^unexpected token \w+\((".*")\)$`)

// syntaxError rewords an error of the parser, with the likeliest fix.
func (f *Formula) syntaxError(failed *file.Error) error {
	at, message := failed.From, failed.Message
	token := unexpectedToken.FindStringSubmatch(message)
	switch {
	case message == "unexpected token EOF":
		at = len(f.text)
		message = "the formula ends too soon; a value or a closing bracket is missing"
	case message == "literal not terminated":
		message = "a closing quote is missing"
	case strings.HasPrefix(message, "unrecognized character"), strings.HasPrefix(message, "bad number"):
		message += "; text goes in straight quotes, and " + backquoteHint
	case token == nil:
	case token[1] == `"="`:
		message = "write == to compare"
	case token[1] == `"AND"`, token[1] == `"OR"`, token[1] == `"&"`:
		message = "join conditions with and or or, in small letters"
	case token[1] == `","`:
		message = "unexpected comma; a number has a decimal point, as in 1.5"
	default:
		message = "unexpected " + token[1] + "; " + backquoteHint
	}
	return f.errorAt(at, fmt.Errorf("%s", message))
}
