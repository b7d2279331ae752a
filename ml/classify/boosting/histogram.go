package boosting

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

// histogram sums slopes by feature and then bin. Its length is a multiple of lanes.
type histogram [][256]slope

// fill sums the given rows.
func (h histogram) fill(b *binned, rows []int32, slopes []slope) {
	clear(h)
	for i, band := range b.bands {
		fillBand((*[lanes][256]slope)(h[i*lanes:]), band, rows, slopes)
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

func (h histogram) subtract(part histogram) {
	for j := range h {
		whole, part := &h[j], &part[j]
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
func (j judge) best(h histogram, edges [][]float64, total slope, rows int) split {
	if rows < 2*minRows || total.second() < max(1, 2*j.least) {
		return split{}
	}
	var best split
	parent, perCurvature := j.worth(total), uint64(rows)<<32/uint64(uint32(total))
	top := parent * (1 + tie)
	for feature := range edges {
		bins := h[feature][:len(edges[feature])+1]
		// The cuts after bins lo to hi-1 leave enough on both sides.
		lo, _ := j.enough(bins, 0, 1, perCurvature)
		hi, above := j.enough(bins, len(bins)-1, -1, perCurvature)
		if lo >= hi {
			continue
		}
		if at, sum, worth := j.sweep(bins[lo:hi], above, total, top); at >= 0 {
			best, top = split{feature: feature, bin: lo + at, above: sum, gain: worth - parent}, worth*(1+tie)
		}
	}
	return best
}

// enough steps from one end of the bins until they could be a side, and returns
// the last bin taken and their sum. As in LightGBM, a bin's rows are estimated
// from its curvature; perCurvature is in units of 2⁻³² rows.
func (j judge) enough(bins []slope, at, step int, perCurvature uint64) (int, slope) {
	var sum slope
	for rows := uint64(0); uint(at) < uint(len(bins)); at += step {
		sum += bins[at]
		if rows += (uint64(uint32(bins[at]))*perCurvature + 1<<31) >> 32; rows >= minRows && sum.second() >= j.least {
			break
		}
	}
	return at, sum
}

// sweep tries a cut after each bin, from the highest down. It returns the best
// whose sides are worth more than top, with the sum above it, or -1.
func (j judge) sweep(bins []slope, above, total slope, top float64) (at int, sum slope, worth float64) {
	at = -1
	for b := len(bins) - 1; b >= 0; b-- {
		below := total - above
		ga, gb, ha, hb := above.first(), below.first(), above.second()+j.l2, below.second()+j.l2
		if n, d := ga*ga*hb+gb*gb*ha, ha*hb; n > top*d {
			at, sum, worth = b, above, n/d
			top = worth * (1 + tie)
		}
		above += bins[b]
	}
	return at, sum, worth
}
