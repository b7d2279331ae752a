package view

import (
	"cmp"
	"context"
	"image/color"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/stats"
	"ecotone/ml/table"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// The choices of a colour that are not columns.
const (
	byClass = "classes"
	noColor = "none"
)

// ColorChoice is what the rows of an explorer are to be coloured by.
type ColorChoice struct {
	explorer *Explorer
	by       string
	ramp     palette.Ramp // nil unless by holds numbers
}

// ChooseColor declares the option "color", and "colormap" for a column of numbers.
// By default the rows have the colours of their classes, or else of their depths.
func (e *Explorer) ChooseColor(form *Form) ColorChoice {
	choices := append(e.groupings(), e.Columns...)
	usual := choices[0]
	depth := e.Sheet.First(quantity.Depth)
	if usual == noColor && depth != nil && slices.Contains(choices, depth.Name) {
		usual = depth.Name
	}
	c := ColorChoice{explorer: e, by: form.Choice("color", "Colour", usual, choices)}
	if !slices.Contains(e.Columns, c.by) {
		return c
	}
	ramps := names.Of(palette.Ramps, func(r palette.NamedRamp) string { return r.Name })
	ramp := form.Choice("colormap", "Colour map", cmp.Or(usualRamps[e.Variable(c.by).Role], "viridis"), ramps)
	c.ramp = withoutExtremes(palette.Ramps[slices.Index(ramps, ramp)].Ramp)
	return c
}

// withoutExtremes returns the part of a ramp in which small dots show on both a light and a dark ground.
func withoutExtremes(r palette.Ramp) palette.Ramp {
	isExtreme := func(rgb uint32) bool {
		const darkest, palest = 58, 205
		grey, _ := color.GrayModel.Convert(palette.RGB(rgb)).(color.Gray)
		return grey.Y < darkest || grey.Y > palest
	}
	for len(r) > 2 && isExtreme(r[0]) {
		r = r[1:]
	}
	for len(r) > 2 && isExtreme(r[len(r)-1]) {
		r = r[:len(r)-1]
	}
	return r
}

var usualRamps = map[quantity.Role]string{
	quantity.Temperature: "thermal", quantity.Salinity: "haline", quantity.Density: "dense", quantity.Depth: "deep",
}

// chooseGroups is ChooseColor for a figure that can show only groups of rows.
func (e *Explorer) chooseGroups(form *Form) ColorChoice {
	choices := e.groupings()
	return ColorChoice{explorer: e, by: form.Choice("color", "Colour", choices[0], choices)}
}

// groupings lists the ways to put rows into groups: by class if there is a label, not at all, or by a column of text.
func (e *Explorer) groupings() []string {
	choices := []string{noColor}
	if e.Sheet.First(quantity.Label) != nil {
		choices = []string{byClass, noColor}
	}
	for _, c := range e.Sheet.Columns {
		if c.Type == table.Text && !slices.Contains(choices, c.Name) {
			choices = append(choices, c.Name)
		}
	}
	return choices
}

// Coloring is the colour of each row of a sheet.
type Coloring struct {
	Class  []int32 // an index into Colors; nil if there is only one
	Colors []color.NRGBA
	Keys   []plots.Key         // of groups, one for each colour
	Scale  *plotter.ColorScale // of numbers
	Title  string              // what the colours stand for; empty for nothing
}

// Coloring works out the colours.
func (c ColorChoice) Coloring(ctx context.Context, s *study.Study) (*Coloring, error) {
	sheet := c.explorer.Sheet
	if c.ramp != nil {
		series, err := c.explorer.Series(ctx, c.by)
		if err != nil {
			return nil, err
		}
		return shaded(series, c.ramp), nil
	}
	label := sheet.First(quantity.Label)
	column := label
	if j := slices.Index(sheet.Names(), c.by); j >= 0 {
		column = sheet.Columns[j]
	} else if c.by == noColor {
		return &Coloring{Colors: []color.NRGBA{palette.SeriesColor(0)}}, nil
	}
	if column == label {
		if rows, err := s.Rows(ctx); err == nil { // with one class, or no features, there are still colours to see
			return ofClasses(label, rows), nil
		}
	}
	return ofLevels(column), ctx.Err()
}

// shaded spreads a ramp over the values, but for the extreme half percent at each end, which would flatten it.
func shaded(s Series, ramp palette.Ramp) *Coloring {
	const shades, mostSampled = 64, 20_000
	if s.dates {
		s = s.inYears()
	}
	var some []float64
	for i := 0; i < len(s.Values); i += len(s.Values)/mostSampled + 1 {
		some = append(some, s.Values[i])
	}
	sample := stats.NewSample(some)
	r := plotter.Range{Min: sample.Quantile(0.005), Max: sample.Quantile(0.995)}
	if !r.Drawable() {
		r = plotter.RangeOf(s.Values).Pad(0)
	}
	c := &Coloring{Class: make([]int32, len(s.Values)), Title: Title(s.Variable)}
	c.Scale = &plotter.ColorScale{Range: r, Ramp: ramp, Label: c.Title}
	for shade := range shades {
		c.Colors = append(c.Colors, ramp.At((float64(shade)+0.5)/shades))
	}
	c.Colors = append(c.Colors, palette.Muted)
	for row, v := range s.Values {
		c.Class[row] = shades
		if isKnown(v) {
			c.Class[row] = int32(min(max((v-r.Min)/r.Span()*shades, 0), shades-1))
		}
	}
	return c
}

// ofClasses colours every labelled row as its class is in other figures, whether or not models learn from it.
func ofClasses(label *table.Column, rows *study.Rows) *Coloring {
	codes, levels := label.Categories()
	keyOf := make([]int, len(levels))
	for code, level := range levels {
		keyOf[code] = slices.IndexFunc(rows.Classes, func(c study.Class) bool { return c.Label == level })
		if keyOf[code] < 0 {
			inAnyCase := func(c study.Class) bool { return strings.EqualFold(c.Label, level) }
			keyOf[code] = slices.IndexFunc(rows.Classes, inAnyCase)
		}
	}
	return grouped(label.Name, codes, keyOf, ClassKeys(rows), "No label")
}

// ofLevels gives a colour to each of the commonest values of a column.
func ofLevels(column *table.Column) *Coloring {
	const mostGroups = 20
	codes, levels := column.Categories()
	counts, order := make([]int, len(levels)), make([]int, len(levels))
	for _, code := range codes {
		if code >= 0 {
			counts[code]++
		}
	}
	for code := range order {
		order[code] = code
	}
	slices.SortStableFunc(order, func(a, b int) int { return counts[b] - counts[a] })
	shown := first(order, mostGroups)
	slices.SortFunc(shown, func(a, b int) int { return strings.Compare(levels[a], levels[b]) })
	keyOf, keys := slices.Repeat([]int{-1}, len(levels)), make([]plots.Key, len(shown))
	for i, c := range palette.ClassColors(len(shown)) {
		keyOf[shown[i]] = i
		keys[i] = plots.Key{Name: levels[shown[i]], Color: c}
	}
	if len(levels) > mostGroups {
		return grouped(column.Name, codes, keyOf, keys, "Others")
	}
	return grouped(column.Name, codes, keyOf, keys, "Missing")
}

// grouped colours each code by its key. Rows with no code, or whose key is -1, get a grey one with the name rest.
func grouped(title string, codes []int32, keyOf []int, keys []plots.Key, rest string) *Coloring {
	c := &Coloring{Class: make([]int32, len(codes)), Keys: keys, Title: title}
	grey := int32(len(keys))
	for row, code := range codes {
		c.Class[row] = grey
		if code >= 0 && keyOf[code] >= 0 {
			c.Class[row] = int32(keyOf[code])
		}
	}
	if slices.Contains(c.Class, grey) {
		c.Keys = append(c.Keys, plots.Key{Name: rest, Color: palette.Muted})
	}
	for _, key := range c.Keys {
		c.Colors = append(c.Colors, key.Color)
	}
	return c
}

// Caption says what the colours stand for, as a sentence after a space, or is empty.
func (c *Coloring) Caption() string {
	switch {
	case c.Title == "":
		return ""
	case c.Scale != nil && slices.Contains(c.Class, int32(len(c.Colors)-1)):
		return " Colour: " + c.Title + ", and grey where that is missing."
	}
	return " Colour: " + c.Title + "."
}

// Selecting returns the click on the legend that selects a group's rows.
func (c *Coloring) Selecting(sheet *study.Sheet) func(context.Context, int) (Reaction, error) {
	return func(_ context.Context, key int) (Reaction, error) {
		if key >= len(c.Keys) {
			return Reaction{}, nil
		}
		inGroup := func(row int) bool { return int(c.Class[row]) == key }
		return Reaction{Selection: Select(sheet, Where(sheet.Rows, inGroup))}, nil
	}
}
