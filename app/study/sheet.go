package study

import (
	"context"
	"fmt"
	"slices"

	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Sheet is a table with the meaning of each column.
type Sheet struct {
	*table.Table
	Quantities []quantity.Quantity
	Groups     []Group
	// ID is equal for sheets that have the same rows, whatever their columns.
	ID stage.Key
	// Part is nil unless the sheet is some of the rows of the study's own table.
	Part *Part
	// Origin is nil for a file's own rows. Otherwise a domain made them, and this is its record of how.
	Origin any

	domains     *Domains
	spare       []string                  // automatic columns that are never the usual features
	oldLabels   []string                  // the columns of labels that a labeller has replaced
	fileRows    []int                     // each row's place in the file; nil if it has them all
	definitions map[string]*ml.Definition // of the columns that formulas compute
}

// Find returns the index of the named column.
func (s *Sheet) Find(name string) (int, error) { return names.Find("column", name, s.Names()) }

// First returns the first column with the role, or nil.
func (s *Sheet) First(role quantity.Role) *table.Column {
	if j := slices.IndexFunc(s.Quantities, func(q quantity.Quantity) bool { return q.Role == role }); j >= 0 {
		return s.Columns[j]
	}
	return nil
}

// HasPlaces reports whether the rows have positions, in degrees or projected.
func (s *Sheet) HasPlaces() bool {
	has := func(role quantity.Role) bool { return s.First(role) != nil }
	return has(quantity.Latitude) && has(quantity.Longitude) || has(quantity.Easting) && has(quantity.Northing)
}

// Variable describes a column as a number. Rows describe their features more fully.
func (s *Sheet) Variable(column int) ml.Variable {
	c := s.Columns[column]
	return ml.Variable{Name: c.Name, Quantity: s.Quantities[column], Unit: c.Unit, Definition: s.definitions[c.Name]}
}

// oriented is Variable with the direction of a depth and the meridian of a longitude, which new data must follow.
func (s *Sheet) oriented(column int) ml.Variable {
	v, c := s.Variable(column), s.Columns[column]
	v.Upward = v.IsUpward(c.Values)
	if v.Role == quantity.Longitude {
		summary := c.Summary()
		v.Meridian = (summary.Min + summary.Max) / 2
	}
	return v
}

// Schema returns the Variable of each column.
func (s *Sheet) Schema() ml.Schema {
	schema := make(ml.Schema, len(s.Columns))
	for j := range schema {
		schema[j] = s.Variable(j)
	}
	return schema
}

// Numbers returns a column's values, nil for no column, and names the file in an error.
func (s *Sheet) Numbers(c *table.Column) ([]float64, error) {
	if c == nil {
		return nil, nil
	}
	values, err := c.Numbers()
	return values, s.Fault(err)
}

func (s *Sheet) offer() ml.Offer {
	derive := func(have []quantity.Quantity, want quantity.Quantity) (ml.Formula, error) {
		schema := s.Schema()
		for j, q := range have {
			schema[j].Quantity = q
		}
		return s.domains.derive(schema, want)
	}
	return ml.Offer{Table: s.Table, Quantities: s.Quantities, Derive: derive}
}

// Bind finds a schema's variables in the sheet.
func (s *Sheet) Bind(schema ml.Schema) (*ml.Binding, error) {
	b, err := schema.Bind(s.offer())
	return b, s.Fault(err)
}

// Values returns the variables of a binding in every row of the sheet.
func (s *Sheet) Values(ctx context.Context, b *ml.Binding) (ml.Matrix, error) {
	x, err := b.Matrix(ctx, s.Table)
	return x, s.Fault(err)
}

// Quantity returns a quantity that the sheet has or can compute, in every row, and says in words how it was got.
func (s *Sheet) Quantity(ctx context.Context, q quantity.Quantity) (values []float64, how string, err error) {
	f, err := s.offer().Find(q)
	if profile := s.domains.profile(q); err != nil && profile != nil {
		return profile.Compute(ctx, s)
	}
	if err != nil {
		return nil, "", s.Fault(err)
	}
	values, err = f.Values(ctx, s.Table)
	return values, f.Note, s.Fault(err)
}

// Derivable returns the quantities that the sheet lacks and can compute.
func (s *Sheet) Derivable() []quantity.Quantity {
	var able []quantity.Quantity
	for _, v := range s.domains.Derived() {
		if !slices.Contains(s.Quantities, v.Quantity) && s.canDerive(v.Quantity) {
			able = append(able, v.Quantity)
		}
	}
	return able
}

func (s *Sheet) canDerive(q quantity.Quantity) bool {
	if profile := s.domains.profile(q); profile != nil {
		return !slices.ContainsFunc(profile.Needs, func(need quantity.Quantity) bool { return !s.canDerive(need) })
	}
	return s.offer().Gives(q)
}

// Given returns what the sheet gives when it is asked for a quantity: that quantity, or else its stand-in.
func (s *Sheet) Given(q quantity.Quantity) quantity.Quantity {
	if q.Kind == quantity.Absolute && !slices.Contains(s.Quantities, q) {
		q.Kind = quantity.Reference
	}
	return q
}

// With returns the sheet with one more column, whose name it makes unique.
func (s *Sheet) With(c *table.Column, q quantity.Quantity) *Sheet {
	for slices.Contains(s.Names(), c.Name) {
		c.Name += "′"
	}
	next, t := *s, *s.Table
	t.Columns = append(slices.Clone(t.Columns), c)
	t.Notes = slices.Clone(t.Notes)
	next.Table = &t
	next.Quantities = append(slices.Clone(s.Quantities), q)
	return &next
}

// Fault names the sheet's file in err. A nil err stays nil.
func (s *Sheet) Fault(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.Name, err)
}

// Faultf is Fault for a new error.
func (s *Sheet) Faultf(format string, args ...any) error { return s.Fault(fmt.Errorf(format, args...)) }
