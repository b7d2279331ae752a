package recipe

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ecotone/ml/formula"
)

// Filter says which rows of a file to use: those that pass every part of it.
type Filter struct {
	Where   string    `toml:"where,omitempty"` // a formula that is a condition
	Keep    []RowList `toml:"keep,omitempty"`
	Exclude []RowList `toml:"exclude,omitempty"`
}

// Filters reports whether the filter may leave out any row.
func (f Filter) Filters() bool { return f.Where != "" || len(f.Keep)+len(f.Exclude) > 0 }

// RowList names rows by their cells in some columns, and not by their places, which change with the file.
// Rows that are alike in those columns are listed once each.
type RowList struct {
	Columns []string   `toml:"columns"`
	Rows    [][]string `toml:"rows,multiline"`
}

// Column is a column that a formula computes from those before it.
type Column struct {
	Name    string `toml:"name"`
	Formula string `toml:"formula"`
}

// MaxColumns is the most formulas that a source may have.
const MaxColumns = 100

// HasColumn reports whether a formula of the source makes the named column.
func (s Source) HasColumn(name string) bool { return isComputed(s.Columns, name) }

func isComputed(columns []Column, name string) bool {
	return slices.ContainsFunc(columns, func(c Column) bool { return strings.EqualFold(c.Name, name) })
}

// RemoveColumn removes a formula from the data, and whatever role it had or use as the label or a feature.
func (r *Recipe) RemoveColumn(i int) {
	name := r.Data.Columns[i].Name
	isColumn := func(other string) bool { return strings.EqualFold(other, name) }
	r.Data.Columns = slices.Delete(r.Data.Columns, i, i+1)
	r.Data.Features = slices.DeleteFunc(r.Data.Features, isColumn)
	for other := range r.Data.Roles {
		if isColumn(other) {
			delete(r.Data.Roles, other)
		}
	}
	if isColumn(r.Data.Label) {
		r.Data.Label = ""
	}
}

// CheckRows reports what is wrong with a source's formulas and filter, under a key within the source.
func (s Source) CheckRows() (key string, err error) {
	if len(s.Columns) > MaxColumns {
		return "column.0", fmt.Errorf("there are %d formulas, over the limit of %d", len(s.Columns), MaxColumns)
	}
	for i, c := range s.Columns {
		if strings.TrimSpace(c.Name) == "" || isComputed(s.Columns[:i], c.Name) {
			return fmt.Sprintf("column.%d.name", i), errors.New("each new column needs a name of its own")
		}
		if err := checkNames(c.Name); err != nil {
			return fmt.Sprintf("column.%d.name", i), err
		}
		if _, err := formula.Parse(c.Formula); err != nil {
			return fmt.Sprintf("column.%d.formula", i), fmt.Errorf("the formula of %s: %w", c.Name, err)
		}
	}
	if s.Where != "" {
		if _, err := formula.Parse(s.Where); err != nil {
			return "where", fmt.Errorf("the filter: %w", err)
		}
	}
	if i := slices.IndexFunc(s.Keep, RowList.isRagged); i >= 0 {
		return fmt.Sprintf("keep.%d", i), errRagged
	}
	if i := slices.IndexFunc(s.Exclude, RowList.isRagged); i >= 0 {
		return fmt.Sprintf("exclude.%d", i), errRagged
	}
	return "", nil
}

var errRagged = errors.New(`a list of rows needs columns, and a cell of each in every row, ` +
	`as in columns = ["Station", "Bottle"] and rows = [["12", "7"]]`)

func (l RowList) isRagged() bool {
	isMisfit := func(row []string) bool { return len(row) != len(l.Columns) }
	return len(l.Columns) == 0 || slices.ContainsFunc(l.Rows, isMisfit)
}

// MergeClasses makes one class of several, any of which may itself be merged already.
func (d *Data) MergeClasses(name string, classes []string) {
	if d.Merge == nil {
		d.Merge = map[string][]string{}
	}
	labels := d.Merge[name]
	for _, class := range classes {
		parts, merged := d.Merge[class]
		if !merged {
			parts = []string{class}
		}
		labels = append(labels, parts...)
		delete(d.Merge, class)
	}
	slices.Sort(labels)
	d.Merge[name] = slices.Compact(labels)
}

// ClassOf returns the name of the class that a label is merged into, or else the label.
func (d Data) ClassOf(label string) string {
	isLabel := func(other string) bool { return other == label || !d.KeepCase && strings.EqualFold(other, label) }
	for _, name := range slices.Sorted(maps.Keys(d.Merge)) {
		if slices.ContainsFunc(d.Merge[name], isLabel) {
			return name
		}
	}
	return label
}

func (d Data) checkMerge() error {
	for _, name := range slices.Sorted(maps.Keys(d.Merge)) {
		if strings.TrimSpace(name) == "" {
			return errors.New("a merged class needs a name")
		}
		if err := checkNames(name); err != nil {
			return err
		}
		for _, label := range d.Merge[name] {
			if other := d.ClassOf(label); other != name {
				return fmt.Errorf("%s is merged into both %s and %s", label, other, name)
			}
		}
	}
	return nil
}
