package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/grid"
	"ecotone/ml/progress"
)

// Comparison is two targets of one model, whose answers are paired place by place.
type Comparison struct {
	Before, After *Target
	// Lead is the one whose places count: a table before a grid, and the finer of two grids.
	Lead, other *Target
}

// Compare pairs two targets.
func Compare(before, after *Target) *Comparison {
	c := &Comparison{Before: before, After: after, Lead: before, other: after}
	if before.Grid != nil && (after.Grid == nil || isFiner(after.Grid, before.Grid)) {
		c.Lead, c.other = after, before
	}
	return c
}

func isFiner(a, b *grid.Header) bool {
	if a.Time.Len() != b.Time.Len() {
		return a.Time.Len() > b.Time.Len()
	}
	const rounding = 1.001
	return rounding*spacing(a.X)*spacing(a.Y) < spacing(b.X)*spacing(b.Y)
}

// spacing returns the mean width of an axis's cells.
func spacing(a grid.Axis) float64 {
	if a.Edges == nil {
		return 1
	}
	return (slices.Max(a.Edges) - slices.Min(a.Edges)) / float64(a.Len()) * max(a.Metres(), 1)
}

// Key implements stage.Keyed.
func (c *Comparison) Key() string { return c.Before.Key() + c.After.Key() }

// Change is how much goes from each class to each other.
type Change struct {
	Measure Measure
	Sizes   [][]float64 // by the class before, and then after
	// Total is the size of all that has both answers, and Changed of that which has two different ones.
	Total, Changed float64
	// Before and After have the places of the lead. They are nil unless the change is that in one window.
	Before, After *Layer
}

// Change classifies all of both targets, and adds up where they differ.
func (c *Comparison) Change(ctx context.Context) (*Change, error) {
	if c.Lead.Grid == nil {
		return study.Get(ctx, c.Lead.study, c.ChangeIn(grid.Window{}))
	}
	change, err := result(ctx, c.Lead, changeSpec{Fit: c.Lead.Predictor.Fit, Comparison: c, Whole: true})
	if err == nil && change.Total == 0 {
		err = c.fault(errApart)
	}
	return change, err
}

// ChangeIn returns the stage of the change in a window that the lead's Thinned gave.
func (c *Comparison) ChangeIn(w grid.Window) stage.Stage[*Change] {
	return stage.Byproduct(changeSpec{Fit: c.Lead.Predictor.Fit, Comparison: c, Window: w})
}

var errApart = errors.New("no place is classified in both")

func (c *Comparison) fault(err error) error {
	return fmt.Errorf("%s and %s cannot be compared: %w", c.Before.Title, c.After.Title, err)
}

type changeSpec struct {
	Fit        stage.Stage[*ml.Fitted]
	Comparison *Comparison
	Window     grid.Window
	Whole      bool // in place of the window
}

func (s changeSpec) Compute(ctx context.Context, _ *stage.Cache) (*Change, error) {
	c, lead := s.Comparison, s.Comparison.Lead
	other, err := c.newCounterpart(ctx)
	if err != nil {
		return nil, err
	}
	defer other.close()
	measure, sizes := lead.measure()
	change := &Change{Measure: measure}
	for range lead.Rows.Classes {
		change.Sizes = append(change.Sizes, make([]float64, len(lead.Rows.Classes)))
	}
	add := func(p *Part) error {
		before := layerOf(p)
		after, err := other.answersFor(progress.With(ctx, nil), p)
		if err != nil {
			return err
		}
		if lead == c.After {
			before, after = after, before
		}
		change.add(before.Class, after.Class, sizes(p))
		if !s.Whole {
			change.Before.add(p, before)
			change.After.add(p, after)
		}
		return nil
	}
	if s.Whole {
		return change, lead.Each(ctx, add)
	}
	change.Before, change.After = lead.blankLayer(s.Window), lead.blankLayer(s.Window)
	if err = lead.eachOf(ctx, s.Window, add); err == nil && lead.Grid == nil && change.Total == 0 {
		err = c.fault(errApart)
	}
	return change, err
}

func (c *Change) add(before, after []int32, size func(row int) float64) {
	for row, from := range before {
		to := after[row]
		if from == ml.NoClass || to == ml.NoClass {
			continue
		}
		c.Sizes[from][to] += size(row)
		c.Total += size(row)
		if from != to {
			c.Changed += size(row)
		}
	}
}
