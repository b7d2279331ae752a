package recipe

import (
	"fmt"
	"strings"

	"ecotone/ml"
)

// SetText sets a parameter as it is typed into a form: nothing for the default,
// one value, or several to search, separated by commas or spaces.
func (e *Entry) SetText(p ml.Param, text string) error {
	value, err := parseValue(p, text)
	e.SetParam(p.Name, value)
	return err
}

func parseValue(p ml.Param, text string) (any, error) {
	var values []any
	for _, word := range strings.Fields(strings.ReplaceAll(strings.Trim(text, "[] "), ";", " ")) {
		word = strings.TrimSuffix(word, ",")
		parts := strings.Split(word, ",")
		if p.Type == ml.Float && len(parts) == 2 && !strings.Contains(word, ".") {
			asOne, asTwo := strings.Join(parts, "."), strings.Join(parts, ", ")
			return nil, fmt.Errorf("%s could be one number or two; write %s, or %s", word, asOne, asTwo)
		}
		for _, part := range parts {
			if part == "" {
				continue
			}
			v, err := p.Parse(part)
			if err != nil {
				return nil, err
			}
			values = append(values, v)
		}
	}
	switch len(values) {
	case 0:
		return nil, nil
	case 1:
		return values[0], nil
	}
	return values, nil
}

// FormatValue writes a parameter's value as SetText reads it.
func FormatValue(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case []any:
		parts := make([]string, len(v))
		for i, item := range v {
			parts[i] = FormatValue(item)
		}
		return strings.Join(parts, ", ")
	}
	return fmt.Sprint(value)
}
