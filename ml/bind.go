package ml

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/ml/names"
	"ecotone/ml/parallel"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Formula computes one quantity from others.
type Formula struct {
	Inputs []int  // indices into the quantities that were offered
	Note   string // such as "computed from pressure and latitude"
	// Apply returns the quantity in some rows, given a column of each input. It changes none of them,
	// and is safe for concurrent use.
	Apply func(inputs [][]float64) []float64
}

// apply is Apply, or else the one input as it is.
func (f Formula) apply(inputs [][]float64) []float64 {
	if f.Apply == nil {
		return inputs[0]
	}
	return f.Apply(inputs)
}

// converted returns a new column of what a function gives for each value.
func converted(values []float64, convert func(float64) float64) []float64 {
	results := make([]float64, len(values))
	for i, v := range values {
		results[i] = convert(v)
	}
	return results
}

// turnedOver makes a height of a depth, and a depth of a height. It never gives −0.
func turnedOver(v float64) float64 { return 0 - v }

// Values returns the quantity in every row of the table that was offered.
func (f Formula) Values(ctx context.Context, t *table.Table) ([]float64, error) {
	b := &Binding{Schema: make(Schema, 1), Inputs: f.Inputs, feeds: []feed{{convert: f.Apply}}}
	for i := range f.Inputs {
		b.feeds[0].inputs = append(b.feeds[0].inputs, i)
	}
	x, err := b.Matrix(ctx, t)
	return x.Data, err
}

// Derive plans how to compute a quantity from those that a table has, or says what is lacking.
type Derive func(have []quantity.Quantity, want quantity.Quantity) (Formula, error)

// Offer is a table that a schema can be bound to.
type Offer struct {
	*table.Table
	Quantities []quantity.Quantity // by column
	Derive     Derive              // nil if nothing can be computed
}

// Binding gets a schema's variables from the columns of a table.
type Binding struct {
	Schema Schema
	Inputs []int    // the table's columns that it reads
	Notes  []string // a sentence on each variable that has another name or is converted

	feeds []feed // by variable
}

// feed is how one variable is got.
type feed struct {
	inputs  []int                              // places in Binding.Inputs
	convert func(inputs [][]float64) []float64 // nil if the variable is its one input

	computed *computation // nil unless a formula makes that input from the columns
	how      string       // in words; empty if it is read as it is, under its own name
}

// Origin returns the table's columns that a variable is got from, and says how, unless it is read as it is.
func (b *Binding) Origin(variable int) (columns []int, how string) {
	for _, input := range b.feeds[variable].inputs {
		columns = append(columns, b.Inputs[input])
	}
	return columns, b.feeds[variable].how
}

// Bind finds each variable in a table, and converts it if need be. A measured quantity goes by its role and its kind,
// so that one kind of temperature never stands in for another. Any other variable goes by its name.
func (s Schema) Bind(t Offer) (*Binding, error) { return s.bindAmong(s, t) }

// bindAmong is Bind for a part of a schema.
func (s Schema) bindAmong(whole Schema, t Offer) (*Binding, error) {
	b := &Binding{Schema: s}
	columns, places := t.Names(), map[int]int{}
	for _, v := range s {
		computed, f, err := whole.plan(v, t, columns)
		if err != nil {
			return nil, err
		}
		if f.Note != "" {
			b.Notes = append(b.Notes, fmt.Sprintf("%s is %s.", v.Name, f.Note))
		}
		fd := feed{convert: f.Apply, computed: computed, how: f.Note}
		for _, column := range f.Inputs {
			if _, known := places[column]; !known {
				places[column] = len(b.Inputs)
				b.Inputs = append(b.Inputs, column)
			}
			fd.inputs = append(fd.inputs, places[column])
		}
		b.feeds = append(b.feeds, fd)
	}
	return b, nil
}

// find returns how to get one variable of the schema. Its Apply is nil where a column serves as it is.
func (s Schema) find(v Variable, t Offer, columns []string) (Formula, error) {
	column, unknown := names.Find("column", v.Name, columns)
	switch {
	case unknown == nil && v.IsMeasured() && t.Quantities[column] == v.Quantity:
		return v.inOwnDirection(t.downward(Formula{Inputs: []int{column}})), nil
	case unknown == nil && (!v.IsMeasured() || !t.Quantities[column].IsMeasured()):
		return v.inOwnUnit(column, t.Columns[column])
	case !v.IsMeasured():
		return Formula{}, fmt.Errorf("the model needs the feature %s: %w", v.Name, unknown)
	case s.hasOtherLike(v):
		const message = "the model takes more than one %s, so each must keep its name and role, and %s is missing"
		return Formula{}, fmt.Errorf(message, v.Quantity, v.Name)
	}
	f, err := t.Find(v.Quantity)
	if err != nil {
		return f, v.lackedBy(t, err)
	}
	return v.inOwnDirection(f), nil
}

// inOwnDirection returns a formula for the variable, given one for its quantity.
func (v Variable) inOwnDirection(f Formula) Formula {
	if v.Upward {
		downward := f
		f.Apply = func(inputs [][]float64) []float64 { return converted(downward.apply(inputs), turnedOver) }
	}
	return f
}

// downward returns f with any input turned over that is negative below the surface. Reading has done so already,
// but not for a column that was given its role afterwards, nor for a table in a study of format 1.
func (t Offer) downward(f Formula) Formula {
	for i, column := range f.Inputs {
		if !t.Quantities[column].IsUpward(t.Columns[column].Values) {
			continue
		}
		upward := f
		f.Apply = func(inputs [][]float64) []float64 {
			turned := slices.Clone(inputs)
			turned[i] = converted(inputs[i], turnedOver)
			return upward.apply(turned)
		}
	}
	return f
}

// hasOtherLike reports whether another variable measures the same quantity as v.
func (s Schema) hasOtherLike(v Variable) bool {
	isLike := func(other Variable) bool { return other.Name != v.Name && other.Quantity == v.Quantity }
	return slices.ContainsFunc(s, isLike)
}

// inOwnUnit returns how to get the variable from a column of the same name.
func (v Variable) inOwnUnit(column int, c *table.Column) (Formula, error) {
	// Whether a column such as x_km is converted as it is read depends on the rest of its table.
	unit := cmp.Or(c.Unit, quantity.ScaleInName(c.Name))
	v.Unit = cmp.Or(v.Unit, quantity.ScaleInName(v.Name))
	f := Formula{Inputs: []int{column}}
	isStated := func(unit string) bool { return unit != "" && unit != quantity.UnstatedUnit }
	if v.Type == Category || !isStated(unit) || !isStated(v.Unit) || unit == v.Unit {
		return f, nil
	}
	convert, err := quantity.Convert(unit, v.Unit)
	if err != nil && strings.EqualFold(unit, v.Unit) {
		return f, nil
	}
	if err != nil {
		const why = "Ecotone cannot convert the one to the other"
		return f, fmt.Errorf("the model was trained on %s in %s, but here it is in %s, and %s",
			v.Name, v.Unit, unit, why)
	}
	if convert(0) != 0 || convert(1) != 1 { // else it is only spelled otherwise
		f.Note = fmt.Sprintf("converted from %s to %s", unit, v.Unit)
		f.Apply = func(inputs [][]float64) []float64 { return converted(inputs[0], convert) }
	}
	return f, nil
}

func (v Variable) lackedBy(t Offer, why error) error {
	for j, q := range t.Quantities {
		if q.Role == v.Role && q.Kind != v.Kind {
			const message = "the model was trained on %s (%s), but %s here is %s, " +
				"and one cannot stand in for the other: %w. If either role is wrong, correct it"
			return fmt.Errorf(message, v.Quantity, v.Name, t.Columns[j].Name, q, why)
		}
	}
	return fmt.Errorf("the model needs %s (%s), and no column has that role", v.Quantity, v.Name)
}

// Find returns how to get a quantity from the table: from a column that holds it, or else by computing it.
func (t Offer) Find(want quantity.Quantity) (Formula, error) {
	f, err := t.formulaFor(want)
	if err != nil {
		return f, err
	}
	return t.downward(f), nil
}

// Gives reports whether Find would succeed. It is quick however many rows there are.
func (t Offer) Gives(want quantity.Quantity) bool {
	_, err := t.formulaFor(want)
	return err == nil
}

// formulaFor is Find for a table whose depths are positive downward.
func (t Offer) formulaFor(want quantity.Quantity) (Formula, error) {
	have := slices.Clone(t.Quantities)
	for j, c := range t.Columns {
		if c.Type != table.Number || c.IsEmpty() {
			have[j] = quantity.Quantity{}
		}
	}
	if column := slices.Index(have, want); column >= 0 {
		note := fmt.Sprintf("read from %s, as %s", t.Columns[column].Name, want)
		return Formula{Inputs: []int{column}, Note: note}, nil
	}
	if t.Derive == nil {
		return Formula{}, fmt.Errorf("no column holds %s", want)
	}
	f, err := t.Derive(have, want)
	if err != nil {
		return f, err
	}
	from := names.Of(f.Inputs, func(j int) string { return t.Columns[j].Name })
	f.Note += " (" + strings.Join(from, ", ") + ")"
	return f, nil
}

// TooLarge reports whether a value is beyond any measurement, and would swamp every distance.
func TooLarge(v float64) bool { return math.Abs(v) > 1e15 }

// Matrix returns the variables in each row of the table that was bound.
func (b *Binding) Matrix(ctx context.Context, t *table.Table) (Matrix, error) {
	inputs := &table.Table{Rows: t.Rows}
	for _, j := range b.Inputs {
		inputs.Columns = append(inputs.Columns, t.Columns[j])
	}
	return b.Batch(ctx, inputs)
}

// Batch is Matrix for some rows whose columns are only the Inputs, in that order.
// A value that is too large is taken to be missing.
func (b *Binding) Batch(ctx context.Context, inputs *table.Table) (Matrix, error) {
	columns := make([][][]float64, len(b.feeds)) // by variable, and then by input
	for j, fd := range b.feeds {
		own, err := fd.columns(ctx, inputs)
		if err != nil {
			return Matrix{}, err
		}
		for _, column := range own {
			values, err := b.Schema[j].ValuesOf(column)
			if err != nil {
				return Matrix{}, err
			}
			columns[j] = append(columns[j], values)
		}
	}
	x := NewMatrix(inputs.Rows, len(b.feeds))
	blockRows := max(1<<16/max(x.Cols, 1), 16)
	return x, parallel.Blocks(ctx, x.Rows, blockRows, func(lo, hi int) error {
		for j := range b.feeds {
			b.fill(x, j, columns[j], lo, hi)
		}
		return nil
	})
}

// fill sets the rows [lo, hi) of column j of x.
func (b *Binding) fill(x Matrix, j int, inputs [][]float64, lo, hi int) {
	block := make([][]float64, len(inputs))
	for i, input := range inputs {
		block[i] = input[lo:hi]
	}
	isLongitude, meridian := b.Schema[j].Role == quantity.Longitude, b.Schema[j].Meridian
	for i, v := range (Formula{Apply: b.feeds[j].convert}).apply(block) {
		if isLongitude && math.Abs(v-meridian) > 180 {
			v -= 360 * math.Round((v-meridian)/360)
		}
		if TooLarge(v) {
			v = math.NaN()
		}
		x.Data[(lo+i)*x.Cols+j] = v
	}
}

// ValuesOf returns a column as values of the variable: its numbers, or the index of each cell's level.
// The caller must not change them.
func (v Variable) ValuesOf(c *table.Column) ([]float64, error) {
	if v.Type == Number {
		return c.Numbers()
	}
	known := make(map[string]int, len(v.Levels))
	for i, level := range v.Levels {
		known[levelKey(level)] = i
	}
	codes, levels := c.Categories()
	indices := make([]float64, len(levels))
	for code, level := range levels {
		indices[code] = UnseenLevel
		if i, ok := known[levelKey(level)]; ok {
			indices[code] = float64(i)
		}
	}
	values := make([]float64, len(codes))
	for row, code := range codes {
		values[row] = math.NaN()
		if code >= 0 {
			values[row] = indices[code]
		}
	}
	return values, nil
}

// levelKey is equal for spellings of one level.
func levelKey(level string) string { return strings.ToLower(level) }

// DistinctLevels returns the levels in order, with one spelling of those that differ only in letter case.
func DistinctLevels(levels []string) []string {
	sorted := slices.Sorted(slices.Values(levels))
	slices.SortStableFunc(sorted, func(a, b string) int { return strings.Compare(levelKey(a), levelKey(b)) })
	return slices.CompactFunc(sorted, func(a, b string) bool { return levelKey(a) == levelKey(b) })
}
