package plots

import (
	"strings"

	"gonum.org/v1/plot"

	"ecotone/plots/plotter"
)

// Diagram returns a panel that draws a tree from its root downward.
func Diagram(root *plotter.Branch) Panel {
	tree := plotter.NewTree(root)
	x, y := Axis{Hidden: true}, Axis{Hidden: true, Invert: true}
	x.Min, x.Max, y.Min, y.Max = tree.DataRange()
	readout := func(x, y float64) string {
		if branch := tree.At(x, y); branch != nil {
			return strings.Join(branch.Lines, "  ")
		}
		return ""
	}
	shape := max(0.2*y.Span(), 0.55) // which grows with the levels
	return Panel{X: x, Y: y, Shape: shape, Plotters: []plot.Plotter{tree}, Readout: readout}
}
