package table

import "ecotone/ml/quantity"

// Guess returns the quantity that each column seems to hold, as [quantity.Guess] tells it.
func Guess(t *Table) []quantity.Quantity { return quantity.Guess(guessable(t)) }

// Series presents a table, whose columns have the given roles, for guessing its dates and temperatures.
func Series(t *Table, roles []quantity.Quantity) quantity.Series {
	return quantity.Series{Columns: guessable(t), Roles: roles}
}

func guessable(t *Table) []*quantity.Column {
	columns := make([]*quantity.Column, len(t.Columns))
	for i, c := range t.Columns {
		columns[i] = &quantity.Column{
			Name: c.Name, Unit: c.Unit, Holds: c.Holds,
			IsNumber: c.Type == Number, IsText: c.Type == Text, IsDate: c.Type == Date,
			Values: c.Values, Codes: c.Codes, Levels: c.Levels, Categories: c.Categories,
		}
	}
	return columns
}
