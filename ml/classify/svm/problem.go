package svm

import (
	"math"

	"ecotone/ml/internal/kernel"
)

// problem is the dual problem of one machine, or the part of it that is not yet settled:
//
//	maximise Σ yᵢβᵢ − ½ ΣΣ βᵢβⱼK(xᵢ, xⱼ), with Σ βᵢ = 0 and each βᵢ between 0 and yᵢ·costᵢ,
//
// where y is +1 or −1. The float32 slices are padded for the vector kernels.
type problem struct {
	rows             []int32
	weight, limit    []float64 // β, and y·cost
	gradient         []float32 // yᵢ − Σ βⱼK(xᵢ, xⱼ)
	diagonal         []float32
	riseBar, fallBar []float32 // +Inf where β can go no further that way, and otherwise 0
}

var barred = float32(math.Inf(1))

// reset empties the problem, and makes room for n rows.
func (p *problem) reset(n int) {
	width := kernel.Padded(n)
	p.rows, p.weight, p.limit = p.rows[:0], kernel.Zeroed(p.weight, n), kernel.Zeroed(p.limit, n)
	p.gradient, p.diagonal = kernel.Zeroed(p.gradient, width), kernel.Zeroed(p.diagonal, width)
	p.riseBar, p.fallBar = kernel.Zeroed(p.riseBar, width), kernel.Zeroed(p.fallBar, width)
	for i := n; i < width; i++ {
		p.riseBar[i], p.fallBar[i] = barred, barred
	}
}

func (p *problem) add(row int32, weight, limit float64, gradient, diagonal float32) {
	i := len(p.rows)
	p.rows, p.limit[i], p.gradient[i], p.diagonal[i] = append(p.rows, row), limit, gradient, diagonal
	p.set(i, weight)
}

// bounds returns the least and the most that βᵢ may be.
func (p *problem) bounds(i int) (least, most float64) {
	if p.limit[i] > 0 {
		return 0, p.limit[i]
	}
	return p.limit[i], 0
}

func (p *problem) set(i int, weight float64) {
	p.weight[i], p.riseBar[i], p.fallBar[i] = weight, 0, 0
	if least, most := p.bounds(i); weight >= most {
		p.weight[i], p.riseBar[i] = most, barred
	} else if weight <= least {
		p.weight[i], p.fallBar[i] = least, barred
	}
}

// trade raises βᵢ and lowers βⱼ by the amount that gains most, and returns it.
func (p *problem) trade(i, j int, between float32) float64 {
	curvature := float64(p.diagonal[i]) + float64(p.diagonal[j]) - 2*float64(between)
	_, most := p.bounds(i)
	least, _ := p.bounds(j)
	rise, fall := most-p.weight[i], p.weight[j]-least
	step := min(float64(p.gradient[i]-p.gradient[j])/max(curvature, kernel.LeastCurvature), rise, fall)
	// A weight that reaches its bound must do so exactly.
	if step < rise {
		most = p.weight[i] + step
	}
	if step < fall {
		least = p.weight[j] - step
	}
	p.set(i, most)
	p.set(j, least)
	return step
}

// extremes returns the greatest gradient of a weight that can rise, and the
// least of one that can fall. At the solution, top is no greater than bottom.
func (p *problem) extremes() (top, bottom float32) {
	top, bottom = -barred, barred
	for i, g := range p.gradient {
		if v := g - p.riseBar[i]; v > top {
			top = v
		}
		if v := g + p.fallBar[i]; v < bottom {
			bottom = v
		}
	}
	return top, bottom
}

// settled reports whether βᵢ is at a bound that no trade would now take it from.
func (p *problem) settled(i int, top, bottom float32) bool {
	return p.gradient[i]-p.riseBar[i] < bottom && p.gradient[i]+p.fallBar[i] > top
}

// machine returns the solution. Its bias is the mean gradient of the rows on
// the margin, or if there are none the middle of the range that the others allow.
func (p *problem) machine() (m machine) {
	sum, free := 0.0, 0
	for i, weight := range p.weight {
		if weight != 0 {
			m.Vectors, m.Weights = append(m.Vectors, p.rows[i]), append(m.Weights, weight)
		}
		if weight != 0 && weight != p.limit[i] {
			sum, free = sum+float64(p.gradient[i]), free+1
		}
	}
	if m.Bias = sum / float64(free); free == 0 {
		top, bottom := p.extremes()
		m.Bias = (float64(top) + float64(bottom)) / 2
	}
	return m
}
