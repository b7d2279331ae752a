package view

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/earth"
	"ecotone/ml/quantity"
	"ecotone/ml/stats"
	"ecotone/plots/plotter"
)

// The levels at which a map can cut casts.
const (
	atDepth   = "depth"
	atDensity = "density"
	atBottom  = "deepest"
)

// casts is the casts among some placed rows.
type casts struct {
	*earth.Casts
	depths []float64 // of each row, even if they form no casts; nil if the table has none
	unit   string
}

// findCasts returns the rows' casts, which are nil if the rows do not lie one above another.
func (p placed) findCasts() (casts, error) {
	sheet := p.rows.Sheet
	schema := sheet.Schema()
	column := schema.Preferred(quantity.Depth, "", quantity.Pressure)
	if column < 0 {
		return casts{}, nil
	}
	depths, err := inRows(p.rows, sheet.Columns[column])
	if err != nil {
		return casts{}, err
	}
	var stations []int32
	if station := sheet.First(quantity.Station); station != nil {
		codes, _ := station.Categories()
		stations = mapped(p.rows.Source, func(row int) int32 { return codes[row] })
	}
	c := casts{Casts: earth.FindCasts(p.places, stations, depths, p.drift()), depths: depths, unit: "m"}
	if schema[column].Kind == quantity.Pressure {
		c.unit = "dbar"
	}
	return c, nil
}

// drift returns how far either coordinate may change within one cast.
func (p placed) drift() float64 {
	if p.projected {
		return 10_000
	}
	return 0.1 // degrees
}

// shallowest marks the highest row of each cast, and of each place, given the sheet that has just these rows.
// It returns nil if that has no depths.
func (p placed) shallowest(sheet *study.Sheet) []bool {
	depths := sheet.NumbersOf(quantity.Depth)
	if depths == nil {
		return nil
	}
	var stations []int32
	if station := sheet.First(quantity.Station); station != nil {
		stations, _ = station.Categories()
	}
	shown := slices.Repeat([]bool{true}, len(depths))
	if found := earth.FindCasts(p.places, stations, depths, p.drift()); found != nil {
		for _, cast := range found.Samples {
			for _, row := range cast[1:] {
				shown[row] = false
			}
		}
	}
	top := map[earth.Place]int{}
	for row, place := range p.places {
		if !shown[row] {
			continue
		}
		switch highest, taken := top[place]; {
		case !taken:
			top[place] = row
		case depths[row] < depths[highest] || math.IsNaN(depths[highest]):
			shown[highest] = false
			top[place] = row
		default:
			shown[row] = false
		}
	}
	return shown
}

// depthText writes a depth with its unit.
func (c casts) depthText(depth float64) string {
	return words.Number(roughly(depth, 4)) + "\u00a0" + c.unit
}

// depthNote says which depths a map of all the rows shows, if they have any.
func (c casts) depthNote() string {
	switch top, foot := stats.Range(c.depths); {
	case top > foot:
		return ""
	case top == foot:
		return "Every sample is from " + c.depthText(top) + "."
	default:
		return fmt.Sprintf("Samples of all depths show, from %s to %s.", c.depthText(top), c.depthText(foot))
	}
}

// roughly rounds a value to so many significant digits.
func roughly(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return rounded
}

// roundRange returns a range with round ends that holds the values, so that a slider takes round steps.
func roundRange(values []float64) plotter.Range {
	r := plotter.RangeOf(values).Pad(0)
	unit := math.Pow(10, math.Floor(math.Log10(r.Span())))
	return plotter.Range{Min: unit * math.Floor(r.Min/unit), Max: unit * math.Ceil(r.Max/unit)}
}

// level is the one sample of each cast that a map shows.
type level struct {
	casts
	name   string          // such as "at 1000 m"
	rule   string          // a sentence on how the samples were chosen
	sample func([]int) int // of a cast, or -1 if it has none there
}

// chooseLevel asks where to cut the casts. It returns nil if there are none.
func (c casts) chooseLevel(ctx context.Context, form *Form, rows *study.Rows) (*level, error) {
	if c.Casts == nil {
		return nil, nil
	}
	choices := []string{atDepth, atBottom}
	density, canDensity := densityOf(rows.Sheet)
	if canDensity {
		choices = []string{atDepth, atDensity, atBottom}
	}
	usual := atDepth
	if canDensity && form.settings[atDensity] != nil { // a recipe need not say both
		usual = atDensity
	}
	switch form.Choice("level", "Level", usual, choices) {
	case atDensity:
		return c.chooseDensity(ctx, form, rows, density)
	case atBottom:
		deepest := func(cast []int) int { return cast[len(cast)-1] }
		const rule = "Each cast shows its deepest sample."
		return &level{casts: c, name: "at the foot of each cast", rule: rule, sample: deepest}, nil
	}
	return c.chooseDepth(form), nil
}

// chooseDepth starts from the depth at which the casts usually begin.
func (c casts) chooseDepth(form *Form) *level {
	tops := mapped(c.Samples, func(cast []int) float64 { return c.Depths[cast[0]] })
	depth := form.Number(atDepth, "Depth ("+c.unit+")", roughly(stats.Median(tops), 2), roundRange(c.Depths))
	return &level{
		casts: c,
		name:  "at " + c.depthText(depth),
		rule: fmt.Sprintf("Each cast shows its sample nearest to %s, if that is within %s.",
			c.depthText(depth), c.depthText(roughly(c.Tolerance(depth), 3))),
		sample: func(cast []int) int { return c.AtDepth(cast, depth) },
	}
}

// densityOf returns the sheet's own kind of density, or else σ0 if that can be computed.
func densityOf(sheet *study.Sheet) (quantity.Quantity, bool) {
	if j := sheet.Schema().WithRole(quantity.Density); j >= 0 {
		return sheet.Quantities[j], true
	}
	sigma0 := quantity.Quantity{Role: quantity.Density, Kind: quantity.Sigma0}
	return sigma0, slices.Contains(sheet.Derivable(), sigma0)
}

func (c casts) chooseDensity(ctx context.Context, form *Form, rows *study.Rows, q quantity.Quantity) (*level, error) {
	all, _, err := rows.Sheet.Quantity(ctx, q)
	if err != nil {
		return nil, err
	}
	densities := mapped(rows.Source, func(row int) float64 { return all[row] })
	density := form.Number(atDensity, q.Title(), roughly(stats.Median(densities), 3), roundRange(densities))
	symbol, _, _ := strings.Cut(q.Title(), " ")
	surface := fmt.Sprintf("%s\u00a0=\u00a0%s\u00a0kg\u00a0m⁻³", symbol, words.Number(roughly(density, 5)))
	return &level{
		casts:  c,
		name:   "at " + surface,
		rule:   "Each cast shows its sample nearest to where it first passes " + surface + ".",
		sample: func(cast []int) int { return c.AtValue(cast, densities, density) },
	}, nil
}

// cut returns whether each row shows, and a row of each cast that has none to show.
func (l *level) cut() (shown []bool, absent []int) {
	shown = make([]bool, len(l.Depths))
	for _, cast := range l.Samples {
		if row := l.sample(cast); row >= 0 {
			shown[row] = true
		} else {
			absent = append(absent, cast[0])
		}
	}
	return shown, absent
}
