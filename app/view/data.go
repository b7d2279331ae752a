package view

import (
	"context"
	"fmt"
	"strconv"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
	"ecotone/plots"
)

var columns = Table(
	About{Name: "columns", Title: "Columns", Tab: DataTab, Help: "Each column's type, role, missing values and range."},
	func(ctx context.Context, form *Form) (*study.Sheet, error) { return form.Study.Sheet(ctx) },
	func(_ context.Context, _ Scene, sheet *study.Sheet) (Listing, error) { return Columns(sheet), nil },
)

// Columns returns a line on each column of a sheet.
func Columns(sheet *study.Sheet) Listing {
	l := Listing{Header: []string{"Column", "Type", "Role", "Unit", "Missing", "Min", "Mean", "Max", "Values"}}
	for j, summary := range sheet.Summaries() {
		c, role := sheet.Columns[j], ""
		if sheet.Quantities[j].Role != quantity.None {
			role = sheet.Quantities[j].String()
		}
		unit, missing := UnitText(c.Unit, c.StatedUnit), strconv.Itoa(summary.Missing)
		if c.Flagged > 0 {
			missing += fmt.Sprintf(" (%d flagged)", c.Flagged)
		}
		row := []string{c.Name, string(c.Type), role, unit, missing}
		switch c.Type {
		case table.Number:
			row = append(row, words.Number(summary.Min), words.Number(summary.Mean), words.Number(summary.Max), "")
		case table.Date:
			row = append(row, words.Date(summary.Min), "", words.Date(summary.Max), "")
		case table.Text:
			row = append(row, "", "", "", fmt.Sprintf("%d different", len(c.Levels)))
		}
		l.Add(row...)
	}
	return l
}

// UnitText spells a unit, with any that its values were converted from.
func UnitText(unit, from string) string {
	if from == "" || from == unit {
		return unit
	}
	return unit + ", from " + from
}

var classCounts = Figure(
	About{Name: "classes", Title: "Classes", Tab: DataTab, Help: "The number of training rows in each class."},
	TrainingRows, drawClassCounts,
)

func drawClassCounts(_ context.Context, _ Scene, rows *study.Rows) (*Drawing, error) {
	var counts []float64
	for _, n := range rows.Data.Counts() {
		counts = append(counts, float64(n))
	}
	panel := plots.Bars("Rows", rows.ClassNames(), counts, rows.Colors(), whole)
	panel.X.Whole = true
	return Single("Rows in each class of "+rows.Label, Summary(rows), panel), nil
}

// Single returns the drawing of one panel.
func Single(title, caption string, panel plots.Panel) *Drawing {
	return &Drawing{Figure: plots.Figure{Title: title, Caption: caption, Panels: []plots.Panel{panel}}}
}

// Summary says in a line how much there is to learn from.
func Summary(rows *study.Rows) string {
	x := rows.Data.X
	return fmt.Sprintf("%s, %s, %s",
		words.Count(x.Rows, "row"), words.Count(x.Cols, "feature"), words.Count(len(rows.Classes), "class"))
}

// ClassKeys returns a legend entry for each class.
func ClassKeys(rows *study.Rows) []plots.Key {
	keys := make([]plots.Key, len(rows.Classes))
	for i, c := range rows.Classes {
		keys[i] = plots.Key{Name: c.Name, Detail: c.Detail(), Color: c.Color}
	}
	return keys
}

func whole(v float64) string   { return fmt.Sprintf("%.0f", v) }
func percent(v float64) string { return fmt.Sprintf("%.1f", v) }
