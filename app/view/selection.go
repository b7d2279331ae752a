package view

import (
	"context"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/shape"
)

// Interactions is what the pointer can do in a figure, in its data's coordinates. Any part may be nil.
type Interactions struct {
	// These run in the background.

	Click     func(ctx context.Context, panel int, at shape.Point) (Reaction, error)
	Outline   func(ctx context.Context, panel int, drawn shape.Polygon) (Reaction, error) // a box or a lasso
	LegendKey func(ctx context.Context, key int) (Reaction, error)
	// Trace returns the path through the rows at a point, by variable, for other figures to draw.
	Trace func(at shape.Point) map[string][]float64

	// These run on the UI thread, and must be quick.

	// Grab returns how to move whatever handle is near the pointer, or nil if none is.
	Grab func(near func(shape.Point) bool) (move func(to shape.Point) func(*recipe.Recipe))
	// Drop returns the edit that removes whatever handle is near the pointer, on a secondary click, or nil.
	Drop func(near func(shape.Point) bool) func(*recipe.Recipe)
	// Line returns the edit that a drag with the tool for lines makes, if it began at no handle.
	Line func(from, to shape.Point) func(*recipe.Recipe)

	// Draws says that Outline adds a shape to the study, where otherwise it selects.
	Draws bool
	// Variables names those across and up a figure that can draw another's Trace.
	Variables [2]string
}

// Reaction is what a gesture leads to. Any part may be empty.
type Reaction struct {
	Edit      func(*recipe.Recipe)
	Selection *Selection
	Text      string // to show by the pointer
}

// Selection is the rows that a person has picked out, which every view lights up. It is no part of the study.
// Sheets with the same ID share their selected rows. A nil Selection has none.
type Selection struct {
	picked map[stage.Key][]bool
	rule   string // the condition that picked the rows, if one did
}

// Select returns the selection of some rows of a sheet.
func Select(sheet *study.Sheet, picked []bool) *Selection {
	part := sheet.Part
	if part == nil {
		return &Selection{picked: map[stage.Key][]bool{sheet.ID: picked}}
	}
	inWhole := make([]bool, part.Size)
	for row, place := range part.Rows {
		inWhole[place] = picked[row]
	}
	return &Selection{picked: map[stage.Key][]bool{part.Of: inWhole}}
}

// SelectTraining returns the selection of some training rows.
func SelectTraining(rows *study.Rows, picked []bool) *Selection {
	inSheet := make([]bool, rows.Sheet.Rows)
	for row, source := range rows.Source {
		inSheet[source] = picked[row]
	}
	return Select(rows.Sheet, inSheet)
}

// In returns for each row of a sheet whether it is selected, or nil if the selection is not of that sheet.
func (s *Selection) In(sheet *study.Sheet) []bool {
	if s == nil {
		return nil
	}
	if part := sheet.Part; part != nil && s.picked[part.Of] != nil {
		inWhole := s.picked[part.Of]
		return Where(sheet.Rows, func(row int) bool { return inWhole[part.Rows[row]] })
	}
	return s.picked[sheet.ID]
}

// InTraining is In for the training rows.
func (s *Selection) InTraining(rows *study.Rows) []bool {
	inSheet := s.In(rows.Sheet)
	if inSheet == nil {
		return nil
	}
	return Where(len(rows.Source), func(row int) bool { return inSheet[rows.Source[row]] })
}

// IsEmpty reports whether no row is selected.
func (s *Selection) IsEmpty() bool {
	if s == nil {
		return true
	}
	for _, picked := range s.picked {
		if slices.Contains(picked, true) {
			return false
		}
	}
	return true
}

// Fits reports whether a study has every sheet that the selection is of.
func (s *Selection) Fits(of *study.Study) bool {
	r, ids := of.Recipe(), []stage.Key{of.SheetID()}
	for name, source := range r.Sources() {
		if name != recipe.DataSource {
			ids = append(ids, of.IDOf(*source))
		}
	}
	for id := range s.picked {
		if !slices.Contains(ids, id) {
			return false
		}
	}
	return true
}

// Selected says how much of a study is selected, as in "12 rows and 3 samples of the section". It is "" for nothing.
func (c *Catalog) Selected(s *study.Study, selection *Selection) string {
	if selection == nil {
		return ""
	}
	var parts []string
	if n := CountOf(selection.picked[s.SheetID()]); n > 0 {
		parts = append(parts, words.Count(n, "row"))
	}
	r := s.Recipe()
	for _, companion := range c.companions(r) {
		id := s.IDOf(*r.Sources()[companion.Source])
		if n := CountOf(selection.picked[id]); n > 0 && id != s.SheetID() {
			parts = append(parts, words.Count(n, companion.Row)+" of "+companion.Whole)
		}
	}
	return strings.Join(parts, " and ")
}

// companionRows is a companion's sheet with the features of its rows.
type companionRows struct {
	sheet *study.Sheet
	x     ml.Matrix
}

// companionRows returns the companions that have the variables.
func (s Scene) companionRows(ctx context.Context, schema ml.Schema) []companionRows {
	var all []companionRows
	for _, companion := range s.Catalog.companions(s.Study.Recipe()) {
		sheet, err := s.Study.Source(ctx, companion.Source)
		if err != nil {
			continue // the companion's own figures say what is wrong with it
		}
		binding, err := sheet.Bind(schema)
		if err != nil {
			continue
		}
		if x, err := sheet.Values(ctx, binding); err == nil {
			all = append(all, companionRows{sheet: sheet, x: x})
		}
	}
	return all
}

// SelectingClass returns the click on the legend that selects a class's training rows and, unless the model is nil,
// the rows of the companions to which it gives that class.
func (s Scene) SelectingClass(rows *study.Rows, m *study.Model) func(context.Context, int) (Reaction, error) {
	return func(ctx context.Context, class int) (Reaction, error) {
		if class >= len(rows.Classes) {
			return Reaction{}, nil
		}
		is := func(classes []int32) []bool {
			return Where(len(classes), func(i int) bool { return int(classes[i]) == class })
		}
		selection := SelectTraining(rows, is(rows.Data.Y))
		if m == nil {
			return Reaction{Selection: selection}, nil
		}
		for _, companion := range s.companionRows(ctx, m.Schema) {
			if companion.sheet.ID == rows.Sheet.ID {
				continue
			}
			prediction, err := m.Predict(ctx, companion.x)
			if err != nil {
				return Reaction{}, err
			}
			selection.picked[companion.sheet.ID] = is(prediction.Class)
		}
		return Reaction{Selection: selection}, nil
	}
}

// Where returns, for each of n things, whether it passes a test.
func Where(n int, test func(i int) bool) []bool {
	passed := make([]bool, n)
	for i := range passed {
		passed[i] = test(i)
	}
	return passed
}

// CountOf returns how many things are picked.
func CountOf(picked []bool) (n int) {
	for _, on := range picked {
		if on {
			n++
		}
	}
	return n
}

// Only returns the classes of the picked rows, and no class for the others. Nil classes are all 0.
func Only(classes []int32, picked []bool) []int32 {
	kept := make([]int32, len(picked))
	for i, on := range picked {
		if !on {
			kept[i] = ml.NoClass
		} else if classes != nil {
			kept[i] = classes[i]
		}
	}
	return kept
}
