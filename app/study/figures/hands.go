package figures

import (
	"context"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/ml/shape"
)

// Hands is what the pointer can do in a figure, in its data's coordinates. Draw sets those that apply.
type Hands struct {
	// These three run in the background.
	Click   func(ctx context.Context, panel int, at shape.Point) (Reaction, error)
	Outline func(ctx context.Context, panel int, drawn shape.Polygon) (Reaction, error) // a box or a lasso
	Key     func(ctx context.Context, key int) (Reaction, error)                        // a click on the legend
	// Draws says that Outline adds a shape to the study, where otherwise it selects.
	Draws bool

	// The others run on the UI thread, and must be quick.

	// Grab returns how to move whatever handle is near the pointer, or nil if none is.
	Grab func(near func(shape.Point) bool) (move func(to shape.Point) func(*recipe.Recipe))
	// Drop returns the edit that removes whatever handle is near the pointer, on a secondary click, or nil.
	Drop func(near func(shape.Point) bool) func(*recipe.Recipe)
	// Cast returns the samples of the station at a point of a section, from the top down, by feature.
	Cast func(at shape.Point) map[string][]float64
	// Axes names the features of a figure that can trace a Cast.
	Axes [2]string
}

// Reaction is what a gesture leads to. Any part may be empty.
type Reaction struct {
	Edit      func(*recipe.Recipe)
	Selection *Selection
	Text      string // to show by the pointer
}

// Selection is the samples that a person has picked out, which every view lights up. It is no part of the study.
type Selection struct {
	Rows    []bool // by row of the study's sheet
	Samples []bool // by row of the section's sheet
}

// Count returns how many rows and how many samples of the section are selected.
func (s *Selection) Count() (rows, samples int) { return countOf(s.Rows), countOf(s.Samples) }

func countOf(picked []bool) (n int) {
	for _, on := range picked {
		if on {
			n++
		}
	}
	return n
}

// selecting returns the reaction that selects training rows, samples of the section, or both.
// Where the section is the study's own table, each implies the other.
func (in *Input) selecting(training, samples []bool) Reaction {
	s := &Selection{Samples: samples}
	if training != nil {
		s.Rows = make([]bool, in.Rows.Sheet.Rows)
		for row, source := range in.Rows.Source {
			s.Rows[source] = training[row]
		}
	}
	if r := in.Study.Recipe(); r.Transect.File == r.Data.File {
		if s.Samples == nil {
			s.Samples = s.Rows
		}
		s.Rows = s.Samples
	}
	return Reaction{Selection: s}
}

// selectedRows returns, for each training row, whether it is selected. It is nil if none can be.
func (in *Input) selectedRows() []bool {
	if in.Selection == nil || len(in.Selection.Rows) != in.Rows.Sheet.Rows {
		return nil
	}
	picked := make([]bool, len(in.Rows.Source))
	for row, source := range in.Rows.Source {
		picked[row] = in.Selection.Rows[source]
	}
	return picked
}

// selectedSamples is selectedRows for the samples of a section.
func (in *Input) selectedSamples(s *study.Section) []bool {
	if in.Selection == nil || s == nil || len(in.Selection.Samples) != s.Sheet.Rows {
		return nil
	}
	return in.Selection.Samples
}

// selectingClass returns the click on the legend that selects a class's training rows, and whatever samples the function gives it.
func selectingClass(in *Input, samples func(ctx context.Context) ([]int32, error)) func(context.Context, int) (Reaction, error) {
	return func(ctx context.Context, class int) (Reaction, error) {
		if class >= len(in.Rows.Classes) {
			return Reaction{}, nil
		}
		is := func(classes []int32) []bool {
			return where(len(classes), func(i int) bool { return int(classes[i]) == class })
		}
		if r := in.Study.Recipe(); samples == nil || r.Transect.File == r.Data.File {
			return in.selecting(is(in.Rows.Data.Y), nil), nil
		}
		classes, err := samples(ctx)
		return in.selecting(is(in.Rows.Data.Y), is(classes)), err
	}
}

// where returns, for each of n things, whether it passes a test.
func where(n int, test func(i int) bool) []bool {
	passed := make([]bool, n)
	for i := range passed {
		passed[i] = test(i)
	}
	return passed
}

// only returns the classes of the picked rows, and no class for the others. Nil classes are all 0.
func only(classes []int32, picked []bool) []int32 {
	kept := make([]int32, len(picked))
	for i, on := range picked {
		if !on {
			kept[i] = -1
		} else if classes != nil {
			kept[i] = classes[i]
		}
	}
	return kept
}
