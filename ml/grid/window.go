package grid

// Window is a rectangle of cells in one layer.
type Window struct {
	Time, Depth   int // the layer's indices
	X, Y          int // of its first cell
	Width, Height int // how many cells it takes along each axis
	Step          int // from one cell that it takes to the next, along both axes; at least 1
}

// Cells returns the number of cells that the window takes.
func (w Window) Cells() int { return w.Width * w.Height }

// Layer returns the window of a whole layer, thinned to every step-th cell.
func (g *Geometry) Layer(time, depth, step int) Window {
	return Window{
		Time: time, Depth: depth, Step: step,
		Width:  (g.X.Len() + step - 1) / step,
		Height: (g.Y.Len() + step - 1) / step,
	}
}

// Strips cuts the grid into windows of whole rows, each of about the given number of cells, in the file's order.
func (g *Geometry) Strips(cells int) []Window {
	var strips []Window
	for time := range g.Time.Len() {
		for depth := range g.Depth.Len() {
			strips = append(strips, g.Layer(time, depth, 1).Strips(cells)...)
		}
	}
	return strips
}

// Strips cuts the window into windows of whole rows, each of about the given number of cells.
func (w Window) Strips(cells int) []Window {
	var strips []Window
	rows := max(1, cells/w.Width)
	for row := 0; row < w.Height; row += rows {
		strip := w
		strip.Y += row * w.Step
		strip.Height = min(rows, w.Height-row)
		strips = append(strips, strip)
	}
	return strips
}
