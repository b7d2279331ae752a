package table

import "ecotone/ml/quantity"

// Guess returns the quantity that each column seems to hold, as [quantity.Guess] tells it.
func Guess(t *Table) []quantity.Quantity {
	columns := make([]*quantity.Column, len(t.Columns))
	for i, c := range t.Columns {
		columns[i] = &quantity.Column{
			Name: c.Name, Unit: c.Unit, Holds: c.Holds,
			IsNumber: c.Type == Number, IsText: c.Type == Text, IsDate: c.Type == Date,
			Values: c.Values, Codes: c.Codes, Levels: c.Levels, Categories: c.Categories,
		}
	}
	return quantity.Guess(columns)
}
