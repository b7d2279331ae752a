package view

import (
	"fmt"
	"math"
	"strings"

	"ecotone/app/study"
	"ecotone/ml/formula"
	"ecotone/ml/quantity"
	"ecotone/ml/shape"
	"ecotone/ml/table"
	"ecotone/plots"
)

// Cloud is the rows of a sheet as points in the plane of two series.
type Cloud struct {
	Sheet *study.Sheet
	X, Y  Series

	across, up plots.Axis
}

// Cloud returns the plane of two series.
func (e *Explorer) Cloud(x, y Series) *Cloud {
	return &Cloud{Sheet: e.Sheet, X: x, Y: y, across: x.Across(), up: y.Up()}
}

// Panel returns the cloud in its colours, with the picked rows lit up. The pointer reads out the nearest row.
func (c *Cloud) Panel(colors *Coloring, picked []bool) plots.Panel {
	readout := func(x, y float64) string {
		if row := c.Nearest(shape.Point{x, y}); row >= 0 {
			return DescribeRow(c.Sheet, row)
		}
		return ""
	}
	return plots.Panel{X: c.across, Y: c.up, Plotters: Dots(c.X.Values, c.Y.Values, colors, picked), Readout: readout}
}

// Shown counts the rows that have a place on both axes.
func (c *Cloud) Shown() (n int) {
	for row, x := range c.X.Values {
		if c.X.shows(x) && c.Y.shows(c.Y.Values[row]) {
			n++
		}
	}
	return n
}

func (s Series) shows(v float64) bool { return v > 0 || !s.Log && isKnown(v) }

// Nearest returns the row whose point is nearest to another, or -1 if none is within a fiftieth of the axes.
func (c *Cloud) Nearest(to shape.Point) int {
	const reach = 0.02
	across, up := c.X.distanceFrom(to[0], c.across), c.Y.distanceFrom(to[1], c.up)
	nearest, least := -1, reach*reach
	for row, x := range c.X.Values {
		dx := across(x)
		if !(dx*dx <= least) {
			continue
		}
		if dy := up(c.Y.Values[row]); dx*dx+dy*dy <= least {
			nearest = row
			least = dx*dx + dy*dy
		}
	}
	return nearest
}

// distanceFrom returns how far a value is from another, as a share of the whole axis.
func (s Series) distanceFrom(origin float64, a plots.Axis) func(float64) float64 {
	if s.Log {
		length := math.Log(a.Max / a.LeastPositive)
		return func(v float64) float64 { return math.Log(v/origin) / length }
	}
	length := a.Span()
	return func(v float64) float64 { return (v - origin) / length }
}

// Click selects the row at a point, or none.
func (c *Cloud) Click(at shape.Point) Reaction {
	picked := make([]bool, c.Sheet.Rows)
	if row := c.Nearest(at); row >= 0 {
		picked[row] = true
	}
	return Reaction{Selection: Select(c.Sheet, picked)}
}

// mostCorners is how many corners of a lasso count, which keeps its rule short.
const mostCorners = 30

// Outline selects the rows within a box or a lasso.
func (c *Cloud) Outline(drawn shape.Polygon) Reaction {
	corners := drawn.Simplified(mostCorners)
	written := make([]string, len(corners))
	for i, p := range corners {
		corners[i] = shape.Point{c.X.rounded(p[0], c.across), c.Y.rounded(p[1], c.up)}
		written[i] = fmt.Sprintf("[%v, %v]", corners[i][0], corners[i][1])
	}
	selection := Select(c.Sheet, corners.Holds(c.X.Values, c.Y.Values))
	selection.rule = fmt.Sprintf("inside(%s, %s, [%s])", formula.Name(c.X.Name), formula.Name(c.Y.Name),
		strings.Join(written, ", "))
	return Reaction{Selection: selection}
}

// rounded keeps six figures of the axis's span, or of the value if the axis is logarithmic.
func (s Series) rounded(v float64, a plots.Axis) float64 {
	size := a.Span()
	if s.Log {
		size = v
	}
	unit := math.Pow10(6 - int(math.Floor(math.Log10(size))))
	return math.Round(v*unit) / unit
}

// DescribeRow names a row by its place in the file, and by its station, its depth and its label if it has them.
func DescribeRow(sheet *study.Sheet, row int) string {
	parts := []string{fmt.Sprint("Row ", sheet.FileRow(row)+1)}
	for _, role := range []quantity.Role{quantity.Station, quantity.Depth, quantity.Label} {
		if c := sheet.First(role); c != nil && c.Text(row) != "" {
			parts = append(parts, c.Name+" "+cellInWords(c, row))
		}
	}
	return strings.Join(parts, ", ")
}

func cellInWords(c *table.Column, row int) string {
	const longest = 8
	if text := c.Text(row); c.Type != table.Number || len(text) <= longest {
		return text
	}
	return fmt.Sprintf("%.*g", longest, c.Values[row])
}
