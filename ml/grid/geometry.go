package grid

// Geometry says where the cells of a grid are. A layer is all its cells of one depth and time.
type Geometry struct {
	X, Y        Axis
	Depth, Time Axis // with no values if the grid lacks them

	// Calendar is the one that Time's file keeps.
	Calendar Calendar
	// Climatology reports that the steps of Time stand for parts of a typical year, and not of the one that they name.
	Climatology bool

	// Geographic reports that X is longitude and Y is latitude. Otherwise they are projected coordinates, or indices.
	Geographic bool
	// Latitude and Longitude place each cell of a layer of a grid that is not Geographic, if its file does.
	Latitude, Longitude []float64
	// CRS names the coordinate system of a projected grid, such as "EPSG:32632".
	CRS string
	// Native is what the grid's reader keeps so that a writer of the same format can repeat its georeferencing.
	Native any
}

// Axis is one dimension of a grid, in the file's own order.
type Axis struct {
	Name string
	Unit string // of X and Y on a projected grid: one that [Axis.Metres] knows, or empty for indices
	// Values are at the cells' centres. Longitude is in the file's convention, depth in metres downward, and time
	// in days since 1970, at the Gregorian date that is nearest to the one in the file's calendar.
	Values []float64
	// Edges bound the cells, so there is one more of them: the file's own bounds, or else those of [EdgesOf].
	Edges []float64
}

// Len returns the number of cells along the axis, which is 1 if the grid lacks it.
func (a Axis) Len() int { return max(1, len(a.Values)) }

// EdgesOf returns edges half-way between centres, and as far beyond the outer ones.
func EdgesOf(centres []float64) []float64 {
	n := len(centres)
	switch n {
	case 0:
		return nil
	case 1:
		return []float64{centres[0], centres[0]}
	}
	edges := make([]float64, n+1)
	for i := 1; i < n; i++ {
		edges[i] = (centres[i-1] + centres[i]) / 2
	}
	edges[0] = 2*centres[0] - edges[1]
	edges[n] = 2*centres[n-1] - edges[n-1]
	return edges
}

// Cells returns the number of cells in all layers.
func (g *Geometry) Cells() int { return g.X.Len() * g.Y.Len() * g.Depth.Len() * g.Time.Len() }
