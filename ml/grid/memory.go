package grid

import "context"

// Memory is a grid that is held whole.
type Memory struct {
	Head Header
	// Values holds each variable's layers, with x running fastest, then y, depth and time.
	// A variable that is not Layered has one layer.
	Values [][]float32
}

// Header describes the grid.
func (m *Memory) Header() *Header { return &m.Head }

// Close does nothing.
func (m *Memory) Close() error { return nil }

// Read fills dst with a variable's values in a window.
func (m *Memory) Read(ctx context.Context, variable int, w Window, dst []float64) error {
	g := &m.Head.Geometry
	values := m.Values[variable]
	if m.Head.Variables[variable].Layered {
		values = values[(w.Time*g.Depth.Len()+w.Depth)*g.Y.Len()*g.X.Len():]
	}
	for j := range w.Height {
		row := values[(w.Y+j*w.Step)*g.X.Len()+w.X:]
		for i := range w.Width {
			dst[j*w.Width+i] = float64(row[i*w.Step])
		}
	}
	return ctx.Err()
}
