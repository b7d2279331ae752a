package quantity

import "slices"

// IsMeasured reports whether the quantity says what a column measures, whatever a file calls that column.
func (q Quantity) IsMeasured() bool { return q.HasUnit() || q.Role == Latitude || q.Role == Longitude }

// Repeatable reports whether several columns of a table can have the role.
func (r Role) Repeatable() bool {
	return slices.Contains([]Role{None, Temperature, Salinity, Depth, Identifier, Density, Freezing, Conductivity}, r)
}
