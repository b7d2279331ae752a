package boosting

import "slices"

// Limits on each side of a split, which are LightGBM's defaults.
const (
	minRows      = 20
	minCurvature = 1e-3
)

// tie is the relative difference below which gains are equal.
const tie = 1e-14

// slope holds the first derivative of the loss in its high 32 bits and the
// second in its low 32, in fixed point. One addition sums both, and exactly,
// so a histogram can be had by subtraction.
type slope int64

func (s slope) first() float64  { return float64(int64(s >> 32)) }
func (s slope) second() float64 { return float64(int64(uint32(s))) }

// histogram sums a leaf's slopes by feature and then bin.
type histogram struct {
	sums [][256]slope // a multiple of lanes
	// open lists the features in use, ascending. As in LightGBM, one that has no
	// helpful split in a leaf is not tried below it.
	open []int
}

// fill sums the given rows.
func (h *histogram) fill(b *binned, rows []int32, slopes []slope) {
	done := -1
	for _, feature := range h.open {
		if band := feature / lanes; band != done {
			sums := (*[lanes][256]slope)(h.sums[band*lanes:])
			clear(sums[:])
			fillBand(sums, b.bands[band], rows, slopes)
			done = band
		}
	}
}

func fillBand(h *[lanes][256]slope, band [][lanes]uint8, rows []int32, slopes []slope) {
	slopes = slopes[:len(band)]
	for _, r := range rows {
		bins, s := &band[r], slopes[r]
		h[0][bins[0]] += s
		h[1][bins[1]] += s
		h[2][bins[2]] += s
		h[3][bins[3]] += s
		h[4][bins[4]] += s
		h[5][bins[5]] += s
		h[6][bins[6]] += s
		h[7][bins[7]] += s
	}
}

func (h *histogram) subtract(part *histogram) {
	for _, j := range h.open {
		whole, part := &h.sums[j], &part.sums[j]
		for b := 0; b < len(whole); b += 4 {
			w, p := (*[4]slope)(whole[b:]), (*[4]slope)(part[b:])
			w[0], w[1], w[2], w[3] = w[0]-p[0], w[1]-p[1], w[2]-p[2], w[3]-p[3]
		}
	}
}

// split is a way to divide a leaf.
type split struct {
	feature, bin int   // rows at or below the bin go left
	above        slope // the sum of the others
	gain         float64
}

// judge holds the penalty and the least curvature of a side, in a tree's fixed-point unit.
type judge struct{ l2, least float64 }

// worth returns G² / (H + λ), twice the loss that a leaf's best value removes.
func (j judge) worth(s slope) float64 { return s.first() * s.first() / (s.second() + j.l2) }

// best returns the split of a leaf with the greatest gain, which is 0 if none helps.
// It closes the features that do not help.
func (j judge) best(h *histogram, edges [][]float64, total slope, rows int) split {
	if rows < 2*minRows || total.second() < max(1, 2*j.least) {
		return split{}
	}
	s := search{judge: j, total: total, rows: uint64(rows), perCurvature: uint64(rows) << rowBits / uint64(uint32(total))}
	h.open = slices.DeleteFunc(h.open, func(feature int) bool { return !s.sweep(feature, h.sums[feature][:len(edges[feature])+1]) })
	return s.found
}

// rowBits is the length of the fraction in a fixed-point number of rows. It allows 268 million.
const rowBits = 36

// search is the hunt for one leaf's best split.
type search struct {
	judge
	total        slope
	rows         uint64
	perCurvature uint64  // rows, in fixed point
	top          float64 // what the two sides must be worth to do better than found
	found        split
}

// sweep tries a cut below each bin, from the highest down, and reports whether
// any helps. As in LightGBM, a bin's rows are estimated from its share of the curvature.
func (s *search) sweep(feature int, bins []slope) (helps bool) {
	var above slope
	rows, most, perCurvature := uint64(0), s.rows-minRows, s.perCurvature
	total, l2, bar := s.total, s.l2, s.worth(s.total)*(1+tie)
	for b := len(bins) - 1; b > 0; b-- {
		above += bins[b]
		rows += (uint64(uint32(bins[b]))*perCurvature + 1<<(rowBits-1)) >> rowBits
		if rows < minRows {
			continue
		}
		if rows > most {
			break
		}
		below := total - above
		ga, gb, ha, hb := above.first(), below.first(), above.second()+l2, below.second()+l2
		// n/d is the worth of both sides.
		if n, d := ga*ga*hb+gb*gb*ha, ha*hb; n > bar*d && above.second() >= s.least && below.second() >= s.least {
			if n/d > s.top {
				s.top = n / d * (1 + tie)
				s.found = split{feature: feature, bin: b - 1, above: above, gain: n/d - s.worth(total)}
			}
			helps, bar = true, s.top
		}
	}
	return helps
}
