package ml

import (
	"errors"
	"fmt"
	"slices"
)

// NoClass is the class of a row that cannot be classified because it lacks a feature.
const NoClass int32 = -1

// Dataset is labelled rows. Steps can fill its gaps and encode its categories, and a model needs that done.
// Nothing modifies one once it is built, unless its owner says that it is [Spent].
type Dataset struct {
	X       Matrix
	Y       []int32  // each row's class, from 0 to Classes-1
	Schema  Schema   // of X's columns
	Classes int      // some may have no rows, as in a fold that holds a rare class out
	Targets []Target // for each row if the classes were cut from a number, and otherwise nil
}

// Shape is the size of a data set.
type Shape struct{ Rows, Features, Classes int }

// Bytes returns the size of the features in memory.
func (s Shape) Bytes() float64 { return 8 * float64(s.Rows) * float64(s.Features) }

// Shape returns the size of d.
func (d Dataset) Shape() Shape { return Shape{Rows: d.X.Rows, Features: d.X.Cols, Classes: d.Classes} }

// Take returns a copy of the given rows.
func (d Dataset) Take(rows []int) Dataset {
	y := make([]int32, len(rows))
	for i, r := range rows {
		y[i] = d.Y[r]
	}
	if d.Targets != nil {
		targets := make([]Target, len(rows))
		for i, r := range rows {
			targets[i] = d.Targets[r]
		}
		d.Targets = targets
	}
	d.X = d.X.Take(rows)
	d.Y = y
	return d
}

// Counts returns the number of rows in each class.
func (d Dataset) Counts() []int {
	counts := make([]int, d.Classes)
	for _, y := range d.Y {
		counts[y]++
	}
	return counts
}

// Validate reports why a model cannot learn from d, if it cannot.
func (d Dataset) Validate() error {
	if err := d.ValidateShape(); err != nil {
		return err
	}
	if categories := d.Schema.OfType(Category); categories != nil {
		return fmt.Errorf("%s holds text, which an encode step must turn into numbers", d.Schema[categories[0]].Name)
	}
	return d.X.Validate(d.X.Rows, d.X.Cols)
}

// ValidateShape is Validate for rows that may still have gaps and categories.
func (d Dataset) ValidateShape() error {
	switch {
	case d.X.Rows != len(d.Y) || d.X.Cols != len(d.Schema) || len(d.X.Data) != d.X.Rows*d.X.Cols:
		return fmt.Errorf("a matrix is not %d by %d", len(d.Y), len(d.Schema))
	case d.X.Rows == 0:
		return errors.New("there are no rows to learn from")
	case d.X.Cols == 0:
		return errors.New("there are no features to learn from")
	case d.Targets != nil && len(d.Targets) != d.X.Rows:
		return errors.New("the targets do not match the rows")
	case d.Classes < 2:
		return errors.New("there must be at least two classes")
	case slices.ContainsFunc(d.Y, func(y int32) bool { return y < 0 || int(y) >= d.Classes }):
		return fmt.Errorf("a label lies outside the %d classes", d.Classes)
	}
	return nil
}
