package cli

import (
	"cmp"
	"fmt"
	"strings"

	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/grid"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

type gridInspection struct {
	Cells   int               `json:"cells"`
	Axes    []inspectedAxis   `json:"axes"`
	CRS     string            `json:"crs,omitempty"`
	Columns []inspectedColumn `json:"columns"`
	// Sampled says that the numbers of each column are those of a few patches of the grid.
	Sampled bool     `json:"sampled"`
	Format  string   `json:"format"`
	Notes   []string `json:"notes,omitempty"`
}

type inspectedAxis struct {
	Name  string `json:"name"`
	Axis  string `json:"axis"`
	Cells int    `json:"cells"`
	First any    `json:"first"`
	Last  any    `json:"last"`
	Unit  string `json:"unit,omitempty"`
}

// describeGrid prints what a grid holds. It reads little of a large one.
func (c *inspectCommand) describeGrid(s *session, g grid.Grid) (err error) {
	if c.Period != "" && g.Header().Time.Values != nil {
		if g, err = grid.Monthly(g, c.Period); err != nil {
			return fmt.Errorf("%s: %w", c.File, err)
		}
	}
	surveys, err := grid.Surveys(s.ctx, g)
	if err != nil {
		return err
	}
	h := g.Header()
	result := inspectGrid(h, surveys)
	s.note(result.Notes...)
	if c.JSON {
		return printJSON(s.out(), result)
	}
	sizes := names.Of(result.Axes, func(a inspectedAxis) string { return words.Whole(a.Cells) + " " + a.Name })
	fmt.Fprintf(s.out(), "%s: %s, %s. %s.\n", h.Name, words.Count(h.Cells(), "cell"),
		words.Count(len(h.Variables), "variable"), h.Format)
	fmt.Fprintf(s.out(), "Axes: %s.\nExtent: %s.\n", strings.Join(sizes, " × "), h.Extent())
	if h.CRS != "" {
		fmt.Fprintf(s.out(), "Coordinate system: %s.\n", h.CRS)
	}
	fmt.Fprintln(s.out())
	return printListing(s.out(), gridListing(h, surveys))
}

func inspectGrid(h *grid.Header, surveys []grid.Survey) gridInspection {
	result := gridInspection{Cells: h.Cells(), CRS: h.CRS, Sampled: !surveys[0].Whole, Format: h.Format, Notes: h.Notes}
	addAxis := func(kind, unit string, a grid.Axis, spell func(float64) any) {
		if n := len(a.Values); n > 0 {
			axis := inspectedAxis{cmp.Or(a.Name, kind), kind, n, spell(a.Values[0]), spell(a.Values[n-1]), unit}
			result.Axes = append(result.Axes, axis)
		}
	}
	number := func(v float64) any { return v }
	x, y := "x", "y"
	if h.Geographic {
		x, y = "longitude", "latitude"
	}
	addAxis(x, h.X.Unit, h.X, number)
	addAxis(y, h.Y.Unit, h.Y, number)
	addAxis("depth", "m", h.Depth, number)
	addAxis("time", "", h.Time, func(days float64) any { return words.Date(days) })
	for i, v := range h.Variables {
		q, survey := roleOf(v), surveys[i]
		column := inspectedColumn{
			Name: v.Name, Type: table.Number, Role: q.Role, Kind: q.Kind, Unit: v.Unit, StatedUnit: v.StatedUnit,
			Classes: names.Of(v.Classes, func(c grid.Class) string { return c.Name }),
		}
		if survey.Whole {
			column.Missing = h.Cells() - survey.Count
		}
		if v.Classes != nil {
			column.Type = table.Text
		} else if survey.Count > 0 {
			column.Min, column.Max, column.Mean = survey.Low, survey.High, survey.Mean
		}
		result.Columns = append(result.Columns, column)
	}
	if result.Sampled {
		const note = "The grid is large, so the numbers are those of a few patches of its first layer."
		result.Notes = append(result.Notes, note)
	}
	return result
}

func roleOf(v grid.Variable) quantity.Quantity {
	if v.Holds.Role == quantity.Other {
		return quantity.Quantity{}
	}
	return v.Holds
}

func gridListing(h *grid.Header, surveys []grid.Survey) view.Listing {
	l := view.Listing{Header: []string{"Variable", "Role", "Unit", "Missing", "Min", "Mean", "Max", "Values"}}
	for i, v := range h.Variables {
		s := surveys[i]
		var role, missing string
		if q := roleOf(v); q.Role != quantity.None {
			role = q.String()
		}
		if s.Whole {
			missing = words.Whole(h.Cells() - s.Count)
		}
		unit := view.UnitText(v.Unit, v.StatedUnit)
		if v.Classes != nil {
			l.Add(v.Name, role, unit, missing, "", "", "", words.Count(len(v.Classes), "class"))
		} else {
			l.Add(v.Name, role, unit, missing, words.Number(s.Low), words.Number(s.Mean), words.Number(s.High), "")
		}
	}
	return l
}
