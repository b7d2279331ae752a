package kernel

// Band is how many features a [Histogram] holds. It then fits in the fastest cache.
const Band = 8

// Histogram holds sums of slopes by bin, and then by feature. It has from 1 to 256 bins.
type Histogram [][Band]Slope

// Fill sets h to the sums of the given rows. Bins and slopes are by row, and the vector code trusts that rows index them and bins index h.
func (h Histogram) Fill(bins [][Band]uint8, slopes []Slope, rows []int32) {
	clear(h)
	slopes = slopes[:len(bins)]
	if n := (len(rows) - Lanes) &^ 1; n > 0 && vector.fill != nil { // it looks that far ahead, and takes pairs
		vector.fill((*int64)(&h[0][0]), &bins[0][0], (*int64)(&slopes[0]), &rows[0], n)
		rows = rows[n:]
	}
	for _, r := range rows {
		b, s := &bins[r], slopes[r]
		h[b[0]][0] += s
		h[b[1]][1] += s
		h[b[2]][2] += s
		h[b[3]][3] += s
		h[b[4]][4] += s
		h[b[5]][5] += s
		h[b[6]][6] += s
		h[b[7]][7] += s
	}
}

// Abreast holds sums of slopes by feature, bin and then class, so that one addition serves up to Band classes.
type Abreast [Band][256][Band]Slope

// Add adds every row. It may skip the lanes past the given number of classes.
func (h *Abreast) Add(bins [][Band]uint8, slopes [][Band]Slope, classes int) {
	slopes = slopes[:len(bins)]
	if n := len(bins) &^ 1; n > 0 && vector.abreast != nil { // it takes pairs
		vector.abreast((*int64)(&h[0][0][0]), &bins[0][0], (*int64)(&slopes[0][0]), n)
		bins, slopes = bins[n:], slopes[n:]
	}
	for j := range h {
		for i := range bins {
			sums := &h[j][bins[i][j]]
			for k, s := range slopes[i][:classes] {
				sums[k] += s
			}
		}
	}
}

// Subtract takes part away from h.
func (h Histogram) Subtract(part Histogram) {
	part = part[:len(h)]
	if vector.subtract != nil {
		vector.subtract((*int64)(&h[0][0]), (*int64)(&part[0][0]), len(h)*Band)
		return
	}
	for b := range h {
		for j, s := range &part[b] {
			h[b][j] -= s
		}
	}
}

// Sum returns the sum of a feature's bins, from the given one up.
func (h Histogram) Sum(feature, from int) (sum Slope) {
	for b := from; b < len(h); b++ {
		sum += h[b][feature]
	}
	return sum
}

func (h Histogram) isEmpty(bin int) bool {
	s := &h[bin]
	return s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6]|s[7] == 0
}

// Leaf is what [Histogram.Cuts] needs to know of the rows that a histogram sums.
// The vector code reads the fields in this order.
type Leaf struct {
	First, Second float64 // the sums of the derivatives, G and H
	Penalty       float64 // λ: a side is worth G² / (H + λ)
	LeastSecond   float64 // on each side; above 0
	// A bin is taken to hold Density times its second derivative in rows, to the
	// nearest whole number. Those above a cut must lie within these limits.
	Density, LeastRows, MostRows float64
	// A cut counts if its sides are worth more than Bar, and than Margin times any cut above it.
	Bar, Margin float64

	// Worth and Bin are what Cuts found for each feature.
	Worth, Bin [Band]float64
}

// Cuts tries a cut below each bin, from top−1 down to 1. For each feature it
// sets the worth of the last cut that counts and the bin above that cut, or zeros.
func (h Histogram) Cuts(top int, l *Leaf) {
	clear(l.Worth[:])
	clear(l.Bin[:])
	for top > 1 && h.isEmpty(top-1) { // a cut below such a bin has nothing above it
		top--
	}
	if top < 2 {
		return
	}
	if vector.cuts != nil {
		vector.cuts(&l.Worth[0], &l.Bin[0], (*int64)(&h[top-1][0]), &l.First, top-1)
		return
	}
	const rounder = 1 << 52 // adding it rounds to a whole number
	for j := range Band {
		var first, second, rows float64
		for b, bar := top-1, l.Bar; b > 0 && rows <= l.MostRows; b-- {
			s := h[b][j]
			first, second = first+s.First(), second+s.Second()
			rows += float64(s.Second()*l.Density) + rounder - rounder
			restFirst, restSecond := l.First-first, l.Second-second
			ha, hb := second+l.Penalty, restSecond+l.Penalty
			w := (float64(first*first*hb) + float64(restFirst*restFirst*ha)) / (ha * hb)
			if w > bar && rows >= l.LeastRows && rows <= l.MostRows && second >= l.LeastSecond && restSecond >= l.LeastSecond {
				l.Worth[j], l.Bin[j], bar = w, float64(b), w*l.Margin
			}
		}
	}
}
