package ocean

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/assets"
	"ecotone/ml"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/earth/seawater"
	"ecotone/ml/quantity"
	"ecotone/ml/stats"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

// Section is one occupation of one leg of the study's ocean section, ready to be drawn and classified.
type Section struct {
	*ocean.Section
	Sheet      *study.Sheet
	Occupation string
	// Fields starts with the variables that were asked for, in their order.
	Fields []Field
	// Temperature and Salinity index Fields, and are -1 where the file has none.
	Temperature, Salinity int
	Mapped                bool // it has both latitude and longitude
	Notes                 []string

	course       *course
	across, down plots.Axis
}

// Field is a variable along a section.
type Field struct {
	ml.Variable
	Values []float64 // by row of the sheet
}

// SectionOf returns a study's section, with its temperature, its salinity and the given variables.
func SectionOf(ctx context.Context, s *study.Study, along ocean.Along, variables ml.Schema) (*Section, error) {
	c, err := courseOf(ctx, s, along)
	if err != nil {
		return nil, err
	}
	section, err := c.section(c.occupation.name, c.leg.casts, griddingOf(s, along))
	if err != nil {
		return nil, err
	}
	return section, section.addFields(ctx, variables)
}

// comparedSections is SectionOf, followed by the section that the recipe compares it with, if there is one.
func comparedSections(ctx context.Context, s *study.Study, along ocean.Along, variables ml.Schema) ([]*Section, error) {
	first, err := SectionOf(ctx, s, along, variables)
	if err != nil {
		return nil, err
	}
	other := first.course.compared
	if other.casts == nil || first.Along() == ocean.Time {
		return []*Section{first}, nil
	}
	gridding := griddingOf(s, along)
	gridding.Like = first.Section
	second, err := first.course.section(other.name, other.casts, gridding)
	if err != nil {
		return nil, err
	}
	return []*Section{first, second}, second.addFields(ctx, variables)
}

func griddingOf(s *study.Study, along ocean.Along) ocean.Gridding {
	t := Transect.Of(s.Recipe())
	return ocean.Gridding{
		Along: along, Bridge: t.Bridge, Carry: t.Carry, SmoothAlong: t.SmoothAlong, SmoothDown: t.SmoothDown,
	}
}

// section grids some casts. It has no fields yet.
func (c *course) section(occupation string, casts []ocean.Cast, g ocean.Gridding) (*Section, error) {
	s := &Section{Sheet: c.Sheet, Occupation: occupation, course: c}
	s.Mapped = c.Samples.Latitude != nil && c.Samples.Longitude != nil
	g.InOrder = c.drawn
	if s.Mapped {
		g.SeaFloor = assets.SeaFloor
	}
	var err error
	if s.Section, err = ocean.NewSection(c.Samples, casts, measuredIn(c.Sheet), g); err != nil {
		return nil, c.Sheet.Fault(err)
	}
	from, to, deepest := s.Extent()
	s.across = trackAxes[s.Along()]
	s.across.Range = plotter.Range{Min: from, Max: to}
	s.across.Link = "track"
	s.down = plots.Axis{Label: "Depth (m)", Range: plotter.Range{Max: deepest * 1.02}, Invert: true, Link: depthAxis}
	s.Notes = append(c.notes(), s.griddingNotes()...)
	return s, nil
}

// measuredIn returns the test of whether a row of a sheet holds any measurement.
func measuredIn(sheet *study.Sheet) func(row int) bool {
	var columns [][]float64
	for j, c := range sheet.Columns {
		if isMeasurement(sheet.Variable(j)) && c.Values != nil {
			columns = append(columns, c.Values)
		}
	}
	return func(row int) bool {
		return slices.ContainsFunc(columns, func(values []float64) bool { return !math.IsNaN(values[row]) })
	}
}

// isMeasurement reports whether a variable says something about the water, and not where or when it was sampled.
func isMeasurement(v ml.Variable) bool {
	others := []quantity.Role{
		quantity.Label, quantity.Latitude, quantity.Longitude, quantity.Easting, quantity.Northing, quantity.Depth,
		quantity.BottomDepth, quantity.Station, quantity.Date, quantity.Year, quantity.Identifier,
	}
	return v.Type == ml.Number && !slices.Contains(others, v.Role)
}

// griddingNotes says what was done to the casts to fill the section.
func (s *Section) griddingNotes() (notes []string) {
	g, unit := s.Gridding(), "km"
	if s.Along() == ocean.Time {
		unit = "d"
	}
	if s.course.Samples.Latitude == nil && s.Sheet.Schema().Preferred(quantity.Depth, "") < 0 {
		notes = append(notes, "With no latitude, depth is computed from pressure as at 45°.")
	}
	bin := 0.0
	for _, cast := range s.Casts() {
		bin = max(bin, cast.Bin)
	}
	if bin > 0 {
		notes = append(notes, fmt.Sprintf("Scans are averaged in bins of up to %.2g m.", bin))
	}
	if s.course.drawn {
		const extended = "The deepest values extend to the floor, by %s m at most."
		notes = append(notes, fmt.Sprintf(extended, words.Number(g.Carry)))
	} else {
		notes = append(notes, fmt.Sprintf("Short casts are bridged over up to %s %s, and carried up to %s m to the floor.",
			words.Number(g.Bridge), unit, words.Number(g.Carry)))
	}
	if g.SmoothAlong > 0 {
		notes = append(notes, fmt.Sprintf("Smoothed across, with σ = %s %s.", words.Number(g.SmoothAlong), unit))
	}
	if g.SmoothDown > 0 {
		notes = append(notes, fmt.Sprintf("Smoothed down, with σ = %s m.", words.Number(g.SmoothDown)))
	}
	if n := s.EstimatedFloors(); n > 0 && s.HasFloor() {
		notes = append(notes, "The floor at "+words.Count(n, "station")+" is from ETOPO5, at half a degree.")
	}
	return notes
}

// sectionNotes returns all that a person should know of a study's section: from reading its file, unless that is the
// study's own, and on what was done to its casts.
func sectionNotes(ctx context.Context, s *study.Study, kind *view.Kind) (notes []string) {
	if kind.Tab != Tab {
		return nil
	}
	sheet, err := SectionSheet(ctx, s)
	if err != nil {
		return nil
	}
	if file := Transect.Of(s.Recipe()).File; file == Atlas {
		notes = slices.Clone(sheet.Notes)
	} else if file != "" {
		for _, note := range sheet.Notes {
			notes = append(notes, sheet.Name+": "+note)
		}
	}
	along, _ := s.Recipe().Figures[kind.Name]["along"].(string)
	if along != string(ocean.Time) { // no other axis changes what is done to the casts
		along = string(ocean.Automatic)
	}
	c, err := courseOf(ctx, s, ocean.Along(along))
	if err != nil {
		return notes
	}
	section, err := c.section(c.occupation.name, c.leg.casts, griddingOf(s, ocean.Along(along)))
	if err != nil {
		return slices.Concat(notes, c.notes())
	}
	return slices.Concat(notes, section.Notes, c.alternatives())
}

// addFields adds some variables, and the section's own temperature and salinity if they are not among them.
func (s *Section) addFields(ctx context.Context, variables ml.Schema) error {
	own := s.Sheet.Schema()
	for j, c := range s.Sheet.Columns {
		if c.IsEmpty() {
			own[j].Quantity = quantity.Quantity{}
		}
	}
	if potentialTemperature(own) != nil && slices.Contains(s.Sheet.Derivable(), potential) {
		own = append(own, ml.Variable{Name: seawater.ColumnName(potential), Quantity: potential})
	}
	variables, s.Temperature = withRole(variables, quantity.Temperature, own, temperatureIn(own))
	variables, s.Salinity = withRole(variables, quantity.Salinity, own, salinityIn(own))
	binding, err := s.Sheet.Bind(variables)
	if err != nil {
		return err
	}
	return s.addAll(ctx, binding)
}

// withRole returns the variables and the place of the one with a role. If they have none, it adds a column of own,
// unless that is -1.
func withRole(variables ml.Schema, role quantity.Role, own ml.Schema, column int) (ml.Schema, int) {
	if at := variables.WithRole(role); at >= 0 || column < 0 {
		return variables, at
	}
	return append(slices.Clone(variables), own[column]), len(variables)
}

func (s *Section) addAll(ctx context.Context, binding *ml.Binding) error {
	x, err := s.Sheet.Values(ctx, binding)
	if err != nil {
		return err
	}
	for j, v := range binding.Schema {
		values := x.Column(j)
		if lo, hi := stats.Range(values); lo > hi {
			return s.Sheet.Faultf("%s is empty", v.Name)
		}
		if v.Type == ml.Category {
			return s.Sheet.Faultf("the model takes %s, which is text and cannot be interpolated along a section", v.Name)
		}
		if _, err := s.Add(ctx, v, values); err != nil {
			return err
		}
	}
	s.note(binding.Notes...)
	return nil
}

// note adds the sentences that the section's notes lack.
func (s *Section) note(sentences ...string) {
	for _, sentence := range sentences {
		if !slices.Contains(s.Notes, sentence) {
			s.Notes = append(s.Notes, sentence)
		}
	}
}

// fieldOf returns the index of a variable, which it adds if need be.
func (s *Section) fieldOf(ctx context.Context, v ml.Variable) (int, error) {
	if i := slices.IndexFunc(s.Fields, func(f Field) bool { return f.Name == v.Name }); i >= 0 {
		return i, nil
	}
	if slices.Contains(s.Sheet.Derivable(), v.Quantity) {
		values, how, err := s.Sheet.Quantity(ctx, v.Quantity)
		if err != nil {
			return 0, err
		}
		s.note(v.Name + " is " + how + ".")
		return s.Add(ctx, v, values)
	}
	binding, err := s.Sheet.Bind(ml.Schema{v})
	if err == nil {
		err = s.addAll(ctx, binding)
	}
	return len(s.Fields) - 1, err
}

// byDensity makes a potential density the vertical axis.
func (s *Section) byDensity(ctx context.Context, density quantity.Quantity) error {
	values, _, err := s.Sheet.Quantity(ctx, density)
	if err != nil {
		return err
	}
	if err := s.ByDensity(ctx, values); err != nil {
		return s.Sheet.Fault(err)
	}
	_, levels := s.Nodes()
	s.down = plots.Axis{Label: density.Title(), Range: plotter.RangeOf(levels).Pad(0.01), Invert: true, Link: "density"}
	return nil
}

// Add adds a variable with a value for each row of the sheet, and returns its index.
func (s *Section) Add(ctx context.Context, v ml.Variable, values []float64) (int, error) {
	s.Fields = append(s.Fields, Field{Variable: v, Values: values})
	return s.AddVariable(ctx, values)
}

// Derive adds a quantity that the section has or can compute, and returns its index.
func (s *Section) Derive(ctx context.Context, q quantity.Quantity) (int, error) {
	values, _, err := s.Sheet.Quantity(ctx, q)
	if err != nil {
		return 0, err
	}
	return s.Add(ctx, ml.Variable{Name: q.String(), Quantity: q}, values)
}

// Fill sets row to the first fields at a point, NaN where they are unknown.
func (s *Section) Fill(row []float64, x, y float64) {
	column := s.Column(x)
	for j := range row {
		row[j] = column.At(j, y)
	}
}

// centralRange returns the range of the values of the section's samples, without the extreme half percent at each end,
// which would flatten a colour scale.
func (s *Section) centralRange(values []float64) plotter.Range {
	var used []float64
	for _, cast := range s.Casts() {
		for _, row := range cast.Rows {
			used = append(used, values[row])
		}
	}
	sample := stats.NewSample(used)
	return plotter.RangeOf([]float64{sample.Quantile(0.005), sample.Quantile(0.995)}).Pad(0)
}
