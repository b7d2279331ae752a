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

// Len returns the number of values that a variable has.
func (m *Memory) Len(variable int) int {
	if m.Head.Variables[variable].Layered {
		return m.Head.Cells()
	}
	return m.Head.X.Len() * m.Head.Y.Len()
}

// Load reads a grid whole. Of a variable that is not Layered, it takes the first layer.
func Load(ctx context.Context, g Grid) (*Memory, error) {
	m := &Memory{Head: *g.Header()}
	layer := make([]float64, m.Head.X.Len()*m.Head.Y.Len())
	for variable := range m.Head.Variables {
		values := make([]float32, 0, m.Len(variable))
		for _, w := range m.Head.Strips(len(layer))[:cap(values)/len(layer)] {
			if err := g.Read(ctx, variable, w, layer); err != nil {
				return nil, err
			}
			for _, v := range layer {
				values = append(values, float32(v))
			}
		}
		m.Values = append(m.Values, values)
	}
	return m, nil
}
