package column

import (
	"cmp"
	"math"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// Survey is what the measured values of a column, or of its first rows, are like.
type Survey struct {
	extent   quantity.Extent   // as they are written
	vertical quantity.Vertical // in the standard unit
}

// Heading describes the column for [quantity.Standardize].
func (p *Plan) Heading() quantity.Heading {
	return quantity.Heading{
		Name: p.Name, Unit: p.Unit, Stated: p.Stated, Holds: p.Holds,
		IsNumber: p.Expect == table.Number, Values: p.first,
	}
}

// Adopt completes the plan with what [quantity.Standardize] made of its heading.
func (p *Plan) Adopt(c quantity.Conversion) {
	p.Conversion = c
	p.Unit = cmp.Or(c.Given, p.Unit)
	p.Holds = c.Holds
	p.Named = cmp.Or(c.Holds, p.Named)
	p.spelling = p.newSpelling(p.first)
	p.isDepth = c.Seems.Role == quantity.Depth || c.Seems.Role == quantity.BottomDepth
	for _, v := range p.first {
		p.addTo(&p.head, v)
	}
	p.first = nil
}

func (p *Plan) addTo(s *Survey, v float64) {
	s.extent.Add(v)
	s.vertical.Pressure = p.Conversion.Seems.Kind == quantity.Pressure
	s.vertical.Add(p.Conversion.Apply(v))
}

// Measure adds a cell of a row to a survey, if it is a measured value.
func (p *Plan) Measure(s *Survey, row *format.Row, index int) {
	if v, ok := p.cell(row, index, table.Number); ok && !p.blanks(v) {
		p.addTo(s, v)
	}
}

// standard returns a number of a stream in the standard unit and direction, or NaN if it is impossible.
func (p *Plan) standard(v float64) (float64, error) {
	v = p.Conversion.Apply(v)
	if p.isDepth {
		s := &p.head
		if !s.vertical.Settled() {
			var err error
			if s, err = p.Whole(); err != nil {
				return 0, err
			}
		}
		if s.vertical.Upward() {
			v = 0 - v
		}
	}
	if p.Conversion.Possible.Excludes(v) {
		return math.NaN(), nil
	}
	return v, nil
}

// IsStandard reports whether every possible value is already in the standard unit and direction.
func (p *Plan) IsStandard() bool { return !p.Conversion.Converts() && !p.isDepth }

// standardize is standard for a whole column, and notes what it does but for the change of unit.
func (d *Draft) standardize(c *table.Column) {
	conversion := &d.Conversion
	if conversion.From != "" {
		for row, v := range c.Values {
			c.Values[row] = conversion.Apply(v)
		}
		c.Unit = conversion.To
		c.StatedUnit = conversion.From
	}
	if conversion.Seems.Role == quantity.None {
		return
	}
	if d.isDepth && d.isUpward(c.Values) {
		for row, v := range c.Values {
			c.Values[row] = 0 - v
		}
		d.note("Column %q is negative below the surface, and is read as positive downward.", d.Name)
	}
	var impossible tally
	for row, v := range c.Values {
		if conversion.Possible.Excludes(v) {
			impossible.add(tally{1, v})
			c.Values[row] = math.NaN()
		}
	}
	if impossible.cells > 0 {
		d.note("Column %q has an impossible %s, such as %s, in %s, read as missing.", d.Name,
			conversion.Seems, notation.AppendNumber(nil, impossible.first), phrase.Count(impossible.cells, "cell"))
	}
}

// isUpward reports whether depths are negative below the surface: by the first rows, if they settle it.
func (d *Draft) isUpward(depths []float64) bool {
	if d.head.vertical.Settled() {
		return d.head.vertical.Upward()
	}
	return d.Conversion.Seems.IsUpward(depths)
}
