package ocean

import (
	"slices"
	"strings"

	"ecotone/ml/internal/notation"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
)

const pangaeaName = "PANGAEA table"

func isPANGAEA(in *format.Input) bool { return strings.HasPrefix(in.Top, "/* DATA DESCRIPTION") }

func openPANGAEA(in *format.Input) (*format.Content, error) {
	return &format.Content{Name: pangaeaName, Text: in.Text()}, nil
}

// pangaeaRoles are the short names whose meaning is PANGAEA's own.
var pangaeaRoles = map[string]quantity.Role{
	"event":       quantity.Station,
	"depth water": quantity.Depth,
	"bathy depth": quantity.BottomDepth,
}

// describePANGAEA gives roles to a PANGAEA table, which its names show even without its description.
func describePANGAEA(c *format.Content, _ format.Sample) {
	if slices.ContainsFunc(c.Fields, func(f format.Field) bool { return f.Name == "Depth water [m]" }) && c.Name == "" {
		c.Name = pangaeaName
	}
	if c.Name != pangaeaName {
		return
	}
	for i, f := range c.Fields {
		if role, ok := pangaeaRoles[bareName(f.Name)]; ok {
			c.Fields[i].Holds.Role = role
		}
	}
}

// describeCellFlags applies the flags before the numbers of a PANGAEA table, or of any that has one such as ?33.1.
func describeCellFlags(c *format.Content, s format.Sample) {
	isFlagged := func(cell []byte) bool { return len(cell) > 1 && cell[0] == '?' && notation.IsNumber(cell[1:]) }
	hasFlag := func(row format.Row) bool { return slices.ContainsFunc(row.Cells, isFlagged) }
	if c.Name == pangaeaName || slices.ContainsFunc(s.Rows, hasFlag) {
		c.Flags = append(c.Flags, FlagsInCells(c.Fields, Scheme("PANGAEA"))...)
	}
}
