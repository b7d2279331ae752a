package plotter

import "context"

// lattice is the spacing, in pixels, of the first points that a tracer asks about.
const lattice = 8

// tracer finds the class of every pixel while asking about few of them.
//
// It classifies a coarse lattice, halves each cell whose corners disagree, and
// assumes the rest. Then it follows boundaries: every assumed pixel that
// touches another class is asked about, until none is left. So a region is
// exact if it holds a lattice point or a seed, or touches one that does.
type tracer struct {
	*pixels
	classify Classify
	xs, ys   []float64
	class    []uint16 // each pixel's class plus 1, or 0 for none
	asked    []bool
	queue    []int32 // pixels to ask about next
}

func newTracer(p *pixels, classify Classify) *tracer {
	n := p.width * p.height
	t := &tracer{pixels: p, classify: classify, class: make([]uint16, n), asked: make([]bool, n)}
	t.xs, t.ys = p.centres()
	return t
}

func (t *tracer) row(j int) []uint16 { return t.class[j*t.width : (j+1)*t.width] }

// cell is the pixels from one corner to the opposite one, inclusive.
type cell struct{ left, top, right, bottom int32 }

func (t *tracer) trace(ctx context.Context, seedX, seedY []float64) error {
	var cells []cell
	lattice := max(lattice, 2*t.coarse)
	for top := 0; top < max(t.height-1, 1); top += lattice {
		for left := 0; left < max(t.width-1, 1); left += lattice {
			right, bottom := min(left+lattice, t.width-1), min(top+lattice, t.height-1)
			cells = append(cells, cell{int32(left), int32(top), int32(right), int32(bottom)})
		}
	}
	for size := lattice; len(cells) > 0; size /= 2 {
		for _, c := range cells {
			for _, at := range t.cornersOf(c) {
				t.enqueue(at)
			}
		}
		if _, err := t.ask(ctx); err != nil {
			return err
		}
		cells = t.divide(cells, size <= t.coarse)
	}
	if t.coarse > 0 {
		return nil
	}
	t.locate(seedX, seedY, func(_, i, j int) { t.enqueue(int32(j*t.width + i)) })
	t.enqueueBoundaries()
	for len(t.queue) > 0 {
		changed, err := t.ask(ctx)
		if err != nil {
			return err
		}
		for _, at := range changed {
			t.enqueueAround(int(at))
		}
	}
	return nil
}

func (t *tracer) cornersOf(c cell) [4]int32 {
	w := int32(t.width)
	return [4]int32{c.top*w + c.left, c.top*w + c.right, c.bottom*w + c.left, c.bottom*w + c.right}
}

// divide fills the cells whose corners agree, or all if last, and returns the quarters of the others.
func (t *tracer) divide(cells []cell, last bool) (quarters []cell) {
	for _, c := range cells {
		at := t.cornersOf(c)
		class := t.class[at[0]]
		if last || [3]uint16{t.class[at[1]], t.class[at[2]], t.class[at[3]]} == [3]uint16{class, class, class} {
			for start := at[0]; start <= at[2]; start += int32(t.width) {
				pixels := t.class[start : start+c.right-c.left+1]
				for i, asked := range t.asked[start:][:len(pixels)] {
					if !asked {
						pixels[i] = class
					}
				}
			}
		} else if c.right-c.left > 1 || c.bottom-c.top > 1 {
			x, y := (c.left+c.right)/2, (c.top+c.bottom)/2
			quarters = append(quarters,
				cell{c.left, c.top, x, y}, cell{x, c.top, c.right, y},
				cell{c.left, y, x, c.bottom}, cell{x, y, c.right, c.bottom})
		}
	}
	return quarters
}

func (t *tracer) enqueue(at int32) {
	if !t.asked[at] {
		t.asked[at] = true
		t.queue = append(t.queue, at)
	}
}

// enqueueBoundaries queues both pixels of every pair of unlike neighbours.
func (t *tracer) enqueueBoundaries() {
	for j := range t.height {
		row, below := t.row(j), t.row(min(j+1, t.height-1))
		for i, class := range row {
			if class != below[i] || class != row[min(i+1, len(row)-1)] {
				t.enqueueAround(j*t.width + i)
				t.enqueue(int32(j*t.width + i))
			}
		}
	}
}

// enqueueAround queues those of a pixel's eight neighbours that are of another class.
func (t *tracer) enqueueAround(at int) {
	i, j := at%t.width, at/t.width
	for y := max(j-1, 0); y <= min(j+1, t.height-1); y++ {
		for x := max(i-1, 0); x <= min(i+1, t.width-1); x++ {
			if other := y*t.width + x; t.class[other] != t.class[at] {
				t.enqueue(int32(other))
			}
		}
	}
}

// ask classifies the queue, and returns the pixels whose class was not as assumed.
func (t *tracer) ask(ctx context.Context) (changed []int32, err error) {
	xs, ys := make([]float64, len(t.queue)), make([]float64, len(t.queue))
	for k, at := range t.queue {
		xs[k], ys[k] = t.xs[int(at)%t.width], t.ys[int(at)/t.width]
	}
	classes, err := t.classify(ctx, xs, ys)
	if err != nil {
		return nil, err
	}
	for k, at := range t.queue {
		if class := uint16(max(classes[k], -1) + 1); class != t.class[at] {
			t.class[at] = class
			changed = append(changed, at)
		}
	}
	t.queue = t.queue[:0]
	return changed, nil
}
