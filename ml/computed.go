package ml

import (
	"context"
	"fmt"
	"strings"

	"ecotone/ml/formula"
	"ecotone/ml/names"
	"ecotone/ml/table"
)

// Definition is how a variable is computed from others, so that it can be computed for new data too.
type Definition struct {
	Formula string
	// Inputs has the names that the formula uses. Those of type Category are texts or dates, and are taken as they are.
	Inputs Schema
}

// MaxDefinitionSize bounds the Size of a definition, which can double with each formula that builds on others.
const MaxDefinitionSize = 500

// Size counts the formulas that are worked out to compute the variable.
func (d *Definition) Size() int {
	size := 1
	for _, v := range d.Inputs {
		if v.Definition != nil {
			size += v.Definition.Size()
		}
	}
	return size
}

// computation is a definition that is bound to a table.
type computation struct {
	formula *formula.Formula
	inputs  []*Binding // one for each input, since only numbers can share a matrix
}

// plan returns how to get one variable of the schema: by its formula if the table has the inputs, else from a column.
func (s Schema) plan(v Variable, t Offer, columns []string) (*computation, Formula, error) {
	if v.Definition == nil {
		f, err := s.find(v, t, columns)
		return nil, f, err
	}
	computed, f, lack := v.Definition.bind(t)
	if lack == nil {
		return computed, f, nil
	}
	f, err := s.find(v, t, columns)
	if err != nil {
		return nil, f, fmt.Errorf("%s is computed as %s: %w", v.Name, v.Definition.Formula, lack)
	}
	return nil, f, nil
}

// bind finds the inputs in a table, each in the unit and of the kind that the formula was written for.
func (d *Definition) bind(t Offer) (*computation, Formula, error) {
	parsed, err := formula.Parse(d.Formula)
	if err != nil {
		return nil, Formula{}, err
	}
	c, f := &computation{formula: parsed}, Formula{Note: "computed as " + d.Formula}
	for _, v := range d.Inputs {
		b, err := d.bindInput(v, t)
		if err != nil {
			return nil, Formula{}, err
		}
		c.inputs = append(c.inputs, b)
		f.Inputs = append(f.Inputs, b.Inputs...)
		for _, note := range b.Notes {
			f.Note += ". " + strings.TrimSuffix(note, ".")
		}
	}
	return c, f, nil
}

func (d *Definition) bindInput(v Variable, t Offer) (*Binding, error) {
	if v.Type == Category && v.Definition == nil {
		column, err := names.Find("column", v.Name, t.Names())
		return &Binding{Schema: Schema{v}, Inputs: []int{column}}, err
	}
	return Schema{v}.bindAmong(d.Inputs, t)
}

// column computes the formula for a batch whose columns are those that bind named.
func (c *computation) column(ctx context.Context, batch *table.Table) (*table.Column, error) {
	inputs, rest := &table.Table{Rows: batch.Rows}, batch.Columns
	for _, b := range c.inputs {
		own := &table.Table{Rows: batch.Rows, Columns: rest[:len(b.Inputs)]}
		rest = rest[len(b.Inputs):]
		column, err := b.onlyColumn(ctx, own)
		if err != nil {
			return nil, err
		}
		column.Name = b.Schema[0].Name
		inputs.Columns = append(inputs.Columns, column)
	}
	column, err := c.formula.Column(ctx, inputs)
	if err != nil {
		return nil, fmt.Errorf("in a formula, %w", err)
	}
	return column, nil
}

// onlyColumn returns the one variable of a binding as a new column.
func (b *Binding) onlyColumn(ctx context.Context, batch *table.Table) (*table.Column, error) {
	switch {
	case b.Schema[0].Type == Number:
		x, err := b.Batch(ctx, batch)
		return &table.Column{Type: table.Number, Values: x.Data}, err
	case len(b.feeds) > 0 && b.feeds[0].computed != nil:
		return b.feeds[0].computed.column(ctx, b.feeds[0].batch(batch))
	}
	return new(*batch.Columns[0]), nil
}

// batch returns the feed's own columns of a binding's batch.
func (fd feed) batch(inputs *table.Table) *table.Table {
	own := &table.Table{Rows: inputs.Rows}
	for _, i := range fd.inputs {
		own.Columns = append(own.Columns, inputs.Columns[i])
	}
	return own
}

// columns returns what the feed's variable is read or converted from.
func (fd feed) columns(ctx context.Context, inputs *table.Table) ([]*table.Column, error) {
	if fd.computed == nil {
		return fd.batch(inputs).Columns, nil
	}
	column, err := fd.computed.column(ctx, fd.batch(inputs))
	return []*table.Column{column}, err
}
