package workbook

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// tokens passes once over the XML of a part. It goes by local names, as programs differ in their namespaces.
type tokens struct {
	decoder *xml.Decoder
	open    []string // the elements that it is within
}

var errNesting = errors.New("an element is not closed in its turn")

// next returns the next token, or nil at the end of the part.
func (t *tokens) next() (xml.Token, error) {
	token, err := t.decoder.RawToken()
	switch token := token.(type) {
	case xml.StartElement:
		t.open = append(t.open, token.Name.Local)
	case xml.EndElement:
		if len(t.open) == 0 || t.innermost() != token.Name.Local {
			return nil, errNesting
		}
		t.open = t.open[:len(t.open)-1]
	}
	if errors.Is(err, io.EOF) {
		if len(t.open) > 0 {
			return nil, errNesting
		}
		return nil, nil
	}
	return token, err
}

func (t *tokens) innermost() string { return t.open[len(t.open)-1] }

// find moves into the next element of a name, and returns its attributes. It looks
// no further than the end of the element that is open at a depth, or of the part for 0.
func (t *tokens) find(name string, depth int) (attributes []xml.Attr, found bool, err error) {
	for len(t.open) >= depth {
		token, err := t.next()
		if token == nil {
			return nil, false, err
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == name {
			return start.Attr, true, nil
		}
	}
	return nil, false, nil
}

// text returns the value of the cell or the shared string that has just opened, and moves past its end.
// That is its text in any number of runs, without their readings, or else its plain value.
func (t *tokens) text() (string, error) {
	var value string
	var runs []byte
	for depth := len(t.open); len(t.open) >= depth; {
		token, err := t.next()
		if err != nil {
			return "", err
		}
		data, ok := token.(xml.CharData)
		switch {
		case !ok:
		case t.innermost() == "v":
			value += string(data)
		case t.innermost() == "t" && t.open[len(t.open)-2] != "rPh":
			runs = append(runs, data...)
		}
	}
	if runs != nil {
		return string(runs), nil
	}
	return value, nil
}

// attribute returns the value of the one that has a name, or "".
func attribute(attributes []xml.Attr, name string) string {
	for _, a := range attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// escaped matches a character that XML cannot hold, as ECMA-376 part 1, 22.9.2.19 writes it.
var escaped = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(code string) string {
		character, _ := strconv.Unquote(`"\u` + code[2:6] + `"`)
		return character
	})
}
