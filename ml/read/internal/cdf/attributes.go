package cdf

import "strings"

// Attributes are those of a variable or a file.
type Attributes struct {
	names   []string // in the file's order
	text    map[string]string
	numbers map[string][]float64
	kinds   map[string]int32 // of the numbers
}

// Attribute returns an attribute of text, or "" if there is none.
func (a *Attributes) Attribute(name string) string { return a.text[name] }

// AttributeNumbers returns an attribute of numbers, or nil if there is none.
func (a *Attributes) AttributeNumbers(name string) []float64 { return a.numbers[name] }

func (a *Attributes) readAttributes(file, variable int32) error {
	a.text = map[string]string{}
	a.numbers = map[string][]float64{}
	a.kinds = map[string]int32{}
	spelling := make([]byte, 4*maxName)
	for i := range int32(maxAttributes) {
		if nc.inqAttname(file, variable, i, &spelling[0]) != 0 {
			break
		}
		name := cString(spelling)
		a.names = append(a.names, name)
		if err := a.readOne(file, variable, name); err != nil {
			return err
		}
	}
	return nil
}

func (a *Attributes) readOne(file, variable int32, name string) (err error) {
	var kind int32
	var length uintptr
	status := nc.inqAtt(file, variable, name, &kind, &length)
	switch {
	case status != 0 || length == 0 || length > maxAttribute:
	case kind == typeChar:
		text := make([]byte, length)
		err = check(nc.getAttText(file, variable, name, &text[0]))
		a.text[name] = cString(text)
	case kind == typeString:
		pointers := make([]*byte, length)
		err = check(nc.getAttString(file, variable, name, &pointers[0]))
		if err == nil {
			a.text[name] = strings.Join(takeStrings(pointers, maxAttribute), " ")
		}
	case kind < typeString:
		values := make([]float64, length)
		err = check(nc.getAttDouble(file, variable, name, &values[0]))
		a.numbers[name] = values
		a.kinds[name] = kind
	}
	return err
}
