package plots

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"ecotone/ml/earth"
	"ecotone/plots/internal/number"
	"ecotone/plots/plotter"
)

// Axis is one side of a panel.
type Axis struct {
	Label string
	plotter.Range
	Log     bool     // the scale is logarithmic, and values that are not positive lie beyond its low end
	Invert  bool     // Max at the bottom or the left, as for depth
	Link    string   // axes with the same Link zoom and pan together
	Names   []string // if set, the ticks are these, at 0, 1, 2…
	Degrees Degrees
	Whole   bool // ticks fall on whole numbers only
	Dates   bool // values are days as Day counts them, written as 15 Mar
	Years   bool // dates are written with their year
	Hidden  bool
	Fixed   bool // a person chose the range, so it is not widened to fill a map's cell or to match another
	// Stretch, if not 0, is the value below which the axis is magnified.
	Stretch float64
	// LeastPositive, if known, is the least of the values above 0, where a logarithmic scale would start.
	LeastPositive float64
}

// Degrees says whether an axis is a coordinate on the globe.
type Degrees int

// The kinds of coordinate.
const (
	Plain Degrees = iota
	North         // written 30°S, 0°, 30°N
	East          // written 170°E, 180°, 170°W
)

const secondsInDay = 24 * 60 * 60

// Day returns a date's value on an axis of Dates.
func Day(t time.Time) float64 { return float64(t.Unix()) / secondsInDay }

// Categories returns an axis with one unit for each name.
func Categories(label string, names []string) Axis {
	return Axis{Label: label, Names: names, Range: plotter.Range{Min: -0.5, Max: float64(len(names)) - 0.5}}
}

// repeats reports whether two axes have the same ticks and label, and keep them through a zoom.
func (a Axis) repeats(b Axis) bool {
	return a.Link == b.Link && a.Label == b.Label && a.Range == b.Range && a.scale() == b.scale() &&
		a.Degrees == b.Degrees && a.Hidden == b.Hidden && slices.Equal(a.Names, b.Names)
}

func (a Axis) scale() plotter.Scale {
	return plotter.Scale{Log: a.Log, Invert: a.Invert, Stretch: a.Stretch}
}

// share returns how far along the axis v lies: 0 at the left or bottom, 1 at the other end.
func (a Axis) share(v float64) float64 { return a.scale().Normalize(a.Min, a.Max, v) }

// value is the inverse of share.
func (a Axis) value(share float64) float64 { return a.scale().Value(a.Min, a.Max, share) }

// between returns the values from one share of the axis to another.
func (a Axis) between(from, to float64) plotter.Range {
	first, second := a.value(from), a.value(to)
	return plotter.Range{Min: min(first, second), Max: max(first, second)}
}

// extent returns the axis's length in its own units, or in decades if it is logarithmic.
func (a Axis) extent() float64 {
	if a.Log {
		return math.Log10(a.Max / a.Min)
	}
	return a.Span()
}

// CanShow reports whether the axis can be drawn with the range r.
func (a Axis) CanShow(r plotter.Range) bool { return r.Drawable() && (!a.Log || r.Min > 1e-100) }

// Format writes a value on the axis, to about a thousandth of its range.
func (a Axis) Format(v float64) string {
	if a.Log && v > 0 {
		return a.format(v, v*a.extent()/1000)
	}
	if a.Names == nil {
		return a.format(v, a.Span()/1000)
	}
	if i := int(math.Round(v)); i >= 0 && i < len(a.Names) {
		return a.Names[i]
	}
	return ""
}

// format writes v with the digits that tell apart values a step apart.
func (a Axis) format(v, step float64) string {
	if a.Dates {
		layout := "2 Jan"
		if a.Years {
			layout = "2 Jan 2006"
		}
		return time.Unix(int64(math.Round(v))*secondsInDay, 0).UTC().Format(layout)
	}
	suffix := ""
	if a.Degrees != Plain {
		sides := [2]string{"°S", "°N"}
		if a.Degrees == East {
			v, sides = earth.WrapLongitude(v), [2]string{"°W", "°E"}
		}
		switch {
		case v == 0 || v == -180:
			suffix = "°"
		case v < 0:
			suffix = sides[0]
		default:
			suffix = sides[1]
		}
		v = math.Abs(v)
	}
	return number.Format(v, step) + suffix
}

// ticks returns round values, or names, that lie at least room apart on an axis of the given length.
func (a Axis) ticks(length, room vg.Length) plot.ConstantTicks {
	apart := float64(room / max(length, room))
	switch {
	case a.Names != nil:
		return a.namedTicks(apart * a.Span())
	case a.Log:
		return a.logTicks(apart)
	case a.Stretch != 0 && a.Min < a.Stretch && a.Stretch < a.Max:
		return a.stretchedTicks(apart)
	}
	return a.evenTicks(apart * a.Span())
}

// stretchedTicks returns round values on either side of the end of the stretch, at least a share of the axis apart.
func (a Axis) stretchedTicks(apart float64) plot.ConstantTicks {
	near, far := a, a
	near.Max, far.Min = a.Stretch, a.Stretch
	unit := (plotter.Magnification*near.Span() + far.Span()) * apart
	ticks := near.evenTicks(unit / plotter.Magnification)
	for _, tick := range far.evenTicks(unit) {
		if len(ticks) == 0 || math.Abs(a.share(tick.Value)-a.share(ticks[len(ticks)-1].Value)) >= 0.99*apart {
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

// namedTicks returns those of the names in view that are at least least apart.
func (a Axis) namedTicks(least float64) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	for i := 0; i < len(a.Names); i += int(math.Ceil(least)) {
		if v := float64(i); v >= a.Min && v <= a.Max {
			ticks = append(ticks, plot.Tick{Value: v, Label: a.Names[i]})
		}
	}
	return ticks
}

// evenTicks returns the multiples of a round step of at least least.
func (a Axis) evenTicks(least float64) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	step := a.step(least)
	first := math.Ceil(a.Min/step - 1e-9)
	for i := 0.0; i < 200 && (first+i)*step <= a.Max+step*1e-9; i++ {
		v := (first + i) * step
		ticks = append(ticks, plot.Tick{Value: min(max(v, a.Min), a.Max), Label: a.format(v, step)})
	}
	return ticks
}

// step returns the smallest round step that is at least least.
func (a Axis) step(least float64) float64 {
	if a.Whole || a.Dates {
		least = max(least, 1)
	}
	if a.Degrees != Plain && least >= 10 && least < 100 {
		for _, step := range []float64{10, 20, 30, 60, 90} {
			if step >= least {
				return step
			}
		}
	}
	return number.Step(least)
}
