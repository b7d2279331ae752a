package plots

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"

	"ecotone/plots/internal/number"
	"ecotone/plots/plotter"
)

// LogAxis returns a logarithmic axis that spans the positive values, with a margin.
func LogAxis(label string, values []float64) Axis {
	lo, hi := math.Inf(1), 0.0
	for _, v := range values {
		if v > 0 && !math.IsInf(v, 1) {
			lo, hi = min(lo, v), max(hi, v)
		}
	}
	if hi == 0 {
		lo, hi = 1, 10
	}
	decades := plotter.Range{Min: math.Log10(lo), Max: math.Log10(hi)}.Pad(0.05)
	r := plotter.Range{Min: math.Pow(10, decades.Min), Max: math.Pow(10, decades.Max)}
	return Axis{Label: label, Log: true, Range: r}
}

// positive returns the part of a range that a logarithmic axis can show: three decades, if it reaches down to 0.
func positive(r plotter.Range) plotter.Range {
	switch {
	case r.Max <= 0:
		return plotter.Range{Min: 1, Max: 10}
	case r.Min <= 0:
		return plotter.Range{Min: r.Max / 1000, Max: r.Max}
	case r.Min == r.Max:
		return plotter.Range{Min: r.Min / 2, Max: r.Max * 2}
	}
	return r
}

// logTicks returns the ticks of a logarithmic axis, whose labels are at least a share of it apart.
// They fall on powers of ten and their multiples, or evenly if the axis is too short to hold three of those.
func (a Axis) logTicks(apart float64) plot.ConstantTicks {
	least := apart * a.extent() // in decades
	stride := int(math.Ceil(least))
	var ticks plot.ConstantTicks
	labelled := 0
	for power := int(math.Floor(math.Log10(a.Min))); math.Pow10(power) <= a.Max*(1+1e-9); power++ {
		for digit := 1; digit <= 9; digit++ {
			v := float64(digit) * math.Pow10(power)
			if v < a.Min*(1-1e-9) || v > a.Max*(1+1e-9) || digit > 1 && stride > 1 {
				continue
			}
			tick := plot.Tick{Value: min(max(v, a.Min), a.Max)}
			if digit == 1 && power%stride == 0 || (digit == 2 || digit == 5) && least <= math.Log10(2) {
				tick.Label = a.logLabel(digit, power)
				labelled++
			}
			ticks = append(ticks, tick)
		}
	}
	if labelled < 3 && a.extent() < 1 {
		return a.evenTicks(a.Max * (1 - math.Pow(10, -least))) // they are closest at the high end
	}
	return ticks
}

var superscripts = strings.NewReplacer(
	"-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// logLabel writes digit × 10^power: in full, unless the axis reaches numbers with many zeros.
func (a Axis) logLabel(digit, power int) string {
	if a.Min > 1e-5 && a.Max < 1e6 {
		return number.Format(float64(digit)*math.Pow10(power), math.Pow10(power))
	}
	label := "10" + superscripts.Replace(strconv.Itoa(power))
	if digit > 1 {
		return strconv.Itoa(digit) + "×" + label
	}
	return label
}
