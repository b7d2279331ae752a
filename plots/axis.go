package plots

import (
	"math"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"ecotone/ml/earth"
)

// Axis is one side of a panel.
type Axis struct {
	Label string
	Range
	Invert  bool     // Max at the bottom or the left, as for depth
	Link    string   // axes with the same Link zoom and pan together
	Names   []string // if set, the ticks are these, at 0, 1, 2…
	Degrees Degrees
	Whole   bool // ticks fall on whole numbers only
	Dates   bool // values are days as Day counts them, written as 15 Mar
	Hidden  bool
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
	return Axis{Label: label, Names: names, Range: Range{-0.5, float64(len(names)) - 0.5}}
}

func (a Axis) repeats(b Axis) bool { return a.Link != "" && a.Link == b.Link && a.Label == b.Label }

// share returns how far along the axis v lies: 0 at the left or bottom, 1 at the other end.
func (a Axis) share(v float64) float64 {
	if a.Invert {
		return (a.Max - v) / a.Span()
	}
	return (v - a.Min) / a.Span()
}

// value is the inverse of share.
func (a Axis) value(share float64) float64 {
	if a.Invert {
		return a.Max - share*a.Span()
	}
	return a.Min + share*a.Span()
}

// Format writes a value on the axis, to about a thousandth of its range.
func (a Axis) Format(v float64) string {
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
		return time.Unix(int64(math.Round(v))*secondsInDay, 0).UTC().Format("2 Jan")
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
	decimals := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	text := strconv.FormatFloat(v, 'f', decimals, 64)
	if len(text) > 11 {
		text = strconv.FormatFloat(v, 'g', max(1, int(math.Log10(math.Abs(v)/step))+2), 64)
	}
	if strings.Trim(text, "-0.") == "" {
		text = strings.TrimPrefix(text, "-")
	}
	return strings.Replace(text, "-", "−", 1) + suffix
}

// ticks returns round values, or names, that lie at least room apart on an axis of the given length.
func (a Axis) ticks(length, room vg.Length) plot.ConstantTicks {
	least := a.Span() * float64(room/max(length, room))
	var ticks plot.ConstantTicks
	if a.Names != nil {
		for i := 0; i < len(a.Names); i += int(math.Ceil(least)) {
			if v := float64(i); v >= a.Min && v <= a.Max {
				ticks = append(ticks, plot.Tick{Value: v, Label: a.Names[i]})
			}
		}
		return ticks
	}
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
	unit, multiples := math.Pow(10, math.Floor(math.Log10(least))), []float64{1, 2, 5}
	if a.Degrees != Plain && unit == 10 {
		multiples = []float64{1, 2, 3, 6, 9}
	}
	for _, m := range multiples {
		if m*unit >= least {
			return m * unit
		}
	}
	return 10 * unit
}
